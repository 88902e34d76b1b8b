"""COM-56, COM-62, COM-64: uses, shots and recharging, and a member's further attacks."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.dice import roll
from vehenv.engine.journal import Result, note
from vehenv.engine.state import Member, Ship, State, Status, Supply, Weapon
from vehenv.engine.vocabulary import LEGAL, Event, Label, Refusal

RECHARGE_DIE: Final = 6


@rule
def is_empty(supply: Supply) -> bool:
    return supply.limited and supply.left == 0


@rule
def is_ready(supply: Supply) -> bool:
    return not (supply.drained or is_empty(supply))


@rule
def draw_on(supply: Supply, uses: int) -> None:
    supply.left -= uses if supply.limited else 0
    supply.drained = supply.recharge > 0


@rule
def has_fired(weapon: Weapon, member: Member) -> bool:
    """COM-24, COM-61, COM-64: whether a weapon is done for the turn. Its user's further attacks may fire it again."""
    return weapon.used and not (weapon.user == member.index and (member.attacks_left > 0 or member.surged))


@rule
def refuse_supply(weapon: Weapon) -> int:
    """COM-62."""
    return Refusal.NO_SHOTS if is_empty(weapon.supply) else Refusal.NOT_RECHARGED if weapon.supply.drained else LEGAL


@rule
def discharge(battle: State, ship: Ship, member: Member, weapon: Weapon, number: int) -> None:
    """COM-24, COM-62. `number` is the weapon's place among the ship's."""
    weapon.used, weapon.user = True, member.index
    draw_on(weapon.supply, 1)
    if is_empty(weapon.supply):
        note(battle, Event.LAST_SHOT, ship.index, NONE, 0, number)
        hooks.refit(battle, ship)


@rule
def count_attack(member: Member) -> bool:
    """COM-64: once an attack has been made, whether the member's action has paid for another."""
    member.attacks_left = (member.attacks_left or max(1, member.attacks)) - 1
    return member.attacks_left > 0


@rule
def _recharges(battle: State, ship: Ship, supply: Supply) -> bool:
    if not supply.drained or is_empty(supply) or ship.status != Status.ACTIVE:
        return False
    supply.drained = roll(battle, ship, NONE, Label.RECHARGE, 1, RECHARGE_DIE) < supply.recharge
    note(battle, Event.RESULT, ship.index, NONE, supply.recharge, Result.FAILURE if supply.drained else Result.SUCCESS)
    return not supply.drained


@rule
def recharge_weapons(battle: State, ship: Ship) -> None:
    """For a ruleset to call as the ship's turn starts."""
    for index in range(ship.weapon_count):
        if _recharges(battle, ship, hooks.weapon_of(battle, ship, index).supply):
            note(battle, Event.WEAPON_RECHARGES, ship.index, NONE, 0, index)


@rule
def recharge_abilities(battle: State, ship: Ship) -> None:
    for index in range(ship.ability_count):
        if _recharges(battle, ship, ship.abilities[index].supply):
            note(battle, Event.ABILITY_RECHARGES, ship.index, NONE, 0, index)
