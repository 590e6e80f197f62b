"""The other clusterers beside scikit-learn's and the kmedoids package, with default settings."""

import time
from collections.abc import Callable, Iterator

import numpy as np

import matkmeans as mk
from benchmarks.timing import Comparison, side_by_side
from benchmarks.workloads import Workload

SEEDS = range(20)  # totals on blobs vary by several percent from seed to seed
_MEANS = [
    Workload("china", 273_280, 3, 64),
    Workload("blobs", 10_000, 2, 4),
    Workload("blobs", 200_000, 2, 8),
    Workload("blobs", 100_000, 16, 32),
    Workload("noise", 100_000, 16, 32),
    Workload("blobs", 30_000, 64, 100),
]
_MEDOIDS = [Workload("blobs", 2000, 8, 10), Workload("noise", 2900, 32, 50), Workload("blobs", 6000, 8, 10)]


def run() -> Iterator[Comparison]:
    from sklearn.cluster import BisectingKMeans, MiniBatchKMeans

    for workload in _MEANS:
        yield _beside_sklearn(workload, mk.minibatch_kmeans, MiniBatchKMeans)
        yield _beside_sklearn(workload, mk.bisecting_kmeans, BisectingKMeans)
    for workload in _MEDOIDS:
        yield _beside_fasterpam(workload)


def _beside_sklearn(workload: Workload, ours: Callable[..., mk.KMeansResult], peer: type) -> Comparison:
    X, k = workload.data(), workload.k
    our_time, our_total = _means_over_seeds(lambda seed: ours(X, k, seed=seed).sumd.sum())
    peer_time, peer_total = _means_over_seeds(lambda seed: peer(k, random_state=seed).fit(X).inertia_)
    excess = our_total / peer_total - 1
    note = f"mean total {excess:+.1%} on theirs{' **missed**' * bool(excess > 0.01)}"
    return Comparison(f"{ours.__name__}, {workload}", our_time, peer.__name__, peer_time, 2, note)


def _means_over_seeds(total: Callable[[int], float]) -> tuple[float, float]:
    """The mean time and the mean total; both depend on the seed."""
    total(0)
    started = time.perf_counter()
    totals = [total(seed) for seed in SEEDS]
    return (time.perf_counter() - started) / len(SEEDS), float(np.mean(totals))


def _beside_fasterpam(workload: Workload) -> Comparison:
    from kmedoids import fasterpam
    from sklearn.metrics import euclidean_distances

    X, k = workload.data(), workload.k

    def ours() -> float:
        return mk.kmedoids(X, k, Algorithm="pam", Distance="euclidean", seed=1).sumd.sum()

    def peer() -> float:
        return fasterpam(euclidean_distances(X), k, random_state=1).loss

    note = f"total {ours() / peer() - 1:+.1%} on theirs"
    return side_by_side(f"kmedoids by pam, {workload}", ours, {"kmedoids.fasterpam": peer}, 1 / 1.2, note)
