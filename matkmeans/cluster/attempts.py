"""What the other clusterers share: their options, their replicates, and the way to a result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from matkmeans.cluster.centres import require_room_for_distances
from matkmeans.cluster.intake import Intake, to_idx
from matkmeans.cluster.narrator import Narrator, failure_error
from matkmeans.cluster.options import STARTS, KMeansOptions, check_options
from matkmeans.cluster.relay import Relay
from matkmeans.cluster.result import KMeansResult, Replicate
from matkmeans.cluster.running import to_result
from matkmeans.cluster.scaling import Scale, require_resolved
from matkmeans.conventions.arrays import Floats
from matkmeans.conventions.options import choose, is_unset
from matkmeans.conventions.progress import with_progress
from matkmeans.engine.observer import Observer, Outcome, ReplicateFailed

Found = TypeVar("Found", bound=Outcome)
Result = TypeVar("Result", bound=KMeansResult)


@dataclass(frozen=True)
class Best(Generic[Found]):
    """The winning outcome, the number of its replicate from 0, and how every replicate ended."""

    outcome: Found
    replicate: int
    replicates: tuple[Replicate, ...]

    def result(self, X: Floats, intake: Intake, distance: str) -> KMeansResult:
        """In the user's rows, units and type. Call it from the public function."""
        found, scale = self.outcome, intake.scale
        if scale.degree and found.sums.min() < 1e-250:
            require_resolved(X, scale, found.centres)
        idx = to_idx(found.labels, intake.kept)
        return to_result(idx, found, self.replicates, distance, scale, X.dtype, depth=3)


def best_attempt(
    attempt: Callable[[int, Observer], Found], replicates: int, narrator: Narrator, scale: Scale
) -> Best[Found]:
    """Run ``attempt(replicate, observer)`` for each replicate. Call it from the public function."""
    observer, best, winner = Relay([narrator], scale), None, 0
    for replicate in with_progress(range(replicates), replicates, "Replicates"):
        try:
            outcome = attempt(replicate, observer)
        except ReplicateFailed as failure:
            if best is None and replicate == replicates - 1:
                raise failure_error(failure) from None
            observer.failed(replicate, failure)
            continue
        observer.finished(replicate, outcome)
        if best is None or outcome.total < best.total:
            best, winner = outcome, replicate
    assert best is not None
    narrator.issue_warnings(depth=2)
    narrator.conclude(float(scale.restore_distances(np.array(best.total))))
    return Best(best, winner, tuple(narrator.replicates))


def extended(result: KMeansResult, kind: type[Result], **fields: Any) -> Result:
    """`result` as its subclass `kind`, with these fields added or replaced."""
    return kind(**vars(result) | fields)


def check_call(
    function: str, X: Floats, k: object, given: Mapping[str, Any], seed: object, starts: Sequence[str]
) -> KMeansOptions:
    """As `check_options`, for a function with its own names of `starts`, the default first."""
    if not isinstance(start := given.get("Start", starts[0]), str):
        return check_options(X, k, given, seed)
    start = choose(start, starts, "Start", f"stats:{function}:UnknownStart")
    options = check_options(X, k, {**given, "Start": start if start in STARTS else "plus"}, seed)
    return replace(options, start=start)


def require_room_for_outputs(nargout: int | None, X: Floats, options: KMeansOptions) -> None:
    if nargout is not None and nargout > 3:
        require_room_for_distances(X, min(options.k, len(X)))


def set_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were not given as ``[]``."""
    return {name: value for name, value in given.items() if not is_unset(value)}
