"""One call of kmeans on a Dask collection, through the same loop as in memory."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from matkmeans.cluster.blocks.arrays import as_lazy_observations, stand_in
from matkmeans.cluster.blocks.partition import BlockPartition
from matkmeans.cluster.blocks.survey import survey
from matkmeans.cluster.blocks.tasks import collect
from matkmeans.cluster.intake import require_enough_rows
from matkmeans.cluster.options import KMeansOptions, check_options
from matkmeans.cluster.running import run_replicates, to_result
from matkmeans.cluster.scaling import Scale, require_resolved
from matkmeans.conventions.errors import MatlabError
from matkmeans.conventions.limits import require_memory
from matkmeans.conventions.outputs import first_outputs
from matkmeans.engine.metrics import METRICS

_DEPTH = 2  # this function and `kmeans` lie between a warning and the user's line


def kmeans_by_blocks(
    value: Any, k: object, given: Mapping[str, Any], seed: object, nargout: int | None
) -> Any:
    """What `kmeans` returns, from options under their full names and a checked `nargout`."""
    X = as_lazy_observations(value)
    options = check_options(stand_in(X), k, given, seed)
    _require_possible(options, *X.shape)
    metric = METRICS[options.distance]
    preparation, sizes = survey(X, metric, None if isinstance(options.start, str) else options.start)
    require_enough_rows(sum(sizes), len(X), options.k, depth=_DEPTH)
    scale = preparation.scale if metric.degree else Scale()  # directions keep no trace of it
    best, replicates = run_replicates(BlockPartition(X, preparation, sizes), options, scale, depth=_DEPTH + 1)
    if metric.degree and best.sums.min() < 1e-250:
        check = partial(require_resolved, scale=scale, centres=best.centres)
        collect(X, dict.fromkeys(range(len(sizes)), check))
    result = to_result(best.labels + 1, best, replicates, options.distance, scale, X.dtype, depth=_DEPTH + 1)
    return result if nargout is None else first_outputs([*result, result.distances(X)], nargout)


def _require_possible(options: KMeansOptions, n: int, columns: int) -> None:
    if METRICS[options.distance].uses_medians:
        raise MatlabError(
            f"Distance '{options.distance}' cannot run on Dask blocks: its centres are medians, which no "
            "sums by block can give. Choose another Distance, or pass X.compute() if it fits in memory.",
            "stats:kmeans:NotByBlocks",
        )
    if options.online_phase:
        raise MatlabError(
            "OnlinePhase 'on' cannot run on Dask blocks: it moves one row at a time, in row order. "
            "Leave it off, or pass X.compute() if it fits in memory.",
            "stats:kmeans:NotByBlocks",
        )
    if isinstance(options.start, str) and options.start == "cluster":
        # Up to three copies of each row, and the set that it was drawn into.
        require_memory(n / 10 * (24 * columns + 100), "Start 'cluster', which fetches a tenth of X,")
