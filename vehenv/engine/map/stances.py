"""Stances: what an agent wants from a move, and the square that gives it."""

from __future__ import annotations

import math
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import rule
from vehenv.engine.goals import square_to_reach
from vehenv.engine.map.grid import (
    DX,
    DY,
    NO_LINE,
    STRAIGHT,
    STRAIGHT_FIRST,
    border_distance,
    cover_between,
    cover_of,
    distance,
    is_free,
    is_on_map,
    nearest_enemy,
    terrain_at,
)
from vehenv.engine.map.movement import movement_left
from vehenv.engine.map.paths import extend_survey, new_path, previous_cell, run_toward, square_of, start_survey
from vehenv.engine.sets import has
from vehenv.engine.state import MAX_MAP, Order, Ship, Stance, State, Status, Terrain
from vehenv.engine.survey import Survey
from vehenv.engine.vocabulary import LEGAL

# Squares are compared by cost, counted in steps.
_PER_SQUARE_SHORT: Final = 1000  # more than any detour
_NO_LINE_OF_FIRE: Final = 500
_PER_SQUARE_FLED: Final = 8
_PER_HAZARD: Final = 8
_PER_POINT_OF_COVER: Final = 3
_PER_POINT_OF_SHELTER: Final = 6  # the same, when cover is all that the stance is for
_PER_SQUARE_OFF_COURSE: Final = 32  # short of the goal, for a ship that cannot steer
_NOT_THIS_TURN: Final = 20
_OUT_OF_SIGHT: Final = 4  # points of cover: the enemy can move before it fires
_PER_SQUARE_OFF_RANGE: Final = 4000
_FOR_THE_OPEN_SIDE: Final = 1000
_SQUARES_A_HAZARD_IS_WORTH: Final = 3
_SQUARES_A_SHOT_IS_WORTH: Final = 2
_WORST: Final = 2**30
_FIRING_STANCES: Final = bits(Stance.CLOSE, Stance.STANDOFF)


@rule
def _mark(battle: State, ship: Ship, order: Order) -> tuple[int, int]:
    """The square that a stance measures its distance from."""
    if order.stance == Stance.REACH:
        return square_to_reach(battle, ship)
    target = battle.ships[ship.index if order.ship == NONE else order.ship]
    return target.x, target.y


@rule
def _band(battle: State, ship: Ship, order: Order) -> tuple[int, int]:
    """The least and the greatest distance from its mark at which a stance is content."""
    if order.stance == Stance.STANDOFF:
        outside = battle.ships[order.ship].normal_range + 1
        return outside, outside
    if order.stance == Stance.KEEP:
        kept = max(1, ship.normal_range) if order.range == NONE else order.range
        return kept, kept
    if order.stance == Stance.REACH:
        return 0, battle.options.reach_range
    if order.stance == Stance.CLOSE:
        within = min(ship.close_range or MAX_MAP, ship.ability_range) or ship.close_range
        return ship.least_range, max(1, within, ship.least_range)
    gap = 0 if order.stance == Stance.ENGAGE else 1
    return gap, gap


@rule
def _clearance(battle: State, ship: Ship, x: int, y: int) -> int:
    """Squares from (x, y) to the nearest enemy."""
    enemies, least = battle.fleets[1 - ship.side], MAX_MAP
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status == Status.ACTIVE:
            least = min(least, distance(x, y, enemy.x, enemy.y))
    return least


@rule
def _bareness(battle: State, x: int, y: int) -> int:
    """The cover that a square lacks, next to a cloud. A hazard's cover is not worth its damage."""
    return 0 if terrain_at(battle, x, y) == Terrain.CLOUD else cover_of(battle, Terrain.CLOUD)


@rule
def _firing_cost(battle: State, mark_x: int, mark_y: int, x: int, y: int) -> int:
    """A firing position is the worse for cover in the way, and for having none of its own."""
    cover = cover_between(battle, x, y, mark_x, mark_y)
    if cover == NO_LINE:
        return _NO_LINE_OF_FIRE
    in_the_way = cover - cover_of(battle, terrain_at(battle, mark_x, mark_y))
    return _PER_POINT_OF_COVER * (in_the_way + _bareness(battle, x, y))


@rule
def _seek_goal(battle: State, ship: Ship, order: Order, survey: Survey) -> int:
    """The best square at which to arrive, however far away, or the nearest thing to one."""
    escaping, reach = order.stance == Stance.ESCAPE, movement_left(ship)
    home = battle.fleets[ship.side].home
    mark_x, mark_y = _mark(battle, ship, order)
    nearest, farthest = _band(battle, ship, order)
    best, least, index = 0, _WORST, 0
    while True:
        if index == survey.count:
            extend_survey(battle, survey, survey.steps[survey.found[index - 1]] + 1)
            if index == survey.count:
                return best
        cell = survey.found[index]
        index += 1
        cost = survey.steps[cell]
        cost += _NOT_THIS_TURN if cost > reach else 0
        if cost >= least:
            return best
        x, y = square_of(cell)
        gap = distance(x, y, mark_x, mark_y)
        short = border_distance(battle, home, x, y) if escaping else max(0, max(nearest - gap, gap - farthest))
        cost += _PER_SQUARE_SHORT * short + _PER_HAZARD * survey.hazards[cell]
        if cost < least and short == 0 and has(_FIRING_STANCES, order.stance):
            cost += _firing_cost(battle, mark_x, mark_y, x, y)
        if cost < least:
            best, least = cell, cost


@rule
def _seek_safety(battle: State, ship: Ship, order: Order, survey: Survey) -> int:
    """The square within reach that is farthest from the enemy, or best covered from the nearest one."""
    reach = movement_left(ship)
    extend_survey(battle, survey, reach)
    nearest = nearest_enemy(battle, ship, ship.x, ship.y)
    enemy = battle.ships[ship.index if nearest == NONE else nearest]
    best_cover = max(_OUT_OF_SIGHT, battle.options.three_quarters_cover_bonus)
    best, least = 0, _WORST
    for index in range(survey.count):
        cell = survey.found[index]
        if survey.steps[cell] > reach:
            break
        x, y = square_of(cell)
        cost = survey.steps[cell] + _PER_HAZARD * survey.hazards[cell]
        if order.stance == Stance.WITHDRAW:
            cost += _bareness(battle, x, y) + _PER_SQUARE_FLED * (MAX_MAP - _clearance(battle, ship, x, y))
        else:
            cost += _PER_POINT_OF_SHELTER * _bareness(battle, x, y)
            if cost < least:
                cover = cover_between(battle, enemy.x, enemy.y, x, y)
                lacking = best_cover - (_OUT_OF_SIGHT if cover == NO_LINE else cover)
                cost += _PER_POINT_OF_SHELTER * max(0, lacking)
        if cost < least:
            best, least = cell, cost
    return best


@rule
def _inwardness(battle: State, mark_x: int, mark_y: int, x: int, y: int) -> float:
    """From 1 for a square that lies toward the middle of the map from the mark, to -1 for one that lies away."""
    in_x, in_y = battle.width - 1 - 2 * mark_x, battle.height - 1 - 2 * mark_y
    dx, dy = x - mark_x, y - mark_y
    return (in_x * dx + in_y * dy) / math.sqrt(max(1, (in_x * in_x + in_y * in_y) * (dx * dx + dy * dy)))


@rule
def _seek_orbit(battle: State, ship: Ship, order: Order, survey: Survey) -> int:
    """The square within reach that best keeps the range. Of equals it takes the farthest round to the open side.

    A ship that is chased toward an edge therefore circles its pursuer, back to the middle of the map.
    """
    reach = movement_left(ship)
    extend_survey(battle, survey, reach)
    mark_x, mark_y = _mark(battle, ship, order)
    kept, _ = _band(battle, ship, order)
    best, least = 0, _WORST
    for index in range(survey.count):
        cell = survey.found[index]
        if survey.steps[cell] > reach:
            break
        x, y = square_of(cell)
        gap = distance(x, y, mark_x, mark_y)
        squares_off = abs(gap - kept) + max(0, min(gap, kept) - _clearance(battle, ship, x, y))
        squares_off += _SQUARES_A_HAZARD_IS_WORTH * survey.hazards[cell]
        cost = _PER_SQUARE_OFF_RANGE * squares_off - int(_FOR_THE_OPEN_SIDE * _inwardness(battle, mark_x, mark_y, x, y))
        if cost < least and cover_between(battle, x, y, mark_x, mark_y) == NO_LINE:
            cost += _PER_SQUARE_OFF_RANGE * _SQUARES_A_SHOT_IS_WORTH
        if cost < least:
            best, least = cell, cost
    return best


@rule
def _clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


@rule
def _open_goal(battle: State, ship: Ship, order: Order) -> tuple[int, int]:
    """Where a stance leads on a map with no terrain, if no ship is in the way. It may be off the map."""
    x, y, reach = ship.x, ship.y, movement_left(ship)
    best_x, best_y = x, y
    if order.stance == Stance.ESCAPE:
        home = battle.fleets[ship.side].home
        squares = border_distance(battle, home, x, y)
        return x + DX[home] * squares, y + DY[home] * squares
    if order.stance == Stance.WITHDRAW:
        most = _clearance(battle, ship, x, y)
        for direction in STRAIGHT_FIRST:
            to_x = _clamp(x + DX[direction] * reach, 0, battle.width - 1)
            to_y = _clamp(y + DY[direction] * reach, 0, battle.height - 1)
            if _clearance(battle, ship, to_x, to_y) > most:
                best_x, best_y, most = to_x, to_y, _clearance(battle, ship, to_x, to_y)
        return best_x, best_y
    target_x, target_y = _mark(battle, ship, order)
    nearest, farthest = _band(battle, ship, order)
    if distance(x, y, target_x, target_y) >= nearest:
        return _clamp(x, target_x - farthest, target_x + farthest), _clamp(y, target_y - farthest, target_y + farthest)
    best_x, least = -1, _WORST
    for direction in STRAIGHT:
        to_x = target_x + DX[direction] * nearest if DX[direction] else x
        to_y = target_y + DY[direction] * nearest if DY[direction] else y
        if is_on_map(battle, to_x, to_y) and distance(x, y, to_x, to_y) < least:
            best_x, best_y, least = to_x, to_y, distance(x, y, to_x, to_y)
    return best_x, best_y


@rule
def _aim_along(battle: State, ship: Ship, order: Order, course: int) -> tuple[int, int]:
    """The best square in a straight line. Only `contact` runs into anything, and then only into its target."""
    home = battle.fleets[ship.side].home
    mark_x, mark_y = _mark(battle, ship, order)
    nearest, farthest = _band(battle, ship, order)
    x, y, hazards = ship.x, ship.y, 0
    best, best_hazards, least = 0, 0, _WORST
    for steps in range(movement_left(ship) + 1):
        gap = distance(x, y, mark_x, mark_y)
        if order.stance == Stance.ESCAPE:
            cost = _PER_SQUARE_SHORT * border_distance(battle, home, x, y)
        elif order.stance == Stance.WITHDRAW:
            cost = _PER_SQUARE_FLED * (MAX_MAP - _clearance(battle, ship, x, y))
        elif order.stance == Stance.COVER:
            cost = _PER_POINT_OF_SHELTER * _bareness(battle, x, y)
        else:
            short = gap if order.stance == Stance.CONTACT else max(0, nearest - gap, gap - farthest)
            cost = _PER_SQUARE_OFF_COURSE * short
        cost += _PER_HAZARD * hazards
        if cost < least:
            best, best_hazards, least = steps, hazards, cost
        x, y = x + DX[course], y + DY[course]
        rams = order.stance == Stance.CONTACT and x == mark_x and y == mark_y
        if (gap == 0 and steps) or not is_on_map(battle, x, y) or not (rams or is_free(battle, ship, x, y)):
            break
        hazards += 1 if terrain_at(battle, x, y) == Terrain.HAZARD else 0
    if hooks.refuse_step(battle, ship, course) != LEGAL:
        best = best_hazards = 0
    order.x, order.y = ship.x + DX[course] * best, ship.y + DY[course] * best
    return best, best_hazards


@rule
def aim(battle: State, ship: Ship, order: Order, survey: Survey) -> tuple[int, int]:
    """Set the order's square from its stance, and return the steps and hazards on the way.

    Stances for one position may share a survey; pass one that has not `started` for a new position.
    """
    reach = movement_left(ship)
    if order.stance == Stance.HOLD or (battle.open_sky and order.stance == Stance.COVER):
        order.x, order.y = ship.x, ship.y
        return 0, 0
    if hooks.course(battle, ship) != NONE:
        return _aim_along(battle, ship, order, hooks.course(battle, ship))
    if battle.open_sky and order.stance != Stance.KEEP:
        x, y = _open_goal(battle, ship, order)
        path = new_path()
        if is_on_map(battle, x, y) and run_toward(battle, ship, x, y, reach, path):
            order.x, order.y = path.x, path.y
            return path.length, 0
    if not survey.started:
        start_survey(battle, ship, survey)
    if order.stance == Stance.WITHDRAW or order.stance == Stance.COVER:
        cell = _seek_safety(battle, ship, order, survey)
    elif order.stance == Stance.KEEP:
        cell = _seek_orbit(battle, ship, order, survey)
    else:
        cell = _seek_goal(battle, ship, order, survey)
    while survey.steps[cell] > reach:
        cell = previous_cell(survey, cell)
    order.x, order.y = square_of(cell)
    return survey.steps[cell], survey.hazards[cell]
