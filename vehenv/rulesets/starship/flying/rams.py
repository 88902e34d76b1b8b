"""Rams and pushes."""

from __future__ import annotations

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge, edge_if, note
from vehenv.engine.map.grid import DX, DY, apart, blocker_at, direction_toward, is_free, is_on_map, terrain_at
from vehenv.engine.map.movement import enter, place, refuse_movement
from vehenv.engine.orders import refuse_target
from vehenv.engine.prompts import ask_member
from vehenv.engine.sets import only
from vehenv.engine.state import Skill, Status, Terrain
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.collisions import collide, enter_hazard, shift
from vehenv.rulesets.starship.flying.dogfights import offer_dogfights
from vehenv.rulesets.starship.flying.hiding import reveal
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.state import Ship, State, Trigger
from vehenv.rulesets.starship.vehicles.checks import Effort, check, contest
from vehenv.rulesets.starship.vehicles.stats import refit
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal


@rule
def refuse_ram(battle: State, ship: Ship, index: int) -> int:
    """STR-72, STR-86."""
    refusal, target = refuse_target(battle, ship, index), battle.ships[index]
    if refusal != LEGAL or ship.in_dogfight:
        return Refusal.IN_DOGFIGHT if refusal == LEGAL else refusal
    if target.size_class < ship.size_class - battle.options.ram_size_gap:
        return Refusal.TOO_SMALL_TO_RAM
    return refuse_movement(battle, ship) if apart(ship, target) <= 1 else Refusal.NOT_ADJACENT


@rule
def ram_edge(battle: State) -> int:
    """STR-73."""
    return edge_if(battle, True, Label.RAMMING, Edge.DISADVANTAGE)


@rule
def ram(battle: State, ship: Ship, member: int, target: Ship) -> None:
    """STR-72, STR-73, STR-76."""
    break_formation(battle, ship)
    reveal(battle, ship)
    pending, ac = battle.ram, target.ac
    pending.from_x, pending.from_y = ship.x, ship.y
    ship.moved += 1
    ship.stalled = False
    if apart(ship, target):
        ship.heading = direction_toward(ship.x, ship.y, target.x, target.y)
        place(battle, ship, target.x, target.y)
    margin = check(battle, ship, member, Label.RAM, Skill.PILOT, ac, ram_edge(battle))
    pending.total, pending.failed, pending.avoided = ac + margin, margin < 0, False
    ask_member(battle, Trigger.RAMMED, target, target.operator, ship)


@rule
def _is_empty(battle: State, x: int, y: int) -> bool:
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if other.x == x and other.y == y and other.status == Status.ACTIVE:
            return False
    return True


@rule
def _overshoot(battle: State, ship: Ship) -> None:
    """STR-75: stop in the next empty square ahead, short of any obstacle, or else where it came from."""
    x, y = ship.x + DX[ship.heading], ship.y + DY[ship.heading]
    while is_on_map(battle, x, y) and not _is_empty(battle, x, y):
        x, y = x + DX[ship.heading], y + DY[ship.heading]
    if is_on_map(battle, x, y) and terrain_at(battle, x, y) != Terrain.OBSTACLE:
        enter(battle, ship, x, y)
    else:
        place(battle, ship, battle.ram.from_x, battle.ram.from_y)
    ship.halted = True
    refit(battle, ship)


@rule
def come_to_rest(battle: State, ship: Ship) -> None:
    """STR-33, STR-75, STR-81: once a ram and any push are over."""
    battle.shaken_up = True
    if ship.status != Status.ACTIVE:
        return
    if battle.ram.failed or blocker_at(battle, ship, ship.x, ship.y) != NONE:
        _overshoot(battle, ship)
        return
    if terrain_at(battle, ship.x, ship.y) == Terrain.HAZARD:
        enter_hazard(battle, ship)
    offer_dogfights(battle, ship, only(ship))


@rule
def finish_ram(battle: State, ship: Ship, target: Ship) -> None:
    """STR-73 to STR-76: once the target has had its chance to react."""
    pending = battle.ram
    if pending.failed and pending.avoided:
        note(battle, Event.RAM_CANCELLED, target.index)
    else:
        collide(battle, ship, target, ship.moved, 1 if pending.failed or pending.avoided else 0)
    ask_member(battle, Trigger.RAM_LANDED, ship, NONE if pending.failed else ship.operator, target)


@rule
def refuse_push(battle: State, ship: Ship, target: Ship, direction: int) -> int:
    """COM-14, STR-74."""
    if target.size_class > ship.size_class + battle.options.push_size_gap:
        return Refusal.TOO_BIG_TO_PUSH
    x, y = target.x + DX[direction], target.y + DY[direction]
    return LEGAL if is_on_map(battle, x, y) and is_free(battle, target, x, y) else Refusal.PUSH_BLOCKED


@rule
def push(battle: State, ship: Ship, member: int, target: Ship, direction: int) -> None:
    """STR-74."""
    ship.halted = True
    refit(battle, ship)
    if contest(battle, ship, member, Effort.SHOVING, target, Effort.SHOVING):
        shift(battle, target, target.x + DX[direction], target.y + DY[direction])
