"""The starship columns of ships, weapons and members. Each list of names matches the function below it."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.deciding.observations import clipped, observe_roles, observe_weapon
from vehenv.engine.shields import share_left, stopping_power
from vehenv.rulesets.starship.state import Condition, DamageType, Lock, Role, Ship, State
from vehenv.rulesets.starship.vehicles.checks import is_jolted
from vehenv.rulesets.starship.vehicles.stats import is_loaded

SHIP_COLUMNS: Final = (
    *("reeling", "stunned", "shields", "shields_left", "hardness", "threshold", "size", "dodging", "exposed"),
    *("hidden", "held", "dogfight", "upper_hand", "formation", "silenced"),
)
WEAPON_COLUMNS: Final = (
    "damage",
    "range",
    "area",
    "ion",
    "shots",
    "ready",
    "lock",
    "next_lock",
    "follow_up",
    "holding",
)
_SHIP_WIDTH: Final = len(SHIP_COLUMNS)
_WEAPON_WIDTH: Final = len(WEAPON_COLUMNS)


@rule
def _strength_of(lock: Lock) -> float:
    return 0.0 if lock.target == NONE else 1.0 if lock.full else 0.5


@implements(hooks.observe_ship, State)
def observe_ship(battle: State, ship: Ship, hardpoints: int, out: MutableSequence[float], at: int) -> int:
    out[at] = ship.condition == Condition.REELING
    out[at + 1] = ship.condition == Condition.STUNNED
    out[at + 2] = clipped(stopping_power(ship.shields) / 32)
    out[at + 3] = share_left(ship.shields)
    out[at + 4] = clipped(ship.hardness / 16)
    out[at + 5] = clipped(ship.threshold / 64)
    out[at + 6] = ship.size_class / 8
    out[at + 7] = ship.dodging
    out[at + 8] = ship.exposed
    out[at + 9] = ship.hidden
    out[at + 10] = ship.holders > 0
    out[at + 11] = ship.in_dogfight
    out[at + 12] = ship.edge_in_dogfight
    out[at + 13] = ship.formation / 4
    out[at + 14] = ship.silenced_round == battle.round_number
    at += _SHIP_WIDTH
    for index in range(ship.weapon_count):
        weapon, column = ship.weapons[index], at + index * _WEAPON_WIDTH
        out[column] = clipped(float(weapon.mean_damage) / 64)
        out[column + 1] = clipped(weapon.range.normal / 8)
        out[column + 2] = clipped(weapon.area / 2)
        out[column + 3] = weapon.damage_type == DamageType.ION
        out[column + 4] = clipped(weapon.supply.left / 2) if weapon.ordnance else 0.0
        out[column + 5] = weapon.usable and not weapon.used and is_loaded(weapon, 1)
        out[column + 6] = _strength_of(weapon.lock)
        out[column + 7] = _strength_of(weapon.next_lock)
        out[column + 8] = weapon.chase.target != NONE or weapon.next_chase.target != NONE
        out[column + 9] = weapon.holds != NONE
    return at + hardpoints * _WEAPON_WIDTH


@implements(hooks.observe_hardpoint, State)
def observe_hardpoint(battle: State, ship: Ship, index: int, out: MutableSequence[float], at: int) -> None:
    observe_weapon(ship.weapons[index], out, at)


MEMBER_COLUMNS: Final = (*(f"is_{role.id}" for role in Role), "has_bonus_action", "aided", "jolted", "work_left")
_MEMBER_WIDTH: Final = len(MEMBER_COLUMNS)
_ROLES: Final = len(Role)


@implements(hooks.observe_crew, State)
def observe_crew(battle: State, ship: Ship, members: int, out: MutableSequence[float], at: int) -> int:
    for index in range(ship.crew_count):
        member, column = ship.crew[index], at + index * _MEMBER_WIDTH
        observe_roles(member, out, column)
        out[column + _ROLES] = member.has_bonus_action
        out[column + _ROLES + 1] = member.aided
        out[column + _ROLES + 2] = is_jolted(ship, index)
        out[column + _ROLES + 3] = 0.0 if member.task == NONE else member.rounds_left / 8
    return at + members * _MEMBER_WIDTH
