import pickle
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn import metrics

import matkmeans as mk
from matkmeans.evaluate import gap
from parity_tests.stats.memory import peak_megabytes

pytestmark = pytest.mark.filterwarnings("error")
CRITERIA = {"CalinskiHarabasz": {}, "DaviesBouldin": {}, "silhouette": {}, "gap": {"B": 3}}


def five_replicates(X, k):
    return mk.kmeans(X, k, Replicates=5)


@pytest.mark.parametrize(
    ("criterion", "peer"),
    [("Calinski", metrics.calinski_harabasz_score), ("davies", metrics.davies_bouldin_score)],
)
def test_ready_solutions_agree_with_scikit_learn(iris, criterion, peer):
    solutions = np.column_stack([np.arange(150) // size * 7 for size in (30, 75, 50)])
    eva = mk.evalclusters(iris, solutions, criterion)
    assert_array_equal(eva.InspectedK, [5, 2, 3])
    assert_allclose(eva.CriterionValues, [peer(iris, labels) for labels in solutions.T])


def test_equal_priors_average_the_clusters(iris):
    eva = mk.evalclusters(
        iris, "kmeans", "sil", "KList", 3, "ClusterPriors", "equal", "Distance", "cos", seed=0
    )
    assert_array_equal(eva.OptimalY, mk.kmeans(iris, 3, Replicates=5, Distance="cosine", seed=0).idx)
    s = mk.silhouette(iris, eva.OptimalY, "cosine")
    means = [s[eva.OptimalY == label].mean() for label in (1, 2, 3)]
    assert_allclose(eva.ClusterSilhouettes[0], means)
    assert_allclose(eva.CriterionValues, [np.mean(means)])


@pytest.mark.parametrize("distance", ["sqeuclidean", "euclidean", "cityblock", "cosine"])
def test_log_w_follows_the_pair_formula(iris, distance):
    eva = mk.evalclusters(iris, "linkage", "gap", KList=3, B=4, Distance=distance, seed=0)
    clusters = [iris[eva.OptimalY == label] for label in (1, 2, 3)]
    assert_allclose(eva.LogW, np.log(sum(pdist(rows, distance).sum() / len(rows) for rows in clusters)))


def test_the_uniform_reference_is_rand_over_the_columns_ranges(iris):
    mk.rng(3)
    boxes = [mk.rand(150, 4) * np.ptp(iris, axis=0) for _ in range(4)]
    log_w = np.log([150 * box.var(axis=0).sum() for box in boxes])
    eva = mk.evalclusters(iris, "linkage", "gap", KList=1, B=4, Reference="uniform", seed=3)
    assert_allclose([*eva.ExpectedLogW, *eva.SE], [log_w.mean(), log_w.std() * np.sqrt(1.25)])


@pytest.mark.parametrize(
    ("gaps", "globally", "first"),
    [([1, 1.05, 3, 3.05], 3, 1), ([1, 2, 3, 4], 4, 4), ([np.nan, 2, 1, np.nan], 2, 2)],
)
def test_search_methods(gaps, globally, first):
    search = [
        gap.search(np.arange(1, 5), np.array(gaps), np.full(4, 0.1), m) for m in ("globalMaxSE", "firstMaxSE")
    ]
    assert search == [globally, first]


@pytest.mark.parametrize("clust", ["kmeans", five_replicates])
def test_a_seed_is_rng_for_this_evaluation_and_its_extensions_alone(iris, clust):
    mk.rng(5)
    expected = mk.evalclusters(iris, "kmeans", "gap", KList=[4, 2, 2], B=2).addK([3, 4]).increaseB(1)
    before = mk.rng()
    eva = pickle.loads(pickle.dumps(mk.evalclusters(iris, clust, "gap", KList=[2, 4], B=2, seed=5)))
    for _ in range(2):
        assert eva.addK(3).increaseB(1).to_frame().equals(expected.to_frame())
    assert mk.rng() == before


def test_a_function_may_give_scores(iris):
    eva = mk.evalclusters(iris, lambda X, k: -mk.pdist2(X, X[: 50 * k : 50]), "Calinski", KList=[1, 3])
    assert_array_equal(eva.OptimalY, mk.pdist2(iris, iris[::50]).argmin(axis=1) + 1)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_missing_rows_and_units_change_nothing(iris, criterion):
    options = {"KList": [1, 2, 3], "seed": 0, **CRITERIA[criterion]}
    plain = mk.evalclusters(iris, "kmeans", criterion, **options)
    holed = mk.evalclusters(np.vstack([np.full(4, np.nan), iris]), "kmeans", criterion, **options)
    assert_array_equal(holed.OptimalY, np.append(np.nan, plain.OptimalY))
    assert_array_equal(holed.compact().CriterionValues, plain.CriterionValues)
    for X in (iris * 1e200, iris * 1e-170, iris + 1.7e9):
        eva = mk.evalclusters(X, "kmeans", criterion, **options)
        assert_allclose(eva.CriterionValues, plain.CriterionValues, rtol=1e-4)


def test_no_spread_gives_inf_and_k_equal_to_n_gives_nan():
    eva = mk.evalclusters([0.1, 0.1, 0.1, 7], "linkage", "Calinski", KList=[2, 4])
    assert_array_equal(eva.CriterionValues, [np.inf, np.nan])


@pytest.mark.parametrize(
    ("rows", "distance", "method"), [(2500, "euclidean", "ward"), (99, "cityblock", "average")]
)
def test_linkage_agrees_with_scipy_and_ward_needs_linear_memory(rows, distance, method):
    X, found = np.random.default_rng(0).normal(size=(rows, 3)), []
    options = {"KList": 9, "Distance": distance}
    mk.evalclusters(X[:20], "linkage", "silhouette", **options)  # compiles
    assert peak_megabytes(lambda: found.append(mk.evalclusters(X, "linkage", "silhouette", **options))) < 5
    expected = fcluster(linkage(X, method, distance), 9, "maxclust")
    assert metrics.adjusted_rand_score(found[0].OptimalY, expected) == 1


def test_it_warns_exactly_as_its_kmeans_calls_would(iris):
    def warnings_of(call):
        mk.rng(0)
        with warnings.catch_warnings(record=True, action="always") as caught:
            call()
        return [str(warning.message) for warning in caught]

    ks = range(4, 12)
    expected = warnings_of(lambda: [mk.kmeans(iris, k, Replicates=5, Distance="cityblock") for k in ks])
    assert expected
    assert warnings_of(lambda: mk.evalclusters(iris, "kmeans", "sil", KList=ks, Distance="city")) == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("gmdistribution", "gap", "KList", 2), "gmdistribution"),
        (("kmeans", "gap"), "KList is missing"),
        (("kmeans", "gap", "KList", range(1, 10**12)), "only 150"),
        (("kmeans", "Davies", "KList", 2, "Distance", "cosine"), "takes no Distance"),
        (("kmeans", "silhouette", "KList", 2, "Distance", "jaccard"), "cannot cluster"),
        ((np.ones(150), "gap"), "matrix"),
        ((lambda X, k: [1, 2], "Davies", "KList", 2), "150 labels"),
    ],
)
def test_refusals(iris, arguments, cause):
    with pytest.raises(mk.MatlabError, match=cause):
        mk.evalclusters(iris, *arguments)
