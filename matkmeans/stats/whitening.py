"""Coordinates in which Mahalanobis distance is Euclidean distance."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from matkmeans.conventions.arrays import Floats
from matkmeans.stats.magnitudes import rescaled
from matkmeans.stats.samples import sample_mean


@dataclass(frozen=True)
class Whitening:
    """A mean and a covariance ``factor.T @ factor``, in columns divided by 2**`shift`."""

    mean: Floats
    factor: Floats  # upper triangular
    shift: Any = 0

    @classmethod
    def of_sample(cls, X: Floats) -> Self:
        """From finite rows, more of them than columns."""
        values, shift = rescaled(X, 0)
        mean = sample_mean(values, 0)
        # QR of the rows keeps twice the digits that factoring their covariance would.
        return cls(mean, np.linalg.qr(values - mean, mode="r") / np.sqrt(len(X) - 1), shift)

    def is_singular(self, dtype: np.dtype[Any]) -> bool:
        """Whether a column is constant or, to the precision of `dtype`, a combination of the others."""
        spreads = np.linalg.norm(self.factor, axis=0)
        if not spreads.all():
            return True
        weakest = np.linalg.svd(self.factor / spreads, compute_uv=False)[-1]
        return bool(weakest < 8 * np.sqrt(len(spreads)) * np.finfo(dtype).eps)

    def __call__(self, rows: Floats) -> Floats:
        from scipy.linalg import solve_triangular

        if not self.factor.diagonal().all():
            return np.full(rows.shape, np.nan)
        with np.errstate(all="ignore"):
            centred = np.ldexp(rows, -self.shift, dtype=np.float64) - self.mean
        return np.ascontiguousarray(solve_triangular(self.factor, centred.T, "T", check_finite=False).T)

    def squared_distances(self, rows: Floats) -> Floats:
        """The squared Mahalanobis distance of each row from the mean."""
        white = self(rows)
        return np.einsum("ij,ij->i", white, white)
