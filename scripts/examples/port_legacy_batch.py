"""fixtures/scripts/legacy_batch.m in Python, without its save."""

from typing import Any

import numpy as np

import matkmeans as mk


def main() -> dict[str, Any]:
    """Do what the script does, and return its variables."""
    mk.rand("twister", 7)
    levels = np.array([[1, 1, 1], [4, 8, 2], [9, 3, 6]])
    best = np.zeros((3, 2))
    for trial in (1, 2, 3):
        data = levels.repeat(20, axis=0) + trial * mk.rand(60, 3)
        for k in (3, 4):
            _, ctrs, sumd = mk.kmeans(data, k, "dist", "city", "rep", 4, Start="sample", EmptyAction="drop")
            kept = ~np.isnan(ctrs[:, 0])
            best[trial - 1, k - 3] = total = sumd[kept].sum()
            print(f"trial {trial}, k={k}: {kept.sum()} kept, total {total:.4f}")

    seeds = np.vstack([levels, [100, 100, 100]])
    cidx, ctrs = mk.kmeans(data, None, Start=seeds, EmptyAction="drop", nargout=2)
    dropped = np.flatnonzero(np.isnan(ctrs[:, 0])) + 1
    print("dropped =", *dropped)
    shape = mk.kmeans(data, 3, Distance="correlation", Replicates=2, EmptyAction="drop", nargout=1)
    return {"best": best, "cidx": cidx, "ctrs": ctrs, "dropped": dropped, "shape": shape}


if __name__ == "__main__":
    main()
