"""CSV output in which text stays text when a spreadsheet opens it."""

import pandas as pd

from matkmeans.files.atomic import PathLike, replacing

_FORMULA_START = r"\s*[=+@-]|[\t\r]"
_SIGNED_NUMBER = r"\s*[+-]([\d.,]*([eE][+-]?\d+)?|[Ii]nf)\s*"


def write_csv(path: PathLike, frame: pd.DataFrame) -> None:
    """Write `frame` without its index, as UTF-8, whole or not at all."""
    safe = pd.DataFrame({at: _defused(column) for at, (_, column) in enumerate(frame.items())})
    header = _defused(pd.Series(frame.columns, dtype=object)).tolist()
    with replacing(path) as draft:
        safe.to_csv(draft, index=False, header=header, lineterminator="\r\n")


def _defused(column: pd.Series) -> pd.Series:
    """An apostrophe in front keeps a spreadsheet from running a cell as a formula."""
    if column.dtype.kind in "biufM":
        return column
    text = column.astype("string").fillna("")
    return text.mask(
        text.str.match(f"(?:{_FORMULA_START})") & ~text.str.fullmatch(_SIGNED_NUMBER), "'" + text
    )
