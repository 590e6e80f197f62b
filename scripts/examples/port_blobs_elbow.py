"""fixtures/scripts/blobs_elbow.m in Python, without its plots."""

from typing import Any

import numpy as np

import matkmeans as mk


def main() -> dict[str, Any]:
    """Do what the script does, and return its variables."""
    mk.rng(42)
    X = np.vstack([mk.randn(100, 2) + centre for centre in ([0, 0], [5, 0], [0, 5], [5, 5])])

    Ks = np.arange(1, 9)
    sse, meanSil = np.zeros(len(Ks)), np.full(len(Ks), np.nan)
    for at, k in enumerate(Ks):
        labels, _, sumd = mk.kmeans(X, k, Replicates=5)
        sse[at] = sumd.sum()
        if k > 1:
            meanSil[at] = mk.silhouette(X, labels).mean()
        print(f"K = {k}   SSE = {sse[at]:9.3f}   silhouette = {meanSil[at]:.4f}")
    bestK = Ks[np.nanargmax(meanSil)]  # argmax would pick the NaN, which MATLAB's max skips

    idx, C = mk.kmeans(X, bestK, Replicates=5, nargout=2)
    nearest = mk.pdist2(X, C).argmin(axis=1) + 1
    print(f"best K = {bestK}, {np.count_nonzero(nearest != idx)} points disagree with pdist2")
    return {"X": X, "sse": sse, "meanSil": meanSil, "bestK": bestK, "idx": idx, "C": C, "nearest": nearest}


if __name__ == "__main__":
    main()
