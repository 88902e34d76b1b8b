"""Stances: what an agent wants from a move, and the square that gives it."""

from __future__ import annotations

from typing import Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.grid import (
    DX,
    DY,
    NO_LINE,
    border_distance,
    cover_between,
    cover_of,
    distance,
    is_free,
    is_on_map,
    nearest_enemy,
    terrain_at,
)
from vehenv.engine.movement import movement_left
from vehenv.engine.paths import Survey, extend_survey, previous_cell, square_of, start_survey
from vehenv.engine.state import MAX_MAP, Order, Ship, Stance, State, Terrain

# Squares are compared by cost, counted in steps.
_PER_SQUARE_SHORT: Final = 1000  # more than any detour
_PER_SQUARE_FLED: Final = 8
_PER_HAZARD: Final = 8
_PER_POINT_OF_COVER: Final = 3
_NOT_THIS_TURN: Final = 20
_OUT_OF_SIGHT: Final = 4  # points of cover: the enemy can move before it fires


@rule
def _has_goal(stance: int) -> bool:
    """Whether the stance has squares to arrive at, however far away, and does not just take the best in reach."""
    return stance != Stance.WITHDRAW and stance != Stance.COVER


@rule
def _shortfall(battle: State, ship: Ship, order: Order, x: int, y: int) -> int:
    """How many squares (x, y) is from where the stance wants to be, as the crow flies."""
    if order.stance == Stance.ESCAPE:
        return border_distance(battle, battle.fleets[ship.side].home, x, y)
    if order.stance == Stance.COVER:
        return 0
    other = battle.ships[nearest_enemy(battle, ship, x, y) if order.stance == Stance.WITHDRAW else order.ship]
    gap = distance(x, y, other.x, other.y)
    if order.stance == Stance.WITHDRAW:
        return MAX_MAP - gap
    if order.stance == Stance.STANDOFF:
        return abs(gap - other.normal_range - 1)
    return max(0, gap - (max(1, ship.close_range) if order.stance == Stance.CLOSE else 1))


@rule
def _shelter(battle: State, x: int, y: int) -> int:
    """The cover that a square gives from every side. A hazard's is not worth its damage."""
    return cover_of(battle, Terrain.CLOUD) if terrain_at(battle, x, y) == Terrain.CLOUD else 0


@rule
def _exposure(battle: State, ship: Ship, order: Order, x: int, y: int) -> int:
    """The cost of what can be seen from (x, y): a target behind cover, or no cover of one's own."""
    exposure = cover_of(battle, Terrain.CLOUD) - _shelter(battle, x, y)
    if order.stance == Stance.COVER:
        enemy = battle.ships[nearest_enemy(battle, ship, x, y)]
        cover = cover_between(battle, enemy.x, enemy.y, x, y)
        most = battle.options.three_quarters_cover_bonus + _OUT_OF_SIGHT
        return 2 * _PER_POINT_OF_COVER * (exposure + max(0, most - (_OUT_OF_SIGHT if cover == NO_LINE else cover)))
    if order.stance == Stance.CLOSE or order.stance == Stance.STANDOFF:
        target = battle.ships[order.ship]
        cover = cover_between(battle, x, y, target.x, target.y)
        if cover == NO_LINE:
            return _PER_SQUARE_SHORT // 2
        return _PER_POINT_OF_COVER * (exposure + cover - cover_of(battle, terrain_at(battle, target.x, target.y)))
    return exposure if order.stance == Stance.WITHDRAW else 0


@rule
def _aim_by_survey(battle: State, ship: Ship, order: Order, survey: Survey) -> tuple[int, int]:
    """Find the best square, on the whole map if need be, and go as far toward it as movement allows."""
    if not survey.started:
        start_survey(battle, ship, survey)
    reach = movement_left(ship)
    has_goal = _has_goal(order.stance)
    best, least = int(survey.found[0]), 1 << 30
    index = 0
    while index < survey.count:
        cell = int(survey.found[index])
        index += 1
        steps = int(survey.steps[cell])
        cost = steps + (_NOT_THIS_TURN if steps > reach else 0)
        if cost >= least or (steps > reach and not has_goal):
            break
        extend_survey(battle, survey, steps + 1)
        x, y = square_of(cell)
        cost += _PER_HAZARD * int(survey.hazards[cell])
        cost += int(_shortfall(battle, ship, order, x, y)) * (_PER_SQUARE_SHORT if has_goal else _PER_SQUARE_FLED)
        if cost < least:
            cost += int(_exposure(battle, ship, order, x, y))
            if cost < least:
                best, least = cell, cost
    while survey.steps[best] > reach:
        best = previous_cell(survey, best)
    order.x, order.y = square_of(best)
    return int(survey.steps[best]), int(survey.hazards[best])


@rule
def _aim_in_open_sky(battle: State, ship: Ship, order: Order) -> bool:
    """Take steps that each gain a square. False if one is missing, since a detour may still exist."""
    x, y = int(ship.x), int(ship.y)
    shortfall = _shortfall(battle, ship, order, x, y)
    if order.stance == Stance.ESCAPE:
        heading = int(battle.fleets[ship.side].home)
    else:
        other = battle.ships[nearest_enemy(battle, ship, x, y) if order.ship == NONE else order.ship]
        heading = _heading(int(other.x) - x, int(other.y) - y)
        too_near = order.stance == Stance.STANDOFF and distance(x, y, other.x, other.y) <= other.normal_range
        if too_near or order.stance == Stance.WITHDRAW:
            heading += 4
    for _ in range(movement_left(ship)):
        if shortfall == 0:
            break
        gained = False
        for turn in (0, 1, 7):
            to_x, to_y = x + DX[(heading + turn) % 8], y + DY[(heading + turn) % 8]
            on_map = is_on_map(battle, to_x, to_y)
            if on_map and _shortfall(battle, ship, order, to_x, to_y) < shortfall and is_free(battle, to_x, to_y):
                x, y, shortfall, gained = to_x, to_y, shortfall - 1, True
                break
        if not gained:
            return False
    order.x, order.y = x, y
    return True


@rule
def _heading(dx: int, dy: int) -> int:
    """The direction that is nearest to a bearing."""
    east = 0 if 2 * abs(dx) < abs(dy) else 1 if dx > 0 else -1
    south = 0 if 2 * abs(dy) < abs(dx) else 1 if dy > 0 else -1
    for direction in range(8):
        if DX[direction] == east and DY[direction] == south:
            return direction
    return 0


@rule
def aim(battle: State, ship: Ship, order: Order, survey: Survey) -> tuple[int, int]:
    """Set the order's square from its stance, and return the steps and hazards on the way.

    Stances for one position may share a survey; pass one that has not `started` for a new position.
    """
    if order.stance == Stance.HOLD or (battle.open_sky and order.stance == Stance.COVER):
        order.x, order.y = ship.x, ship.y
        return 0, 0
    if battle.open_sky and _aim_in_open_sky(battle, ship, order):
        return distance(ship.x, ship.y, order.x, order.y), 0
    return _aim_by_survey(battle, ship, order, survey)
