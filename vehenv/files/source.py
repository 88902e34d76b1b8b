"""YAML and JSON as the user typed them: every scalar stays text, and remembers its file and line."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, TypeVar

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode
from ruamel.yaml.reader import ReaderError

from vehenv.errors import InputError, Problem, hint_for

T = TypeVar("T")

MAX_BYTES: Final = 256 * 1024
_HARD_SPACE: Final = "\u00a0"
MAX_DEPTH: Final = 32
MAX_VALUES: Final = 100_000  # once aliases are expanded


@lru_cache(maxsize=4096)
def as_id(text: str) -> str:
    """Ids and keys ignore letter case, and spaces, hyphens and underscores are alike."""
    return re.sub(r"[\s_\-\u2010-\u2015\u2212]+", "_", unicodedata.normalize("NFKC", text).casefold().strip())


class Located:
    """Something that was read from a file."""

    file: str | None = None
    line: int | None = None


class Text(Located, str):
    """A scalar."""

    folded = False
    """Whether it was typed below its key with no `|`, so that YAML took it for running text."""


class Items(Located, list[Any]):
    """A list."""


class Fields(Located, dict[str, Any]):
    """A mapping. Its keys are `Text`, spelled as they were typed."""


def plain(node: Any) -> Any:
    """A node as JSON data."""
    if isinstance(node, Mapping):
        return {str(key): plain(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return [plain(item) for item in node]
    return node if node is None or type(node) in (bool, int, float) else str(node)


def within_bounds(data: T) -> T:
    """Hold data that did not come from a file to a file's limits."""
    level: list[Any] = [data]
    values = 0
    for _ in range(MAX_DEPTH + 1):
        groups = (
            each.values() if isinstance(each, Mapping) else each for each in level if isinstance(each, Mapping | list)
        )
        level = [item for group in groups for item in group]
        values += len(level)
    if level or values > MAX_VALUES:
        raise InputError(f"more than {MAX_DEPTH} levels or {MAX_VALUES:,} values")
    return data


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Fields:
    """`base` with the keys of `changes` replaced, however each spells them."""
    replaced = {as_id(str(key)) for key in changes}
    merged = Fields({key: value for key, value in base.items() if as_id(str(key)) not in replaced})
    merged.update(changes)
    if isinstance(changes, Located):
        merged.file, merged.line = changes.file, changes.line
    return merged


@dataclass(frozen=True)
class Place:
    """A value within some input, with the path of keys that leads to it."""

    node: Any
    key: str = ""
    file: str | None = None
    line: int | None = None

    def at(self, *steps: str | int) -> Place:
        """The place of a key or an index below this one. Its node is None if there is no such value."""
        place = self
        for step in steps:
            place = place._below(step)
        return place

    def _below(self, step: str | int) -> Place:
        node: Any = None
        if isinstance(self.node, Mapping):
            wanted = as_id(str(step))
            anchor: Any = next((key for key in self.node if as_id(str(key)) == wanted), None)
            node = None if anchor is None else self.node[anchor]
            key = f"{self.key}.{step if anchor is None else anchor}".lstrip(".")
        elif isinstance(self.node, list | tuple) and isinstance(step, int) and step < len(self.node):
            node = anchor = self.node[step]
            key = f"{self.key}[{step}]"
        else:  # a scalar that stands for a longer form
            return self
        if isinstance(anchor, Located) and anchor.file:
            return Place(node, key, anchor.file, anchor.line)
        return Place(node, key, self.file, self.line)

    def get(self, key: str) -> Any:
        """The value of a key, or None."""
        return self.at(key).node if isinstance(self.node, Mapping) else None

    def holding(self, node: Any) -> Place:
        return Place(node, self.key, self.file, self.line)

    @property
    def folder(self) -> Path:
        """What paths typed here are relative to."""
        return Path(self.file).parent if self.file else Path()

    def problem(self, cause: str, choices: Iterable[str] = (), typed: str | None = None) -> Problem:
        """Something wrong here. The hint compares `choices` with `typed`, or else with the value."""
        value = None if self.node is None or isinstance(self.node, Mapping) else _as_typed(self.node)
        hint = hint_for(as_id(typed or value or ""), choices)
        return Problem(cause, self.file, self.line, self.key or None, value, hint)

    def error(self, cause: str, choices: Iterable[str] = ()) -> InputError:
        return InputError(self.problem(cause, choices))


def located_at(fields: Mapping[str, Any], place: Place) -> dict[str, Any]:
    """Stock values as if typed at `place`, so that an error in using them points into the user's file."""
    keys = [Text(key) for key in fields]
    for key in keys:
        key.file, key.line = place.file, place.line
    return dict(zip(keys, plain(fields).values(), strict=True))


def _as_typed(node: Any) -> str:
    if isinstance(node, Mapping):
        return "{...}"
    return f"[{', '.join(map(_as_typed, node))}]" if isinstance(node, list | tuple) else str(node)


class _Converter:
    def __init__(self, file: str | None) -> None:
        self.file = file
        self.values = 0
        self.problems: list[Problem] = []

    def convert(self, node: Node, depth: int = 0) -> Any:
        self.values += 1
        line = node.start_mark.line + 1
        if depth > MAX_DEPTH or self.values > MAX_VALUES:
            cause = f"more than {MAX_DEPTH} levels or {MAX_VALUES:,} values, counting aliases"
            raise InputError(Problem(cause, self.file, line))
        value: Located
        if isinstance(node, ScalarNode):
            if not node.style and node.value in ("", "~", "null"):
                return None
            value = Text(node.value)
        elif isinstance(node, MappingNode):
            value = self._mapping(node, depth)
        else:
            value = Items(self.convert(item, depth + 1) for item in node.value)
        value.file, value.line = self.file, line
        return value

    def _mapping(self, node: MappingNode, depth: int) -> Fields:
        fields, inherited = Fields(), Fields()
        first_lines: dict[str, int] = {}
        for key_node, value_node in node.value:
            key, value = self.convert(key_node, depth + 1), self.convert(value_node, depth + 1)
            line = key_node.start_mark.line + 1
            if not isinstance(key, Text):
                self.problems.append(Problem("a key must be a word", self.file, line))
            elif key.startswith(_HARD_SPACE):
                self.problems.append(
                    Problem("this line is indented with non-breaking spaces; retype them", self.file, line)
                )
            elif key == "<<" and isinstance(value, Fields):
                inherited = overlay(inherited, value)
            elif as_id(key) in first_lines:
                cause = f"this key was already given on line {first_lines[as_id(key)]}"
                self.problems.append(Problem(cause, self.file, line, str(key)))
            elif node.flow_style and value is None and re.fullmatch(r"\d{3}", key):
                cause = "a comma inside braces starts a new key, so put the number in quotes"
                self.problems.append(Problem(cause, self.file, line, value=f"...,{key}"))
            else:
                first_lines[as_id(key)] = line
                if isinstance(value, Text):
                    value.folded = value_node.style != "|" and value_node.end_mark.line + 1 > line
                fields[key] = value
        return overlay(inherited, fields)


def parse(data: bytes | str, file: str | None = None) -> Place:
    """Read YAML, or JSON, which is a kind of YAML."""
    converter = _Converter(file)
    try:
        document = YAML(typ="safe", pure=True).compose(data)
    except ReaderError as error:
        cause = "this is not UTF-8 text, or it holds a control character; save it as plain text in UTF-8"
        line = data[: error.position].count(b"\n") + 1 if isinstance(data, bytes) else None
        raise InputError(Problem(cause, file, line)) from None
    except MarkedYAMLError as error:
        raise InputError(_syntax_problem(error, file)) from None
    except RecursionError:
        raise InputError(Problem(f"more than {MAX_DEPTH} levels", file)) from None
    node = None if document is None else converter.convert(document)
    if converter.problems:
        raise InputError(*converter.problems)
    return Place(node, "", file, node.line if file and node is not None else None)


def _syntax_problem(error: MarkedYAMLError, file: str | None) -> Problem:
    problem, hint = str(error.problem), None
    if "'\\t'" in problem:
        hint = "Indent with spaces, not tabs."
    elif error.problem_mark and re.search(
        rf"(^ *|:|-){_HARD_SPACE}", getattr(error.problem_mark, "buffer", None) or "", re.M
    ):
        hint = "The file has non-breaking spaces in its indentation or after a colon; retype them."
    elif "mapping values" in problem:
        hint = "Check the indentation, and put text that holds a colon in quotes."
    elif error.context_mark is not None:
        hint = f"Check the indentation, brackets and quotes from line {error.context_mark.line + 1} on."
    line = error.problem_mark.line + 1 if file and error.problem_mark else None
    return Problem(f"not valid YAML: {problem}", file, line, hint=hint)


def within_limit(data: bytes, name: str, limit: int) -> bytes:
    if len(data) > limit:
        raise InputError(Problem(f"larger than the limit of {limit // 1024:,} KiB", name))
    return data


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(limit + 1), str(path), limit)
    except OSError as error:
        raise InputError(Problem(f"cannot be read: {error.strerror}", str(path))) from None


def parse_keys(data: bytes, name: str) -> Place:
    """Parse a file that must hold keys and values."""
    place = parse(data, name)
    if not isinstance(place.node, Mapping):
        raise place.error("the file is empty" if place.node is None else "expected lines of the form `key: value`")
    return place


def read(path: Path) -> Place:
    return parse_keys(read_bytes(path, MAX_BYTES), str(path))


def assignments(pairs: Sequence[str], flag: str) -> list[tuple[str, Any]]:
    """Read `KEY=VALUE` arguments, each value as YAML."""
    found: list[tuple[str, Any]] = []
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not (equals and key.strip() and value.strip()):
            raise InputError(Problem("expected KEY=VALUE", key=flag, value=pair))
        typed = Text(key.strip())
        typed.file = flag
        found.append((typed, parse(value).node))
    return found
