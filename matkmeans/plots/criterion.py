"""A value against the number of clusters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.plots.figures import get_axes, label_axes
from matkmeans.plots.style import MATLAB_COLOURS

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_criterion(
    ks: Integers, values: Floats, best: float, name: str, ax: Axes | None, errors: Floats | None = None
) -> Axes:
    """The curve of `values`, with bars of `errors` if given, and a ring round the `best` K."""
    ax = get_axes(ax)
    _curve(ax, ks, values, best, "Optimal K", 0)
    if errors is not None:
        ax.errorbar(ks, values, errors, linestyle="none", color=MATLAB_COLOURS[0], capsize=3)
    label_axes(ax, "Number of Clusters", f"{name} Values")
    ax.legend()
    return ax


def plot_elbow(
    ks: Integers, totals: Floats, elbow: float, silhouettes: Floats, best: float, ax: Axes | None
) -> Axes:
    """The totals with their chord on the left scale, and the mean silhouettes on the right."""
    ax = get_axes(ax)
    right = ax.twinx()
    _curve(ax, ks, totals, elbow, "Elbow", 0)
    _curve(right, ks, silhouettes, best, "Best silhouette", 1)
    ax.plot(ks[[0, -1]], totals[[0, -1]], ":", color=MATLAB_COLOURS[0], linewidth=1)
    ax.set_xlabel("Number of clusters")
    ax.set_ylabel("Total within-cluster sum", color=MATLAB_COLOURS[0])
    right.set_ylabel("Mean silhouette", color=MATLAB_COLOURS[1])
    rings = [ring for side in (ax, right) for ring in side.get_legend_handles_labels()[0]]
    ax.legend(handles=rings, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    return ax


def _curve(ax: Axes, ks: Integers, values: Floats, best: float, meaning: str, colour: int) -> None:
    order = np.argsort(ks, kind="stable")
    ax.plot(ks[order], values[order], "o-", color=MATLAB_COLOURS[colour], markersize=5)
    label = f"{meaning}: {'none' if np.isnan(best) else best}"
    ring: dict[str, Any] = {
        "color": MATLAB_COLOURS[colour],
        "markersize": 14,
        "markerfacecolor": "none",
        "markeredgewidth": 2,
    }
    ax.plot(ks[ks == best], values[ks == best], "o", label=label, **ring)
    ax.update_datalim(np.column_stack([ks, ks]), updatey=False)  # so that a K whose value is NaN still shows
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
