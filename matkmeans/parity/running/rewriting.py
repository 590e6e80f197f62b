"""Turning a MATLAB file into one that means the same to Octave. Every line keeps its number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from pathlib import Path

from matkmeans.parity.call_text import matlab_value
from matkmeans.parity.running import names
from matkmeans.parity.running.tokens import (
    BLOCK_CLOSERS,
    BLOCK_OPENERS,
    GAPS,
    Kind,
    Statement,
    Token,
    statements,
)

Block = list[Statement]

_TEXT = (Kind.CHARS, Kind.STRING)


@dataclass(frozen=True)
class Rewritten:
    code: str
    local_functions: dict[str, str]  # a script's, by name: Octave must see them before it starts
    calls: frozenset[str]  # names that the file uses and does not define
    mentions: frozenset[str]  # those, its variables, and the words in text that it may call by name
    is_function: bool
    has_strings: bool


@dataclass(frozen=True)
class _File:
    """What editing one statement must know of the whole file."""

    path: Path
    variables: set[str]
    maps: set[str]  # the variables that hold a containers.Map
    calls: set[str]


def rewrite(source: str, path: Path, *, is_main: bool = False) -> Rewritten:
    """Rewrite the text of `path`. The main file is the one that the user runs."""
    parsed = statements(source)
    tokens = [token for statement in parsed for token in statement]
    code = [kept for statement in parsed if (kept := [t for t in statement if t.kind not in GAPS])]
    code = [statement for statement in code if statement[0].kind is not Kind.TERMINATOR]
    is_function = bool(code) and code[0][0].text == "function"
    blocks = list(_blocks(code))
    functions = {_function_name(block[0]): block for block in blocks if block[0][0].text == "function"}
    variables = {name for statement in code for name in _assigned(statement)}
    mentions = {token.text for token in tokens if token.kind is Kind.NAME} - set(functions)
    calls = mentions - variables
    if calls & names.CALL_BY_NAME:
        mentions.update(*(re.findall(r"\w+", token.text) for token in tokens if token.kind in _TEXT))
    has_strings = "string" in calls or any(token.kind is Kind.STRING for token in tokens)
    maps = {name for s in code if any(t.text == "containers" for t in s) for name in _assigned(s)}
    file = _File(path, variables, maps, calls)
    steps = _body(code) if is_function else [block for block in blocks if block[0][0].text != "function"]

    for before, token in pairwise([Token(Kind.SPACE, "", 0, 0), *tokens]):
        _clean(token, before)
    declaring = False
    for statement in code:
        head = statement[0]
        declaring = head.text == "arguments" if head.kind is Kind.KEYWORD else declaring
        editor = _Editor(statement, file)
        editor.edit()
        if declaring:
            editor.keep_only_default()
    if is_main and steps:
        _watch(steps, is_function)
    local = {} if is_function else {name: _cut(block, tokens) for name, block in functions.items()}
    return Rewritten(_joined(tokens), local, frozenset(calls), frozenset(mentions), is_function, has_strings)


def _watch(steps: list[Block], is_function: bool) -> None:
    """Record the line that the main file has reached, and hand a function's variables to the workspace."""
    firsts = [step[0][0] for step in steps]
    for first in firsts:
        first.text = f"setenv('MATKMEANS_RUN_LINE', '{first.line}'); {first.text}"
    if is_function:
        firsts[0].text = f"unwind_protect, {firsts[0].text}"
        _append(steps[-1][-1], "unwind_protect_cleanup, __mk_keep__; end_unwind_protect;")


def _clean(token: Token, before: Token) -> None:
    if token.kind is Kind.COMMENT:
        token.text = "%" + "\n%" * token.text.count("\n")
    elif token.kind is Kind.CONTINUATION:
        token.text = "...\n" if token.text.endswith("\n") else ""
    elif token.kind is Kind.OPERATOR and token.text == before.text and token.text in ("+", "-"):
        # Octave reads -- as a decrement. Two like signs are one plus, and in [a --b] no space may follow.
        before.text, token.text = "+", ""


class _Editor:
    """The edits within one statement, whose tokens come without their gaps."""

    def __init__(self, tokens: Statement, file: _File) -> None:
        self.tokens, self.file = tokens, file
        self.texts = [token.text for token in tokens]  # as they were before any edit
        self.stop = len(tokens) - (tokens[-1].kind is Kind.TERMINATOR)
        self.closing: dict[int, int] = {}
        self.arguments: dict[int, list[range]] = {}
        self._match_brackets()

    def edit(self) -> None:
        for opening, arguments in self.arguments.items():
            if self.texts[opening] == "(" and opening and self.tokens[opening - 1].kind is not Kind.KEYWORD:
                self._call(opening, arguments)
        for at, token in enumerate(self.tokens):
            if token.kind is Kind.STRING:
                token.text = f"__mk_string__({_as_chars(token.text)})"
            elif token.kind is Kind.WORDS and self.texts[0] in names.TAKE_PATHS:
                token.text = token.text if "-regexp" in token.text else token.text.replace("\\", "/")
            elif token.kind is Kind.NAME and token.text == "mfilename" and token.text in self.file.calls:
                self._file_name(at)
        self._whole_statement()

    def keep_only_default(self) -> None:
        """Octave passes over an arguments block. What a script relies on is its default values."""
        equals = self._outside_brackets().get("=")
        _blank(self.tokens[: self.stop if equals is None else equals])
        if self.texts[0] == "arguments":
            self.tokens[0].text = "if true"
        elif equals:
            name = self.texts[0]
            missing = f"~exist('{name}', 'var')"
            if self.texts[1] == ".":
                missing += f" || ~isfield({name}, '{self.texts[2]}')"
                name += f".{self.texts[2]}"
            self.tokens[0].text = f"if {missing}, {name}"
            self.tokens[self.stop - 1].text += "; end"

    def _match_brackets(self) -> None:
        enclosing: list[list[int]] = []  # each open bracket, then its commas
        for at, token in enumerate(self.tokens):
            if token.kind is Kind.OPEN:
                enclosing.append([at])
            elif enclosing and token.text == ",":
                enclosing[-1].append(at)
            elif enclosing and token.kind is Kind.CLOSE:
                marks = enclosing.pop()
                self.closing[marks[0]] = at
                self.arguments[marks[0]] = [range(a + 1, b) for a, b in pairwise([*marks, at]) if b > a + 1]

    def _call(self, opening: int, arguments: list[range]) -> None:
        callee, name = self.tokens[opening - 1], self.texts[opening - 1]
        is_call = callee.kind is Kind.NAME and name in self.file.calls
        literals = [span[0] for span in arguments if len(span) == 1 and self.tokens[span[0]].kind in _TEXT]
        flags = {self.texts[at][1:-1].lower() for at in literals}
        for first, *rest in arguments:
            if rest and self.tokens[first].kind is Kind.NAME and self.texts[rest[0]] == "=":
                self.tokens[first].text, self.tokens[rest[0]].text = f"'{self.texts[first]}'", ","
        if callee.kind is Kind.FIELD or name == "isa":  # no method of the string class can help these
            for at in literals:
                self._to_chars(at)
        elif name == "." or name in self.file.maps or (is_call and name in names.TAKE_ONLY_CHARS):
            self._wrap(arguments, "__mk_text__(")
        elif is_call and name in names.TAKE_PATHS:
            self._wrap(arguments, f"__mk_paths__({names.TAKE_PATHS[name]},")
        elif is_call and name == "round" and len(arguments) > 1:
            callee.text = "__mk_round__"
        elif is_call and name in names.REDUCTIONS and flags & {"all", "omitnan"}:
            callee.text, self.tokens[opening].text = "__mk_reduce__", f"('{name}',"

    def _wrap(self, arguments: list[range], opening: str) -> None:
        if arguments:
            self.tokens[arguments[0].start - 1].text += opening
            closing = self.tokens[arguments[-1].stop]
            closing.text = "){:}" + closing.text

    def _to_chars(self, at: int) -> None:
        token = self.tokens[at]
        if token.kind is Kind.STRING:
            token.kind, token.text = Kind.CHARS, _as_chars(token.text)

    def _file_name(self, at: int) -> None:
        last = self.closing.get(at + 1, at)
        whole = any("fullpath" in text for text in self.texts[at : last + 1])
        _blank(self.tokens[at : last + 1])
        self.tokens[
            at
        ].text = f"({matlab_value(str(self.file.path.with_suffix('')) if whole else self.file.path.stem)})"

    def _whole_statement(self) -> None:
        head = self.texts[0]
        if head in ("switch", "case") and self.stop > 1:
            self._enclose(1, self.stop, "__mk_label__")
        elif head in ("for", "parfor"):
            self._loop()
        elif self.tokens[0].kind is not Kind.KEYWORD:
            self._element_assignment()
            if names.CHANGE_THE_PATH & self.file.calls & set(self.texts):
                _append(self.tokens, "__mk_follow_path__;")

    def _enclose(self, start: int, stop: int, function: str) -> None:
        self.tokens[start].text = f" {function}({self.tokens[start].text}"
        self.tokens[stop - 1].text += ")"

    def _loop(self) -> None:
        """Octave cannot loop over an object, and so not over a string array."""
        if self.stop > 3 and self.texts[2] == "=" and ":" not in self._outside_brackets():
            self._enclose(3, self.stop, "__mk_columns__")
            _append(self.tokens, "{0} = __mk_column__({0});".format(self.texts[1]))

    def _element_assignment(self) -> None:
        """Octave cannot assign an object to an element of a new array, or of one of numbers."""
        equals = self._outside_brackets().get("=", 0)
        index = next(
            (at for at, end in self.closing.items() if end == equals - 1 and self.texts[at] == "("), 0
        )
        if not index or equals + 1 >= self.stop or self.tokens[0].line != self.tokens[equals].line:
            return
        whole, part = (_joined(self.tokens[:stop]) for stop in (index, equals))
        if self.texts[equals + 1] in names.GRAPHICS:  # the one object stands for the whole array
            _blank(self.tokens[:equals])
            self.tokens[0].text = "__mk_value__"
            ending = ";" if self.texts[-1] == ";" else ","
            self.tokens[self.stop - 1].text += (
                f"; if isa(__mk_value__, '__mk_graphic__'), {whole} = __mk_value__;"
                f" else, {part} = __mk_value__{ending} end"
            )
        elif (
            index == 1 and self.tokens[equals + 1].kind is Kind.STRING and not {"==", "~="} & set(self.texts)
        ):
            is_new = f"~exist('{whole}', 'var') || isnumeric({whole}) && isempty({whole})"
            self.tokens[0].text = f"if {is_new}, {whole} = __mk_string__({{}}); end; {whole}"

    def _outside_brackets(self) -> dict[str, int]:
        return {self.texts[at]: at for at, token in enumerate(self.tokens) if not token.depth}


def _as_chars(string: str) -> str:
    return matlab_value(string[1:-1].replace('""', '"'))


def _append(statement: Statement, code: str) -> None:
    """Put `code`, which ends in a semicolon, after `statement` on the same line."""
    last = [token for token in statement if token.text.strip() or token.kind is not Kind.TERMINATOR][-1]
    last.text += f" {code} " if last.text.rstrip().endswith((";", ",")) else f", {code} "


def _blank(tokens: list[Token]) -> None:
    for token in tokens:
        token.kind, token.text = Kind.SPACE, "\n" * token.text.count("\n")


def _joined(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)


def _assigned(statement: Statement) -> Iterator[str]:
    """The variables that a statement sets or, as a function's header, takes."""
    texts = [token.text if not token.depth else "" for token in statement]
    if texts[0] == "function":
        targets = [token for token in statement if token.text != _function_name(statement)]
    elif "=" in texts:
        targets = [t for t in statement[: texts.index("=")] if t.depth == (texts[0] == "[")]
    else:
        targets = []
    return (token.text for token in targets if token.kind is Kind.NAME)


def _function_name(header: Statement) -> str:
    outside = [token.text for token in header if token.kind is Kind.NAME and not token.depth]
    return outside[-1] if outside else ""


def _opens_block(statement: Statement) -> bool:
    return statement[0].kind is Kind.KEYWORD and statement[0].text in {*BLOCK_OPENERS, "arguments"}


def _blocks(code: list[Statement]) -> Iterator[Block]:
    """Each outermost block from its keyword to its end, and each statement outside all blocks."""
    start = depth = 0
    for at, statement in enumerate(code):
        depth += _opens_block(statement) - (statement[0].text in BLOCK_CLOSERS)
        if depth <= 0 or at == len(code) - 1:
            yield code[start : at + 1]
            start, depth = at + 1, 0


def _body(code: list[Statement]) -> list[Block]:
    """The blocks of a file's first function, up to its end or the next function."""
    return list(
        takewhile(lambda block: block[0][0].text not in {"function", *BLOCK_CLOSERS}, _blocks(code[1:]))
    )


def _cut(block: Block, tokens: list[Token]) -> str:
    """Take a block out of `tokens`, and return it on the lines that it had."""
    start, last = (
        next(at for at, token in enumerate(tokens) if token is end) for end in (block[0][0], block[-1][-1])
    )
    text = "\n" * (tokens[start].line - 1) + _joined(tokens[start : last + 1])
    _blank(tokens[start : last + 1])
    return text
