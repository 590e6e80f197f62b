"""The whole default call, seeding included, beside scikit-learn's, for each iteration run."""

from collections.abc import Iterator
from functools import partial

from scipy.cluster.vq import kmeans2
from sklearn.cluster import KMeans

import matkmeans as mk
from benchmarks.timing import Comparison, best_time, side_by_side
from benchmarks.workloads import fixed_workloads


def run() -> Iterator[Comparison]:
    for workload in fixed_workloads("float64", "float32"):
        X, k, is_iris = workload.data(), workload.k, workload.kind == "iris"
        ours, model = partial(mk.kmeans, X, k, seed=1), KMeans(k, tol=0, max_iter=100, random_state=1)
        result = ours()
        our_time, their_time = best_time(ours), best_time(partial(model.fit, X))
        # scikit-learn counts the last pass, which finds no move; MATLAB does not.
        passes = result.iterations + result.converged
        note = f"{passes} and {model.n_iter_} passes"
        yield Comparison(
            str(workload), our_time / passes, "scikit-learn", their_time / model.n_iter_, 2, note
        )
        if is_iris:
            yield Comparison(f"{workload}, whole call", our_time, "scikit-learn", their_time, 4)
            scipy = partial(kmeans2, X, k, minit="++")
            yield side_by_side(f"{workload}, whole call", ours, {"SciPy kmeans2": scipy}, 1)
