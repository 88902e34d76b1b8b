"""How an action mode numbers its actions and sizes its observations. `vehenv.spaces` fills the record in."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE, Code
from vehenv.engine.compiler import rule
from vehenv.engine.facts import MAX_ORDER_FACTS
from vehenv.engine.offers import MAX_VERBS
from vehenv.engine.primitives import overwrite
from vehenv.engine.records import Float32, Int8, Int16, Int32, Record
from vehenv.engine.state import MAX_CREW, Order, Stance, State

MAX_ACTIONS: Final = 2048
MAX_SITUATION_FACTS: Final = 128
TURN_SEATS: Final = MAX_CREW + 2


class Mode(Code):
    SEAT = 0
    JOINT = 1
    MENU = 2


class VerbIds(Record):
    """A verb's ids run from `first`; each parameter's value is multiplied by its stride."""

    first: Int16
    count: Int16
    weapon: Int16
    ship: Int16
    hardpoint: Int16
    crew: Int16
    mode: Int16


class JointEntry(Record):
    """One entry of a joint action. `starts[verb]` is where that verb's ids begin within it, or `NONE`."""

    mask_offset: Int32
    starts: Annotated[MutableSequence[Int16], MAX_VERBS]


class Layout(Record):
    mode: Mode
    ships: Int8  # a side
    crew: Int8
    hardpoints: Int8
    roles: Int8
    entry_count: Int8
    verb_count: Int8
    order_facts: Int16
    situation_facts: Int16
    stance_offsets: Annotated[MutableSequence[Int16], len(Stance)]
    order_factors: Annotated[MutableSequence[Float32], MAX_ORDER_FACTS]
    situation_factors: Annotated[MutableSequence[Float32], MAX_SITUATION_FACTS]
    verbs: Annotated[Sequence[VerbIds], MAX_VERBS]
    entries: Annotated[Sequence[JointEntry], TURN_SEATS]
    actions: Annotated[Sequence[Order], MAX_ACTIONS]  # by id; `ship` counts among the enemies


@rule
def id_within_verb(layout: Layout, order: Order, first_enemy: int) -> int:
    ids = layout.verbs[order.verb]
    index = 0 if order.stance == NONE else int(layout.stance_offsets[order.stance])
    index += ids.weapon * order.weapon + ids.hardpoint * order.hardpoint + ids.crew * order.crew + ids.mode * order.mode
    return index if order.ship == NONE else index + ids.ship * (order.ship - first_enemy)


@rule
def plan_seat(battle: State, layout: Layout, seat: int, choice: int) -> None:
    """Make the order that `choice` means in a joint action's entry the plan of the active ship's seat."""
    plan = battle.seats[seat].plan
    for verb in range(layout.verb_count):
        start = layout.entries[seat].starts[verb]
        if start != NONE and start <= choice < start + layout.verbs[verb].count:
            overwrite(plan, layout.actions[layout.verbs[verb].first + choice - start])
    plan.by, plan.seat = battle.seats[seat].member, seat
    if plan.ship != NONE:
        plan.ship += battle.fleets[1 - battle.ships[battle.active].side].first
