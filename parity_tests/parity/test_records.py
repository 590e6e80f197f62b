import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest

import matkmeans as mk
from matkmeans.parity import records
from matkmeans.parity.records.cases import KMeansCase, StreamCase, cases_text, read_cases
from matkmeans.parity.records.replay import replay_case
from parity_tests import reference

FOLDER = Path(records.__file__).parent
KMEANS = {case.id: case for case in read_cases(FOLDER / "kmeans.json", KMeansCase)}
STREAM = {case.id: case for case in read_cases(FOLDER / "stream.json", StreamCase)}
CASES = STREAM | KMEANS


@pytest.mark.parametrize("name", CASES)
def test_we_give_what_matlab_gave(name):
    replay = replay_case(CASES[name])
    assert replay.ok, replay.detail
    assert CASES[name].origin.startswith("MATLAB")
    assert "http" in replay.source


@pytest.mark.parametrize("name", KMEANS)
def test_the_plain_loop_gives_what_matlab_gave(name):
    case = KMEANS[name]
    random = reference.seeded(case.seed)
    random.rand(case.skip)
    options = dict(case.options)
    options |= options.pop("Options", {})
    result = reference.kmeans(case.X.T if len(case.X) == 1 else case.X, case.k, random, **options)
    for output in case.expect.keys() & {"idx", "C", "sumd"}:
        ours = getattr(result, output)
        np.testing.assert_array_equal(
            ours.round(case.decimals) if case.decimals else ours, case.expect[output]
        )
    assert result.lines == case.expect.get("display", [])
    for run, iterations in zip(result.runs, case.expect.get("iterations", []), strict=False):
        assert iterations in (None, run.iterations)


def test_replaying_all_is_silent_and_leaves_the_global_stream_alone(capsys):
    stream, before = mk.RandStream.getGlobalStream(), mk.rng()
    assert [replay.id for replay in records.replay_records()] == list(CASES)
    assert mk.RandStream.getGlobalStream() is stream
    assert mk.rng() == before
    assert capsys.readouterr() == ("", "")


def test_figures_from_memory_are_not_records():
    others = {replay.id for replay in records.replay_records() if not replay.is_record}
    assert others == {"doc-cityblock", "doc-petals", "doc-iris-iter", "doc-iris-final"}


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.seed is not None])
def test_another_seed_fails_the_replay(name):
    case = CASES[name]
    steps = getattr(case, "steps", [])
    if steps and (steps[0]["call"] == "rng" or "twister" in steps[0]["args"]):  # it seeds itself
        steps = [{**steps[0], "args": [*steps[0]["args"][:-1], 2]}, *steps[1:]]
        case = dataclasses.replace(case, steps=steps)
    assert not all(replay_case(dataclasses.replace(case, seed=seed)).ok for seed in range(2, 6))


def test_one_wrong_bit_fails_the_replay():
    case = KMEANS["uniform-square"]
    C = np.array(case.expect["C"])
    C[3, 1] = np.nextafter(C[3, 1], 9)
    replay = replay_case(dataclasses.replace(case, expect={"C": C}))
    assert not replay.ok
    assert replay.detail.startswith("C, entry 8:")


def test_a_wrong_count_of_uniforms_or_a_refusal_fails_the_replay():
    miscounted = StreamCase(id="x", origin="", steps=[{"call": "randperm", "args": [8, 2], "uniforms": 2}])
    assert "the state after randperm" in replay_case(miscounted).detail
    assert "refused" in replay_case(dataclasses.replace(KMEANS["drop-twins"], k=2)).detail


def test_cases_survive_a_round_trip(tmp_path):
    C = np.array([[0.1 + 0.2], [np.nan]])
    case = KMeansCase(id="x", origin="Octave", data=np.eye(2), k=2, expect={"C": C})
    path = tmp_path / "cases.json"
    path.write_text(cases_text([case]), encoding="utf-8")
    assert json.loads(path.read_text())["cases"][0]["expect"]["C"][1] == ["NaN"]
    [loaded] = read_cases(path, KMeansCase)
    np.testing.assert_array_equal(loaded.expect["C"], C)
    np.testing.assert_array_equal(loaded.X, np.eye(2))


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "cases": []}', '{"format": 1, "cases": [{}]}'])
def test_another_format_is_refused(tmp_path, text):
    (tmp_path / "cases.json").write_text(text)
    with pytest.raises(mk.MatlabError, match="format 1"):
        read_cases(tmp_path / "cases.json", KMeansCase)


def test_iris_is_fishers(iris):
    meas, species = records.fisher_iris()
    np.testing.assert_array_equal(meas, iris)
    assert species.tolist() == ["setosa"] * 50 + ["versicolor"] * 50 + ["virginica"] * 50
