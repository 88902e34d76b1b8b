"""Tractor beams."""

from __future__ import annotations

from typing import Final

from vehenv.engine import vocabulary as common
from vehenv.engine.attacks import refuse_shot
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.map.grid import apart, is_free, line_square
from vehenv.engine.sets import has
from vehenv.engine.state import Status
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.collisions import shift
from vehenv.rulesets.starship.flying.dogfights import drop_out
from vehenv.rulesets.starship.flying.hiding import reveal
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.state import Ship, State, Weapon
from vehenv.rulesets.starship.vehicles.checks import Effort, contest
from vehenv.rulesets.starship.vehicles.stats import is_in_control, refit
from vehenv.rulesets.starship.vocabulary import Event, Refusal

_HULKS: Final = bits(Status.DISABLED, Status.CAPTURED)


@rule
def _can_be_held(battle: State, ship: Ship) -> bool:
    """STR-59."""
    return ship.status == Status.ACTIVE or (has(_HULKS, ship.status) and battle.options.tractors_hold_wrecks)


@rule
def resists(ship: Ship, target: Ship) -> bool:
    """STR-59: an ally or a disabled vehicle is held without a contest."""
    return target.side != ship.side and target.status == Status.ACTIVE


@rule
def refuse_tractor(battle: State, ship: Ship, beam: Weapon, index: int) -> int:
    """COM-24, COM-33, STR-59."""
    if not beam.tractor or beam.used:
        return common.Refusal.WEAPON_USED if beam.tractor else Refusal.NOT_A_TRACTOR
    target = battle.ships[index]
    if index == ship.index:
        return Refusal.OWN_VEHICLE
    if not _can_be_held(battle, target):
        return common.Refusal.TARGET_INACTIVE
    if target.hidden and target.side != ship.side:
        return common.Refusal.TARGET_HIDDEN
    if target.creature:
        return common.Refusal.NOT_A_VEHICLE
    if target.size_class > ship.size_class:
        return Refusal.TOO_BIG_TO_HOLD
    return refuse_shot(battle, ship, beam, target.x, target.y)


@rule
def grip_of(ship: Ship, beam: Weapon, target: Ship) -> int:
    """STR-59."""
    return Effort.GRAPPLING_FAR if apart(ship, target) > beam.range.normal else Effort.GRAPPLING


@rule
def release(battle: State, ship: Ship, beam: Weapon) -> None:
    """STR-62."""
    held = battle.ships[beam.holds]
    beam.holds = NONE
    held.holders = max(0, held.holders - 1)  # a search may assume a hold that has since ended
    if _can_be_held(battle, held):
        note(battle, Event.RELEASED, held.index, detail=ship.index)
    refit(battle, held)


@rule
def tractor(battle: State, ship: Ship, member: int, beam: Weapon, target: Ship) -> None:
    """STR-59, STR-60, STR-62."""
    beam.used = True
    reveal(battle, ship)
    grip = grip_of(ship, beam, target)
    if resists(ship, target) and not contest(battle, ship, member, grip, target, Effort.STRUGGLING):
        return
    if beam.holds != NONE and beam.holds != target.index:
        release(battle, ship, beam)
    target.holders += 1 if beam.holds == NONE else 0
    beam.holds, battle.has_tractored, battle.shaken_up = target.index, True, True
    note(battle, Event.HELD, target.index)
    drop_out(battle, target)
    break_formation(battle, target)
    refit(battle, target)


@rule
def _one_closer(ship: Ship, held: Ship) -> tuple[int, int]:
    return line_square(ship.x, ship.y, held.x, held.y, apart(ship, held) - 1)


@rule
def refuse_pull(battle: State, ship: Ship, beam: Weapon) -> int:
    """STR-61."""
    if beam.holds == NONE or beam.pulled:
        return Refusal.NOTHING_HELD if beam.holds == NONE else common.Refusal.ONCE_A_TURN
    held = battle.ships[beam.holds]
    if apart(ship, held) == 0:
        return Refusal.PULL_BLOCKED
    x, y = _one_closer(ship, held)
    return LEGAL if is_free(battle, held, x, y) else Refusal.PULL_BLOCKED


@rule
def pull(battle: State, ship: Ship, beam: Weapon) -> None:
    """STR-61."""
    beam.pulled = True
    x, y = _one_closer(ship, battle.ships[beam.holds])
    shift(battle, battle.ships[beam.holds], x, y)


@rule
def break_free(battle: State, ship: Ship, member: int) -> None:
    """STR-62: one contest for each beam."""
    for index in range(battle.ship_count):
        holder = battle.ships[index]
        for number in range(holder.weapon_count):
            beam = holder.weapons[number]
            if beam.holds != ship.index:
                continue
            if contest(battle, ship, member, Effort.STRUGGLING, holder, grip_of(holder, beam, ship)):
                release(battle, holder, beam)


@rule
def end_broken_holds(battle: State, ship: Ship) -> None:
    """STR-62, STR-118: of one holder."""
    for number in range(ship.weapon_count):
        beam = ship.weapons[number]
        if beam.holds != NONE:
            held = battle.ships[beam.holds]
            if not is_in_control(ship) or not _can_be_held(battle, held) or apart(ship, held) > beam.range.long:
                release(battle, ship, beam)
