"""Rams and hazards."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.collisions import roll_collision
from vehenv.engine.compiler import implements, rule
from vehenv.engine.harm import wound_everyone
from vehenv.engine.journal import Edge, edge_if, modifier, note
from vehenv.engine.map.grid import DX, DY, blocker_at, is_free, is_on_map, terrain_at
from vehenv.engine.map.movement import movement_left, place, refuse_movement
from vehenv.engine.orders import is_banned
from vehenv.engine.prompts import ask_member
from vehenv.engine.rolls import check_chance, roll_dice
from vehenv.engine.sets import has, remove
from vehenv.engine.state import Skill, Status, Terrain
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.checks import check, check_bonus, check_edge
from vehenv.rulesets.saga.damage import strike
from vehenv.rulesets.saga.options import AllOutRam
from vehenv.rulesets.saga.pilot import get_under_way, refuse_step
from vehenv.rulesets.saga.roles import muster
from vehenv.rulesets.saga.state import Pace, Ship, State, Trigger
from vehenv.rulesets.saga.vehicle import has_pilot, refit
from vehenv.rulesets.saga.vocabulary import Event, Label, Refusal, Verb


@rule
def can_avoid(battle: State, ship: Ship) -> bool:
    """SAG-20, SAG-34."""
    hurtling = ship.pace != Pace.NORMAL and battle.active == ship.index
    is_ready = has_pilot(ship) and ship.crew[ship.pilot].has_reaction
    return is_ready and not hurtling and not is_banned(battle, Verb.AVOID_COLLISION)


@rule
def force_of(battle: State, pace: int) -> int:
    """SAG-32."""
    return 1 if pace == Pace.NORMAL else battle.options.all_out_collision_multiplier


@rule
def _scaled(battle: State, mover: Ship, amount: int) -> int:
    """SAG-30, SAG-32, SAG-34."""
    if mover.pace != Pace.NORMAL:
        amount *= force_of(battle, mover.pace)
        note(battle, Event.DOUBLED, mover.index, NONE, amount)
    if battle.ram_failed:
        amount //= 2
        note(battle, Event.GLANCING, mover.index, NONE, amount)
    if battle.avoided:
        amount //= 2
        note(battle, Event.AVOIDED, mover.index, NONE, amount)
    return amount


@rule
def _suffer(battle: State, ship: Ship, amount: int) -> None:
    """SAG-28, SAG-36."""
    amount = strike(battle, ship, amount, battle.options.shields_stop_collisions)
    if amount:
        wound_everyone(battle, ship, amount)
        muster(battle, ship)


@rule
def _can_continue(ship: Ship) -> bool:
    """SAG-29."""
    return ship.status == Status.ACTIVE and has_pilot(ship) and movement_left(ship) > 0


@rule
def hit_hazard(battle: State, ship: Ship) -> None:
    """SAG-29, SAG-35: a hazard in a rammed vehicle's square may leave the rammer unable to go on."""
    rolled = roll_dice(battle, ship, NONE, common.Label.COLLISION, ship.hazard_dice)
    _suffer(battle, ship, _scaled(battle, ship, rolled))
    if ship.inside and not _can_continue(ship):
        push_out(battle, ship)


@implements(hooks.enter_hazard, State)
def enter_hazard(battle: State, ship: Ship) -> None:
    battle.ram_failed = battle.avoided = False
    note(battle, Event.HITS_HAZARD, ship.index)
    if can_avoid(battle, ship):
        ask_member(battle, Trigger.HAZARD, ship, ship.pilot, ship)
    else:
        hit_hazard(battle, ship)


@rule
def push_out(battle: State, ship: Ship) -> None:
    """SAG-29: only movement and the pilot's actions end."""
    if ship.x != ship.free_x or ship.y != ship.free_y:
        ship.x, ship.y = ship.free_x, ship.free_y
        note(battle, Event.PUSHED_OUT, ship.index, NONE, ship.x, ship.y)
    ship.inside, ship.halted = False, True
    pilot = ship.crew[ship.pilot]
    pilot.has_action = pilot.has_bonus_action = pilot.has_move_action = False
    refit(battle, ship)


@rule
def finish_ram(battle: State, ship: Ship, target: Ship) -> None:
    """SAG-28 to SAG-31: once the target has had its chance to react."""
    whose = battle.options.collision_dice
    taken, dealt = roll_collision(battle, ship, ship.collision_dice, target, target.collision_dice, whose)
    scaled = _scaled(battle, ship, dealt)
    _suffer(battle, target, scaled)
    _suffer(battle, ship, scaled if taken == dealt else _scaled(battle, ship, taken))
    if battle.ram_failed or not _can_continue(ship):
        push_out(battle, ship)
        return
    ship.inside = target.status == Status.ACTIVE
    if terrain_at(battle, ship.x, ship.y) == Terrain.HAZARD:
        enter_hazard(battle, ship)


@rule
def refuse_ram(battle: State, ship: Ship, direction: int) -> int:
    """SAG-26."""
    x, y = ship.x + DX[direction], ship.y + DY[direction]
    if not is_on_map(battle, x, y) or is_free(battle, ship, x, y):
        return Refusal.NOTHING_TO_RAM
    refusal = refuse_movement(battle, ship)
    return refuse_step(battle, ship, direction) if refusal == LEGAL else refusal


@rule
def _ram_terms(battle: State, ship: Ship, target: int) -> tuple[int, int, int]:
    """SAG-26, SAG-27, SAG-45: a ram's AC, and what it adds to the Pilot check's bonus and edge."""
    foreseen = target != NONE and has(ship.read_by, target)
    return (
        battle.options.obstacle_ac if target == NONE else battle.ships[target].ac,
        modifier(battle, Label.RAMMING, battle.options.ram_bonus),
        edge_if(battle, foreseen, Label.ANALYZE, Edge.DISADVANTAGE),
    )


@rule
def _is_certain(battle: State, pace: int) -> bool:
    """SAG-33."""
    return pace != Pace.NORMAL and battle.options.all_out_ram == AllOutRam.AUTOMATIC


@rule
def ram_chance(battle: State, ship: Ship, target: int, pace: int) -> float:
    if _is_certain(battle, pace):
        return 1.0
    pilot = ship.crew[ship.pilot]
    ac, bonus, edge = _ram_terms(battle, ship, target)
    bonus += check_bonus(battle, ship, pilot, Skill.PILOT)
    return check_chance(bonus, edge | check_edge(battle, ship, pilot, Skill.PILOT), ac)


@rule
def ram(battle: State, ship: Ship, direction: int) -> None:
    """SAG-26, SAG-29: an obstacle is never entered."""
    x, y = ship.x + DX[direction], ship.y + DY[direction]
    target = blocker_at(battle, ship, x, y)
    get_under_way(battle, ship)
    ship.heading = direction
    ship.moved += 1
    if target != NONE:
        place(battle, ship, x, y)
    note(battle, Event.RAMS_OBSTACLE if target == NONE else Event.RAMS, ship.index, detail=target)
    battle.ram_failed = battle.avoided = False
    if not _is_certain(battle, ship.pace):
        ac, bonus, edge = _ram_terms(battle, ship, target)
        battle.ram_failed = check(battle, ship, ship.crew[ship.pilot], Label.RAM, Skill.PILOT, ac, bonus, edge) < 0
    if target == NONE:
        rolled = roll_dice(battle, ship, NONE, common.Label.COLLISION, ship.collision_dice)
        _suffer(battle, ship, _scaled(battle, ship, rolled))
        push_out(battle, ship)
        return
    ship.read_by = remove(ship.read_by, target)
    ask_member(battle, Trigger.RAMMED, battle.ships[target], battle.ships[target].pilot, ship)


@implements(hooks.intercept_step, State)
def intercept_step(battle: State, ship: Ship, direction: int) -> bool:
    """SAG-33."""
    if ship.pace == Pace.NORMAL or is_free(battle, ship, ship.x + DX[direction], ship.y + DY[direction]):
        get_under_way(battle, ship)
        return False
    if not is_banned(battle, Verb.RAM):
        ram(battle, ship, direction)
    return True
