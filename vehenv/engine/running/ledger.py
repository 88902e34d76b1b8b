"""What happened in a battle, in numbers, for studies of thousands. Like the journal, it lives outside the record."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import rule
from vehenv.engine.offers import MAX_VERBS
from vehenv.engine.primitives import address_reader
from vehenv.engine.records import Int8, Int16, Int32, Record
from vehenv.engine.sets import first_of, has
from vehenv.engine.state import MAX_ABILITIES, MAX_CREW, MAX_SHIPS, Order, Ship, Stance, State, Status, Winner
from vehenv.engine.vocabulary import Verb

TRACKED_ROUNDS: Final = 30
MAX_ROLES: Final = 15
KINDS: Final = MAX_VERBS + len(Stance)
"""Orders are counted by verb, and moves from `MAX_VERBS` on by stance."""
_UNCOUNTED_VERBS: Final = bits(Verb.PASS, Verb.WAIT, Verb.END_TURN, Verb.STEP, Verb.MOVE)


class Mark(Record):
    hp: Int32
    x: Int8
    y: Int8
    active: bool


class Marks(Record):
    ships: Annotated[Sequence[Mark], MAX_SHIPS]


class Counts(Record):
    kinds: Annotated[MutableSequence[Int16], KINDS]
    abilities: Annotated[MutableSequence[Int16], MAX_ABILITIES]


class Ledger(Record):
    round_number: Int16
    turn_of: Int8
    decider: Int8
    opener: Int8  # 1 more than the side that took the first turn
    first_blood: Int8  # 1 more than the side that first harmed the other
    latest: Marks
    harm: Annotated[MutableSequence[Int32], MAX_SHIPS]  # by ship: the hull that it took off the other side
    actors: Annotated[MutableSequence[Int8], MAX_SHIPS]  # by ship: the member who gave its last order
    harm_by_member: Annotated[MutableSequence[Int32], MAX_SHIPS * MAX_CREW]  # the same, by ship and then by member
    mishaps: Annotated[MutableSequence[Int32], 2]  # by side: the hull that it lost in other ways
    by_ship: Annotated[Sequence[Counts], MAX_SHIPS]
    by_role: Annotated[Sequence[Counts], 2 * MAX_ROLES]  # by side, then by the member's first role
    rounds: Annotated[Sequence[Marks], TRACKED_ROUNDS]  # as each ended, or the battle in it


ledger_at = address_reader(Ledger)


@rule
def _mark(battle: State, marks: Marks) -> None:
    for index in range(battle.ship_count):
        ship, mark = battle.ships[index], marks.ships[index]
        mark.hp, mark.x, mark.y, mark.active = ship.hp, ship.x, ship.y, ship.status == Status.ACTIVE


@rule
def before_order(battle: State, ship: Ship, ledger: Ledger) -> None:
    ledger.round_number, ledger.turn_of, ledger.decider = battle.round_number, battle.active, ship.index
    ledger.opener = ledger.opener or 1 + battle.ships[battle.active].side
    _mark(battle, ledger.latest)


@rule
def after_order(battle: State, order: Order, ledger: Ledger) -> None:
    """Harm goes to the ship whose turn it was, or else to the one that reacted, and there to whoever acted last."""
    ship, was = battle.ships[ledger.decider], ledger.latest.ships[ledger.decider]
    member = ship.pilot if order.by == NONE else order.by
    if order.verb != Verb.PASS and member != NONE:
        ledger.actors[ship.index] = member
    for index in range(battle.ship_count):
        side, lost = battle.ships[index].side, ledger.latest.ships[index].hp - battle.ships[index].hp
        author = ledger.turn_of if battle.ships[ledger.turn_of].side != side else ledger.decider
        if lost > 0 and battle.ships[author].side != side and order.verb != Verb.END_TURN:
            ledger.harm[author] += lost
            ledger.harm_by_member[author * MAX_CREW + ledger.actors[author]] += lost
            ledger.first_blood = ledger.first_blood or 2 - side
        elif lost > 0:
            ledger.mishaps[side] += lost
    is_move = order.verb == Verb.MOVE and order.stance != NONE
    if not has(_UNCOUNTED_VERBS, order.verb) or (is_move and (was.x != ship.x or was.y != ship.y)):
        kind = MAX_VERBS + order.stance if is_move else order.verb
        ledger.by_ship[ship.index].kinds[kind] += 1
        if order.verb == Verb.USE:
            ledger.by_ship[ship.index].abilities[order.ability] += 1
        if member != NONE and ship.crew[member].roles:
            ledger.by_role[ship.side * MAX_ROLES + first_of(ship.crew[member].roles)].kinds[kind] += 1
    has_ended = battle.round_number != ledger.round_number or battle.winner != Winner.UNDECIDED
    if has_ended and ledger.round_number <= TRACKED_ROUNDS:
        _mark(battle, ledger.rounds[ledger.round_number - 1])
