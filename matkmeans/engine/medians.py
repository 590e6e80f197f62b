"""Cityblock's centres: the median of each column of each cluster."""

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.engine.threads import over_items, threads_for


class Medians:
    """Follows the centres of `labels`, an int32 array that its owner changes and reports by `record`."""

    def __init__(self, rows: Floats, labels: Integers, counts: Integers) -> None:
        self._rows, self._labels, self._counts = rows, labels, counts
        self._middles = np.empty((2, len(counts), rows.shape[1]))
        self._stale = np.ones(len(counts), bool)

    def record(self, moves: Integers) -> None:
        """Take in (row, former label) pairs, and bring the counts up to date."""
        for labels, sign in (moves[:, 1], -1), (self._labels[moves[:, 0]], 1):
            self._counts += sign * np.bincount(labels, minlength=len(self._counts))
            self._stale[labels] = True

    def middles(self) -> Floats:
        """The lower and the upper middle values, each k-by-p; equal for an odd count, NaN for none."""
        over_items(self._find_middles, np.flatnonzero(self._stale).tolist(), threads_for(self._rows.size))
        self._stale.fill(False)
        return self._middles

    def exact(self) -> Floats:
        lower, upper = self.middles()
        return 0.5 * (lower + upper)

    def estimate(self) -> tuple[Floats, float]:
        return self.exact(), 0.0

    def rounding(self) -> float:
        return 0.0

    def _find_middles(self, label: int) -> None:
        columns = self._rows[self._labels == label].T.copy()
        half = columns.shape[1] // 2
        if not columns.size:
            self._middles[:, label] = np.nan
            return
        columns.partition(half, axis=1)
        self._middles[:, label] = columns[:, half]
        if columns.shape[1] % 2 == 0:
            self._middles[0, label] = columns[:, :half].max(axis=1)
