"""The record of a search for paths. Each menu holds one, and `map/paths.py` fills it in."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine.records import Int8, Int16, Record
from vehenv.engine.state import MAX_MAP

STRIDE: Final = 128  # cells a row: room for a wall round the map, which saves testing for its edges
_CELLS: Final = STRIDE * (MAX_MAP + 2)


class Survey(Record):
    """The squares that a ship can reach. `found` lists them nearest first; the first `expanded` have been explored."""

    started: bool
    barred: Int16  # the set of directions that the first step cannot take
    expanded: Int16
    count: Int16
    found: Annotated[MutableSequence[Int16], MAX_MAP * MAX_MAP]
    steps: Annotated[MutableSequence[Int16], _CELLS]
    hazards: Annotated[MutableSequence[Int16], _CELLS]
    entered_by: Annotated[MutableSequence[Int8], _CELLS]
