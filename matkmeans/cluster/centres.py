"""Measuring rows against fitted centres: `predict`, `distances` and the fourth output."""

from dataclasses import dataclass

import numpy as np

from matkmeans.cluster.intake import Intake, take_in, to_idx, with_gaps
from matkmeans.cluster.scaling import require_resolved
from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.conventions.errors import MatlabError
from matkmeans.conventions.limits import require_memory
from matkmeans.engine.distances import all_distances
from matkmeans.engine.metrics import METRICS
from matkmeans.engine.observer import ZeroCentroid
from matkmeans.engine.search import nearest_labels


@dataclass(frozen=True, slots=True)
class Centres:
    """The double-precision centres of a result, and their Distance."""

    distance: str
    values: Floats

    def nearest(self, X: Floats, name: str) -> Floats | Integers:
        intake, targets = self.with_targets(X, name)
        if np.fmin.reduce(np.abs(targets), axis=None, where=targets != 0, initial=1) < 1e-130:
            require_resolved(X, intake.scale, targets)
        return to_idx(nearest_labels(METRICS[self.distance], intake.rows, targets), intake.kept)

    def distances(self, X: Floats, name: str) -> Floats:
        require_room_for_distances(X, len(self.values))
        intake, targets = self.with_targets(X, name)
        dtype = np.float64 if intake.scale.shift else X.dtype
        scaled = all_distances(METRICS[self.distance].term, intake.rows, targets, dtype=dtype)
        with np.errstate(over="ignore"):
            return with_gaps(intake.scale.restore_distances(scaled).astype(X.dtype, copy=False), intake.kept)

    def as_drawn(self, X: Floats) -> tuple[Floats, Floats | None]:
        metric = METRICS[self.distance]
        if metric.degree or not metric.euclidean:
            return X, self.values
        # These centres are means of directions, so it is the directions that lie round them.
        intake = take_in(X, metric)
        return with_gaps(intake.rows, intake.kept), self.values

    def with_targets(self, X: Floats, name: str) -> tuple[Intake, Floats]:
        """X prepared for these centres, and the targets to measure it to, at one scale."""
        metric = METRICS[self.distance]
        intake = take_in(X, metric, self.values, name)
        try:
            return intake, metric.targets(intake.scale.apply(self.values))
        except ZeroCentroid:
            raise MatlabError(
                "A centre has no direction to measure from.", "stats:kmeans:ZeroCentroid"
            ) from None


def require_room_for_distances(X: Floats, k: int) -> None:
    require_memory(len(X) * k * X.itemsize, f"D, which is {len(X)}-by-{k},")
