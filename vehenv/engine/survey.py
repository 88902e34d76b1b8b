"""What a menu remembers of its position, so that its rows share the work. Each is filled in as it is needed."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.records import Float32, Float64, Int8, Int16, Record, ShipSet
from vehenv.engine.state import MAX_MAP, MAX_SHIPS

STRIDE_BITS: Final = 7
STRIDE: Final = 2**STRIDE_BITS  # cells a row: room for a wall round the map, which saves testing for its edges
_CELLS: Final = STRIDE * (MAX_MAP + 2)
MAX_SPOTS: Final = 32


class Survey(Record):
    """The squares that a ship can reach. `found` lists them nearest first; the first `expanded` have been explored."""

    started: bool
    barred: Int16  # the set of directions that the first step cannot take
    terrains: Int16  # the set of those on the map, apart from open space
    expanded: Int16
    count: Int16
    found: Annotated[MutableSequence[Int16], MAX_MAP * MAX_MAP]
    steps: Annotated[MutableSequence[Int16], _CELLS]
    hazards: Annotated[MutableSequence[Int16], _CELLS]
    entered_by: Annotated[MutableSequence[Int8], _CELLS]


class Threats(Record):
    """What each ship could deal to each enemy in its next turn, if it closes."""

    weighed: ShipSet  # the targets whose figures are here
    dangers: Annotated[MutableSequence[Float64], MAX_SHIPS]  # by target: the sum
    volleys: Annotated[MutableSequence[Float64], MAX_SHIPS * MAX_SHIPS]  # by target, then by attacker


class Spot(Record):
    """The facts of a move that depend only on where it ends."""

    x: Int8
    y: Int8
    detail: Int8  # how many of them are known
    steps: Int16  # `NONE` unless a whole menu has noted the way there
    hazards: Int16
    clearance: Float32
    damage: Float32
    danger: Float32
    exposure: Float32
    opening: Float32
    ally: Float32
    runner: Float32
    gauntlet: Float32


class Spots(Record):
    count: Int8
    known: Annotated[Sequence[Spot], MAX_SPOTS]
