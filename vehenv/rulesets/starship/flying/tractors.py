"""Tractor beams."""

from __future__ import annotations

from vehenv.engine import vocabulary as common
from vehenv.engine.attacks import refuse_shot
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.map.grid import apart, is_free, line_square
from vehenv.engine.orders import refuse_target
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


@rule
def refuse_tractor(battle: State, ship: Ship, beam: Weapon, index: int) -> int:
    """COM-24, STR-59."""
    if not beam.tractor or beam.used:
        return common.Refusal.WEAPON_USED if beam.tractor else Refusal.NOT_A_TRACTOR
    refusal, target = refuse_target(battle, ship, index), battle.ships[index]
    if refusal == LEGAL and target.size_class > ship.size_class:
        return Refusal.TOO_BIG_TO_HOLD
    return refuse_shot(battle, ship, beam, target.x, target.y) if refusal == LEGAL else refusal


@rule
def grip_of(ship: Ship, beam: Weapon, target: Ship) -> int:
    """STR-59."""
    return Effort.GRAPPLING_FAR if apart(ship, target) > beam.range.normal else Effort.GRAPPLING


@rule
def _release(battle: State, ship: Ship, beam: Weapon) -> None:
    held = battle.ships[beam.holds]
    beam.holds = NONE
    held.holders = max(0, held.holders - 1)  # a search may assume a hold that has since ended
    if held.status == Status.ACTIVE:
        note(battle, Event.RELEASED, held.index, detail=ship.index)
    refit(battle, held)


@rule
def tractor(battle: State, ship: Ship, member: int, beam: Weapon, target: Ship) -> None:
    """STR-59, STR-60, STR-62."""
    beam.used = True
    reveal(battle, ship)
    if not contest(battle, ship, member, grip_of(ship, beam, target), target, Effort.STRUGGLING):
        return
    if beam.holds != NONE and beam.holds != target.index:
        _release(battle, ship, beam)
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
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        holder = battle.ships[index]
        for number in range(holder.weapon_count):
            beam = holder.weapons[number]
            if beam.holds != ship.index:
                continue
            if contest(battle, ship, member, Effort.STRUGGLING, holder, grip_of(holder, beam, ship)):
                _release(battle, holder, beam)


@rule
def end_broken_holds(battle: State, ship: Ship) -> None:
    """STR-62, STR-118: of one holder."""
    for number in range(ship.weapon_count):
        beam = ship.weapons[number]
        if beam.holds != NONE:
            held = battle.ships[beam.holds]
            if not is_in_control(ship) or held.status != Status.ACTIVE or apart(ship, held) > beam.range.long:
                _release(battle, ship, beam)
