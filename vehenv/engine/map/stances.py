"""Stances: what an agent wants from a move, and the square that gives it."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import rule
from vehenv.engine.goals import charges_of, square_to_reach
from vehenv.engine.map.grid import (
    DX,
    DY,
    STRAIGHT,
    STRAIGHT_FIRST,
    apart,
    border_distance,
    clearance,
    distance,
    is_free,
    is_on_map,
    terrain_at,
)
from vehenv.engine.map.movement import movement_left
from vehenv.engine.map.paths import new_path, previous_cell, run_toward, square_of, start_survey
from vehenv.engine.map.seeking import (
    PER_HAZARD,
    PER_POINT_OF_SHELTER,
    PER_SQUARE_FLED,
    PER_SQUARE_SHORT,
    WORST,
    Band,
    bareness,
    new_band,
    seek_cover,
    seek_distance,
    seek_goal,
    seek_orbit,
    seek_route,
    seek_shadow,
    seek_shot,
    short_of,
)
from vehenv.engine.sets import has, indices_in
from vehenv.engine.state import MAX_MAP, Order, Ship, Stance, State, Terrain
from vehenv.engine.survey import Survey
from vehenv.engine.vocabulary import LEGAL

_PER_SQUARE_OFF_COURSE: Final = 32  # short of the goal, for a ship that cannot steer
_FIRING_STANCES: Final = bits(Stance.CLOSE, Stance.STANDOFF)
_SHELTERING_STANCES: Final = bits(Stance.COVER, Stance.BREAK_SIGHT)
_SEARCHING_STANCES: Final = bits(Stance.KEEP, Stance.SKIRT, Stance.BLOCK, Stance.PEEK)  # even on an open map


@rule
def _distances(battle: State, ship: Ship, order: Order) -> tuple[int, int]:
    """The least and the greatest distance from its mark at which a stance is content."""
    if order.stance == Stance.STANDOFF or order.stance == Stance.SKIRT:
        target = battle.ships[order.ship]
        outside = 1 + (target.normal_range if order.stance == Stance.STANDOFF else target.speed + target.long_range)
        return outside, outside
    if order.stance == Stance.KEEP:
        kept = max(1, ship.normal_range) if order.range == NONE else order.range
        return kept, kept
    if order.stance == Stance.REACH:
        return 0, battle.options.reach_range
    if order.stance == Stance.CLOSE or order.stance == Stance.PEEK:
        within = min(ship.close_range or MAX_MAP, ship.ability_range) or ship.close_range
        return ship.least_range, max(1, within, ship.least_range)
    gap = 0 if order.stance == Stance.ENGAGE else 1
    return gap, gap


@rule
def _set_band(battle: State, ship: Ship, order: Order, band: Band) -> None:
    mark = battle.ships[ship.index if order.ship == NONE else order.ship]
    band.x, band.y = mark.x, mark.y
    if order.stance == Stance.REACH:
        band.x, band.y = square_to_reach(battle, ship)
    band.nearest, band.farthest = _distances(battle, ship, order)
    band.border = battle.fleets[ship.side].home if order.stance == Stance.ESCAPE else NONE
    band.fires = has(_FIRING_STANCES, order.stance)


@rule
def _way_home(battle: State, ship: Ship) -> tuple[int, int]:
    """The nearest square of its home edge."""
    home = battle.fleets[ship.side].home
    squares = border_distance(battle, home, ship.x, ship.y)
    return ship.x + DX[home] * squares, ship.y + DY[home] * squares


@rule
def bound_for(battle: State, enemy: Ship) -> tuple[int, int]:
    """Where a story sends a ship: home, to a square, or at the nearest ship that must be guarded. Else `NONE`."""
    fleet = battle.fleets[enemy.side]
    if enemy.fleeing or has(fleet.runners, enemy):
        return _way_home(battle, enemy)
    if has(fleet.seekers, enemy):
        return square_to_reach(battle, enemy)
    x, y, least = NONE, NONE, MAX_MAP
    for index in indices_in(charges_of(battle, 1 - enemy.side)):
        charge = battle.ships[index]
        if apart(enemy, charge) < least:
            x, y, least = charge.x, charge.y, apart(enemy, charge)
    return x, y


@rule
def _clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


@rule
def _open_goal(battle: State, ship: Ship, order: Order, band: Band) -> tuple[int, int]:
    """Where a stance leads on a map with no terrain, if no ship is in the way. It may be off the map."""
    x, y, reach = ship.x, ship.y, movement_left(ship)
    best_x, best_y = x, y
    if order.stance == Stance.ESCAPE:
        return _way_home(battle, ship)
    if order.stance == Stance.WITHDRAW:
        most = clearance(battle, ship, x, y)
        for direction in STRAIGHT_FIRST:
            to_x = _clamp(x + DX[direction] * reach, 0, battle.width - 1)
            to_y = _clamp(y + DY[direction] * reach, 0, battle.height - 1)
            if clearance(battle, ship, to_x, to_y) > most:
                best_x, best_y, most = to_x, to_y, clearance(battle, ship, to_x, to_y)
        return best_x, best_y
    target_x, target_y, nearest, farthest = band.x, band.y, band.nearest, band.farthest
    if distance(x, y, target_x, target_y) >= nearest:
        return _clamp(x, target_x - farthest, target_x + farthest), _clamp(y, target_y - farthest, target_y + farthest)
    best_x, least = -1, WORST
    for direction in STRAIGHT:
        to_x = target_x + DX[direction] * nearest if DX[direction] else x
        to_y = target_y + DY[direction] * nearest if DY[direction] else y
        if is_on_map(battle, to_x, to_y) and distance(x, y, to_x, to_y) < least:
            best_x, best_y, least = to_x, to_y, distance(x, y, to_x, to_y)
    return best_x, best_y


@rule
def _aim_along(battle: State, ship: Ship, order: Order, band: Band, course: int) -> tuple[int, int]:
    """The best square in a straight line. Only `contact` runs into anything, and then only into its target."""
    x, y, hazards = ship.x, ship.y, 0
    best, best_hazards, least = 0, 0, WORST
    for steps in range(movement_left(ship) + 1):
        gap = distance(x, y, band.x, band.y)
        if order.stance == Stance.ESCAPE:
            cost = PER_SQUARE_SHORT * short_of(battle, band, x, y)
        elif order.stance == Stance.WITHDRAW:
            cost = PER_SQUARE_FLED * (MAX_MAP - clearance(battle, ship, x, y))
        elif has(_SHELTERING_STANCES, order.stance):
            cost = PER_POINT_OF_SHELTER * bareness(battle, x, y)
        else:
            short = gap if order.stance == Stance.CONTACT else short_of(battle, band, x, y)
            cost = _PER_SQUARE_OFF_COURSE * short
        cost += PER_HAZARD * hazards
        if cost < least:
            best, best_hazards, least = steps, hazards, cost
        x, y = x + DX[course], y + DY[course]
        rams = order.stance == Stance.CONTACT and x == band.x and y == band.y
        if (gap == 0 and steps) or not is_on_map(battle, x, y) or not (rams or is_free(battle, ship, x, y)):
            break
        hazards += 1 if terrain_at(battle, x, y) == Terrain.HAZARD else 0
    if hooks.refuse_step(battle, ship, course) != LEGAL:
        best = best_hazards = 0
    order.x, order.y = ship.x + DX[course] * best, ship.y + DY[course] * best
    return best, best_hazards


@rule
def _seek(battle: State, ship: Ship, order: Order, band: Band, survey: Survey) -> int:
    if order.stance == Stance.WITHDRAW:
        return seek_distance(battle, ship, survey)
    if order.stance == Stance.COVER:
        return seek_cover(battle, ship, survey)
    if order.stance == Stance.KEEP or order.stance == Stance.SKIRT:
        return seek_orbit(battle, ship, band, survey)
    if order.stance == Stance.BREAK_SIGHT:
        return seek_shadow(battle, ship, survey)
    if order.stance == Stance.PEEK:
        return seek_shot(battle, ship, battle.ships[order.ship], survey)
    if order.stance == Stance.BLOCK:
        runner = battle.ships[order.ship]
        x, y = bound_for(battle, runner)
        if x == NONE:
            x, y = _way_home(battle, runner)
        return seek_route(battle, ship, runner, x, y, survey)
    return seek_goal(battle, ship, band, survey)


@rule
def aim(battle: State, ship: Ship, order: Order, survey: Survey) -> tuple[int, int]:
    """Set the order's square from its stance, and return the steps and hazards on the way.

    Stances for one position may share a survey; pass one that has not `started` for a new position.
    """
    reach = movement_left(ship)
    if order.stance == Stance.HOLD or (battle.open_sky and has(_SHELTERING_STANCES, order.stance)):
        order.x, order.y = ship.x, ship.y
        return 0, 0
    band = new_band()
    _set_band(battle, ship, order, band)
    if hooks.course(battle, ship) != NONE:
        return _aim_along(battle, ship, order, band, hooks.course(battle, ship))
    if battle.open_sky and not has(_SEARCHING_STANCES, order.stance):
        x, y = _open_goal(battle, ship, order, band)
        path = new_path()
        if is_on_map(battle, x, y) and run_toward(battle, ship, x, y, reach, path):
            order.x, order.y = path.x, path.y
            return path.length, 0
    if not survey.started:
        start_survey(battle, ship, survey)
    cell = _seek(battle, ship, order, band, survey)
    while survey.steps[cell] > reach:
        cell = previous_cell(survey, cell)
    order.x, order.y = square_of(cell)
    return survey.steps[cell], survey.hazards[cell]
