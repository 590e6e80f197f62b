"""What rounding can do to a saved result, which MATLAB computed in the precision of its data."""

from typing import Any

import numpy as np

from matkmeans.parity.tolerance import TOLERANCE

_SINGLE_ROUNDINGS = 16


def relative_slack(precision: Any) -> float:
    return max(TOLERANCE, _SINGLE_ROUNDINGS * float(np.finfo(precision).eps))
