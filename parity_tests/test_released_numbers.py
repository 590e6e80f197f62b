"""A seed keeps its numbers, also where no MATLAB record holds them in place. These are release 0.1.0's."""

import numpy as np
import pytest

import matkmeans as mk

X = np.random.RandomState(0).standard_normal((20_000, 5)) * [5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("name", "rows", "sizes", "total"),
    [
        ("bisecting_kmeans", 20_000, [2503, 5069, 4933, 4887, 2608], 546622.7723657942),
        ("minibatch_kmeans", 20_000, [4160, 3597, 4568, 3538, 4137], 519877.5794859234),
        ("kernel_kmeans", 400, [62, 112, 85, 61, 80], 212.9590738144833),
        ("kmedoids", 400, [69, 59, 82, 108, 82], 9931.419968751856),
    ],
)
def test_the_other_clusterers(name, rows, sizes, total):
    result = getattr(mk, name)(X[:rows], 5, seed=7)
    assert np.bincount(result.idx0).tolist() == sizes
    assert result.sumd.sum() == pytest.approx(total, rel=1e-9)


def test_the_gap_criterion():
    gaps = mk.evalclusters(X[:100], "kmeans", "gap", KList=[1, 2, 3], B=5, seed=7).CriterionValues
    assert gaps == pytest.approx([0.7143767703915334, 0.6040096952177709, 0.5869018227627372], rel=1e-12)
