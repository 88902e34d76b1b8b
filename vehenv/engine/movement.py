"""Steps, moves and escapes."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.grid import DX, DY, border_distance, is_free, is_on_map, terrain_at
from vehenv.engine.harm import take_out
from vehenv.engine.journal import note
from vehenv.engine.paths import find_path, new_path
from vehenv.engine.state import Ship, State, Status, Terrain
from vehenv.engine.vocabulary import LEGAL, Event, Refusal


@rule
def movement_left(ship: Ship) -> int:
    """COM-12: a change of speed counts at once."""
    return max(0, int(ship.speed) - int(ship.moved))


@rule
def refuse_movement(battle: State, ship: Ship) -> int:
    """Why the ship cannot move at all, or `LEGAL`."""
    refusal = hooks.refuse_piloting(battle, ship)
    return Refusal.NO_MOVEMENT if refusal == LEGAL and movement_left(ship) == 0 else refusal


@rule
def refuse_move(battle: State, ship: Ship, x: int, y: int) -> int:
    """COM-11, COM-12, COM-14, COM-35: why the ship cannot go to (x, y), or `LEGAL`."""
    refusal = refuse_movement(battle, ship)
    if refusal != LEGAL:
        return refusal
    if not is_on_map(battle, x, y):
        return Refusal.OFF_THE_MAP
    if x == ship.x and y == ship.y:
        return Refusal.ALREADY_THERE
    if not is_free(battle, x, y):
        return Refusal.BLOCKED
    return LEGAL if find_path(battle, ship, x, y, movement_left(ship), new_path()) else Refusal.TOO_FAR


@rule
def refuse_escape(battle: State, ship: Ship) -> int:
    """COM-14."""
    refusal = refuse_movement(battle, ship)
    if refusal == LEGAL and border_distance(battle, battle.fleets[ship.side].home, ship.x, ship.y) > 0:
        return Refusal.NOT_AT_HOME_EDGE
    return refusal


@rule
def step(battle: State, ship: Ship, direction: int) -> None:
    """COM-12, COM-17."""
    ship.x += DX[direction]
    ship.y += DY[direction]
    ship.heading = direction
    ship.moved += 1
    note(battle, Event.STEP, ship.index, NONE, ship.x, ship.y)
    if terrain_at(battle, ship.x, ship.y) == Terrain.HAZARD:
        hooks.enter_hazard(battle, ship)


@rule
def move(battle: State, ship: Ship, x: int, y: int) -> None:
    """COM-35: the steps of the best path, until a reaction or the ship's loss cuts it short."""
    path = new_path()
    if find_path(battle, ship, x, y, movement_left(ship), path):
        for index in range(path.length):
            if ship.status == Status.ACTIVE and not battle.prompt_count:
                step(battle, ship, path.directions[index])


@rule
def escape(battle: State, ship: Ship) -> None:
    """COM-14."""
    ship.heading = battle.fleets[ship.side].home
    ship.moved += 1
    take_out(battle, ship, Status.ESCAPED, Event.ESCAPED)
