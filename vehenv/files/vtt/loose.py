"""Reading the fields of an export, any of which may be missing, null, a number or a formula."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from vehenv.files.values import MAX_NAME, Misfit, parse_number, parse_prose

_LARGEST: Final = 1e9
_FEET_IN: Final = {"": 1.0, "ft": 1.0, "m": 10 / 3}  # the game's own rate: 1.5 m to 5 ft.


def dig(node: Any, *paths: str) -> Any:
    """What is at the first of some dotted paths that leads to anything."""
    for path in paths:
        found = node
        for key in path.split("."):
            found = found.get(key) if isinstance(found, Mapping) else None
        if found not in (None, "", [], {}):
            return found
    return None


def number(node: Any, *paths: str) -> float:
    """0 for anything that is not a plain number."""
    try:
        return min(max(float(parse_number(dig(node, *paths))), -_LARGEST), _LARGEST)
    except Misfit:
        return 0


def printable(value: object) -> str:
    """Short, and on one line. JSON can hold half of a character, which no terminal or page can show."""
    return " ".join(parse_prose(value).encode(errors="replace").decode().split())[:MAX_NAME]


def words(node: Any, *paths: str) -> str:
    found = dig(node, *paths)
    return printable(found) if isinstance(found, str | int | float) else ""


def each_of(node: Any, *paths: str) -> list[Any]:
    """Foundry keeps some lists as mappings by id."""
    found = dig(node, *paths)
    return list(found.values()) if isinstance(found, Mapping) else list(found) if isinstance(found, list) else []


def is_set(node: Any, *paths: str) -> bool:
    return words(node, *paths).casefold() == "true"


def feet(node: Any, key: str) -> int:
    """0 unless the `units` beside it are feet or metres."""
    return round(number(node, key) * _FEET_IN.get(words(node, "units"), 0))
