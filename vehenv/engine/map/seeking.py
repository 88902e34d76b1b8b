"""Searching a survey for the best square for one purpose. Each search gives a cell; of equals, the first found."""

from __future__ import annotations

import math
from typing import Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import inlined, rule
from vehenv.engine.map.grid import (
    NO_LINE,
    border_distance,
    clearance,
    cover_between,
    cover_of,
    distance,
    line_square,
    nearest_enemy,
    terrain_at,
)
from vehenv.engine.map.movement import movement_left
from vehenv.engine.map.paths import cell_of, count_within, extend_survey, is_found_sooner, square_of
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.records import Int16, Record
from vehenv.engine.sets import has
from vehenv.engine.state import MAX_MAP, Ship, State, Status, Terrain
from vehenv.engine.survey import Survey

# Squares are compared by cost, counted in steps.
PER_SQUARE_SHORT: Final = 1000  # more than any detour
PER_SQUARE_FLED: Final = 8
PER_HAZARD: Final = 8
PER_POINT_OF_SHELTER: Final = 6  # of cover, when cover is all that the stance is for
WORST: Final = 2**30
_NO_LINE_OF_FIRE: Final = 500
_PER_POINT_OF_COVER: Final = 3
_NOT_THIS_TURN: Final = 20
_OUT_OF_SIGHT: Final = 4  # points of cover: the enemy can move before it fires
_PER_SQUARE_OFF_RANGE: Final = 4000
_FOR_THE_OPEN_SIDE: Final = 1000
_SQUARES_A_HAZARD_IS_WORTH: Final = 3
_SQUARES_A_SHOT_IS_WORTH: Final = 2
_PER_SQUARE_OFF_ROUTE: Final = 32
_PER_SQUARE_OF_LEAD: Final = 4
_PER_WATCHER: Final = 100


class Band(Record):
    """The squares at which a stance is content: those so near to its mark and so far, or else on a map edge."""

    x: Int16
    y: Int16
    nearest: Int16
    farthest: Int16
    border: Int16  # or `NONE`
    fires: bool  # at the mark


new_band = scratch_maker(Band)


@rule
@inlined
def short_of(battle: State, band: Band, x: int, y: int) -> int:
    """Squares from (x, y) to the band, as the crow flies."""
    if band.border != NONE:
        return border_distance(battle, band.border, x, y)
    gap = distance(x, y, band.x, band.y)
    return max(0, band.nearest - gap, gap - band.farthest)


@rule
def bareness(battle: State, x: int, y: int) -> int:
    """The cover that a square lacks, next to a cloud. A hazard's cover is not worth its damage."""
    return 0 if terrain_at(battle, x, y) == Terrain.CLOUD else cover_of(battle, Terrain.CLOUD)


@rule
def _firing_cost(battle: State, band: Band, x: int, y: int) -> int:
    """A firing position is the worse for cover in the way, and for having none of its own."""
    cover = cover_between(battle, x, y, band.x, band.y)
    if cover == NO_LINE:
        return _NO_LINE_OF_FIRE
    in_the_way = cover - cover_of(battle, terrain_at(battle, band.x, band.y))
    return _PER_POINT_OF_COVER * (in_the_way + bareness(battle, x, y))


@rule
def _cheapest_goal(battle: State, ship: Ship, band: Band, survey: Survey, first: int, least: int) -> int:
    """Among the squares that are found from `first` on, the one that costs least, or `NONE` if none beats `least`."""
    best, reach, index = NONE, movement_left(ship), first
    is_all_bare = band.fires and not has(survey.terrains, Terrain.CLOUD)
    unavoidable = _PER_POINT_OF_COVER * cover_of(battle, Terrain.CLOUD) if is_all_bare else 0
    steps = survey.steps[survey.found[first - 1]] + 1 if first else 0
    while True:
        way = steps + (_NOT_THIS_TURN if steps > reach else 0)
        end = count_within(battle, survey, steps) if way + unavoidable < least else index
        if end == index:
            return best
        for place in range(index, end):
            cell = survey.found[place]
            x, y = square_of(cell)
            short = short_of(battle, band, x, y)
            cost = way + PER_SQUARE_SHORT * short + PER_HAZARD * survey.hazards[cell]
            if cost < least and short == 0 and band.fires:
                could_beat = cost + _PER_POINT_OF_COVER * bareness(battle, x, y) < least
                cost = cost + _firing_cost(battle, band, x, y) if could_beat else least
            if cost < least:
                best, least = cell, cost
        index, steps = end, steps + 1


@rule
def seek_goal(battle: State, ship: Ship, band: Band, survey: Survey) -> int:
    """The best square at which to arrive, however far away, or the nearest thing to one."""
    too_near = count_within(battle, survey, short_of(battle, band, ship.x, ship.y) - 1)
    within_band = _cheapest_goal(battle, ship, band, survey, too_near, PER_SQUARE_SHORT)
    return _cheapest_goal(battle, ship, band, survey, 0, WORST) if within_band == NONE else within_band


@rule
def seek_distance(battle: State, ship: Ship, survey: Survey) -> int:
    """The square within reach that is farthest from the enemy."""
    best, least, now = 0, WORST, clearance(battle, ship, ship.x, ship.y)
    for place in range(count_within(battle, survey, movement_left(ship)) - 1, -1, -1):
        cell = survey.found[place]
        steps = survey.steps[cell]
        if steps + PER_SQUARE_FLED * (MAX_MAP - now - steps) > least:  # no nearer square can do as well
            break
        x, y = square_of(cell)
        cost = steps + PER_HAZARD * survey.hazards[cell] + bareness(battle, x, y)
        cost += PER_SQUARE_FLED * (MAX_MAP - clearance(battle, ship, x, y))
        if cost <= least:
            best, least = cell, cost
    return best


@rule
def seek_cover(battle: State, ship: Ship, survey: Survey) -> int:
    """The square within reach that is best covered from the nearest enemy."""
    nearest = nearest_enemy(battle, ship, ship.x, ship.y)
    enemy = battle.ships[ship.index if nearest == NONE else nearest]
    best_cover = max(_OUT_OF_SIGHT, battle.options.three_quarters_cover_bonus)
    best, least = 0, WORST
    for place in range(count_within(battle, survey, movement_left(ship))):
        cell = survey.found[place]
        if survey.steps[cell] >= least:
            break
        x, y = square_of(cell)
        cost = survey.steps[cell] + PER_HAZARD * survey.hazards[cell] + PER_POINT_OF_SHELTER * bareness(battle, x, y)
        if cost < least:
            cover = cover_between(battle, enemy.x, enemy.y, x, y)
            lacking = best_cover - (_OUT_OF_SIGHT if cover == NO_LINE else cover)
            cost += PER_POINT_OF_SHELTER * max(0, lacking)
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
def _orbit_cost(battle: State, ship: Ship, band: Band, hazards: int, x: int, y: int, least: int) -> int:
    """It may be too low, if it is above `least` even so."""
    gap, kept = distance(x, y, band.x, band.y), band.farthest
    squares_off = abs(gap - kept) + max(0, min(gap, kept) - clearance(battle, ship, x, y))
    squares_off += _SQUARES_A_HAZARD_IS_WORTH * hazards
    cost = _PER_SQUARE_OFF_RANGE * squares_off - int(_FOR_THE_OPEN_SIDE * _inwardness(battle, band.x, band.y, x, y))
    is_blind = cost <= least and cover_between(battle, x, y, band.x, band.y) == NO_LINE
    return cost + (_PER_SQUARE_OFF_RANGE * _SQUARES_A_SHOT_IS_WORTH if is_blind else 0)


@rule
def _best_of_ring(
    battle: State, ship: Ship, band: Band, survey: Survey, gap: int, best: int, least: int
) -> tuple[int, int]:
    """The best cell and its cost, after trying the squares within reach that are so far from the mark."""
    reach = movement_left(ship)
    left, right = max(0, ship.x - reach), min(battle.width - 1, ship.x + reach)
    for y in range(max(0, ship.y - reach, band.y - gap), min(battle.height - 1, ship.y + reach, band.y + gap) + 1):
        is_side = abs(y - band.y) < gap
        x = band.x - gap if is_side else max(left, band.x - gap)
        while x <= min(right, band.x + gap):
            cell = cell_of(x, y)
            if x >= left and 0 <= survey.steps[cell] <= reach:
                cost = _orbit_cost(battle, ship, band, survey.hazards[cell], x, y, least)
                if cost < least or (cost == least and is_found_sooner(survey, cell, best)):
                    best, least = cell, cost
            x += 2 * gap if is_side else 1
    return best, least


@rule
def seek_orbit(battle: State, ship: Ship, band: Band, survey: Survey) -> int:
    """The square within reach that best keeps the range. Of equals it takes the farthest round to the open side.

    A ship that is chased toward an edge therefore circles its pursuer, back to the middle of the map.
    """
    extend_survey(battle, survey, movement_left(ship))
    best, least, kept = 0, WORST, band.farthest
    off = max(0, short_of(battle, band, ship.x, ship.y) - movement_left(ship))
    while _PER_SQUARE_OFF_RANGE * off - _FOR_THE_OPEN_SIDE <= least:
        best, least = _best_of_ring(battle, ship, band, survey, kept + off, best, least)
        if 0 < off <= kept:
            best, least = _best_of_ring(battle, ship, band, survey, kept - off, best, least)
        off += 1
    return best


@rule
def seek_route(battle: State, ship: Ship, runner: Ship, to_x: int, to_y: int, survey: Survey) -> int:
    """The square within reach that is nearest to the runner's straight way to a square, just ahead of it if it can."""
    best, least, length = 0, WORST, distance(runner.x, runner.y, to_x, to_y)
    for place in range(count_within(battle, survey, movement_left(ship))):
        cell = survey.found[place]
        x, y = square_of(cell)
        lead = distance(x, y, runner.x, runner.y)
        on_x, on_y = line_square(runner.x, runner.y, to_x, to_y, max(1, min(lead, length))) if length else (to_x, to_y)
        cost = _PER_SQUARE_OFF_ROUTE * distance(x, y, on_x, on_y) + _PER_SQUARE_OF_LEAD * lead
        cost += _PER_SQUARE_OFF_ROUTE * survey.hazards[cell]
        if cost < least:
            best, least = cell, cost
    return best


@rule
def seek_shadow(battle: State, ship: Ship, survey: Survey) -> int:
    """The nearest of the squares within reach to which the fewest enemies have a line of fire."""
    best, least, enemies = 0, WORST, battle.fleets[1 - ship.side]
    reach = movement_left(ship) if has(survey.terrains, Terrain.OBSTACLE) else 0
    for place in range(count_within(battle, survey, reach)):
        cell = survey.found[place]
        if survey.steps[cell] >= least:
            break
        x, y = square_of(cell)
        cost = survey.steps[cell] + PER_HAZARD * survey.hazards[cell]
        for index in range(enemies.first, enemies.end):
            enemy = battle.ships[index]
            if cost < least and enemy.status == Status.ACTIVE:
                cost += 0 if cover_between(battle, enemy.x, enemy.y, x, y) == NO_LINE else _PER_WATCHER
        if cost < least:
            best, least = cell, cost
    return best


@rule
def seek_shot(battle: State, ship: Ship, target: Ship, survey: Survey) -> int:
    """The nearest square with a shot at the target that leaves the movement to come back; or else the ship's own."""
    best, least = survey.found[0], WORST
    for place in range(count_within(battle, survey, movement_left(ship) // 2)):
        cell = survey.found[place]
        x, y = square_of(cell)
        gap = distance(x, y, target.x, target.y)
        cost = (
            survey.steps[cell] + PER_HAZARD * survey.hazards[cell] + (_NOT_THIS_TURN if gap > ship.normal_range else 0)
        )
        if cost < least and gap <= ship.long_range and cover_between(battle, x, y, target.x, target.y) != NO_LINE:
            best, least = cell, cost
    return best
