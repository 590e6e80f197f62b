"""A quick single-precision estimate of Euclidean distances, with a bound on its error.

It settles the rows whose nearest target is plain to see; docs/shortcuts.md derives the bound.
"""

from typing import Any, NamedTuple

import numpy as np

from matkmeans.conventions.arrays import Floats
from matkmeans.conventions.compiling import inline
from matkmeans.engine.lanes import root

UNIT = 2.0**-24  # the largest relative error of one rounding to single
MOST_COLUMNS = 2**16  # beyond this the bound's first-order form would not hold


class Screen(NamedTuple):
    """With y = row - origin, ``bias[c] + y . weights[c]`` is the squared distance to target c less y . y."""

    origin: Floats
    weights: Floats
    bias: Floats
    reach: float  # of the farthest target from the origin
    error_rate: float  # of a score, relative to the largest that it could be


def screen_for(targets: Floats, origin: Floats) -> Screen:
    with np.errstate(over="ignore"):  # an infinite score decides nothing
        offsets = targets - origin
        squares = np.einsum("ij,ij->i", offsets, offsets)
        weights, bias = (-2 * offsets).astype(np.float32), squares.astype(np.float32)
    return Screen(origin, weights, bias, float(np.sqrt(np.fmax.reduce(squares))), error_rate(len(origin)))


def error_rate(columns: int) -> float:
    return 1.1 * (columns + 8) * UNIT


@inline
def screened_gap(screen: Any, best: Any, second: Any, squares: Any) -> Any:
    """From the two lowest scores: at least the gap between those lengths, and at most the nearer and their sum."""
    squares = squares * (1 + 2 * screen.error_rate) + 1e-30
    error = (root(squares) * (2 * screen.reach) + screen.reach * screen.reach) * screen.error_rate + 1e-30
    near = root(squares + best + error)
    both = near + root(squares + second + error)
    return (second - best - error - error) / both * (1 - 16 * UNIT), near, both
