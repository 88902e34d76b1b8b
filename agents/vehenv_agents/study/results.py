"""What the studies share at their edges: the effort that is asked for, and results as JSON data."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from vehenv import Encounter
from vehenv.encounters.editing import EditableEncounter
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_number


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return as_json(value)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


def as_json(result: Any) -> dict[str, Any]:
    """A dataclass's fields, but for the bulky ones that its `repr` leaves out."""
    return {each.name: _plain(getattr(result, each.name)) for each in fields(result) if each.repr}


def effort_of(typed: object) -> float:
    with blaming(Place(typed, "effort")):
        effort = float(parse_number(typed))
        if not 0.01 <= effort <= 100:
            raise Misfit("must be from 0.01 to 100")
    return effort


class Rewritten:
    """A result that is the GM's encounter, changed."""

    manuscript: EditableEncounter

    @property
    def encounter(self) -> Encounter:
        return self.manuscript.encounter

    def write(self, path: str | os.PathLike[str]) -> None:
        """The GM's file with the changes made, keeping its comments and order."""
        self.manuscript.write(path)

    def as_json(self) -> dict[str, Any]:
        return as_json(self)
