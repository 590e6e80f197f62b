"""A start for two clusters: the best cut across a few directions in which the rows spread widely."""

import numpy as np

from matkmeans.conventions.arrays import Floats
from matkmeans.engine.partition import Partition
from matkmeans.engine.rows import divided_rows, readable
from matkmeans.engine.seeding import plus_start
from matkmeans.engine.variants.merging import sums_by_label
from matkmeans.stream.indices import randi_indices
from matkmeans.stream.twister import Twister

_FEWEST_ROWS, _MOST_ROWS, _DIRECTIONS = 128, 1024, 8


def principal_start(partition: Partition, twister: Twister) -> Floats:
    """The means of the two sides of the cut, in a sample. Such a cut seldom goes through a tight group."""
    n = partition.shape[0]
    drawn = randi_indices(twister, n, min(max(n // 12, _FEWEST_ROWS), _MOST_ROWS))
    sample = partition.take(drawn if n > _FEWEST_ROWS else np.arange(n))
    spread = sample - sample[0]
    if not (largest := np.abs(spread).max()):
        return plus_start(partition, 2, twister)
    spread /= largest
    spread -= np.ones(len(spread)) @ spread / len(spread)
    directions = spread[drawn[:_DIRECTIONS] % len(spread)]
    for _ in range(2):  # towards the principal axis, but not so far that they all coincide
        directions = directions @ spread.T @ spread
    positions = directions @ spread.T / (np.linalg.norm(directions, axis=1, keepdims=True) + 1e-300)
    below = np.arange(1, len(sample))
    gains = np.sort(positions, axis=1).cumsum(axis=1)[:, :-1] ** 2 / (below * below[::-1])
    best, last = divmod(int(gains.argmax()), len(below))
    sides = np.zeros(len(sample), np.int32)
    sides[positions[best].argsort(kind="stable")[last + 1 :]] = 1
    return divided_rows(*sums_by_label(readable(sample), sides, 2))
