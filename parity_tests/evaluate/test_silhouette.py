import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist
from sklearn.metrics import silhouette_samples

import matkmeans as mk
from parity_tests.stats.memory import peak_megabytes

pytestmark = pytest.mark.filterwarnings("error")
SPECIES = np.arange(150) // 50


@pytest.mark.parametrize(
    "distance", ["sqeuclidean", "euclidean", "cityblock", "cosine", "correlation", "hamming", "jaccard"]
)
def test_agrees_with_scikit_learn(distance):
    random = np.random.default_rng(0)
    X, labels = random.normal(size=(300, 30)), random.integers(5, size=300)
    X = X > 0 if distance in ("hamming", "jaccard") else X
    assert_allclose(
        mk.silhouette(X, labels, distance), silhouette_samples(X, labels, metric=distance), atol=1e-12
    )


def test_a_pdist_vector_a_function_and_text_labels_with_gaps(iris):
    names = np.array(["b", "c", "a"])[SPECIES]
    names[[3, 70]] = ""
    kept = names != ""
    expected = np.full(150, np.nan)
    expected[kept] = silhouette_samples(iris[kept], SPECIES[kept], metric="minkowski", p=3)

    def minkowski(row, rows, p):
        return (abs(rows - row) ** p).sum(axis=1) ** (1 / p)

    assert_allclose(mk.silhouette([], names, pdist(iris, "minkowski", p=3)), expected)
    assert_allclose(mk.silhouette(iris, names, minkowski, 3), expected)


def test_a_row_with_nan_takes_no_part(iris):
    s = mk.silhouette(np.vstack([iris, [1, np.nan, 1, 1]]), np.append(SPECIES, 7))
    assert_array_equal(s, np.append(mk.silhouette(iris, SPECIES), np.nan))


def test_one_cluster_or_no_distance_at_all_gives_nan(iris):
    assert np.isnan(mk.silhouette(iris, np.ones(150))).all()
    assert np.isnan(mk.silhouette([0.1] * 6, [1, 1, 1, 2, 2, 2])).all()


@pytest.mark.parametrize("distance", ["sqEuclidean", "Euclidean", "cityblock", "correlation"])
@pytest.mark.parametrize(("scale", "offset"), [(2.0**660, 0), (2.0**-560, 0), (1, 1.7e9)])
def test_units_do_not_matter(iris, distance, scale, offset):
    X = (10 * iris).round()  # whole numbers, so that the offset rounds nothing
    assert_allclose(
        mk.silhouette(X * scale + offset, SPECIES, distance), mk.silhouette(X, SPECIES, distance), 1e-10
    )


def test_an_outlier_leaves_the_other_values_alone(iris):
    s = mk.silhouette(np.vstack([np.full(4, 1e12), iris]), np.append(-1, SPECIES))
    assert_allclose(s, np.append(1, mk.silhouette(iris, SPECIES)), atol=1e-12)


@pytest.mark.parametrize("distance", ["sqEuclidean", "Euclidean", "Hamming"])
def test_memory_is_linear_even_with_many_clusters(distance):
    X = np.random.default_rng(0).normal(size=(5000, 2))
    mk.silhouette(X[:9], np.arange(9) // 2, distance)  # compiles
    assert peak_megabytes(lambda: mk.silhouette(X, np.arange(5000) // 2, distance)) < 60  # all pairs take 200


def test_the_plot_has_matlabs_labels_and_the_first_cluster_on_top(iris):
    _, ax = mk.silhouette(iris, SPECIES + 1, nargout=2)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Silhouette Value", "Cluster")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["1", "2", "3"]
    assert ax.yaxis_inverted()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2, 3], [1, 2]), "2 label"),
        (([1, 2, np.inf], [1, 2, 2]), "Row 3"),
        (([[1, 1], [0, 0]], [1, 2], "cosine"), "Row 2 of X is zero"),
        (([], [1, 2, 2], [1, 2]), "3 distances"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(mk.MatlabError, match=cause):
        mk.silhouette(*arguments)


def test_the_distance_may_come_as_a_pair(iris):
    labels = np.arange(150) // 50
    assert (mk.silhouette(iris, labels, "Distance", "city") == mk.silhouette(iris, labels, "city")).all()
