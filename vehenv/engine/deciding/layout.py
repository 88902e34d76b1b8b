"""How an action mode numbers its actions and sizes its observations. `vehenv.battle.spaces` fills the record in."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE, Code
from vehenv.engine.compiler import rule
from vehenv.engine.compiling.vectors import LANES
from vehenv.engine.facts import MAX_ORDER_FACTS
from vehenv.engine.offers import MAX_VERBS
from vehenv.engine.primitives import overwrite
from vehenv.engine.records import Float32, Int8, Int16, Int32, Int64, Record
from vehenv.engine.state import TURN_SEATS, Order, Ship, Stance, State

MAX_ACTIONS: Final = 4096
MAX_SITUATION_FACTS: Final = 128


class Mode(Code):
    SEAT = 0
    JOINT = 1
    MENU = 2
    ENTITY = 3  # the v1 envs'


class VerbIds(Record):
    """A verb's ids run from `first`; each parameter's value is multiplied by its stride, and `origin` added."""

    first: Int16
    length: Int16
    roles: Int16  # the set of those whose verb it is
    origin: Int16
    weapon: Int16
    ship: Int16
    hardpoint: Int16
    crew: Int16
    mode: Int16
    role: Int16
    source: Int16
    to: Int16
    count: Int16
    dir: Int16


class JointEntry(Record):
    """One entry of a joint action. `starts[verb]` is where that verb's ids begin within it, or `NONE`."""

    mask_offset: Int32
    starts: Annotated[MutableSequence[Int16], MAX_VERBS]


class Run(Record):
    """Of facts whose codes follow each other."""

    first: Int8
    count: Int8


class MenuColumns(Record):
    """Which facts an observation shows, and what each is multiplied by."""

    order_facts: Int16
    situation_facts: Int16
    run_count: Int8
    detail: Int8  # that its order facts need
    verb_numbers: Annotated[MutableSequence[Int8], MAX_VERBS]  # what a v0 row shows each as
    runs: Annotated[Sequence[Run], MAX_ORDER_FACTS // 2]  # the order facts that are shown
    order_factors: Annotated[MutableSequence[Float32], MAX_ORDER_FACTS + LANES]  # by fact
    situation_columns: Annotated[MutableSequence[Int16], MAX_SITUATION_FACTS]  # by fact, or `NONE`
    situation_factors: Annotated[MutableSequence[Float32], MAX_SITUATION_FACTS]  # by fact


class Table(Record):
    """One of a v1 observation's arrays of rows: where it starts among the floats, and its mask among the flags."""

    start: Int32
    mask: Int32
    rows: Int16
    width: Int16
    own: Int16  # how many of its columns are the ruleset's; they come last


class Tables(Record):
    """Where the parts of a v1 observation lie. One that is left out has no rows, or starts at `NONE`."""

    ships: Table
    crew: Table
    hardpoints: Table
    abilities: Table
    orders: Table
    map_start: Int32  # among the flags
    aimed_verbs: Int64  # the set of those whose `hardpoint` is the target's


class Layout(Record):
    mode: Mode
    ships: Int8  # a side
    crew: Int8
    hardpoints: Int8
    roles: Int8
    duties: Int8
    entry_count: Int8
    verb_count: Int8
    columns: MenuColumns
    tables: Tables
    stance_offsets: Annotated[MutableSequence[Int16], len(Stance)]
    verbs: Annotated[Sequence[VerbIds], MAX_VERBS]
    entries: Annotated[Sequence[JointEntry], TURN_SEATS]
    actions: Annotated[Sequence[Order], MAX_ACTIONS]  # by id; `ship` counts among the enemies, then itself


@rule
def id_within_verb(battle: State, ship: Ship, layout: Layout, order: Order) -> int:
    ids = layout.verbs[order.verb]
    index = ids.origin if order.stance == NONE else layout.stance_offsets[order.stance]
    index += ids.weapon * order.weapon + ids.hardpoint * order.hardpoint + ids.crew * order.crew + ids.mode * order.mode
    index += ids.role * order.role + ids.source * order.source + ids.to * order.to + ids.count * order.count
    index += ids.dir * order.dir
    if order.ship == NONE:
        return index
    target = layout.ships if order.ship == ship.index else order.ship - battle.fleets[1 - ship.side].first
    return index + ids.ship * target


@rule
def plan_seat(battle: State, layout: Layout, seat: int, choice: int) -> None:
    """Make the order that `choice` means in a joint action's entry the plan of the active ship's seat."""
    plan = battle.seats[seat].plan
    for verb in range(layout.verb_count):
        start = layout.entries[seat].starts[verb]
        if start != NONE and start <= choice < start + layout.verbs[verb].length:
            overwrite(plan, layout.actions[layout.verbs[verb].first + choice - start])
    plan.by, plan.seat = battle.seats[seat].member, seat
    if plan.ship == layout.ships:
        plan.ship = battle.active
    elif plan.ship != NONE:
        plan.ship += battle.fleets[1 - battle.ships[battle.active].side].first
