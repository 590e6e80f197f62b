"""Four Gaussian blobs: choose K by the elbow and by the silhouette, then look at the clusters.

python scripts/examples/choose_k.py [folder for the picture]
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import matkmeans as mk
from matkmeans.conventions.arrays import Floats


def blobs() -> Floats:
    """The points that MATLAB would draw from the same seed."""
    return np.vstack([mk.randn(100, 2) + centre for centre in ([0, 0], [5, 0], [0, 5], [5, 5])])


def main(folder: Path) -> None:
    mk.rng(42)
    X = blobs()
    choice = mk.elbow(X, range(1, 9))
    print(choice)

    idx, C, _ = mk.kmeans(X, choice.k, "Start", "plus", "Replicates", 5)  # 'plus' is k-means++
    print(f"Centres:\n{C.round(2)}")

    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(13, 4), layout="constrained")
    choice.plot(left)
    mk.silhouette(X, idx, ax=middle)
    mk.gscatter(right, X[:, 0], X[:, 1], idx)
    right.plot(*C.T, "kx", markersize=12, markeredgewidth=3)
    figure.savefig(folder / "choose_k.png", dpi=80)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
