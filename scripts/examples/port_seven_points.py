"""fixtures/scripts/seven_points.m in Python, without its plot."""

from typing import Any

import numpy as np

import matkmeans as mk


def main() -> dict[str, Any]:
    """Do what the script does, and return its variables."""
    mk.rng("default")  # the script sets no seed, and a new MATLAB starts here
    data = np.array([[1.0, 1.0], [1.5, 2.0], [3.0, 4.0], [5.0, 7.0], [3.5, 5.0], [4.5, 5.0], [3.5, 4.5]])
    idx, centroids = mk.kmeans(data, 2, nargout=2)
    print("Cluster of each point:", idx, "Centroids:", centroids, sep="\n")
    return {"data": data, "idx": idx, "centroids": centroids}


if __name__ == "__main__":
    main()
