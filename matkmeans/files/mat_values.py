"""How MATLAB's values look in Python, whichever version of MAT-file held them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

NUMERIC_CLASSES: dict[str, np.dtype[Any]] = {
    "double": np.dtype("float64"),
    "single": np.dtype("float32"),
    "logical": np.dtype("bool"),
} | {f"{sign}int{bits}": np.dtype(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)}


@dataclass(frozen=True)
class MatlabObject:
    """Stands for a value that only MATLAB can read, such as a table, a string or a function handle."""

    class_name: str


def cell_array(shape: tuple[int, ...], element: Callable[[tuple[int, ...]], Any]) -> NDArray[Any]:
    """An object array that holds `element(index)` at each index."""
    cells = np.empty(shape, object)
    for index in np.ndindex(shape):
        cells[index] = element(index)
    return cells


def struct_array(shape: tuple[int, ...], element: Callable[[tuple[int, ...]], dict[str, Any]]) -> Any:
    """One struct is a dict; several are an object array of dicts."""
    structs = cell_array(shape, element)
    return structs.item() if structs.size == 1 else structs


def char_array(rows: NDArray[np.str_]) -> Any:
    """One row of characters is a str; several are an array of str."""
    return rows if rows.size > 1 else "".join(rows.ravel().tolist())


def is_numeric(value: object) -> bool:
    """Whether `value` is a real numeric or logical array, full or sparse."""
    is_array = isinstance(value, np.ndarray) or scipy.sparse.issparse(value)
    return is_array and value.dtype.kind in "biuf"  # type: ignore[attr-defined]


def named_values(variables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every value, inside structs and cells too, under its MATLAB name: ``X``, ``s(2).idx``, ``c{3}``."""
    for name, value in variables.items():
        yield prefix + name, value
        if isinstance(value, Mapping):
            yield from named_values(value, f"{prefix}{name}.")
        elif isinstance(value, np.ndarray) and value.dtype == object:
            elements = enumerate(value.ravel(order="F"), 1)
            yield from named_values(
                {f"({at})" if isinstance(item, Mapping) else f"{{{at}}}": item for at, item in elements},
                prefix + name,
            )
