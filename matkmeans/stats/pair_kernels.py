"""The compiled loops of pdist2 that kmeans has no use for. Each distance takes two matrices of doubles."""

from typing import Any

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.conventions.compiling import kernel
from matkmeans.engine.rows import largest_magnitude, readable
from matkmeans.engine.threads import over_rows

_LARGEST, _DIFFERING, _NONZERO = range(3)
_STRIP = 512  # distances that stay in the first-level cache while every column is taken in
_FEW = 32  # rows too few to fill vectors


def chebychev(a: Floats, b: Floats) -> Floats:
    return _with_nan(_tally(a, b, _LARGEST), a, b)


def hamming(a: Floats, b: Floats) -> Floats:
    counts = _tally(a, b, _DIFFERING)
    counts /= a.shape[1]
    return _with_nan(counts, a, b)


def jaccard(a: Floats, b: Floats) -> Floats:
    counts = _tally(a, b, _DIFFERING)
    with np.errstate(invalid="ignore"):
        counts /= _tally(a, b, _NONZERO)
    return _with_nan(counts, a, b)


def minkowski(a: Floats, b: Floats, exponent: float) -> Floats:
    """Each pair is measured in units of its largest difference, so no power overflows or vanishes."""
    out = chebychev(a, b)
    over_rows(_minkowski, len(a), 30 * a.size * len(b), readable(a), readable(b), exponent, out)
    return out


def least_few(values: Floats, count: int) -> Integers:
    """The positions of each row's `count` least values, none NaN: ascending, the first of equals first."""
    out = np.empty((len(values), count), np.int64)
    over_rows(_insert_least, len(values), 4 * values.size, readable(values), out)
    return out


def _tally(a: Floats, b: Floats, kind: int) -> Floats:
    if len(b) < _FEW <= len(a):
        return np.ascontiguousarray(_tally(b, a, kind).T)
    out = np.empty((len(a), len(b)))
    over_rows(_tally_columns, len(a), a.size * len(b), readable(a), readable(b.T), kind, out)
    return out


def _with_nan(distances: Floats, a: Floats, b: Floats) -> Floats:
    """Comparisons hide a NaN, so its row or column is filled in afterwards."""
    for rows, side in ((a, distances), (b, distances.T)):
        if np.isnan(largest_magnitude(readable(rows))):
            side[np.isnan(rows).any(axis=1)] = np.nan
    return distances


@kernel
def _tally_columns(first: int, last: int, a: Any, columns: Any, kind: int, out: Any) -> None:
    for start in range(0, out.shape[1], _STRIP):
        for i in range(first, last):
            tally = out[i, start : start + _STRIP]
            for t in range(len(tally)):
                tally[t] = 0.0
            for j in range(a.shape[1]):
                x, y = a[i, j], columns[j, start : start + _STRIP]
                if kind == _LARGEST:
                    for t in range(len(tally)):
                        # Adding 0 keeps LLVM from making this a conditional store, which is slow.
                        tally[t] = max(tally[t], abs(x - y[t])) + 0.0
                elif kind == _DIFFERING:
                    for t in range(len(tally)):
                        tally[t] += x != y[t]
                else:
                    for t in range(len(tally)):
                        tally[t] += (x != 0) | (y[t] != 0)


@kernel
def _insert_least(first: int, last: int, values: Any, out: Any) -> None:
    count = out.shape[1]
    for i in range(first, last):
        bound = np.inf
        for m in range(values.shape[1]):
            if values[i, m] < bound or m < count:
                place = min(m, count - 1)
                while place and values[i, m] < values[i, out[i, place - 1]]:
                    out[i, place] = out[i, place - 1]
                    place -= 1
                out[i, place] = m
                bound = values[i, out[i, min(m, count - 1)]]


@kernel
def _minkowski(first: int, last: int, a: Any, b: Any, exponent: float, out: Any) -> None:
    whole = int(exponent) if exponent <= 64 and exponent == int(exponent) else 0  # far quicker than pow
    for i in range(first, last):
        for m in range(len(b)):
            largest, total = out[i, m], 0.0
            if 0 < largest < np.inf:
                for j in range(a.shape[1]):
                    share = abs(a[i, j] - b[m, j]) / largest
                    total += share**whole if whole else np.exp2(exponent * np.log2(share))
                out[i, m] = largest * total ** (1 / exponent)
