"""Steps, moves and escapes."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.harm import take_out
from vehenv.engine.journal import note
from vehenv.engine.map.grid import DX, DY, border_distance, direction_toward, is_free, is_on_map, terrain_at
from vehenv.engine.map.paths import find_path, new_path
from vehenv.engine.state import Ship, State, Status, Terrain
from vehenv.engine.vocabulary import LEGAL, Event, Refusal


@rule
def movement_left(ship: Ship) -> int:
    """COM-12: a change of speed counts at once."""
    return max(0, ship.speed + ship.extra_movement - ship.moved)


@rule
def refuse_movement(battle: State, ship: Ship) -> int:
    """Why the ship cannot move at all, or `LEGAL`."""
    refusal = hooks.refuse_piloting(battle, ship)
    return Refusal.NO_MOVEMENT if refusal == LEGAL and movement_left(ship) == 0 else refusal


@rule
def refuse_move(battle: State, ship: Ship, x: int, y: int, one_step: bool) -> int:
    """COM-11, COM-12, COM-14, COM-35: why the ship cannot go to (x, y), or `LEGAL`."""
    refusal = refuse_movement(battle, ship)
    if refusal != LEGAL:
        return refusal
    if not is_on_map(battle, x, y):
        return Refusal.OFF_THE_MAP
    if x == ship.x and y == ship.y:
        return Refusal.ALREADY_THERE
    steers = hooks.course(battle, ship) == NONE
    if one_step or not steers:
        refusal = hooks.refuse_step(battle, ship, direction_toward(ship.x, ship.y, x, y))
        if refusal != LEGAL:
            return refusal
    if steers and not is_free(battle, ship, x, y):
        return Refusal.BLOCKED
    return LEGAL if find_path(battle, ship, x, y, movement_left(ship), new_path()) else Refusal.TOO_FAR


@rule
def refuse_escape(battle: State, ship: Ship) -> int:
    """COM-14."""
    refusal, home = refuse_movement(battle, ship), battle.fleets[ship.side].home
    if refusal != LEGAL:
        return refusal
    if border_distance(battle, home, ship.x, ship.y) > 0:
        return Refusal.NOT_AT_HOME_EDGE
    course = hooks.course(battle, ship)
    leads_off = course == NONE or DX[course] * DX[home] + DY[course] * DY[home] > 0
    return LEGAL if leads_off else hooks.refuse_step(battle, ship, home)


@rule
def place(battle: State, ship: Ship, x: int, y: int) -> None:
    """Put a ship in a square, under its own power or not."""
    ship.x, ship.y = x, y
    note(battle, Event.STEP, ship.index, NONE, x, y)


@rule
def enter(battle: State, ship: Ship, x: int, y: int) -> None:
    """COM-17: put a ship in a square, where a hazard harms it."""
    place(battle, ship, x, y)
    if terrain_at(battle, x, y) == Terrain.HAZARD:
        hooks.enter_hazard(battle, ship)


@rule
def step(battle: State, ship: Ship, direction: int) -> bool:
    """COM-12. False if the ruleset made something else of it."""
    if hooks.intercept_step(battle, ship, direction):
        return False
    ship.heading = direction
    ship.moved += 1
    enter(battle, ship, ship.x + DX[direction], ship.y + DY[direction])
    hooks.after_step(battle, ship)
    return True


@rule
def can_go_on(battle: State, ship: Ship) -> bool:
    """Whether nothing has cut a move short."""
    return ship.status == Status.ACTIVE and not battle.prompt_count and refuse_movement(battle, ship) == LEGAL


@rule
def move(battle: State, ship: Ship, x: int, y: int) -> None:
    """COM-35: the steps of the best path, until something cuts it short."""
    path = new_path()
    if find_path(battle, ship, x, y, movement_left(ship), path):
        for index in range(path.length):
            if not (can_go_on(battle, ship) and step(battle, ship, path.directions[index])):
                return


@rule
def escape(battle: State, ship: Ship) -> None:
    """COM-14."""
    ship.heading = battle.fleets[ship.side].home
    ship.moved += 1
    take_out(battle, ship, Status.ESCAPED, Event.ESCAPED)
