"""The result of verifying a saved result."""

from dataclasses import asdict, dataclass, field
from typing import Any

from matkmeans.conventions.options import listed
from matkmeans.parity.saved.numbering import mapping_text

_EXPLANATIONS = {
    "reproduced": "The seed or Start gives the same result here.",
    "renumbered": "The seed or Start gives the same clusters under other numbers (saved -> ours: {mapping}).",
    "optimum": "Each centre is that of its rows, and no row has a nearer one.",
    "other-optimum": "It is an optimum of X, but not the one that the seed or Start gives.",
    "unconverged": "Row(s) {rows} would still move, as after a MaxIter stop or a change of label.",
    "invalid": "It is not a kmeans result of this X.",
}
VERDICTS = tuple(_EXPLANATIONS)  # the best first
_KINDS = {True: "It is a batch optimum, and an online one too.", False: "It is a batch optimum only."}


@dataclass(frozen=True, repr=False)
class Verification:
    """What `verify` found.

    Attributes
    ----------
    verdict : 'reproduced', 'renumbered', 'optimum', 'other-optimum', 'unconverged' or 'invalid'
    distance : str or None
        The Distance given, or the one that fits best.
    online : bool or None
        For a batch optimum, whether it is one of the online phase too.
    mapping : dict
        For 'renumbered': our number for each saved one.
    rows : list of int
        The rows, from 1, that have a nearer centre than their own.
    problems : list of str
        For 'invalid': what does not fit.
    python : str or None
        A call that gives the saved labels, cluster numbers included.
    notes : list of str

    Examples
    --------
    >>> from matkmeans.parity import verify
    >>> check = verify([0, 1, 10, 12], [1, 2, 2, 2])
    >>> check.ok, check.verdict, check.rows
    (False, 'unconverged', [2])
    """

    verdict: str
    distance: str | None = None
    online: bool | None = None
    mapping: dict[int, int] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    python: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """True for 'reproduced', 'renumbered' and 'optimum'."""
        return self.verdict in VERDICTS[:3]

    def __bool__(self) -> bool:
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, **asdict(self)}

    def __repr__(self) -> str:
        rows = listed(self.rows, 10)
        explanation = _EXPLANATIONS[self.verdict].format(mapping=mapping_text(self.mapping), rows=rows)
        lines = [f"{self.verdict}: {explanation}", *self.problems]
        if self.rows and self.verdict != "unconverged":
            lines.append(f"Row(s) {rows} have a nearer centre than their own.")
        if self.online is not None:
            lines.append(_KINDS[self.online])
        if self.distance:
            lines.append(f"Distance: {self.distance}.")
        lines += self.notes
        if self.python:
            lines += ["To reproduce it, after `import matkmeans as mk, numpy as np`:", f"  {self.python}"]
        return "\n".join(lines)
