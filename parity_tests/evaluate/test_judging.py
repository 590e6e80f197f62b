"""trace, elbow, stability and outliers, and the worked examples."""

import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chi2

import matkmeans as mk

EXAMPLES = Path(__file__).parents[2] / "scripts" / "examples"


@pytest.mark.filterwarnings("ignore::matkmeans.MatlabWarning")
@pytest.mark.parametrize(
    "options", [{}, {"Replicates": 4}, {"OnlinePhase": "on"}, {"MaxIter": 2}, {"dist": "city"}]
)
@pytest.mark.parametrize("seed", range(4))
def test_the_steps_of_a_trace_add_up_to_the_result_of_kmeans(iris, options, seed):
    iris[5, 0] = np.nan
    expected, run = mk.kmeans(iris, 4, **options, seed=seed), mk.trace(iris, 4, **options, seed=seed)
    idx = np.full(150, np.nan)
    for step in run.steps:
        assert (idx[step.moved - 1] != step.clusters).all()
        idx[step.moved - 1] = step.clusters
    assert_array_equal([idx, run.result.idx], [expected.idx] * 2)
    assert_array_equal(run.steps[-1].centres, expected.C)
    assert_allclose(run.steps[-1].total, expected.sumd.sum())
    assert run.to_frame().index.tolist() == list(range(1, expected.iterations + 1))


def test_on_four_blobs_both_rules_choose_four_for_twenty_seeds():
    blobs = runpy.run_path(EXAMPLES / "choose_k.py")["blobs"]
    for seed in range(20):
        mk.rng(seed)
        choice = mk.elbow(blobs(), range(1, 9))
        assert (choice.k, choice.k_silhouette) == (4, 4)
        assert choice.silhouettes[3] > 0.7


def test_elbow_is_the_matlab_loop(iris):
    mk.rng(1)
    runs = [mk.kmeans(iris, k, "Replicates", 5, "Distance", "cosine") for k in (1, 2, 5)]
    frame = mk.elbow(iris, [5, 1, 2], "dist", "cosine", seed=1).to_frame()
    assert_allclose(frame["total"], [run.sumd.sum() for run in runs])
    assert_allclose(frame["silhouette"], [mk.silhouette(iris, run.idx, "cosine").mean() for run in runs])


def test_stability_asks_for_replicates_until_there_are_enough(iris):
    before, few = mk.rng(), mk.stability(iris, 3)
    assert_allclose(few.totals, [mk.kmeans(iris, 3, seed=seed).sumd.sum() for seed in range(10)])
    assert few.needs_replicates
    assert few.agreement.min() < 1
    assert "More Replicates are needed" in repr(few)

    many = mk.stability(iris, 3, "Replicates", 20, seeds=[3, 5, 8])
    assert not many.needs_replicates
    assert (many.agreement == 1).all()
    assert (many.sizes == many.sizes[0]).all()
    assert sorted(many.sizes[0]) == [38, 50, 62]
    assert mk.rng() == before


def test_equally_good_partitions_are_not_blamed_on_replicates():
    assert "equally good" in mk.stability([[0, 0], [0, 1], [1, 0], [1, 1]], 2, Replicates=20).advice


@pytest.mark.parametrize("call", [mk.trace, mk.elbow, mk.stability])
@pytest.mark.parametrize("scale", [1e200, 1e-170])
def test_totals_beyond_a_double_are_refused(iris, call, scale):
    with pytest.raises(mk.MatlabError, match="Rescale"):
        call(iris * scale, [1, 2, 3] if call is mk.elbow else 3)


def test_outliers_are_mahal_against_the_chi_squared_quantile(iris):
    found = mk.outliers(np.vstack([np.full(4, np.nan), iris]), 0.98)
    assert_array_equal(found.rows, 2 + np.flatnonzero(mk.mahal(iris, iris) > chi2.ppf(0.98, 4)))
    assert found.to_frame()["row"].tolist() == found.rows.tolist() != []


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_outliers_names_the_columns_that_make_the_covariance_singular(iris, dtype):
    frame = pd.DataFrame(iris, columns=list("abcd"))
    with pytest.raises(mk.MatlabError, match=r"\(s\) 'a', 'c', 'both' follow from"):
        mk.outliers(frame.assign(both=frame.a + 30 * frame.c).astype(dtype))
    with pytest.raises(mk.MatlabError, match=r"\(s\) 2, 4 never vary"):
        mk.outliers(frame.assign(b=0.1, d=7).to_numpy(dtype))


def test_a_huge_outlier_is_flagged(iris):
    assert 151 in mk.outliers(np.vstack([iris, np.full(4, 1e12)])).rows


@pytest.mark.parametrize(
    ("script", "picture", "said"),
    [
        ("seven_points_explained.py", "seven_points.png", "idx = [1 1 2 2 2 2 2]"),
        ("choose_k.py", "choose_k.png", "The elbow is at K = 4"),
    ],
)
def test_the_worked_examples_run(script, picture, said, tmp_path, capsys):
    with np.printoptions():
        runpy.run_path(EXAMPLES / script)["main"](tmp_path)
    printed = capsys.readouterr()
    assert said in printed.out
    assert not printed.err  # no progress bar off a terminal
    assert (tmp_path / picture).read_bytes().startswith(b"\x89PNG")


def test_no_advice_is_given_where_none_is_possible(iris):
    with pytest.raises(mk.MatlabError, match="range"):
        mk.elbow(iris, 8)
    assert "needs at least three" in repr(mk.elbow(iris, [2, 3], seed=1))
    with pytest.raises(mk.MatlabError, match="numeric Start"):
        mk.stability(iris, 3, Start=iris[:3])


def test_outliers_says_when_the_sample_is_too_small_to_flag_any():
    with pytest.warns(mk.MatlabWarning, match="only 6 rows"):
        assert not mk.outliers([0, 1, 2, 3, 4, 1e6]).mask.any()
    assert mk.outliers([0, 1, 2, 3, 4, 5, 1e6]).rows.tolist() == [7]
