import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

import matkmeans as mk

pytestmark = pytest.mark.filterwarnings("error")


def test_agrees_with_scikit_learn(iris):
    coeff, score, latent, _, explained, mu = mk.pca(iris, nargout=6)
    peer = PCA(svd_solver="full").fit(iris)
    assert_allclose(coeff, peer.components_.T, atol=1e-12)
    assert_allclose(score, peer.transform(iris), atol=1e-12)
    assert_allclose([latent, explained / 100], [peer.explained_variance_, peer.explained_variance_ratio_])
    assert_allclose(mu, peer.mean_)


@pytest.mark.parametrize(("options", "count"), [({}, 2), ({"Centered": False}, 3), ({"Economy": False}, 4)])
def test_few_rows_give_few_components(iris, options, count):
    X = iris[[0, 60, 120]]
    coeff, score, latent, _, _, mu = mk.pca(X, **options, nargout=6)
    assert latent.shape == (count,)
    assert_allclose(coeff.T @ coeff, np.eye(count), atol=1e-12)
    assert_allclose(score @ coeff.T + mu, X)


def test_pairwise_uses_every_pair_that_is_there(iris):
    iris[::9, 0] = iris[1::9, 1] = np.nan
    deviations = pd.DataFrame(iris - np.nanmean(iris, axis=0))
    products = [[deviations[i] * deviations[j] for i in range(4)] for j in range(4)]
    covariance = [[product.sum() / (product.count() - 1) for product in row] for row in products]
    assert_allclose(mk.pca(iris, Rows="pairwise", nargout=3)[2], np.linalg.eigvalsh(covariance)[::-1])


def test_tsquared_leaves_out_a_component_of_rounding_noise(iris):
    X = np.column_stack([iris, iris.sum(axis=1)])
    assert_allclose(mk.pca(X, nargout=4)[3], mk.mahal(iris, iris))


@pytest.mark.parametrize(("scale", "offset"), [(1e200, 0), (1e-170, 0), (1, 1.7e9)])
def test_units_do_not_matter(iris, scale, offset):
    coeff, score = mk.pca(iris * scale + offset, nargout=2)
    assert_allclose(np.vstack([coeff, score / scale]), np.vstack(mk.pca(iris, nargout=2)), atol=1e-5)


@pytest.mark.parametrize(
    ("scale", "options", "cause"),
    [
        (1, {}, "nargout"),
        (1, {"Algorithm": "als", "nargout": 1}, "als"),
        (1, {"NumComponents": 5, "nargout": 1}, "only 4"),
        (1, {"Weights": [1, 2], "nargout": 1}, "150 positive"),
        (1e200, {"nargout": 3}, "latent"),
        (1e-170, {"nargout": 3}, "latent"),
    ],
)
def test_refusals(iris, scale, options, cause):
    with pytest.raises(mk.MatlabError, match=cause):
        mk.pca(iris * scale, **options)


@pytest.mark.parametrize("shape", [(2000, 4), (2001, 4), (4000, 4), (5000, 44), (5000, 45)])
def test_tall_data_keeps_the_digits_of_its_weakest_component(shape):
    random, (n, p) = np.random.default_rng(2), shape
    left, right = (np.linalg.qr(random.normal(size=size))[0] for size in (shape, (p, p)))
    values = np.logspace(0, -8, p)
    coeff, _, latent = mk.pca(left * values @ right.T, Centered=False, nargout=3)
    assert_allclose(latent, values**2 / n, rtol=1e-7)
    assert_allclose(np.abs(coeff.T @ right), np.eye(p), atol=1e-7)


@pytest.mark.parametrize("nargout", [2, 3, 4, 5])
def test_fewer_outputs_are_the_first_of_all_six(iris, nargout):
    X = np.array(iris, order="F")
    X[3, 1] = np.nan
    X.flags.writeable = False
    every = mk.pca(X, NumComponents=2, nargout=6)
    for output, expected in zip(mk.pca(X, NumComponents=2, nargout=nargout), every[:nargout], strict=True):
        assert_allclose(output, expected, atol=1e-14)
    np.testing.assert_array_equal(mk.pca(X, NumComponents=2, nargout=1), every[0])
