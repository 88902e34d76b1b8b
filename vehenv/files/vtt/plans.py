"""What a map file holds, whatever its format. Lengths are in its squares, from the top left of the first."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Annotated, Final, NamedTuple

from pydantic import Field

from vehenv.files.vtt.exports import Export

_FARTHEST: Final = 1e7

Coordinate = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
Point = tuple[float, float]
Line = tuple[Point, Point]


def nearest_whole(squares: float) -> int:
    """A square is on the map if at least half of it is."""
    return math.floor(squares + 0.5)


class Token(NamedTuple):
    name: str
    middle: Point


@dataclass(frozen=True, eq=False)
class Features:
    walls: tuple[Line, ...] = ()
    doors: tuple[Line, ...] = ()
    tokens: tuple[Token, ...] = ()
    closed_doors: int = 0


@dataclass(frozen=True, eq=False)
class Plan:
    kind: Export
    size: tuple[int, int]
    covered: tuple[Point, Point]
    """Where its picture's top left corner lies, and the picture's width and height."""
    features: Features = field(default_factory=Features)
    image: bytes | str | None = field(default=None, repr=False)
    """The picture, or the path that the exporting program knew it by."""
    scale: str | None = None
    """The width of a square, such as `5 ft`."""
    doubts: tuple[str, ...] = ()
