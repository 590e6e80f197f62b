"""A script's kmeans call: what it asked for, and the line of Python that asks for the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from matkmeans import parity
from matkmeans.cluster.options import NAMES
from matkmeans.conventions.options import is_unset, parse_pairs
from matkmeans.parity.call_text import python_call
from matkmeans.parity.running.copies import Place
from matkmeans.stream import RandStream, RngSettings, rng

_OUTPUTS = ("idx", "C", "sumd", "D")


class _Variable(str):
    """The name of a variable, which a line of Python shows without quotes."""

    __repr__ = str.__str__


@dataclass(frozen=True)
class Call:
    """`options` have their full names, and `settings` is the stream's position before the call."""

    place: Place | None
    python: str
    X: Any
    k: Any
    options: dict[str, Any]
    settings: RngSettings

    def compare(self) -> Any:
        """The same call, from the same position of the stream, here and in Octave's own kmeans."""
        options = self.options | {"Display": "off"}
        if isinstance(structure := options.get("Options"), Mapping):
            options["Options"] = {**structure, "Streams": None}
        return parity.compare(self.X, self.k, **options, seed=self.settings)


def describe_call(
    place: Place | None,
    written: Sequence[str],
    arguments: Sequence[Any],
    nargout: int,
    defaults: Mapping[str, str],
) -> Call:
    """`written` has each argument's variable name, if it is one; `defaults` are an old release's."""
    X, k, *pairs = (*arguments, None, None)[: max(len(arguments), 2)]
    given = parse_pairs("kmeans", NAMES, pairs, {}, {})
    options = {name: value for name, value in given.items() if not is_unset(value)}
    options |= {name: value for name, value in defaults.items() if name not in options}
    variables = {id(value): name for name, value in zip(written, arguments, strict=True) if name}

    shown = {name: _shown(value, variables) for name, value in options.items()}
    count = max(nargout, 1)
    shown |= {} if count == 3 else {"nargout": count}
    line = python_call(None if is_unset(k) else k, shown, data=variables.get(id(X), "X"))
    python = f"{', '.join(_OUTPUTS[:count])} = {line}"
    return Call(place, python, X, k, options, _settings(options.get("Options")))


def _shown(value: Any, variables: Mapping[int, str]) -> Any:
    if isinstance(value, Mapping):
        return {name: _shown(field, variables) for name, field in value.items() if not is_unset(field)}
    if isinstance(value, RandStream):
        return _Variable("stream")
    if isinstance(value, np.ndarray) and id(value) in variables:
        return _Variable(variables[id(value)])
    return value


def _settings(structure: object) -> RngSettings:
    stream = structure.get("Streams") if isinstance(structure, Mapping) else None
    return RngSettings("twister", stream.Seed, stream.State) if isinstance(stream, RandStream) else rng()
