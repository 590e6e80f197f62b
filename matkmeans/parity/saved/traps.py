"""The usual slips of a port, told from how its array differs from MATLAB's."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from matkmeans.conventions.arrays import Floats
from matkmeans.parity.saved.numbering import are_whole, mapping_text, renumbering

_MOST_CLUSTERS = 50  # more rows than this in another order are unlikely to be centres
_ROW_MAJOR = "a row-major reshape. MATLAB reshapes down the columns: pass order='F'"


def likely_trap(ours: Floats, saved: Floats, matches: Callable[[Floats], bool]) -> str | None:
    """The first slip whose undoing `matches`. Both arrays come squeezed."""
    if saved.ndim == 1 and ours.shape == (len(saved), len(saved)):
        return "broadcasting. Shapes (n,) and (n, 1) make n-by-n: ravel() the column"
    if ours.size != saved.size or not ours.size:
        return None
    if ours.ndim > 1 and matches(ours.T):
        square = f", or {_ROW_MAJOR}" if ours.shape == saved.shape else ""
        return f"it is transposed{square}"
    if ours.shape == saved.shape and (trap := _of_numbering(ours, saved, matches)):
        return trap
    if _same_values(ours, saved) and any(map(matches, _refilled(ours, saved.shape))):
        return _ROW_MAJOR
    return _of_values(ours, saved, matches) if ours.shape == saved.shape else None


def _of_numbering(ours: Floats, saved: Floats, matches: Callable[[Floats], bool]) -> str | None:
    if are_whole(ours) and are_whole(saved):
        if matches(ours + 1):
            return "labels or indices are 0-based, where MATLAB's start at 1"
        mapping = renumbering(ours.ravel(), saved.ravel())
        if mapping and min(mapping.values()) >= 1:
            if set(mapping) == set(mapping.values()) and len(mapping) < ours.size:
                return f"the clusters are renumbered (yours -> MATLAB's: {mapping_text(mapping)})"
            if {number + 1 for number in mapping} == set(mapping.values()):
                return f"labels are 0-based and renumbered (yours -> MATLAB's: {mapping_text(mapping)})"
    for axis, parts in enumerate(("rows", "columns")[: ours.ndim]):
        if ours.shape[axis] <= _MOST_CLUSTERS:
            order = _order(ours, axis)[np.argsort(_order(saved, axis))]
            if matches(ours.take(order, axis)):
                return f"the clusters are renumbered: MATLAB has your {parts} in the order {order + 1}"
    return None


def _of_values(ours: Floats, saved: Floats, matches: Callable[[Floats], bool]) -> str | None:
    if are_whole(ours) and are_whole(saved) and np.isin(saved - ours, (0, 1)).all():
        # One changed label is off by one too.
        many = np.count_nonzero(saved - ours) > ours.size / 4 and len(np.unique(saved)) > 3
        return "truncation. astype() cuts off the fraction, where MATLAB rounds" if many else None
    if matches(ours**2):
        return "the distances are not squared, as MATLAB's are by default"
    largest = np.nan_to_num(np.abs(saved)).argmax()
    ratio = np.abs(ours.flat[largest] / saved.flat[largest])
    for power in (0.5, 1):  # of a standard deviation, and of a variance
        n = np.rint(1 / (1 - min(ratio, 1 / ratio) ** (1 / power)))
        factor = (n / (n - 1)) ** (power if ratio < 1 else -power)
        if 2 <= n < 1e9 and matches(ours * factor):
            return f"n against n-1, with n = {n:.0f}. MATLAB's std, var and zscore divide by n-1: pass ddof=1"
    if _same_values(ours, saved) and not np.allclose(ours, saved, atol=0, equal_nan=True):
        return "the same values in another order"
    return None


def _refilled(ours: Floats, shape: tuple[int, ...]) -> Iterator[Floats]:
    """What `ours` would be had a row-major reshape gone down the columns."""
    yield ours.ravel().reshape(shape, order="F")
    yield ours.ravel(order="F").reshape(shape)
    if ours.shape != shape:
        return
    yield ours.reshape(-1, shape[-1]).reshape(shape, order="F")  # pixels put back into an image
    rows = len(ours)
    for side in range(2, math.isqrt(rows) + 1):  # an image of unknown height laid out as pixels
        if rows % side == 0:
            for height in side, rows // side:
                yield ours.reshape(height, rows // height, -1).swapaxes(0, 1).reshape(shape)


def _same_values(ours: Floats, saved: Floats) -> bool:
    return np.allclose(np.sort(ours, axis=None), np.sort(saved, axis=None), atol=0, equal_nan=True)


def _order(values: Floats, axis: int) -> np.typing.NDArray[np.intp]:
    """The slices along `axis` in rising order; rounded, so that the last bit does not decide."""
    slices = np.moveaxis(values, axis, 0).reshape(values.shape[axis], -1)
    return np.lexsort(slices[:, :100].astype(np.float32).T)
