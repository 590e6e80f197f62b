"""``matkmeans cluster`` on a million-row CSV, beside pandas.read_csv and the kmeans call."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import matkmeans as mk
from benchmarks.timing import Comparison, side_by_side
from matkmeans.cli.main import commands

_ROWS, _K = 1_000_000, 5
_TARGET = 1 / 1.5


def _command(path: Path) -> None:
    with redirect_stdout(io.StringIO()):
        commands(["cluster", str(path), "-k", str(_K), "--seed", "1"], standalone_mode=False)


def _by_hand(path: Path) -> None:
    mk.kmeans(pd.read_csv(path).select_dtypes("number"), _K, seed=1)


def run() -> Iterator[Comparison]:
    random = np.random.default_rng(0)
    X = random.normal(size=(_ROWS, 4)) + random.normal(0, 10, (_K, 4))[random.integers(_K, size=_ROWS)]
    numbers = pd.DataFrame(X, columns=list("abcd"))
    tables = {
        "17 digits": numbers,
        "4 decimals": numbers.round(4),
        "4 decimals and a text column": numbers.round(4).assign(
            site=random.choice(["north", "south"], _ROWS)
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, table in tables.items():
            table.to_csv(path, index=False)
            peers = {"read_csv and kmeans": partial(_by_hand, path)}
            yield side_by_side(f"cluster, 1,000,000 x 4, {name}", partial(_command, path), peers, _TARGET)
