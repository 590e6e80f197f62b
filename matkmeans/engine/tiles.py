"""The one distance loop: a tile of rows, one in each lane, against many centres."""

from typing import Any

import numpy as np

from matkmeans.conventions.compiling import inline
from matkmeans.engine.lanes import (
    PADDING,
    SCRATCH,
    filled_like,
    load_tile,
    lowest_bit,
    multiply_add,
    new_vectors,
)
from matkmeans.engine.terms import add, finish

COLUMNS = 128  # of a tile; with the distances it must stay in the first-level cache
CENTRES = SCRATCH  # that one call of `measure` can take

unsigned = np.uint64  # as an index, it spares Numba's test for a negative one


@inline
def measure(term: Any, X: Any, rows: Any, at: int, origin: Any, centres: Any, first: int, out: Any) -> Any:
    """``out[c]`` = distances from the tile of ``rows[at:]`` to ``centres[first + c]``, for up to CENTRES.

    With an `origin`, rows are taken relative to it, and their squared lengths are returned.
    """
    tile, columns, last = new_vectors(centres), X.shape[1], len(centres) - 1
    count = CENTRES if last - first >= CENTRES else last + 1 - first
    zero = squares = filled_like(tile[0], 0.0)
    for start in range(0, columns, COLUMNS):
        width = COLUMNS if columns - start > COLUMNS else columns - start
        load_tile(tile, X, rows, at, start, width, origin)
        if origin is not None:
            for j in range(width):
                squares = multiply_add(tile[j], tile[j], squares)
        for c in range(0, count, 4):  # four sums at once fill the registers; spare ones repeat a centre
            c0 = first + c
            c1, c2, c3 = c0 + (c0 < last), c0 + 2 * (c0 + 1 < last), c0 + 3 * (c0 + 2 < last)
            a0 = a1 = a2 = a3 = zero
            if start:
                a0, a1, a2, a3 = out[c], out[c + 1], out[c + 2], out[c + 3]
            for j in range(width):
                x, column = tile[j], unsigned(start + j)
                a0 = add(term, a0, x, centres[unsigned(c0), column])
                a1 = add(term, a1, x, centres[unsigned(c1), column])
                a2 = add(term, a2, x, centres[unsigned(c2), column])
                a3 = add(term, a3, x, centres[unsigned(c3), column])
            out[c], out[c + 1], out[c + 2], out[c + 3] = a0, a1, a2, a3
    for c in range(count):
        out[c] = finish(term, out[c], columns)
    return count, squares


@inline
def one_distance(term: Any, X: Any, row: Any, centres: Any, centre: Any) -> Any:
    """The distance of one row from one centre, with the bits that `measure` gives."""
    total = 0.0
    for j in range(X.shape[1]):
        total = add(term, total, np.float64(X[row, j]), centres[centre, j])
    return finish(term, total, X.shape[1])


@inline
def list_marked(rows: Any, count: int, first: int, marks: Any) -> int:
    """Append to `count` rows those from `first` on whose bits are set in `marks`; returns the new count.

    Marking 64 rows at a time vectorises, which listing them one by one does not.
    """
    while marks:
        rows[count] = first + lowest_bit(marks)
        marks &= marks - unsigned(1)
        count += 1
    return count


@inline
def pad(rows: Any, count: int) -> None:
    """Repeat the last of `count` rows, so that a tile may read past the end of the list."""
    for spare in range(PADDING if count else 0):
        rows[count + spare] = rows[count - 1]
