from functools import partial

import numpy as np
import pytest

import matkmeans as mk
from parity_tests.stats.records import assert_expected, cases, load_data


def clustering(X, clust):
    """A case's `clust`: a kmeans call is made now if it has a k, and else becomes the function."""
    if isinstance(clust, dict):
        call = partial(mk.kmeans, **clust["kmeans"], nargout=1)
        return call(X) if "k" in clust["kmeans"] else call
    if isinstance(clust, list) and not np.isscalar(clust[0]):
        return np.column_stack([clustering(X, column) for column in clust])
    return clust


@pytest.mark.parametrize("case", cases("evalclusters"))
def test_evalclusters(case):
    X, options = load_data(case)["X"], dict(case["args"])
    further = {name: options.pop(name) for name in ("addK", "increaseB") if name in options}
    eva = mk.evalclusters(X, clustering(X, options.pop("clust")), **options)
    for name, argument in further.items():
        eva = getattr(mk, name)(eva, argument)
    assert_expected(case, {name: getattr(eva, name) for name in case["expect"]})


@pytest.mark.parametrize("case", cases("silhouette"))
def test_silhouette(case):
    X = load_data(case)["X"]
    s = mk.silhouette(X, clustering(X, case["args"]["clust"]), case["args"].get("Distance"))
    assert_expected(case, {"s": s, "mean": s.mean()})
