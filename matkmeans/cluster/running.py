"""One run of kmeans, from checked options to a result in MATLAB's conventions."""

from dataclasses import replace
from typing import Any

import numpy as np

from matkmeans.cluster.centres import Centres
from matkmeans.cluster.intake import require_enough_rows, take_in, to_idx
from matkmeans.cluster.narrator import Narrator, failure_error
from matkmeans.cluster.options import KMeansOptions
from matkmeans.cluster.relay import Relay
from matkmeans.cluster.result import KMeansResult, Replicate
from matkmeans.cluster.scaling import Scale, require_resolved
from matkmeans.conventions.arrays import Floats
from matkmeans.conventions.errors import MatlabError, warn
from matkmeans.engine.metrics import METRICS
from matkmeans.engine.observer import Observer, Outcome, ReplicateFailed, Stop
from matkmeans.engine.partition import Partition
from matkmeans.engine.replicates import best_replicate


def run_kmeans(
    X: Floats, options: KMeansOptions, observer: Observer | None = None, *, depth: int = 2
) -> KMeansResult:
    """Cluster an n-by-p matrix. `depth` counts our functions between the user's line and the warnings."""
    metric = METRICS[options.distance]
    intake = take_in(X, metric, None if isinstance(options.start, str) else options.start)
    require_enough_rows(len(intake.rows), len(X), options.k, depth=depth)
    best, replicates = run_replicates(
        intake.partition(metric), options, intake.scale, observer, depth=depth + 1
    )
    if metric.degree and min(best.sums.tolist()) < 1e-250:
        require_resolved(X, intake.scale, best.centres)
    idx = to_idx(best.labels, intake.kept)
    return to_result(idx, best, replicates, options.distance, intake.scale, X.dtype, depth=depth + 1)


def run_replicates(
    partition: Partition,
    options: KMeansOptions,
    scale: Scale,
    observer: Observer | None = None,
    *,
    depth: int,
) -> tuple[Outcome, tuple[Replicate, ...]]:
    """The best outcome, still in units of `scale`, with the Display text, warnings and errors on the way."""
    if not isinstance(options.start, str):
        options = replace(options, start=_scaled_start(options.start, scale, partition.metric.degree))
    narrator = Narrator(options)
    observers = [narrator] if observer is None else [observer, narrator]
    try:
        best = best_replicate(
            partition,
            options,
            options.stream,
            Relay(observers, scale) if observer or scale.shift else narrator,
        )
    except ReplicateFailed as failure:
        raise failure_error(failure) from None
    narrator.issue_warnings(depth=depth)
    if best is None:
        raise MatlabError(
            "Every replicate failed, on an empty cluster or a centre of zero length. "
            "Use another Start, a smaller k, or EmptyAction 'singleton'.",
            "stats:kmeans:EmptyClusterAllReps",
        )
    narrator.conclude(float(scale.restore_distances(np.array(best.total))))
    return best, tuple(narrator.replicates)


def to_result(
    idx: Any,
    best: Outcome,
    replicates: tuple[Replicate, ...],
    distance: str,
    scale: Scale,
    dtype: Any,
    *,
    depth: int,
) -> KMeansResult:
    """`best` in the user's units and type."""
    centres, sumd = scale.restore_centres(best.centres), best.sums
    if scale.shift or dtype != np.float64:
        with np.errstate(over="ignore", under="ignore"):
            sumd = scale.restore_distances(sumd).astype(dtype)
        if np.isinf(sumd).any() or np.count_nonzero(sumd) < np.count_nonzero(best.sums):
            message = (
                f"idx and C are right, but distances are beyond the range of {dtype}: sumd holds Inf or 0."
            )
            warn(message, "stats:kmeans:DistancesOutOfRange", depth=depth)
    converged, model = best.stop is Stop.CONVERGED, Centres(distance, centres)
    return KMeansResult(idx, centres.astype(dtype), sumd, best.iterations, converged, replicates, model)


def _scaled_start(start: Floats, scale: Scale, degree: int) -> Floats:
    if degree:
        return scale.apply(start)
    # Only its direction counts, but its length must not overflow on the way.
    return Scale.fitting(1.0, float(np.nanmax(np.abs(start))), 0).apply(start)
