"""The rewritten copies of a script and of the files that it calls. The originals are only read."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from matkmeans.conventions.errors import MatlabError
from matkmeans.files.reading import reading
from matkmeans.parity.call_text import matlab_value
from matkmeans.parity.running import shims
from matkmeans.parity.running.rewriting import Rewritten, rewrite

_LARGEST_FILE = 20_000_000


@dataclass(frozen=True)
class Place:
    """A line of one of the user's files."""

    file: Path
    line: int

    def __str__(self) -> str:
        return f"{self.file.name}, line {self.line}"

    @property
    def text(self) -> str:
        return "".join(read_source(self.file).split("\n")[self.line - 1 : self.line]).strip()


def read_source(path: Path) -> str:
    with reading(path, "a MATLAB script"):
        if path.stat().st_size > _LARGEST_FILE:
            raise MatlabError(f"{path} is over {_LARGEST_FILE // 10**6} MB. Keep data in a file of its own.")
        # Bytes of another encoding stand in comments as a rule, and those are dropped.
        source = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in source:
        raise MatlabError(f"{path} is not plain text. Save it as a .m file in UTF-8.")
    return source


class Copies:
    """Keeps the copies in `folder`, which is on Octave's path, and the definitions that lead to them."""

    def __init__(self, main: Path, folder: Path, bindings: Path) -> None:
        self.main = main
        self.own: dict[str, Path] = {}  # the file of each function and script of the user's
        self._folder, self._bindings = folder, bindings
        self._rewritten: dict[Path, Rewritten] = {}
        self._copy_of: dict[Path, Path] = {}
        self._original_of: dict[str, Path] = {}  # by the name of the copy
        self._started: list[Path] = []
        self._bound: dict[str, str] = {}
        bindings.mkdir()

    @property
    def calls(self) -> set[str]:
        """The names that the user's files use, and neither assign nor define."""
        return {name for file in self._rewritten.values() for name in file.calls}

    def start(self, path: Path) -> str:
        """The Octave command that runs the file."""
        self._started.append(path)
        is_function, copy = self._copy(path).is_function, self._copy_of[path]
        return f"{copy.stem};" if is_function else f"source ({matlab_value(str(copy))});"

    def follow(self, folders: Sequence[Path]) -> tuple[list[str], list[str]]:
        """Bind what can be reached in `folders`, the first of which wins.

        Returns the functions whose definitions changed, and each script's name and copy in turn.
        """
        reached = self._reach(folders)
        self.own |= reached
        functions = {name: path for name, path in reached.items() if self._rewritten[path].is_function}
        bound = {
            name: shims.function_text(name, shims.forwarding(self._copy_of[path].stem))
            for name, path in functions.items()
        }
        bound |= self._local_functions([*self._started, *reached.values()])
        changed = [name for name in self._bound | bound if self._bound.get(name) != bound.get(name)]
        for name in changed:
            file = self._bindings / f"{name}.m"
            file.unlink(missing_ok=True)
            if name in bound:
                file.write_text(f"1; {bound[name]}\n", encoding="utf-8")
        self._bound = bound
        if any(file.has_strings for file in self._rewritten.values()):
            shims.write_string_methods(self._folder, self.calls, bound)
        scripts = (
            (name, str(self._copy_of[path])) for name, path in reached.items() if name not in functions
        )
        return changed, [part for pair in scripts for part in pair]

    def place(self, frames: Iterable[tuple[str, int]]) -> Place | None:
        """The innermost of Octave's stack `frames` that lies in the user's code."""
        for file, line in frames:
            if (original := self.original(file)) and line > 0:
                return Place(original, line)
        return None

    def original(self, copy: str) -> Path | None:
        return self._original_of.get(Path(copy).name)

    def _reach(self, folders: Sequence[Path]) -> dict[str, Path]:
        """The files that the started ones mention, those that these mention, and so on."""
        available: dict[str, Path] = {}
        for folder in reversed(folders):
            for place in (folder, folder / "private"):
                available |= {path.stem: path for path in place.glob("*.m") if os.path.isfile(path)}
        reached: dict[str, Path] = {}
        pending = list(self._started)
        while pending:
            file = self._copy(pending.pop())
            for name in (file.calls | file.quoted) & available.keys() - reached.keys():
                if not re.search(r"^\s*classdef\b", read_source(available[name]), re.MULTILINE):
                    reached[name] = available[name]
                    pending.append(available[name])
        return reached

    def _local_functions(self, paths: Iterable[Path]) -> dict[str, str]:
        found: dict[str, str] = {}
        for path in paths:
            for name, text in self._rewritten[path].local_functions.items():
                if found.setdefault(name, text).split() != text.split():
                    raise MatlabError(
                        f"{path.name} and another script each end in a function called {name}, "
                        "and Octave can keep only one. Rename one of them."
                    )
                self.own[name] = self._original_of[f"{name}.m"] = path
        return found

    def _copy(self, path: Path) -> Rewritten:
        if path not in self._rewritten:
            self._rewritten[path] = rewrite(read_source(path), path, is_main=path == self.main)
            stem = re.sub(r"\W", "_", path.stem, flags=re.ASCII)
            copy = self._copy_of[path] = self._folder / f"__mk_{len(self._copy_of)}_{stem}.m"
            copy.write_text(self._rewritten[path].code + "\n", encoding="utf-8")
            self._original_of[copy.name] = path
        return self._rewritten[path]
