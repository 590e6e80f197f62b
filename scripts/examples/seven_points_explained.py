"""Seven points into two clusters, one step at a time.

python scripts/examples/seven_points_explained.py [folder for the picture]
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import matkmeans as mk

X = np.array([[1.0, 1.0], [1.5, 2.0], [3.0, 4.0], [5.0, 7.0], [3.5, 5.0], [4.5, 5.0], [3.5, 4.5]])


def main(folder: Path) -> None:
    np.set_printoptions(precision=2, suppress=True)
    run = mk.trace(X, 2, Start=X[[0, 1]])  # a poor start, so that there is something to watch
    figure, panels = plt.subplots(1, len(run.steps) + 1, figsize=(13, 3.8), sharey=True, layout="constrained")
    print(f"Start at points 1 and 2: {run.start.tolist()}")

    centres, idx = run.start, np.zeros(len(X), int)
    for step, ax in zip(run.steps, panels, strict=False):
        print(f"\nIteration {step.iteration}. Squared distances, one row a centre:")
        print(mk.pdist2(centres, X, "squaredeuclidean"))
        print(f"Each point takes its nearest centre: points {step.moved} go to clusters {step.clusters}.")
        idx[step.moved - 1], centres = step.clusters, step.centres
        print(f"Each centre moves to its points' mean: {centres.round(2).tolist()}. Total: {step.total:.4g}")
        mk.gscatter(ax, X[:, 0], X[:, 1], idx, doleg="off")
        ax.plot(*centres.T, "kx", markersize=10)
        ax.set_title(f"Iteration {step.iteration}: total {step.total:.4g}")

    print(f"\nNo point is now nearer to the other centre, so the run ends: idx = {run.result.idx}")
    print(f"Mean silhouette: {mk.silhouette(X, run.result.idx).mean():.4f}")
    run.plot(panels[-1]).set(title="The centres' paths", xlabel="", ylabel="")
    figure.savefig(folder / "seven_points.png", dpi=80)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
