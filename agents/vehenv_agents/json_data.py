"""Results as JSON data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return as_json(value)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


def as_json(result: Any) -> dict[str, Any]:
    """A dataclass's fields, but for the bulky ones that its `repr` leaves out."""
    return {each.name: _plain(getattr(result, each.name)) for each in fields(result) if each.repr}
