"""Whether an order from Python is safe to read. The rules trust every index in it, and nothing checks bounds there."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.prompts import decider
from vehenv.engine.records import Int8, Record, dtype_of
from vehenv.engine.state import Order, Stance, State
from vehenv.engine.vocabulary import Verb

ORDER_FIELDS: Final = dtype_of(Order).names or ()


class Bounds(Record):
    """What one verb's orders may hold in any battle. A field that may be left out has `NONE` as its lowest value."""

    is_aimed: bool  # its `hardpoint` is the target's
    needs_square: bool  # unless a stance, or the ship that it is meant for, stands in
    lowest: Annotated[MutableSequence[Int8], len(ORDER_FIELDS)]
    highest: Annotated[MutableSequence[Int8], len(ORDER_FIELDS)]
    stance_needs_ship: Annotated[MutableSequence[Int8], len(Stance)]  # Numba has no rows of bools in records


@rule
def is_within_bounds(battle: State, order: Order, fields: Sequence[int], bounds: Bounds) -> bool:
    """`fields` are the order's own, as a row of numbers."""
    for index in range(len(fields)):
        if not bounds.lowest[index] <= fields[index] <= bounds.highest[index]:
            return False
    ship = decider(battle)
    if order.by >= ship.crew_count or order.crew >= ship.crew_count or order.weapon >= ship.weapon_count:
        return False
    if order.ability >= ship.ability_count:
        return False
    if order.ship >= battle.ship_count or order.x >= battle.width or order.y >= battle.height:
        return False
    if order.hardpoint >= battle.ships[order.ship if bounds.is_aimed else ship.index].hardpoint_count:
        return False
    if (order.x == NONE) != (order.y == NONE):
        return False
    if order.stance != NONE and order.ship == NONE and bounds.stance_needs_ship[order.stance]:
        return False
    has_stand_in = order.stance != NONE if order.verb == Verb.MOVE else order.ship != NONE
    return not bounds.needs_square or order.x != NONE or has_stand_in
