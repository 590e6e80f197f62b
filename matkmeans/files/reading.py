"""One clear error for whatever a reading library raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matkmeans.conventions.errors import MatlabError
from matkmeans.files.atomic import PathLike


@contextmanager
def reading(path: PathLike, kind: str) -> Iterator[None]:
    """Turn a failure to read `path` as `kind` into a MatlabError."""
    if not Path(path).exists():
        raise MatlabError(f"The file {path} does not exist.", "MATLAB:load:couldNotReadFile")
    try:
        yield
    except MatlabError:
        raise
    except Exception as error:  # on a damaged file the libraries raise errors of every type
        raise MatlabError(f"Cannot read {path} as {kind}: {error}", "MATLAB:load:couldNotReadFile") from error
