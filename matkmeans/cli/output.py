"""What every command shares: ``--json`` and the exit statuses."""

import json
import math
import sys
from collections.abc import Mapping
from typing import Any, NoReturn

import click

AGREED, DISAGREED, BAD_INPUT, OCTAVE_FAILED = range(4)
INTERRUPTED = 130  # as shells report SIGINT

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def print_json(fields: Mapping[str, Any]) -> None:
    """Print strict JSON, which has no NaN or Inf: those become null."""
    click.echo(json.dumps(_plain(fields), allow_nan=False))


def fail(message: str, status: int, as_json: bool) -> NoReturn:
    click.echo(f"Error: {message}", err=True)
    if as_json:
        print_json({"ok": False, "error": message})
    sys.exit(status)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        if value.dtype.kind in "biu":
            return value.tolist()
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
