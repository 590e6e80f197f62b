"""What ``matkmeans run`` adds to a small script, over Octave running the same script by itself."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Comparison, best_time
from matkmeans.parity.octave.program import find_octave

# The one sample that Octave can finish by itself.
_SCRIPT = Path(__file__).parents[2] / "fixtures" / "scripts" / "colour_quantise.m"
_ALLOWANCE_SECONDS = 2.0


def _time(*command: str) -> float:
    return best_time(lambda: subprocess.run(command, cwd=_SCRIPT.parent, capture_output=True, check=True), 5)


def run() -> Iterator[Comparison]:
    ours = _time(sys.executable, "-c", "from matkmeans.cli.main import main; main()", "run", _SCRIPT.name)
    octave = _time(find_octave(), "--quiet", "--norc", "--eval", f"pkg load statistics; {_SCRIPT.stem}")
    yield Comparison(
        f"matkmeans run {_SCRIPT.name}, whole process",
        ours,
        f"Octave alone, plus {_ALLOWANCE_SECONDS:g} s",
        octave + _ALLOWANCE_SECONDS,
        1.0,
        f"adds {ours - octave:.2f} s",
    )
