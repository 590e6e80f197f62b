"""Whether a timed result is that of the tests' plain loop."""

import importlib
from typing import Any
from unittest import mock

import numpy as np
from numba import njit

from benchmarks.workloads import Workload
from matkmeans.conventions.arrays import Floats


def equals_plain_loop(workload: Workload, start: Floats, result: Any) -> bool:
    """idx, C, sumd and the iteration count, to the bit."""
    reference = importlib.import_module("parity_tests.reference")
    X = workload.data().astype(np.float64)
    with mock.patch.object(reference, "nearest", lambda X, centres, distance: _nearest(X, centres.T.copy())):
        run = reference.batch_phase(X, start.astype(np.float64))
    sums = reference.sums_of_distances(X, run, "sqeuclidean")
    wanted = run.labels + 1, run.centres.astype(workload.dtype), sums.astype(workload.dtype)
    return result.iterations == run.iterations and all(map(np.array_equal, result, wanted))


@njit
def _nearest(X: Any, columns: Any) -> Any:
    """The plain loop's search, compiled as it stands, since NumPy would take a quarter of an hour."""
    labels, least, distances = np.empty(len(X), np.int64), np.empty(len(X)), np.empty(columns.shape[1])
    for row in range(len(X)):
        distances[:] = 0
        for j in range(X.shape[1]):
            for c in range(len(distances)):
                distances[c] += (X[row, j] - columns[j, c]) ** 2
        labels[row] = distances.argmin()
        least[row] = distances[labels[row]]
    return labels, least
