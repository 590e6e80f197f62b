"""A new process: the first call ever, import plus first call once compiled, and ``--help``."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.timing import Comparison, best_time, side_by_side

DATA = "import numpy as np; X = np.random.default_rng(0).random(({}, 4)); "
OURS = "import matkmeans as mk; mk.kmeans(X, 3)"
THEIRS = "from sklearn.cluster import KMeans; KMeans(3, tol=0).fit(X)"


def run() -> Iterator[Comparison]:
    yield _first_call_ever(150)
    yield _first_call_ever(100_000)
    small = DATA.format(150)
    yield side_by_side(
        "import and first call",
        lambda: _python(small + OURS),
        {"scikit-learn": lambda: _python(small + THEIRS)},
        1,
    )
    show_help = "from matkmeans.cli.main import main; main(['--help'])"
    yield Comparison("matkmeans --help", best_time(lambda: _python(show_help)), "limit", 0.3, 1)


def _first_call_ever(rows: int) -> Comparison:
    def call() -> None:
        with tempfile.TemporaryDirectory() as empty:
            _python(DATA.format(rows) + OURS, NUMBA_CACHE_DIR=empty)

    return Comparison(f"first call ever, {rows:,} rows", best_time(call), "limit", 5, 1, "whole process")


def _python(code: str, **settings: str) -> None:
    subprocess.run(
        [sys.executable, "-c", code], env=os.environ | settings, check=True, stdout=subprocess.DEVNULL
    )
