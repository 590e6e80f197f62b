"""Showing rows of any width in a plane."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.plots.clusters import plot_clusters

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_projected(
    X: Floats,
    labels: Integers,
    centres: Floats | None,
    ax: Axes | None = None,
    column_names: Sequence[str] | None = None,
) -> Axes:
    """Draw clusters of any width. Labels count from 0; -1 marks a row that was left out."""
    if X.shape[1] <= 2:
        return plot_clusters(X, labels, centres, ax, column_names)
    rows = X[np.isfinite(X).all(axis=1)]
    mean = rows.mean(axis=0, dtype=float)
    _, _, vectors = np.linalg.svd(rows - mean, full_matrices=False)
    basis = vectors[:2].T
    names = ["Principal component 1", "Principal component 2"]
    return plot_clusters(
        (X - mean) @ basis, labels, None if centres is None else (centres - mean) @ basis, ax, names
    )
