import numpy as np
import pandas as pd
from numpy.testing import assert_array_equal

import matkmeans as mk


def test_randsample_indexes_a_population():
    expected = mk.randsample(mk.RandStream(), 4, 3) - 1
    assert_array_equal(mk.randsample(mk.RandStream(), [[10], [20], [30], [40]], 3), 10 + 10 * expected)
    assert mk.randsample(mk.RandStream(), "ACGT", 3) == "".join("ACGT"[at] for at in expected)


def test_with_replacement_both_are_randi():
    expected = mk.randi(7, 20, 1)[:, 0]
    assert_array_equal(mk.randsample(mk.RandStream(), 7, 20, True), expected)
    assert_array_equal(mk.datasample(mk.RandStream(), np.arange(1, 8), 20), expected)


def test_weights_may_be_of_any_scale():
    expected = mk.datasample([1, 2, 3], 50, "weights", [1, 2, 3])
    for scale in (1e-310, 5e307):
        assert_array_equal(mk.randsample(mk.RandStream(), 3, 50, True, np.array([1, 2, 3]) * scale), expected)
    assert mk.datasample(mk.RandStream(), [1, 2, 3], 1, Replace=False, Weights=[1, 2, 3]) == expected[:1]


def test_datasample_without_replacement_is_randperm():
    y, idx = mk.datasample(np.arange(8) * 10, 4, "Replace", False, nargout=2)
    assert (y.tolist(), idx.tolist()) == ([50, 30, 60, 20], [6, 4, 7, 3])


def test_datasample_picks_the_dimension_as_matlab_does():
    X = np.arange(12, dtype=np.int8).reshape(3, 4)
    for data, dim, axis in [(X, (), 0), (X, (2,), 1), (X[:1], (), 1), (X[:1], (1,), 0), (X[0], (2,), 0)]:
        y, idx = mk.datasample(data, 5, *dim, nargout=2)
        assert_array_equal(y, data.take(idx - 1, axis), strict=True)


def test_datasample_keeps_a_frame_and_a_mask():
    frame = pd.DataFrame({"name": list("abc"), "size": [1, 2, 3]}, index=[7, 8, 9])
    y, idx = mk.datasample(frame, 4, nargout=2)
    pd.testing.assert_frame_equal(y, frame.iloc[idx - 1])
    y, idx = mk.datasample(np.ma.masked_equal([1, 2, 3], 2), 9, nargout=2)
    assert_array_equal(y.mask, idx == 2)


def test_randsample_takes_its_last_two_arguments_by_name():
    mk.rng(3)
    by_position = mk.randsample(5, 9, True, [1, 2, 3, 4, 5])
    mk.rng(3)
    assert mk.randsample(5, 9, replace=True, weights=[1, 2, 3, 4, 5]).tolist() == by_position.tolist()
