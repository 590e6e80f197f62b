"""silhouette, pdist2 and the gap criterion beside scikit-learn and SciPy."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics import silhouette_samples

import matkmeans as mk
from benchmarks.timing import Comparison, side_by_side
from matkmeans.conventions.arrays import Floats

SCIPY_NAMES = {"squaredeuclidean": "sqeuclidean", "chebychev": "chebyshev"}


def run() -> Iterator[Comparison]:
    random = np.random.default_rng(0)
    labels = random.integers(8, size=20_000)
    X = 3 * random.normal(size=(8, 16))[labels] + random.normal(size=(20_000, 16))
    for distance, target in (("sqeuclidean", 50), ("euclidean", 2), ("cityblock", 2), ("cosine", 2)):
        yield side_by_side(
            f"silhouette, {distance}, 20,000 x 16",
            partial(mk.silhouette, X, labels, distance),
            {"scikit-learn": partial(silhouette_samples, X, labels, metric=distance)},
            target,
        )

    A, B = X[:2000], X[2000:4000]
    for distance in ("euclidean", "squaredeuclidean", "cityblock", "cosine", "chebychev"):
        yield side_by_side(
            f"pdist2, {distance}, 2,000 x 2,000 x 16",
            partial(mk.pdist2, A, B, distance),
            {"SciPy": partial(cdist, A, B, SCIPY_NAMES.get(distance, distance))},
            1,
        )

    iris = load_iris().data
    yield side_by_side(
        "gap on iris, B = 100, K = 1..6",
        partial(mk.evalclusters, iris, "kmeans", "gap", KList=range(1, 7), seed=0),
        {"scikit-learn": partial(gap_on_scikit_learn, iris)},
        5,
    )


def gap_on_scikit_learn(X: Floats) -> Floats:
    """The same work as evalclusters: 100 PCA reference sets, K = 1..6, five starts each."""
    random = np.random.RandomState(0)

    def log_w(rows: Floats) -> Floats:
        return np.log([KMeans(k, n_init=5, random_state=random).fit(rows).inertia_ for k in range(1, 7)])

    centred = X - X.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False).Vh
    rotated = centred @ axes.T
    boxes = (random.uniform(rotated.min(axis=0), rotated.max(axis=0), X.shape) for _ in range(100))
    return np.mean([log_w(box @ axes) for box in boxes], axis=0) - log_w(X)
