"""Bulk draws from MATLAB's stream, beside NumPy's from the same Mersenne Twister."""

from collections.abc import Iterator

import numpy as np

import matkmeans as mk
from benchmarks.timing import Comparison, side_by_side

COUNT = 10**7


def run() -> Iterator[Comparison]:
    ours, numpy = mk.RandStream(), np.random.RandomState(1)
    yield side_by_side(
        "randn, 10 million",
        lambda: ours.randn(COUNT, 1),
        {"RandomState.randn": lambda: numpy.randn(COUNT)},
        1,
    )
    yield side_by_side(
        "rand, 10 million",
        lambda: ours.rand(COUNT, 1),
        {"RandomState.rand": lambda: numpy.rand(COUNT)},
        0.8,
        "the same generator, plus a check for exact zeros",
    )
    yield side_by_side(
        "randi, 10 million",
        lambda: ours.randi(1000, COUNT, 1),
        {"RandomState.randint": lambda: numpy.randint(1, 1001, COUNT)},
        0.5,
        "MATLAB's rule takes two words a value, NumPy's about one",
    )
