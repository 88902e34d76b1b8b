"""Enough of a battle or an encounter to know it by in a list: its map, and its ships."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from vehenv import Encounter
from vehenv.battle.drawing import View, terrain_rows
from vehenv.encounters.patching import SIDES
from vehenv.files.encounter import MapSpec
from vehenv.files.source import Place
from vehenv.files.validation import validate


class Dot(BaseModel):
    name: str
    side: str
    at: list[int] | None = None
    is_out: bool = False


class Sketch(BaseModel):
    terrain: list[str] = []
    ships: list[Dot] = []


def sketch_of(encounter: Encounter, view: View) -> Sketch:
    ships = [
        Dot(name=name, side=ship["side"], at=ship["at"], is_out=ship["status"] not in ("active", "waiting"))
        for name, ship in view["ships"].items()
    ]
    return Sketch(terrain=terrain_rows(encounter, view), ships=ships)


def sketch_of_document(document: Mapping[str, Any]) -> Sketch:
    """Of a save's encounter, as it began. It spares playing the battle again."""
    area = validate(MapSpec, Place(document.get("map") or {}))
    width, height = area.extent
    ships = [Dot(name=ship["name"], side=side, at=ship["at"]) for side in SIDES for ship in document[side]["ships"]]
    return Sketch(terrain=list(area.rows) or ["." * width] * height, ships=ships)
