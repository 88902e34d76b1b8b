"""Shortest paths (COM-35), by a breadth-first survey that grows only as far as it is asked to."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import for_each, rule
from vehenv.engine.map.grid import (
    DIRECTIONS,
    DX,
    DY,
    STRAIGHT_FIRST,
    bars,
    direction_toward,
    distance,
    is_free,
    terrain_at,
)
from vehenv.engine.primitives import halve, scratch_maker
from vehenv.engine.records import Int8, Int16, Record
from vehenv.engine.sets import EMPTY, add, has, only
from vehenv.engine.state import MAX_MAP, Ship, State, Terrain
from vehenv.engine.survey import STRIDE, STRIDE_BITS, Survey
from vehenv.engine.vocabulary import LEGAL

_UNSEEN: Final = 0x7F7F  # more than any number of steps; its bytes are alike, so a row of it is a plain fill
_WALL: Final = -1
_OFFSETS: Final = tuple(dy * STRIDE + dx for dx, dy in zip(DX, DY, strict=True))


class Path(Record):
    length: Int16
    x: Int8  # where a run ends
    y: Int8
    directions: Annotated[MutableSequence[Int8], MAX_MAP * MAX_MAP]


new_survey = scratch_maker(Survey)
new_path = scratch_maker(Path)


@rule
def cell_of(x: int, y: int) -> int:
    return (y + 1) * STRIDE + x + 1


@rule
def square_of(cell: int) -> tuple[int, int]:
    row = halve(cell, STRIDE_BITS)
    return cell - row * STRIDE - 1, row - 1


@rule
def previous_cell(survey: Survey, cell: int) -> int:
    return cell - _OFFSETS[survey.entered_by[cell]]


@rule
def start_survey(battle: State, ship: Ship, survey: Survey) -> None:
    width, terrains = battle.width, EMPTY
    for x in range(-1, width + 1):
        survey.steps[cell_of(x, -1)] = survey.steps[cell_of(x, battle.height)] = _WALL
    for y in range(battle.height):
        row = cell_of(0, y)
        for x in range(width):
            survey.steps[row + x] = _UNSEEN
        for x in range(0 if battle.open_sky else width):
            terrain = battle.terrain[y * MAX_MAP + x]
            if terrain == Terrain.OPEN:
                continue
            survey.steps[row + x] = _WALL if terrain == Terrain.OBSTACLE else _UNSEEN
            terrains |= only(terrain)
        survey.steps[row - 1] = survey.steps[row + width] = _WALL
    survey.terrains = terrains
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if bars(battle, other, ship):
            survey.steps[cell_of(other.x, other.y)] = _WALL
    origin = cell_of(ship.x, ship.y)
    survey.found[0] = origin
    survey.steps[origin] = survey.hazards[origin] = survey.expanded = 0
    survey.count = 1
    survey.barred = EMPTY
    for direction in range(DIRECTIONS):
        if hooks.refuse_step(battle, ship, direction) != LEGAL:
            survey.barred = add(survey.barred, direction)
    survey.started = True


@rule
def _is_hazard(battle: State, cell: int) -> int:
    x, y = square_of(cell)
    return 1 if battle.terrain[y * MAX_MAP + x] == Terrain.HAZARD else 0


@rule
def _look(battle: State, survey: Survey, cell: int, onward: int, barred: int, direction: int) -> None:
    """At one neighbour of a cell, which it may be the first or the safest way to."""
    neighbour = cell + _OFFSETS[direction]
    known = survey.steps[neighbour]
    if known < onward or has(barred, direction):
        return
    hazards = survey.hazards[cell] + _is_hazard(battle, neighbour) if has(survey.terrains, Terrain.HAZARD) else 0
    if known == _UNSEEN:
        survey.found[survey.count] = neighbour
        survey.count += 1
    elif survey.hazards[neighbour] <= hazards:
        return
    survey.steps[neighbour], survey.hazards[neighbour], survey.entered_by[neighbour] = onward, hazards, direction


_look_round = for_each(STRAIGHT_FIRST, _look)  # straight first, for the plainer of two paths


@rule
def extend_survey(battle: State, survey: Survey, steps: int) -> None:
    """Find every square within `steps`, each with the fewest hazards of any shortest path to it."""
    expanded = survey.expanded
    if expanded == 0 and steps > 0:
        _look_round(battle, survey, survey.found[0], 1, survey.barred)
        expanded = 1
    while expanded < survey.count and survey.steps[survey.found[expanded]] < steps:
        cell = survey.found[expanded]
        _look_round(battle, survey, cell, survey.steps[cell] + 1, EMPTY)
        expanded += 1
    survey.expanded = expanded


@rule
def count_within(battle: State, survey: Survey, steps: int) -> int:
    """How many of the squares that are `found` lie within so many steps, once they all have been."""
    extend_survey(battle, survey, steps)
    low, high = 0, survey.count
    while low < high:
        middle = halve(low + high, 1)
        low, high = (middle + 1, high) if survey.steps[survey.found[middle]] <= steps else (low, middle)
    return low


@rule
def is_found_sooner(survey: Survey, cell: int, other: int) -> bool:
    """Of two cells that have been found."""
    if survey.steps[cell] != survey.steps[other]:
        return survey.steps[cell] < survey.steps[other]
    place = 0
    while survey.found[place] != cell and survey.found[place] != other:
        place += 1
    return survey.found[place] == cell


@rule
def run_toward(battle: State, ship: Ship, to_x: int, to_y: int, limit: int, path: Path) -> bool:
    """Try up to `limit` steps of the direct way, diagonal first. If it is clear of hazards too, no path is better."""
    x, y = ship.x, ship.y
    path.length = min(limit, distance(x, y, to_x, to_y))
    for step in range(path.length):
        direction = direction_toward(x, y, to_x, to_y)
        if step == 0 and hooks.refuse_step(battle, ship, direction) != LEGAL:
            return False
        x, y = x + DX[direction], y + DY[direction]
        if not is_free(battle, ship, x, y) or terrain_at(battle, x, y) == Terrain.HAZARD:
            return False
        path.directions[step] = direction
    path.x, path.y = x, y
    return True


@rule
def find_path(battle: State, ship: Ship, x: int, y: int, limit: int, path: Path) -> bool:
    """COM-35: fill `path` with a shortest way to (x, y) that enters the fewest hazards, if one is within `limit`."""
    if distance(ship.x, ship.y, x, y) > limit:
        return False
    course = hooks.course(battle, ship)
    if course != NONE:
        path.length = distance(ship.x, ship.y, x, y)
        for step in range(path.length):
            path.directions[step] = course
        return ship.x + DX[course] * path.length == x and ship.y + DY[course] * path.length == y
    if run_toward(battle, ship, x, y, limit, path):
        return True
    survey = new_survey()
    start_survey(battle, ship, survey)
    extend_survey(battle, survey, limit)
    cell = cell_of(x, y)
    if not 0 <= survey.steps[cell] <= limit:
        return False
    path.length = survey.steps[cell]
    for step in range(path.length - 1, -1, -1):
        path.directions[step] = survey.entered_by[cell]
        cell = previous_cell(survey, cell)
    return True
