"""Clusters and their centres in a plane."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.plots.figures import add_legend, get_axes, label_axes
from matkmeans.plots.style import MANY_POINTS, cluster_colours, dot_size

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMED = 40  # more clusters than this get no legend, and their centres no numbers


def plot_clusters(
    X: Floats,
    labels: Integers,
    centres: Floats | None,
    ax: Axes | None = None,
    axis_names: Sequence[str] | None = None,
) -> Axes:
    """Draw the rows of X, which has one or two columns, coloured by label, and number the centres.

    Labels count from 0, and -1 is not drawn. One column is drawn against the cluster's number.
    """
    ax = get_axes(ax)
    count = int(labels.max()) + 1 if centres is None else len(centres)
    names = list(axis_names or (f"Column {column + 1}" for column in range(X.shape[1])))
    if X.shape[1] == 1:
        X = np.column_stack([X, labels + 1])
        centres = None if centres is None else np.column_stack([centres, np.arange(count) + 1])
        names.append("Cluster")
        ax.locator_params(axis="y", integer=True)

    order = np.argsort(labels, kind="stable")
    members = np.split(order, np.searchsorted(labels[order], np.arange(count)))[1:]
    style = {
        "markersize": min(dot_size(len(X)), 11),
        "markeredgewidth": 0,
        "rasterized": len(X) > MANY_POINTS,
    }
    lines = [
        ax.plot(X[rows, 0], X[rows, 1], ".", color=colour, **style)[0]
        for rows, colour in zip(members, cluster_colours(count), strict=True)
    ]
    legend = [f"Cluster {label + 1}" for label in range(count)]
    if centres is not None:
        lines += ax.plot(centres[:, 0], centres[:, 1], "kX", markersize=10, markeredgecolor="white", zorder=3)
        legend.append("Centres")
    if 0 < count <= _MOST_NAMED:
        add_legend(ax, lines, legend)
        if centres is not None:
            _number_centres(ax, centres)
    label_axes(ax, *names)
    return ax


def _number_centres(ax: Axes, centres: Floats) -> None:
    plate = {"boxstyle": "round,pad=0.1", "facecolor": "white", "linewidth": 0, "alpha": 0.7}
    for number, (x, y) in enumerate(centres, 1):
        if np.isfinite(x) and np.isfinite(y):
            ax.annotate(str(number), (x, y), (6, 6), textcoords="offset points", weight="bold", bbox=plate)
