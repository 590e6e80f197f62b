"""The nearest-centre search, which remembers enough from one iteration to skip most rows in the next."""

from typing import NamedTuple

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.engine.metrics import EPS, Metric
from matkmeans.engine.screen import MOST_COLUMNS, screen_for
from matkmeans.engine.sweep import Ledger, Margins, add_drift, sweep
from matkmeans.engine.threads import over_rows

WORTH_SCREENING = 200_000  # terms in a full pass


class Pass(NamedTuple):
    """What one pass over the rows did."""

    moves: Integers  # (row, former label), valid until the next pass
    saving: float  # a lower bound on what the moves took off the total, in lengths or their squares
    doubtful: int  # rows too close to call with inexact targets; they have not moved


def relative_error(columns: int) -> float:
    """Of a computed length (docs/shortcuts.md)."""
    return (columns + 8) * EPS


class Search:
    """Owns the labels of `rows`, which start as those of the nearest of `targets`, the lowest on a tie."""

    def __init__(self, metric: Metric, rows: Floats, targets: Floats) -> None:
        (n, columns), clusters = rows.shape, len(targets)
        self._metric, self._rows, self._targets = metric, rows, targets
        self._relative, self._floor = relative_error(columns), metric.rounding_floor(columns)
        self._work = rows.size * clusters
        self.labels = np.empty(n, np.int32)
        self.labels.fill(clusters)
        slack, drift = np.zeros(n, np.float32), np.zeros(clusters + 1, np.float32)
        self._ledger = Ledger(self.labels, slack, drift, np.empty((n, 2), np.int32))
        self._origin = None
        if self._work >= WORTH_SCREENING and columns <= MOST_COLUMNS and 2 < clusters < 2**24:
            self._origin = targets[~np.isnan(targets[:, 0])].mean(axis=0).astype(rows.dtype)
        self._sweep(self._margins(0.0))

    def reassign(self, targets: Floats, error: float = 0.0) -> Pass:
        """Move each row that has a strictly nearer target. The `targets` may be off by `error`."""
        margins = self._margins(error)
        add_drift(self._metric.term, self._targets, targets, margins, self._ledger.drift)
        self._targets = targets
        return self._sweep(margins)

    def forget(self, row: int) -> None:
        """Have the next pass look at a row whose label was changed from outside."""
        self._ledger.slack[row] = 0

    def _margins(self, error: float) -> Margins:
        return Margins(self._relative, self._floor + error, not error, self._metric.euclidean)

    def _sweep(self, margins: Margins) -> Pass:
        rows, log = self._rows, self._ledger.moves
        screen = None if self._origin is None else screen_for(self._metric, self._targets, self._origin)
        work = self._work / 4 + 4 * len(rows)
        blocks = over_rows(
            sweep, len(rows), work, self._metric.term, rows, self._targets, screen, margins, self._ledger
        )
        _, logged, saving, unscreened, doubtful = blocks[0]
        for first, end, saved, passed_on, undecided in blocks[1:]:
            log[logged : logged + end - first] = log[first:end]
            logged, saving = logged + end - first, saving + saved
            unscreened, doubtful = unscreened + passed_on, doubtful + undecided
        if 2 * unscreened > len(rows):  # single precision cannot resolve this data
            self._origin = None
        return Pass(log[:logged], saving, doubtful)


def nearest_labels(metric: Metric, rows: Floats, targets: Floats) -> Integers:
    """For each prepared row, the int32 label of its nearest target: the lowest on a tie, and never a NaN one."""
    return Search(metric, rows, targets).labels
