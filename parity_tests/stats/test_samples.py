import numpy as np
import pytest
from numpy.testing import assert_array_equal

from matkmeans.stats.magnitudes import safe_shift
from matkmeans.stats.samples import present, sample_extreme, sample_sum


@pytest.mark.parametrize("shape", [(255, 3), (256, 2), (257, 99), (300, 100), (9001, 7), (600, 1)])
@pytest.mark.parametrize("axes", [0, (0,), (1,), (0, 1), ()])
@pytest.mark.parametrize("order", "CF")
def test_reductions_have_numpys_bits_in_any_layout(shape, axes, order):
    X = np.array(np.random.default_rng(1).normal(size=shape), order=order)
    X[0, 0], X[-1, -1] = -9, 9
    for _ in "complete", "with NaN":
        known = present(X)
        assert_array_equal(sample_sum(X, axes, known), X.sum(axes, keepdims=True, where=known))
        for pick in np.fmin, np.fmax:
            assert_array_equal(sample_extreme(pick, X, axes), pick.reduce(X, axes, keepdims=True))
        X[1::5, -1] = np.nan


def test_only_the_largest_finite_value_of_a_sample_sets_its_shift():
    X = np.array([[-(2.0**459), 2.0**-211, 1, np.nan, 0], [np.inf, np.nan, 1e-300, np.nan, -np.inf]])
    assert safe_shift(X, 0).tolist() == [[10, -10, 0, 0, 0]]
    assert safe_shift(X) == 10
