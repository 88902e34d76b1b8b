"""The airship columns of ships, hardpoints and members. Each list of names matches the function below it."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements
from vehenv.engine.deciding.observations import clipped, observe_weapon
from vehenv.engine.prompts import top_prompt
from vehenv.rulesets.airship.modules import shielding_left
from vehenv.rulesets.airship.state import Condition, Module, Role, Ship, State

SHIP_COLUMNS: Final = ("protection", "in_cover", "evading", "on_attack_run", "suppressed", "has_lock", "orders_pending")
HARDPOINT_COLUMNS: Final = ("health", "module", "damage", "ready", "is_prompted")
_SHIP_WIDTH: Final = len(SHIP_COLUMNS)
_HARDPOINT_WIDTH: Final = len(HARDPOINT_COLUMNS)


@implements(hooks.observe_ship, State)
def observe_ship(battle: State, ship: Ship, hardpoints: int, out: MutableSequence[float], at: int) -> int:
    out[at] = clipped((shielding_left(ship) + ship.plating) / 8)
    out[at + 1] = ship.in_cover
    out[at + 2] = ship.evading
    out[at + 3] = ship.on_attack_run
    out[at + 4] = ship.suppressed
    out[at + 5] = ship.locked_on != NONE
    out[at + 6] = ship.orders_pending
    at += _SHIP_WIDTH
    prompted = top_prompt(battle).hardpoint if battle.prompt_count and top_prompt(battle).target == ship.index else NONE
    for index in range(ship.hardpoint_count):
        hardpoint, column = ship.hardpoints[index], at + index * _HARDPOINT_WIDTH
        out[column] = 1 - hardpoint.state * (1 / Condition.DESTROYED)
        out[column + 1] = hardpoint.module * (1 / Module.WEAPON)
        out[column + 2] = clipped(float(hardpoint.mean_damage) / 64)
        out[column + 3] = not hardpoint.used
        out[column + 4] = index == prompted
    return at + hardpoints * _HARDPOINT_WIDTH


@implements(hooks.observe_hardpoint, State)
def observe_hardpoint(battle: State, ship: Ship, index: int, out: MutableSequence[float], at: int) -> None:
    if ship.hardpoints[index].module == Module.WEAPON:
        observe_weapon(ship.hardpoints[index], out, at)


@implements(hooks.hardpoint_of, State)
def hardpoint_of(battle: State, ship: Ship, weapon: int) -> int:
    return ship.weapons[weapon]


MEMBER_COLUMNS: Final = (*(f"is_{role.id}" for role in Role), "commanded", "boosted", "shaken")
_MEMBER_WIDTH: Final = len(MEMBER_COLUMNS)
_ROLES: Final = len(Role)


@implements(hooks.observe_crew, State)
def observe_crew(battle: State, ship: Ship, members: int, out: MutableSequence[float], at: int) -> int:
    for index in range(ship.crew_count):
        member, column = ship.crew[index], at + index * _MEMBER_WIDTH
        out[column + member.role] = 1.0
        out[column + _ROLES] = member.commanded
        out[column + _ROLES + 1] = member.boosted
        out[column + _ROLES + 2] = member.shaken
    return at + members * _MEMBER_WIDTH
