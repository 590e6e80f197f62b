"""zscore and normalize."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import matkmeans as mk

pytestmark = pytest.mark.filterwarnings("error")
NORMALIZATIONS = [(), ("zscore", "robust"), ("range",), ("medianiqr",), ("center", "scale", "iqr")]


@pytest.mark.parametrize("dim", [1, 2, 3, [1, 3], "all"])
@pytest.mark.parametrize("flag", [0, 1])
def test_zscore_along_any_dimensions(dim, flag):
    X = np.random.default_rng(0).normal(size=(3, 4, 5))
    axes = (0, 1, 2) if dim == "all" else tuple(np.atleast_1d(dim) - 1)
    Z, mu, sigma = mk.zscore(X, flag, dim, nargout=3)
    assert_allclose(np.squeeze(sigma), X.std(axes, ddof=1 - flag))
    assert_allclose(Z * sigma + mu, X)
    assert_allclose(Z.mean(axes), 0, atol=1e-14)


def test_a_constant_whose_mean_rounds_gives_zeros_in_zscore_and_nan_in_normalize():
    X = np.full((1000, 2), 0.1)
    Z, mu, sigma = mk.zscore(X, nargout=3)
    assert not Z.any()
    assert_array_equal([mu, sigma], [[0.1, 0.1], [0, 0]])
    assert np.isnan(mk.normalize(X)).all()


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e200, 0), (1e-170, 0), (1, 1.7e9), ([1e200, 1e-170, 1, 1], 0)]
)
def test_units_do_not_matter(iris, scale, offset):
    X = iris * scale + offset
    Z, _, sigma = mk.zscore(X, nargout=3)
    assert_allclose(Z, mk.zscore(iris), atol=1e-5)
    assert_allclose(sigma, iris.std(axis=0, ddof=1) * scale, rtol=1e-6)
    for method in NORMALIZATIONS:
        assert_allclose(mk.normalize(X, *method), mk.normalize(iris, *method), atol=1e-5)
    assert_allclose(mk.normalize(iris * scale, "norm", 9), iris / np.linalg.norm(iris, 9, axis=0))


def test_millions_of_singles_keep_their_mean():
    X = 100 + np.random.default_rng(0).standard_normal((2_000_000, 2), np.float32)
    Z, mu, sigma = mk.zscore(X, nargout=3)
    assert Z.dtype == mu.dtype == sigma.dtype == np.float32
    assert_allclose([mu, sigma], [[100, 100], [1, 1]], atol=3e-3)


@pytest.mark.parametrize("method", [*NORMALIZATIONS, ("norm",), ("range", [-1, 3]), ("scale", "mad")])
def test_normalize_skips_nan_and_its_fit_can_be_applied_again(iris, method):
    holed = np.vstack([iris, np.full(4, np.nan)])
    N, C, S = mk.normalize(holed, *method, nargout=3)
    assert np.isnan(N[-1]).all()
    assert_allclose(N[:-1], mk.normalize(iris, *method), atol=1e-12)
    assert_allclose(mk.normalize(iris[:1], "center", C, "scale", S), N[:1], atol=1e-12)


@pytest.mark.parametrize("function", [mk.zscore, mk.normalize])
def test_data_too_large_to_copy_is_refused(function):
    with pytest.raises(mk.MatlabError, match="GB"):
        function(np.broadcast_to(1.0, (10**9, 1000)))


def test_a_fit_along_rows_is_applied_along_rows(iris):
    square = iris[:4]
    N, C, S = mk.normalize(square, 2, nargout=3)
    assert_allclose(mk.normalize(square, 2, center=C, scale=S), N)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("range", [1, 0]), "lower first"),
        (("zscore", "scale"), "combined"),
        (("center", [1, 2]), "do not fit"),
        (("norm", -1), "positive"),
        (("scale", "mean"), "not known"),
        ((0,), "dim"),
    ],
)
def test_normalize_names_what_is_wrong(iris, arguments, cause):
    with pytest.raises(mk.MatlabError, match=cause):
        mk.normalize(iris, *arguments)


@pytest.mark.parametrize("A", [[2.0, 4, 9], [[2.0, 1], [4, 0], [9, 5]]])
def test_any_empty_dim_is_the_default(A):
    np.testing.assert_array_equal(mk.normalize(A, dim=[[]]), mk.normalize(A))
