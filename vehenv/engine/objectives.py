"""COM-30, COM-47 to COM-49: how each objective stands, and what the open ones ask of a side."""

from __future__ import annotations

from typing import Final

from vehenv.engine.codes import NONE, Code, bits
from vehenv.engine.compiler import rule
from vehenv.engine.goals import ACTIVE, among, goal_of, seekers_of, ships_of
from vehenv.engine.harm import take_out
from vehenv.engine.journal import note
from vehenv.engine.map.grid import distance
from vehenv.engine.sets import EMPTY, first_of, has, indices_in
from vehenv.engine.state import Fleet, Goal, Objective, Ship, State, Status
from vehenv.engine.vocabulary import Event

STANDING: Final = bits(Status.ACTIVE, Status.WAITING)
"""The statuses of a ship that is not lost."""
_GIVEN_UP: Final = bits(Status.DISABLED, Status.SURRENDERED)
_BEATEN: Final = _GIVEN_UP | bits(Status.DESTROYED, Status.CAPTURED)
_ESCAPED: Final = bits(Status.ESCAPED)
_CAPTURED: Final = bits(Status.CAPTURED)
_PAST_CAPTURE: Final = bits(Status.DESTROYED, Status.ESCAPED)


class Progress(Code):
    OPEN = 0
    MET = 1
    IMPOSSIBLE = 2


@rule
def _all_or_any(battle: State, ships: int, wanted: int, ruinous: int) -> int:
    """Met once all the ships have a `wanted` status, and impossible once any has a `ruinous` one."""
    if among(battle, ships, ruinous):
        return Progress.IMPOSSIBLE
    return Progress.MET if among(battle, ships, wanted) == ships else Progress.OPEN


@rule
def progress_of(battle: State, side: int, goal: Goal, round_over: bool) -> int:
    """A plain `destroy` is never met here, since the other side then has no ship left, and loses."""
    objective, has_lasted = goal.objective, round_over and battle.round_number >= goal.rounds
    if objective == Objective.DESTROY:
        return _all_or_any(battle, goal.ships, _BEATEN, _ESCAPED) if goal.ships else Progress.OPEN
    if objective == Objective.ESCAPE:
        return _all_or_any(battle, goal.ships, _ESCAPED, _BEATEN)
    if objective == Objective.SURVIVE:
        return Progress.MET if has_lasted and among(battle, ships_of(battle.fleets[side]), ACTIVE) else Progress.OPEN
    if objective == Objective.PROTECT:
        return _all_or_any(battle, goal.ships, ACTIVE if has_lasted else EMPTY, _BEATEN | _ESCAPED)
    if objective == Objective.CAPTURE:
        return _all_or_any(battle, goal.ships, _CAPTURED, _PAST_CAPTURE)
    if goal.streak >= goal.rounds:
        return Progress.MET
    return Progress.IMPOSSIBLE if goal.ships and not among(battle, goal.ships, STANDING) else Progress.OPEN


@rule
def _first_within(battle: State, ships: int, x: int, y: int, squares: int) -> int:
    """The first active one of some ships that is so near a square, or `NONE`."""
    for index in indices_in(among(battle, ships, ACTIVE)):
        if distance(battle.ships[index].x, battle.ships[index].y, x, y) <= squares:
            return index
    return NONE


@rule
def is_takeable(battle: State, prize: Ship) -> bool:
    """COM-48: whether its hull is low enough."""
    return 100 * prize.hp <= battle.options.capture_hull_percent * prize.max_hp


@rule
def take_prizes(battle: State, captors: Fleet, round_over: bool) -> None:
    """COM-48."""
    for index in indices_in(captors.prizes):
        prize = battle.ships[index]
        captor = _first_within(battle, ships_of(captors), prize.x, prize.y, battle.options.capture_range)
        is_boarded = round_over and prize.status == Status.ACTIVE and is_takeable(battle, prize) and captor != NONE
        if is_boarded or has(_GIVEN_UP, prize.status):
            take_out(battle, prize, Status.CAPTURED, Event.CAPTURED)


@rule
def count_streaks(battle: State, side: int) -> None:
    """COM-49: as a round ends."""
    for number in range(battle.fleets[side].goal_count):
        goal = goal_of(battle, side, number)
        if goal.objective == Objective.REACH:
            holder = _first_within(battle, seekers_of(battle, side, goal), goal.x, goal.y, battle.options.reach_range)
            goal.streak = 0 if holder == NONE else goal.streak + 1
            if 0 < goal.streak < goal.rounds:
                note(battle, Event.HOLDS_SQUARE, holder, NONE, goal.streak, goal.rounds)


@rule
def brief(battle: State, side: int) -> None:
    """Sum up a side's open objectives, for facts and menus. Call it whenever a ship's status may have changed."""
    fleet = battle.fleets[side]
    fleet.runners = fleet.seekers = fleet.wards = fleet.marks = fleet.prizes = EMPTY
    fleet.survive_rounds = 0
    for number in range(fleet.goal_count):
        goal = goal_of(battle, side, number)
        objective = goal.objective
        if progress_of(battle, side, goal, False) == Progress.IMPOSSIBLE:
            continue
        if objective == Objective.ESCAPE:
            fleet.runners |= goal.ships
        elif objective == Objective.REACH:
            fleet.seekers |= seekers_of(battle, side, goal)
        elif objective == Objective.SURVIVE or objective == Objective.PROTECT:
            fleet.wards |= goal.ships
            fleet.survive_rounds = min(fleet.survive_rounds or goal.rounds, goal.rounds)
        else:
            fleet.marks |= goal.ships
            fleet.prizes |= goal.ships if objective == Objective.CAPTURE else EMPTY
    running = among(battle, fleet.runners, ACTIVE)
    fleet.runner = first_of(running) if running else NONE
