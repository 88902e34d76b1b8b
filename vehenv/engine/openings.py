"""COM-50 to COM-52: ships that arrive late, are caught by surprise, or lie hidden."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.map.grid import distance, terrain_at
from vehenv.engine.objectives import brief
from vehenv.engine.state import MAX_MAP, Ship, State, Status, Terrain
from vehenv.engine.vocabulary import Event


@rule
def is_surprised(battle: State, ship: Ship) -> bool:
    """COM-51."""
    return battle.fleets[ship.side].surprised and battle.round_number == 1


@rule
def is_due(battle: State, ship: Ship) -> bool:
    return ship.status == Status.WAITING and 0 < ship.arrives <= battle.round_number


@rule
def _is_taken(battle: State, ship: Ship, x: int, y: int) -> bool:
    """Only a ship's own group makes room for it."""
    for index in range(battle.ship_count):
        other = battle.ships[index]
        is_there = other.status == Status.ACTIVE and other.x == x and other.y == y
        if is_there and not (other.group == ship.group and hooks.can_share(battle, ship, other)):
            return True
    return False


@rule
def _berth(battle: State, ship: Ship) -> tuple[int, int]:
    """COM-39: its own square, or else the nearest open or cloud one that is free. `NONE` if there is no room."""
    if not _is_taken(battle, ship, ship.x, ship.y):
        return ship.x, ship.y
    best_x, best_y, least = NONE, NONE, MAX_MAP * MAX_MAP
    for y in range(battle.height):
        for x in range(battle.width):
            cost, terrain = MAX_MAP * distance(x, y, ship.x, ship.y) + abs(x - ship.x), terrain_at(battle, x, y)
            is_safe = terrain == Terrain.OPEN or terrain == Terrain.CLOUD
            if cost < least and is_safe and not _is_taken(battle, ship, x, y):
                best_x, best_y, least = x, y, cost
    return best_x, best_y


@rule
def arrive(battle: State, ship: Ship) -> bool:
    """COM-50, COM-52. False if there is no room, so that it must wait another round."""
    x, y = _berth(battle, ship)
    if x == NONE:
        return False
    ship.x, ship.y, ship.status, ship.unseen = x, y, Status.ACTIVE, ship.starts_hidden
    note(battle, Event.ARRIVES, ship.index, NONE, x, y)
    if ship.starts_hidden:
        hooks.start_hidden(battle, ship)
    brief(battle, ship.side)
    return True


@rule
def forget_arrivals(battle: State, side: int) -> None:
    """COM-50: for a search by `side`, the other side's waiting ships never come."""
    enemies = battle.fleets[1 - side]
    for index in range(enemies.first, enemies.end):
        battle.ships[index].arrives = 0
