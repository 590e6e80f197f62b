import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn import cluster
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import matkmeans as mk
from matkmeans.sklearn import KMeans


@pytest.mark.filterwarnings("ignore")
def test_passes_check_estimator():
    check_estimator(KMeans())


@pytest.mark.parametrize(
    ("parameters", "options"),
    [
        ({}, {}),
        ({"init": "random", "n_init": 3}, {"Start": "sample", "Replicates": 3}),
        ({"init": "uniform", "distance": "city"}, {"Start": "uniform", "Distance": "cityblock"}),
        ({"online_phase": True}, {"OnlinePhase": "on"}),
    ],
)
def test_is_kmeans_counted_from_zero(iris, parameters, options):
    model, result = KMeans(3, random_state=7, **parameters).fit(iris), mk.kmeans(iris, 3, seed=7, **options)
    assert np.array_equal(model.labels_, result.idx - 1)
    assert np.array_equal(model.predict(iris), model.labels_)
    assert np.array_equal(model.cluster_centers_, result.C)
    assert (model.inertia_, model.n_iter_) == (result.sumd.sum(), result.iterations)
    assert model.score(iris) == pytest.approx(-model.inertia_)


def test_measures_as_scikit_learn_does(iris):
    start = iris[[0, 60, 120]]
    ours, theirs = KMeans(3, init=start).fit(iris), cluster.KMeans(3, init=start, tol=0).fit(iris)
    assert np.array_equal(ours.labels_, theirs.labels_)
    assert np.allclose(ours.transform(iris), theirs.transform(iris))
    assert ours.score(iris[::7]) == pytest.approx(theirs.score(iris[::7]))
    assert list(ours.get_feature_names_out()) == list(theirs.get_feature_names_out())


def test_random_state(iris):
    mk.rng(5)
    assert np.array_equal(KMeans(9).fit_predict(iris), KMeans(9, random_state=5).fit_predict(iris))
    first, again, other = (
        KMeans(9, random_state=np.random.RandomState(seed)).fit_predict(iris) for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_grid_search_over_a_pipeline_of_frames(iris):
    frame = pd.DataFrame(iris, columns=list("abcd"))
    pipeline = make_pipeline(StandardScaler(), KMeans(random_state=0)).set_output(transform="pandas")
    search = GridSearchCV(pipeline, {"kmeans__n_clusters": [1, 4]}, cv=3).fit(frame)
    assert search.best_params_ == {"kmeans__n_clusters": 4}
    assert list(search.transform(frame)) == ["kmeans0", "kmeans1", "kmeans2", "kmeans3"]


def test_sparse_rows_give_the_dense_result(iris):
    model = KMeans(3, random_state=0)
    assert np.array_equal(model.fit_predict(scipy.sparse.csr_array(iris)), model.fit_predict(iris))


def test_a_single_row_is_one_sample():
    assert KMeans(1).fit([[1, 2, 3]]).cluster_centers_.tolist() == [[1, 2, 3]]


def test_a_dropped_cluster_does_not_spoil_the_score():
    with pytest.warns(mk.MatlabWarning, match="dropped"):
        model = KMeans(2, init=[[0], [99]], empty_action="drop").fit([[0], [2]])
    assert model.score([[4]]) == -9


@pytest.mark.parametrize(
    "parameters",
    [{"n_clusters": 0}, {"init": "best"}, {"n_init": 1.5}, {"distance": "euclidean"}, {"random_state": -1}],
)
def test_bad_parameters_are_refused_at_fit(iris, parameters):
    model = KMeans(**parameters)
    with pytest.raises(mk.MatlabError):
        model.fit(iris)


def test_without_scikit_learn_the_error_has_the_install_command():
    code = "import sys; sys.modules['sklearn'] = None; import matkmeans.sklearn"
    assert ".[sklearn]" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


def test_scikit_learns_own_spellings_of_n_init(iris):
    assert len(KMeans(3, n_init="auto", random_state=1).fit(iris).result_.replicates) == 1
    assert len(KMeans(3, init=iris[:3], n_init=5).fit(iris).result_.replicates) == 1


@pytest.mark.parametrize("n_init", [np.array([1, 2]), pd.NA])
def test_an_n_init_that_is_no_number(iris, n_init):
    with pytest.raises(mk.MatlabError, match="n_init must be"):
        KMeans(3, n_init=n_init).fit(iris)
