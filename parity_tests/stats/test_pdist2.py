import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import spearmanr

import matkmeans as mk
from matkmeans.stats.measures import fit_measure
from parity_tests.stats.memory import peak_megabytes

pytestmark = pytest.mark.filterwarnings("error")

#: Each Distance, with the arguments that make cdist follow MATLAB for a given X.
PEERS = {
    ("euclidean",): lambda X: {"metric": "euclidean"},
    ("fastsquaredeuclidean",): lambda X: {"metric": "sqeuclidean"},
    ("seuclidean",): lambda X: {"metric": "seuclidean", "V": X.var(axis=0, ddof=1)},
    ("mahalanobis",): lambda X: {"metric": "mahalanobis", "VI": np.linalg.inv(np.cov(X.T))},
    ("cityblock",): lambda X: {"metric": "cityblock"},
    ("minkowski", 3): lambda X: {"metric": "minkowski", "p": 3},
    ("minkowski", 1.5): lambda X: {"metric": "minkowski", "p": 1.5},
    ("chebychev",): lambda X: {"metric": "chebyshev"},
    ("cosine",): lambda X: {"metric": "cosine"},
    ("correlation",): lambda X: {"metric": "correlation"},
    ("hamming",): lambda X: {"metric": "hamming"},
    ("jaccard",): lambda X: {"metric": lambda x, y: (x != y).sum() / ((x != 0) | (y != 0)).sum()},
}


def grid(rows, seed):
    """Small whole numbers, so that zeros and ties are common; no row is constant."""
    values = np.random.default_rng(seed).integers(-2, 3, (rows, 5)).astype(float)
    return values + np.array([0, 0, 0, 0, 5])


@pytest.mark.parametrize("distance", PEERS, ids=str)
@pytest.mark.parametrize(("mx", "my"), [(40, 3), (7, 530)])
def test_each_distance_and_its_nan(distance, mx, my):
    X, Y = grid(mx, 0), grid(my, 1)
    expected = cdist(X, Y, **PEERS[distance](X))
    Y[1, 2] = expected[:, 1] = np.nan
    assert_allclose(mk.pdist2(X, Y, *distance), expected, atol=1e-12)


@pytest.mark.parametrize("distance", [*PEERS, (np.hypot,)], ids=str)
def test_a_fitted_measure_pickles(distance):
    X = grid(9, 0)[:, :1] if distance == (np.hypot,) else grid(9, 0)
    measure = pickle.loads(pickle.dumps(fit_measure(X, *distance)))
    assert_array_equal(measure.between(measure.prepare(X), measure.prepare(X)), mk.pdist2(X, X, *distance))


def test_spearman_averages_tied_ranks():
    X, Y = grid(6, 0), grid(4, 1)
    assert_allclose(mk.pdist2(X, Y, "spearman"), 1 - spearmanr(X, Y, axis=1).statistic[:6, 6:], atol=1e-12)


def test_rows_without_a_direction_give_nan():
    assert np.isnan(mk.pdist2([[0.1] * 3], [[1, 2, 4]], "correlation")).all()
    assert np.isnan(mk.pdist2([[0, 0]], [[0, 0]], "jaccard")).all()


def test_a_covariance_and_a_function(iris):
    covariance = np.diag([1.0, 4, 9, 16])
    assert_allclose(
        mk.pdist2(iris, iris[:3], "mahal", covariance), mk.pdist2(iris, iris[:3], "seuc", [1, 2, 3, 4])
    )
    own = mk.pdist2(iris, iris[:3], lambda row, rows: abs(rows - row).sum(axis=1))
    assert_allclose(own, cdist(iris, iris[:3], "cityblock"))


@pytest.mark.parametrize("count", [1, 4, 39, 99])
@pytest.mark.parametrize(("end", "sign"), [("Smallest", 1), ("Largest", -1)])
@pytest.mark.parametrize("odd", [np.nan, np.inf, 0])
def test_ties_keep_the_lower_row_and_nan_comes_last(odd, end, sign, count):
    X, Y = grid(40, 0), grid(9, 1)
    X[[0, 7], 0] = Y[2, 1] = odd
    every = mk.pdist2(X, Y, "city")
    order = np.argsort(sign * every, axis=0, kind="stable")[:count]
    D, rows = mk.pdist2(X, Y, "city", end, count, nargout=2)
    assert_array_equal(rows, order + 1)
    assert_array_equal(D, np.take_along_axis(every, order, 0))


def test_smallest_never_holds_every_distance():
    X = np.random.default_rng(0).normal(size=(5000, 2))
    mk.pdist2(X[:9], X[:9])  # compiles
    assert peak_megabytes(lambda: mk.pdist2(X, X, Smallest=2, nargout=2)) < 40  # all would take 200


@pytest.mark.parametrize(("scale", "offset"), [(1e200, 0), (1e-170, 0), (1, 1.7e9)])
@pytest.mark.parametrize(
    ("distance", "degree"),
    [
        (("euclidean",), 1),
        (("minkowski", 3), 1),
        (("seuclidean",), 0),
        (("mahalanobis",), 0),
        (("correlation",), 0),
    ],
)
def test_units_do_not_matter(iris, distance, degree, scale, offset):
    X = iris * scale + offset
    assert_allclose(mk.pdist2(X, X, *distance) / scale**degree, mk.pdist2(iris, iris, *distance), atol=1e-5)


def test_an_outlier_leaves_the_other_distances_alone(iris):
    for size in (1e12, 1e300):
        X = np.vstack([iris, np.full(4, size)])
        assert_allclose(mk.pdist2(X, X)[:-1, :-1], cdist(iris, iris))


def test_single_wins(iris):
    assert mk.pdist2(iris.astype(np.float32), iris).dtype == np.float32


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2], [3, 4]), "one point"),
        (([[1, 2]], [[3]]), "2 column"),
        (([[1]], [[3]], "euclidean", "Smallest", 1), "nargout"),
        (([[1]], [[3]], "euclidean", "Smallest", 1, "Largest", 1), "not both"),
        (([[1]], [[3]], "cosine", 2), "no parameter"),
        (([[1]], [[3]], "mahalanobis"), "singular"),
        (([[1]], [[3]], "mahalanobis", -1), "positive definite"),
        (([[1e200]], [[3]], "squaredeuclidean"), "too large"),
        ((np.float32([[1e30]]), [[3]], "squaredeuclidean"), "float32"),
        ((np.zeros((10**6, 1)), np.zeros((10**6, 1))), "GB"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(mk.MatlabError, match=cause):
        mk.pdist2(*arguments)
