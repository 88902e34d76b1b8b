"""The saga columns of ships, weapons and members. Each list of names matches the function below it."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements
from vehenv.engine.deciding.observations import clipped, observe_roles, observe_weapon
from vehenv.engine.rolls import mean_of
from vehenv.engine.sets import EMPTY
from vehenv.engine.shields import share_left, stopping_power
from vehenv.rulesets.saga.state import Pace, Power, Role, Ship, State
from vehenv.rulesets.saga.vehicle import is_manned, power_of

SHIP_COLUMNS: Final = (
    *("track", "shields", "shields_left", "collision", "stationary", "all_out", "defensive", "helped", "inside"),
    *("gun_power", "analyzed", "has_evaluated"),
)
WEAPON_COLUMNS: Final = ("damage", "range", "manned", "ready")
_SHIP_WIDTH: Final = len(SHIP_COLUMNS)
_WEAPON_WIDTH: Final = len(WEAPON_COLUMNS)


@implements(hooks.observe_ship, State)
def observe_ship(battle: State, ship: Ship, hardpoints: int, out: MutableSequence[float], at: int) -> int:
    out[at] = (ship.track - 1) / 4
    out[at + 1] = clipped(stopping_power(ship.shields) / 32)
    out[at + 2] = share_left(ship.shields)
    out[at + 3] = clipped(mean_of(ship.collision_dice) / 32)
    out[at + 4] = ship.stationary
    out[at + 5] = ship.pace != Pace.NORMAL
    out[at + 6] = ship.defensive
    out[at + 7] = ship.helped
    out[at + 8] = ship.inside
    out[at + 9] = power_of(ship, Power.GUNS)
    out[at + 10] = ship.read_by != EMPTY
    out[at + 11] = ship.weak_points != EMPTY
    at += _SHIP_WIDTH
    for index in range(ship.weapon_count):
        weapon, column = ship.weapons[index], at + index * _WEAPON_WIDTH
        out[column] = clipped(float(weapon.mean_damage) / 32)
        out[column + 1] = clipped(weapon.range.normal / 8)
        out[column + 2] = is_manned(ship, weapon)
        out[column + 3] = not weapon.used
    return at + hardpoints * _WEAPON_WIDTH


@implements(hooks.observe_hardpoint, State)
def observe_hardpoint(battle: State, ship: Ship, index: int, out: MutableSequence[float], at: int) -> None:
    observe_weapon(ship.weapons[index], out, at)


MEMBER_COLUMNS: Final = (
    *(f"is_{role.id}" for role in Role),
    "has_bonus_action",
    "has_move_action",
    "aimed",
    "assisted",
)
_MEMBER_WIDTH: Final = len(MEMBER_COLUMNS)
_ROLES: Final = len(Role)


@implements(hooks.observe_crew, State)
def observe_crew(battle: State, ship: Ship, members: int, out: MutableSequence[float], at: int) -> int:
    for index in range(ship.crew_count):
        member, column = ship.crew[index], at + index * _MEMBER_WIDTH
        observe_roles(member, out, column)
        out[column + _ROLES] = member.has_bonus_action
        out[column + _ROLES + 1] = member.has_move_action
        out[column + _ROLES + 2] = member.aimed_at != NONE
        out[column + _ROLES + 3] = member.assisted
    return at + members * _MEMBER_WIDTH
