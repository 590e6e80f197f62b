"""The silhouette plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.plots.clusters import rows_by_label
from matkmeans.plots.figures import label_axes
from matkmeans.plots.style import MOST_NAMED, cluster_colours

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 1000  # a cluster's outline; more steps than this would be thinner than a pixel


def plot_silhouettes(values: Floats, labels: Integers, names: Sequence[str], ax: Axes) -> Axes:
    """A bar a row, clusters from the top down, each by falling value. A dashed line marks the mean."""
    labels = np.where(np.isnan(values), -1, labels)
    gap = max(1.0, 0.1 * len(values) / max(len(names), 5))
    top, middles = 0.0, []
    for rows, colour in zip(rows_by_label(labels, len(names)), cluster_colours(len(names)), strict=True):
        if size := len(rows):
            steps = np.linspace(0, size - 1, min(size, _MOST_BARS)).round().astype(int)
            lengths = np.sort(values[rows])[::-1][steps]
            edges = top + np.append(steps, size)
            ax.fill_betweenx(edges, np.append(lengths, 0), step="post", color=colour, linewidth=0)
        middles.append(top + size / 2)
        top += size + gap
    drawn = values[labels >= 0]
    if drawn.size:
        ax.axvline(drawn.mean(), color="black", linestyle="--", linewidth=1)
    every = 1 + len(names) // MOST_NAMED
    ax.set_yticks(middles[::every], names[::every], parse_math=False)
    ax.set(xlim=(drawn.min(initial=0) - 0.05, 1.05), ylim=(top, -gap))
    label_axes(ax, "Silhouette Value", "Cluster")
    return ax
