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
from vehenv_app.reports.cards import sky_of, token_of


class Dot(BaseModel):
    name: str
    side: str
    at: list[int] | None = None
    is_out: bool = False
    silhouette: str = ""
    creature: bool = False


class Sketch(BaseModel):
    terrain: list[str] = []
    ships: list[Dot] = []
    sky: str = "sky"
    picture: str | None = None


def sketch_of(encounter: Encounter, view: View) -> Sketch:
    """Each order's save holds one, so it builds no cards."""
    tokens = (token_of(encounter, name, ship, "") for name, ship in view["ships"].items())
    ships = [Dot.model_validate({**each, "is_out": each["status"] not in ("active", "waiting")}) for each in tokens]
    return Sketch(terrain=terrain_rows(encounter, view), ships=ships, sky=sky_of(encounter, view))


def sketch_of_document(document: Mapping[str, Any]) -> Sketch:
    """Of a save's encounter, as it began. It spares playing the battle again."""
    area = validate(MapSpec, Place(document.get("map") or {}))
    width, height = area.extent
    ships = [Dot(name=ship["name"], side=side, at=ship["at"]) for side in SIDES for ship in document[side]["ships"]]
    return Sketch(terrain=list(area.rows) or ["." * width] * height, ships=ships)
