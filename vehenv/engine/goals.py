"""COM-47, COM-49: finding a side's objectives in the record, and the ships that they are about."""

from __future__ import annotations

from typing import Final

from vehenv.engine.codes import bits
from vehenv.engine.compiler import rule
from vehenv.engine.sets import EMPTY, add, has, indices_in, span
from vehenv.engine.state import MAX_GOALS, Fleet, Goal, Objective, Ship, State, Status

ACTIVE: Final = bits(Status.ACTIVE)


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


@rule
def among(battle: State, ships: int, statuses: int) -> int:
    """The set of those ships that have one of some statuses."""
    found = EMPTY
    for index in indices_in(ships):
        if has(statuses, battle.ships[index].status):
            found = add(found, index)
    return found


@rule
def quarry_of(battle: State, side: int) -> int:
    """The set of active enemies on which either side's objectives turn, apart from one that must escape."""
    own, enemy = battle.fleets[side], battle.fleets[1 - side]
    return among(battle, own.marks | enemy.wards | enemy.seekers, ACTIVE)


@rule
def charges_of(battle: State, side: int) -> int:
    """The set of a side's active ships whose loss would settle an objective against it."""
    own, enemy = battle.fleets[side], battle.fleets[1 - side]
    return among(battle, own.wards | enemy.marks, ACTIVE)
