import json

import numpy as np
import pytest
from click.testing import CliRunner

from matkmeans.cli.main import commands


def demo(*arguments, **environment):
    return CliRunner().invoke(commands, ["demo", *arguments], env=environment)


@pytest.mark.octave
def test_both_sides_give_the_right_answer():
    run = demo("--json")
    fields = json.loads(run.stdout)
    assert (run.exit_code, fields["ok"], fields["verdict"]) == (0, True, "identical")
    for side in (fields, fields["octave"]):
        assert side["idx"] == [1, 1, 2, 2, 2, 2, 2]
        np.testing.assert_allclose(side["C"], [[1.25, 1.5], [3.9, 5.1]])
        np.testing.assert_allclose(side["sumd"], [0.625, 7.9])


@pytest.mark.octave
def test_text_and_plot(tmp_path):
    run = demo("--plot", str(tmp_path / "demo.png"))
    assert (run.exit_code, run.stdout.count("0.625 7.9")) == (0, 2)
    assert (tmp_path / "demo.png").read_bytes().startswith(b"\x89PNG")


def test_without_octave_it_still_prints_ours():
    run = demo(OCTAVE_EXECUTABLE="no-octave-here")
    assert (run.exit_code, run.stdout.count("0.625 7.9")) == (3, 1)
    assert "Not compared" in run.stdout
    assert "apt-get install" in run.stdout
    fields = json.loads(demo("--json", OCTAVE_EXECUTABLE="no-octave-here").stdout)
    assert (fields["ok"], fields["verdict"], len(fields["idx"])) == (False, "not-compared", 7)


def test_a_plot_of_an_unknown_kind_is_bad_input(tmp_path):
    assert demo("--plot", str(tmp_path / "demo.docx")).exit_code == 2
    assert list(tmp_path.iterdir()) == []
