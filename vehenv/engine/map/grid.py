"""Distances, lines of fire and cover."""

from __future__ import annotations

import math
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.state import MAX_MAP, Border, Direction, Ship, State, Status, Terrain

DX: Final = (0, 1, 1, 1, 0, -1, -1, -1)
DY: Final = (-1, -1, 0, 1, 1, 1, 0, -1)
DIRECTIONS: Final = len(DX)
STRAIGHT: Final = tuple(int(each) for each in (Direction.N, Direction.E, Direction.S, Direction.W))
STRAIGHT_FIRST: Final = STRAIGHT + tuple(each for each in range(DIRECTIONS) if each not in STRAIGHT)
_TOWARD: Final = (7, 0, 1, 6, 0, 2, 5, 4, 3)  # the direction to each square of a 3x3 block, from its centre
_HALF: Final = 0.500001  # so that a half rounds up, though floats may make it a little less
NO_LINE: Final = -1
"""What `cover_between` gives for total cover."""


@rule
def distance(x: int, y: int, to_x: int, to_y: int) -> int:
    """COM-10."""
    return max(abs(to_x - x), abs(to_y - y))


@rule
def apart(ship: Ship, other: Ship) -> int:
    return distance(ship.x, ship.y, other.x, other.y)


@rule
def opposite(direction: int) -> int:
    return (direction + DIRECTIONS // 2) % DIRECTIONS


@rule
def is_on_map(battle: State, x: int, y: int) -> bool:
    return 0 <= x < battle.width and 0 <= y < battle.height


@rule
def terrain_at(battle: State, x: int, y: int) -> int:
    return Terrain.OPEN if battle.open_sky else battle.terrain[y * MAX_MAP + x]


@rule
def bars(battle: State, other: Ship, ship: Ship) -> bool:
    """COM-11, COM-28, COM-33: whether `ship` knows that it cannot enter the square of `other`."""
    if other.status != Status.ACTIVE or other.index == ship.index or hooks.can_share(battle, ship, other):
        return False
    return other.side == ship.side or not hooks.is_hidden(battle, other)


@rule
def is_free(battle: State, ship: Ship, x: int, y: int) -> bool:
    """Whether a ship may step into a square of the map."""
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if other.x == x and other.y == y and bars(battle, other, ship):
            return False
    return terrain_at(battle, x, y) != Terrain.OBSTACLE


@rule
def blocker_at(battle: State, ship: Ship, x: int, y: int) -> int:
    """The ship in a square that `ship` cannot share it with, hidden or not, or `NONE`."""
    for index in range(battle.ship_count):
        other = battle.ships[index]
        here = other.x == x and other.y == y and other.status == Status.ACTIVE
        if here and index != ship.index and not hooks.can_share(battle, ship, other):
            return index
    return NONE


@rule
def direction_toward(x: int, y: int, to_x: int, to_y: int) -> int:
    """The first step of the direct way to another square, diagonal first."""
    column = 0 if to_x < x else 2 if to_x > x else 1
    row = 0 if to_y < y else 2 if to_y > y else 1
    return _TOWARD[3 * row + column]


@rule
def line_square(x: int, y: int, to_x: int, to_y: int, i: int) -> tuple[int, int]:
    """COM-15: the `i`-th square of the line of fire to another square."""
    share = i * (1 / distance(x, y, to_x, to_y))
    return x + math.floor(share * (to_x - x) + _HALF), y + math.floor(share * (to_y - y) + _HALF)


@rule
def cover_of(battle: State, terrain: int) -> int:
    """COM-17: the AC that a kind of terrain gives."""
    if terrain == Terrain.CLOUD:
        return battle.options.half_cover_bonus
    return battle.options.three_quarters_cover_bonus if terrain == Terrain.HAZARD else 0


@rule
def cover_between(battle: State, x: int, y: int, to_x: int, to_y: int) -> int:
    """COM-15, COM-17: the AC bonus of a target at (to_x, to_y) against fire from (x, y), or `NO_LINE`."""
    if battle.open_sky:
        return 0
    steps = distance(x, y, to_x, to_y)
    best = cover_of(battle, terrain_at(battle, to_x, to_y))
    for i in range(1, steps):
        line_x, line_y = line_square(x, y, to_x, to_y, i)
        terrain = terrain_at(battle, line_x, line_y)
        if terrain == Terrain.OBSTACLE:
            return NO_LINE
        best = max(best, cover_of(battle, terrain))
    return best


@rule
def border_distance(battle: State, border: int, x: int, y: int) -> int:
    """Squares from (x, y) to the row or column along a map edge."""
    if border == Border.WEST:
        return x
    if border == Border.NORTH:
        return y
    return battle.width - 1 - x if border == Border.EAST else battle.height - 1 - y


@rule
def clearance(battle: State, ship: Ship, x: int, y: int) -> int:
    """Squares from (x, y) to the nearest enemy."""
    enemies, least = battle.fleets[1 - ship.side], MAX_MAP
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status == Status.ACTIVE:
            least = min(least, distance(x, y, enemy.x, enemy.y))
    return least


@rule
def nearest_enemy(battle: State, ship: Ship, x: int, y: int) -> int:
    """The active enemy of `ship` that is nearest to (x, y), or `NONE`."""
    enemies = battle.fleets[1 - ship.side]
    nearest, least = NONE, MAX_MAP
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        gap = distance(x, y, enemy.x, enemy.y)
        if enemy.status == Status.ACTIVE and gap < least:
            nearest, least = index, gap
    return nearest
