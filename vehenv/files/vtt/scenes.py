"""Foundry scenes, in the shapes from before and after its version 10."""

from __future__ import annotations

import math
from enum import IntEnum
from typing import Annotated, Any, Final
from urllib.parse import unquote

from pydantic import AliasChoices, AliasPath, Field

from vehenv.files.encounter import MAX_SOURCE_SQUARES
from vehenv.files.source import Place
from vehenv.files.vtt.exports import Export, Foreign, validate_export
from vehenv.files.vtt.loose import printable
from vehenv.files.vtt.plans import Coordinate, Features, Line, Plan, Point, Token, nearest_whole

_GRIDLESS, _SQUARES = 0, 1
_NO_GRID: Final = "the scene has no grid, so squares of its grid size are laid over it"
_HEXES: Final = "the scene has hexes, so squares are laid over it, and its walls and tokens may be a square out"


class _Door(IntEnum):
    NONE = 0
    PLAIN = 1
    SECRET = 2


class _DoorState(IntEnum):
    CLOSED = 0
    OPEN = 1
    LOCKED = 2


class _Wall(Foreign):
    c: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    move: int | None = 1
    door: int | None = _Door.NONE
    ds: int | None = _DoorState.CLOSED

    @property
    def is_a_way_through(self) -> bool:
        return bool(self.door) and (self.ds == _DoorState.OPEN or (self.door == _Door.PLAIN and not self.ds))


class _Token(Foreign):
    name: str | None = None
    x: Coordinate
    y: Coordinate
    width: Coordinate | None = None
    height: Coordinate | None = None


def _either(parent: str, key: str, older: str) -> Any:
    return Field(validation_alias=AliasChoices(AliasPath(parent, key), older))


class _Scene(Foreign):
    width: Annotated[Coordinate, Field(ge=1)]
    height: Annotated[Coordinate, Field(ge=1)]
    padding: Annotated[float, Field(ge=0, le=1)] = 0.25
    square: Annotated[Coordinate, Field(ge=1), _either("grid", "size", "grid")] = 100
    grid_type: Annotated[int, _either("grid", "type", "gridType")] = _SQUARES
    distance: Annotated[float | None, _either("grid", "distance", "gridDistance")] = None
    units: Annotated[str | None, _either("grid", "units", "gridUnits")] = None
    image: Annotated[str | None, _either("background", "src", "img")] = None
    shift_x: Annotated[Coordinate | None, _either("background", "offsetX", "shiftX")] = None
    shift_y: Annotated[Coordinate | None, _either("background", "offsetY", "shiftY")] = None
    walls: list[_Wall] | None = None
    tokens: list[_Token] | None = None

    def picture_start(self, pixels: float, shift: float | None) -> float:
        """In squares of the padded canvas. The padding is rounded up to whole squares."""
        # Foundry multiplies by the reciprocal, and a division would sometimes round to another square.
        return math.ceil(self.padding * pixels * (1 / self.square)) - (shift or 0) / self.square


def scene_plan(root: Place) -> Plan:
    scene = validate_export(_Scene, root, Export.SCENE)
    x, y = scene.picture_start(scene.width, scene.shift_x), scene.picture_start(scene.height, scene.shift_y)
    across, down = scene.width / scene.square, scene.height / scene.square
    left, top = nearest_whole(x), nearest_whole(y)
    size = nearest_whole(x + across) - left, nearest_whole(y + down) - top
    if not 1 <= min(size) <= max(size) <= MAX_SOURCE_SQUARES:
        raise root.error(f"the scene is {size[0]} by {size[1]} squares; check its grid size in Foundry")

    def moved(canvas_x: float, canvas_y: float) -> Point:
        return canvas_x / scene.square - left, canvas_y / scene.square - top

    def line(wall: _Wall) -> Line:
        return moved(*wall.c[:2]), moved(*wall.c[2:])

    def token(each: _Token) -> Token:
        corner, name = moved(each.x, each.y), printable(each.name or "(no name)")
        return Token(name, (corner[0] + (each.width or 1) / 2, corner[1] + (each.height or 1) / 2))

    solid = [wall for wall in scene.walls or () if wall.move]
    doors = [wall for wall in solid if wall.is_a_way_through]
    features = Features(
        tuple(line(wall) for wall in solid if not wall.is_a_way_through),
        tuple(map(line, doors)),
        tuple(map(token, scene.tokens or ())),
        sum(door.ds != _DoorState.OPEN for door in doors),
    )
    return Plan(
        Export.SCENE,
        size,
        ((x - left, y - top), (across, down)),
        features,
        unquote(scene.image or "") or None,
        printable(f"{scene.distance:g} {scene.units}") if scene.distance and scene.units else None,
        {_SQUARES: (), _GRIDLESS: (_NO_GRID,)}.get(scene.grid_type, (_HEXES,)),
    )
