"""Universal VTT maps, as Dungeondraft, DungeonFog and Arkenforge export them."""

from __future__ import annotations

import re
from base64 import b64decode
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from vehenv.files.encounter import MAX_SOURCE_SQUARES
from vehenv.files.source import Place
from vehenv.files.vtt.exports import Export, Foreign, validate_export
from vehenv.files.vtt.plans import Coordinate, Features, Plan, Point, nearest_whole


class _Point(Foreign):
    x: Coordinate = 0
    y: Coordinate = 0


class _Size(Foreign):
    x: Annotated[float, Field(ge=1, le=MAX_SOURCE_SQUARES)]
    y: Annotated[float, Field(ge=1, le=MAX_SOURCE_SQUARES)]


class _Resolution(Foreign):
    map_origin: _Point = Field(default_factory=_Point)
    map_size: _Size


class _Portal(Foreign):
    bounds: tuple[_Point, _Point]
    closed: bool = False


class _Map(Foreign):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def _image(text: str | None, place: Place) -> bytes | str | None:
    """Base 64 has no dot, and a path has."""
    encoded = re.sub(r"^data:[^,]{0,80},", "", text or "")
    if not encoded or "." in encoded:
        return encoded or None
    try:
        return b64decode(encoded)
    except ValueError:
        raise place.holding(None).error("the picture is cut short or damaged; export the map again") from None


def universal_plan(root: Place) -> Plan:
    data = validate_export(_Map, root, Export.UNIVERSAL_VTT)
    origin, size = data.resolution.map_origin, data.resolution.map_size

    def moved(point: _Point) -> Point:
        """An export of part of a map keeps the whole map's walls, and counts from the whole map's corner."""
        return point.x - origin.x, point.y - origin.y

    outlines, portals = [*(data.line_of_sight or ()), *(data.objects_line_of_sight or ())], data.portals or ()
    doors = {(moved(each.bounds[0]), moved(each.bounds[1])): each.closed for each in portals}
    shown = [closed for ((x, y), _), closed in doors.items() if 0 <= x <= size.x and 0 <= y <= size.y]
    return Plan(
        Export.UNIVERSAL_VTT,
        (nearest_whole(size.x), nearest_whole(size.y)),
        ((0, 0), (size.x, size.y)),
        Features(tuple(line for each in outlines for line in pairwise(map(moved, each))), tuple(doors), (), sum(shown)),
        _image(data.image, root.at("image")),
    )
