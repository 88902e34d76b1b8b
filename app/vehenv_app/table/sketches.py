"""Enough of a battle or an encounter to know it by in a list: its map, and its ships."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from vehenv import Encounter
from vehenv.battle.drawing import View
from vehenv.encounters.patching import SIDES
from vehenv.files.encounter import MapSpec
from vehenv.files.source import Place
from vehenv.files.validation import validate
from vehenv_app.reports.cards import cards_of, scene_of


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
    scene, cards = scene_of(encounter, view), cards_of(encounter, view)
    ships = [Dot.model_validate({**card, "is_out": card["status"] not in ("active", "waiting")}) for card in cards]
    return Sketch(terrain=scene["terrain"], ships=ships, sky=scene["sky"])


def sketch_of_document(document: Mapping[str, Any]) -> Sketch:
    """Of a save's encounter, as it began. It spares playing the battle again."""
    area = validate(MapSpec, Place(document.get("map") or {}))
    width, height = area.extent
    ships = [Dot(name=ship["name"], side=side, at=ship["at"]) for side in SIDES for ship in document[side]["ships"]]
    return Sketch(terrain=list(area.rows) or ["." * width] * height, ships=ships)
