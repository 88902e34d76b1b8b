"""Who may give which orders, and changing that."""

from __future__ import annotations

from vehenv.engine import vocabulary as common
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.orders import has_role, is_move_seat
from vehenv.engine.sets import EMPTY, add, indices_in, only, remove
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.state import Member, Role, Ship, State
from vehenv.rulesets.starship.vehicles.stats import is_aboard, muster
from vehenv.rulesets.starship.vocabulary import ROLE_VERBS, Event, Refusal


@rule
def verbs_of(roles: int) -> int:
    """STR-119: the set that a set of roles allows."""
    verbs = EMPTY
    for role in indices_in(roles):
        verbs |= ROLE_VERBS[role]
    return verbs


@rule
def refuse_take_role(ship: Ship, member: Member, role: int) -> int:
    """COM-42, STR-122."""
    if has_role(member, role):
        return Refusal.ROLE_HELD
    if member.took_role:
        return common.Refusal.ONCE_A_TURN
    operator = ship.crew[ship.operator]
    is_idle = operator.has_action and operator.has_bonus_action and not operator.took_role and ship.moved == 0
    return Refusal.CONTROLS_IN_USE if role == Role.OPERATOR and is_aboard(operator) and not is_idle else LEGAL


@rule
def _exchanged(index: int, one: Member, other: Member) -> int:
    return other.index if index == one.index else one.index if index == other.index else index


@rule
def hand_over_controls(battle: State, ship: Ship, member: Member) -> None:
    """STR-122: the member and the operator also exchange their seats, so that a turn keeps its duties."""
    former = ship.crew[ship.operator]
    former.roles = remove(former.roles, Role.OPERATOR) or only(Role.PASSENGER)
    note(battle, Event.DISPLACED, ship.index, former.index)
    ship.operator = member.index
    former.station_roles, member.station_roles = member.station_roles, former.station_roles
    for station in range(ship.crew_count):
        ship.stations[station] = _exchanged(ship.stations[station], former, member)
    for index in range(battle.seat_count if battle.active == ship.index else 0):
        seat = battle.seats[index]
        seat.member = member.index if is_move_seat(seat.duty) else _exchanged(seat.member, former, member)


@rule
def take_role(battle: State, ship: Ship, member: Member, role: int) -> None:
    """STR-122."""
    if role == Role.OPERATOR:
        hand_over_controls(battle, ship, member)
    member.roles, member.took_role = add(remove(member.roles, Role.PASSENGER), role), True
    muster(battle, ship)
