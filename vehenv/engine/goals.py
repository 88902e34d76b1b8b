"""COM-47, COM-49: finding a side's objectives in the record."""

from __future__ import annotations

from vehenv.engine.compiler import rule
from vehenv.engine.sets import has, span
from vehenv.engine.state import MAX_GOALS, Fleet, Goal, Objective, Ship, State


@rule
def ships_of(fleet: Fleet) -> int:
    return span(fleet.first, fleet.end)


@rule
def goal_of(battle: State, side: int, number: int) -> Goal:
    return battle.goals[side * MAX_GOALS + number]


@rule
def seekers_of(battle: State, side: int, goal: Goal) -> int:
    return goal.ships or ships_of(battle.fleets[side])


@rule
def square_to_reach(battle: State, ship: Ship) -> tuple[int, int]:
    """That of the first objective that sends the ship to one, or else its own."""
    for number in range(battle.fleets[ship.side].goal_count):
        goal = goal_of(battle, ship.side, number)
        if goal.objective == Objective.REACH and has(seekers_of(battle, ship.side, goal), ship):
            return goal.x, goal.y
    return ship.x, ship.y
