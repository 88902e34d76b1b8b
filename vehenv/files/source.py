"""Data as the user typed it: every scalar stays text, and remembers its file and line."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

from vehenv.errors import InputError, Problem, Unknown, hint_for

T = TypeVar("T")

MAX_DEPTH: Final = 32
MAX_VALUES: Final = 100_000  # once aliases are expanded
_PLAIN_TYPES: Final = frozenset((str, int, bool, float, type(None)))
_MAPPINGS: Final = (dict, Mapping)  # the first is much quicker to test for
_STRAIGHT_QUOTES: Final = str.maketrans("‘’ʼ“”", "'''\"\"")


@lru_cache(maxsize=4096)
def as_id(text: str) -> str:
    """Ids and keys ignore letter case. Spaces, hyphens and underscores are alike, as are straight and curly quotes."""
    folded = unicodedata.normalize("NFKC", text).casefold().strip().translate(_STRAIGHT_QUOTES)
    return re.sub(r"[\s_\-\u2010-\u2015\u2212]+", "_", folded)


class Located:
    """Something that was read from a file."""

    file: str | None = None
    line: int | None = None


class Comment(NamedTuple):
    start: int
    """Where in the file the run of spaces and comments that holds it begins."""
    line: int
    text: str
    is_alone: bool
    """Whether it has the line to itself."""


class Text(Located, str):
    """A scalar."""

    block = False
    """Whether it was typed line for line, below a `|`."""
    folded = False
    """Whether it was typed below its key with no `|`, so that YAML took it for running text."""
    lost = ""
    """What stood beside it and may belong to it, but which YAML took for a comment or an anchor."""
    span = range(0)
    """Of a key: the part of the file from it to the next key."""
    file_comments: Sequence[Comment] = ()


class Respelled(Text):
    """A standard key in place of the one that was typed, which errors name."""

    typed = ""

    @classmethod
    def of(cls, key: str, typed: object) -> Respelled:
        respelled = cls(key)
        respelled.typed = str(typed)
        if isinstance(typed, Located):
            respelled.file, respelled.line = typed.file, typed.line
        return respelled


class Items(Located, list[Any]):
    """A list."""


class Gathered(list[Any]):
    """A list whose items were typed elsewhere, or fewer times."""

    def __init__(self, places: Iterable[Place]) -> None:
        self.places = list(places)
        super().__init__(place.node for place in self.places)


class Fields(Located, dict[str, Any]):
    """A mapping. Its keys are `Text`, spelled as they were typed."""


def plain(node: Any) -> Any:
    """A node as JSON data."""
    if type(node) in _PLAIN_TYPES:
        return node
    if isinstance(node, list | tuple):
        return [plain(item) for item in node]
    return {str(key): plain(value) for key, value in node.items()} if isinstance(node, _MAPPINGS) else str(node)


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


def _key_for(fields: Mapping[Any, Any], name: str) -> Any:
    """As it was typed, or None."""
    wanted = as_id(name)
    for key in fields:
        if as_id(str(key)) == wanted:
            return key
    return None


@dataclass(frozen=True)
class Place:
    """A value within some input, with the path of keys that leads to it."""

    node: Any
    key: str = ""
    file: str | None = None
    line: int | None = None

    def at(self, *steps: str | int) -> Place:
        """The place of a key, an index or a block's line below this one. Its node is None if there is none."""
        place = self
        for step in steps:
            place = place._below(step)
        return place

    def _below(self, step: str | int) -> Place:
        node: Any = None
        if isinstance(self.node, _MAPPINGS):
            anchor = _key_for(self.node, str(step))
            node = None if anchor is None else self.node[anchor]
            key = f"{self.key}.{step if anchor is None else getattr(anchor, 'typed', anchor)}".lstrip(".")
        elif isinstance(self.node, Gathered) and isinstance(step, int) and step < len(self.node):
            return self.node.places[step]
        elif isinstance(self.node, list | tuple) and isinstance(step, int) and step < len(self.node):
            node = anchor = self.node[step]
            key = f"{self.key}[{step}]"
        elif isinstance(self.node, Text) and self.node.block and self.node.line and isinstance(step, int):
            return Place(self.node.splitlines()[step], self.key, self.file, self.line and self.node.line + 1 + step)
        else:  # a scalar that stands for a longer form
            return self
        if isinstance(anchor, Located) and anchor.file:
            return Place(node, key, anchor.file, anchor.line)
        return Place(node, key, self.file, self.line)

    def get(self, key: str) -> Any:
        """The value of a key, or None."""
        anchor = _key_for(self.node, key) if isinstance(self.node, _MAPPINGS) else None
        return None if anchor is None else self.node[anchor]

    def comments_under(self, key: str) -> list[Comment]:
        """Those from a key of this mapping to the next."""
        typed = next((each for each in self.node if isinstance(each, Text) and as_id(each) == key), Text())
        return [comment for comment in typed.file_comments if comment.start in typed.span]

    def refuse_misspelt(self, key: str) -> None:
        """For a key that the others cannot be read without: if it is missing, name the one that was meant as it."""
        typed = {as_id(str(each)) for each in self.node} if isinstance(self.node, Mapping) else set()
        if key not in typed and (near := get_close_matches(key, typed, n=1, cutoff=0.8)):
            raise InputError(self.at(near[0]).unknown("key", near[0], [key]))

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

    def unknown(self, kind: str, word: str, choices: Iterable[str], cause: str | None = None) -> Problem:
        """A word here that is none of the `choices`."""
        return replace(self.problem(cause or f"no such {kind}", choices, word), unknown=Unknown(kind, as_id(word)))

    def error(self, cause: str, choices: Iterable[str] = ()) -> InputError:
        return InputError(self.problem(cause, choices))


def located_at(fields: Mapping[str, Any], place: Place) -> dict[str, Any]:
    """Values as if typed at `place`, so that an error in using them points at the key that brought them in."""
    brought_by = place.key.rpartition(".")[2]
    keys = [Respelled.of(key, f"{brought_by}.{key}" if brought_by == "base" else key) for key in fields]
    for key in keys:
        key.file, key.line = place.file, place.line
    return dict(zip(keys, plain(fields).values(), strict=True))


def _as_typed(node: Any) -> str:
    if isinstance(node, Mapping):
        return "{...}"
    return f"[{', '.join(map(_as_typed, node))}]" if isinstance(node, list | tuple) else str(node)
