import runpy
from pathlib import Path

import numpy as np
import pytest

from matkmeans.parity.records.cases import KMeansCase, read_cases
from matkmeans.parity.records.replay import replay_case

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "octave_fixtures.py"))
STORED = read_cases(SCRIPT["FIXTURE"], KMeansCase)


@pytest.mark.parametrize("case", STORED, ids=lambda case: case.id)
def test_we_give_what_octave_gave(case):
    replay = replay_case(case)
    assert replay.ok, replay.detail
    assert case.origin.startswith("GNU Octave")


@pytest.mark.octave
def test_the_script_regenerates_them():
    calls = list(SCRIPT["calls"]())
    assert [case.id for case in calls] == [case.id for case in STORED]
    for call, stored in list(zip(calls, STORED, strict=True))[::6]:
        for name, values in SCRIPT["recorded"](call).expect.items():
            np.testing.assert_allclose(values, stored.expect[name], atol=2e-9)
