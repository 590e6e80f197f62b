"""Libraries that only some users need."""

import importlib
from typing import Any

from matkmeans.conventions.errors import MatlabError


class MissingExtra(MatlabError, ImportError):
    """An optional library is not installed; the message has the command that installs it."""


def import_extra(module: str, extra: str) -> Any:
    """Import `module`, which the package's `extra` installs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f"This needs {module.partition('.')[0]}, which could not be imported ({error}). "
            f'In your clone of matkmeans, run: pip install ".[{extra}]"'
        ) from error
