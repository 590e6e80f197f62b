"""Quick single-precision estimates of distances, each with a bound on its error.

A screen settles the rows whose nearest target is plain to see. It serves `measure` as a term does,
and its `bounds` turns the two lowest scores into two bounds: at least the difference between those
lengths, and at most their sum. docs/shortcuts.md derives them.
"""

from typing import Any, NamedTuple

import numpy as np

from matkmeans.conventions.arrays import Floats
from matkmeans.engine.lanes import multiply_add, root
from matkmeans.engine.metrics import Metric
from matkmeans.engine.terms import Absolute, Squared

UNIT = 2.0**-24  # the largest relative error of one rounding to single
MOST_COLUMNS = 2**16  # beyond this the bounds' first-order form would not hold


class Screen(NamedTuple):
    """With y = row - origin, the score ``bias[c] + y . weights[c]`` is a squared distance less y . y."""

    origin: Floats
    weights: Floats
    bias: Floats
    reach: float  # of the farthest target from the origin
    error_rate: float  # of a score, relative to the size of its terms

    def add(self, total: Any, x: Any, weight: Any) -> Any:
        return multiply_add(x, weight, total)  # it may fuse, since no result carries its bits

    finish = Squared.finish

    def bounds(self, best: Any, second: Any, squares: Any) -> Any:
        squares = squares * (1 + 2 * self.error_rate) + 1e-30
        error = (root(squares) * (2 * self.reach) + self.reach * self.reach) * self.error_rate + 1e-30
        both = root(squares + best + error) + root(squares + second + error)
        return (second - best - error - error) / both * (1 - 16 * UNIT), both


class AbsoluteScreen(NamedTuple):
    """The score is the sum of ``|y - weights[c]|``, and `unit` times that is a length."""

    origin: Floats
    weights: Floats
    bias: Floats
    reach: float
    error_rate: float
    unit: float

    add, finish = Absolute.add, Absolute.finish

    def bounds(self, best: Any, second: Any, squares: Any) -> Any:
        error = (best + second + 4 * self.reach) * self.error_rate + 1e-30
        return (second - best - error) * self.unit, (second + best + error) * self.unit


def screen_for(metric: Metric, targets: Floats, origin: Floats) -> Screen | AbsoluteScreen:
    offsets, rate = targets - origin, error_rate(len(origin))
    with np.errstate(over="ignore"):  # an infinite score decides nothing
        if metric.euclidean:
            squares = np.einsum("ij,ij->i", offsets, offsets)
            weights, bias = (-2 * offsets).astype(np.float32), squares.astype(np.float32)
            return Screen(origin, weights, bias, float(np.sqrt(np.fmax.reduce(squares))), rate)
        reach, unit = (
            float(np.fmax.reduce(np.abs(offsets).sum(axis=1))),
            1.0 if metric.degree else 1 / len(origin),
        )
        return AbsoluteScreen(
            origin, offsets.astype(np.float32), np.zeros(len(targets), np.float32), reach, rate, unit
        )


def error_rate(columns: int) -> float:
    return 1.1 * (columns + 8) * UNIT
