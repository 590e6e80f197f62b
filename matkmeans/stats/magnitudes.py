"""Working on very large or very small numbers: scaling by a power of two is exact."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from matkmeans.conventions.arrays import Floats
from matkmeans.conventions.errors import MatlabError
from matkmeans.conventions.limits import require_memory

Axis = int | tuple[int, ...] | None

_SAFE_EXPONENTS = (-200, 450)  # sums of squared differences of such numbers stay within a double


def safe_shift(values: Floats, axis: Axis = None) -> Any:
    """The power of two to divide `values` by before squaring; 0 for all but extreme data."""
    sizes, (least, most) = np.abs(values), np.ldexp(1.0, _SAFE_EXPONENTS)
    if not ((sizes > most) | ((sizes < least) & (sizes > 0))).any():  # far quicker than a maximum by axis
        return np.int32(0)
    peak = sizes.max(axis, keepdims=axis is not None, initial=0, where=sizes < np.inf)
    exponent = np.frexp(peak)[1]
    return exponent - np.clip(exponent, *_SAFE_EXPONENTS)


def rescaled(values: Floats, axis: Axis = None) -> tuple[Floats, Any]:
    """`values` as doubles that are safe to square, and the power of two they were divided by."""
    require_memory(16.0 * values.size, "The working copies of the data")
    shift = safe_shift(values, axis)
    doubles = values.astype(np.float64, copy=False)
    return (np.ldexp(doubles, -shift) if shift.any() else doubles), shift


def restored(values: Floats, shift: Any, dtype: DTypeLike, what: str) -> Floats:
    """`values` times 2**`shift` as `dtype`, or an error if that type cannot hold them."""
    losses: list[str] = []
    with np.errstate(over="call", under="call", call=lambda kind, _: losses.append(kind)):
        result = (np.ldexp(values, shift) if np.any(shift) else values).astype(dtype, copy=False)
    if "overflow" in losses or (losses and not result[np.isfinite(result)].any()):
        raise MatlabError(
            f"{what} would be too large or too small for {np.dtype(dtype).name}. Rescale the data first."
        )
    return result
