"""A battle's objectives, motives and ending, as data and in words."""

from __future__ import annotations

from typing import Any, Final, NamedTuple

from vehenv.encounters.encounter import Encounter
from vehenv.engine.goals import goal_of
from vehenv.engine.objectives import Progress, progress_of
from vehenv.engine.records import as_records
from vehenv.engine.sets import indices_in
from vehenv.engine.state import MAX_GOALS, Ending, Goal, Objective, Ship, Side, State

_TASKS: Final = {
    Objective.DESTROY: "destroy {ships}",
    Objective.ESCAPE: "get {ships} off the map",
    Objective.SURVIVE: "survive {rounds}",
    Objective.PROTECT: "protect {ships} for {rounds}",
    Objective.CAPTURE: "capture {ships}",
    Objective.REACH: "get {ships} to {square}",
}


class Conclusion(NamedTuple):
    """What ended a battle. `kind` is `met`, `failed`, `beaten` or `timed_out`, and it happened to `side`."""

    kind: str
    side: str | None
    objective: Any
    """As an encounter lists it: the one that was met, or all that have failed."""
    text: str


def _names(encounter: Encounter, ships: int) -> list[str]:
    return [encounter.ships[index].name for index in indices_in(int(ships))]


def in_a_list(words: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _one_or_all(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items


def _as_typed(encounter: Encounter, goal: Goal) -> Any:
    kind, rounds = Objective(goal.objective), int(goal.rounds)
    ships = _one_or_all(_names(encounter, goal.ships))
    if kind == Objective.REACH:
        return {"reach": [int(goal.x), int(goal.y)], **({"ship": ships} if ships else {}), "rounds": rounds}
    if kind == Objective.SURVIVE:
        return {"survive": rounds}
    return {kind.id: ships, **({"rounds": rounds} if kind == Objective.PROTECT else {})} if ships else kind.id


def _task(encounter: Encounter, goal: Goal) -> str:
    kind, rounds = Objective(goal.objective), f"{goal.rounds} round{'s' * int(goal.rounds > 1)}"
    anyone, joiner = ("any ship", "or") if kind == Objective.REACH else ("the other side", "and")
    ships = in_a_list(_names(encounter, goal.ships), joiner) or anyone
    task = _TASKS[kind].format(ships=ships, rounds=rounds, square=[int(goal.x), int(goal.y)])
    return f"{task} and hold it for {rounds}" if kind == Objective.REACH and goal.rounds > 1 else task


def _goals(battle: State, side: int) -> list[Goal]:
    return [goal_of(battle, side, number) for number in range(battle.fleets[side].goal_count)]


def objective_of(encounter: Encounter, battle: State, side: Side) -> Any:
    """As an encounter has it: one, or a list."""
    return _one_or_all([_as_typed(encounter, goal) for goal in _goals(battle, side)])


def objectives_of(encounter: Encounter, battle: State, side: Side) -> list[dict[str, Any]]:
    """Each with its `text`, its `progress` (`open`, `met` or `impossible`), and the `ships` that it names."""
    has_ended_it = [
        battle.ending == Ending.MET and battle.ending_goal == side * MAX_GOALS + number for number in range(MAX_GOALS)
    ]
    return [
        {
            "objective": _as_typed(encounter, goal),
            "text": _task(encounter, goal),
            "progress": Progress(Progress.MET if is_met else progress_of(battle, side, goal, False)).id,
            "ships": _names(encounter, goal.ships),
            "rounds_held": int(goal.streak),
        }
        for goal, is_met in zip(_goals(battle, side), has_ended_it, strict=False)
    ]


def ending_of(encounter: Encounter, ending: int, goal: int) -> Conclusion:
    """From the `ending` and `ending_goal` of a battle that is over."""
    (battle,), side, kind = as_records(encounter.record, State), Side(goal // MAX_GOALS), Ending(ending).id
    if ending == Ending.MET:
        met = battle.goals[goal]
        text = f"The {side.id} meet their objective: {_task(encounter, met)}."
        return Conclusion(kind, side.id, _as_typed(encounter, met), text)
    if ending == Ending.FAILED:
        tasks = in_a_list([_task(encounter, each) for each in _goals(battle, side)], "or")
        return Conclusion(kind, side.id, objective_of(encounter, battle, side), f"The {side.id} can no longer {tasks}.")
    if ending == Ending.BEATEN:
        return Conclusion(kind, side.id, None, f"The {side.id} have no ship left in the battle.")
    return Conclusion(kind, None, None, "The round limit is reached.")


def motives_of(encounter: Encounter, ship: Ship) -> dict[str, Any]:
    """Those that the ship has. Its thresholds are in HP."""
    motives = {
        "flees_at": int(ship.flees_at),
        "flees_without": _names(encounter, ship.flees_without),
        "surrenders_at": int(ship.surrenders_at),
        "targets": _names(encounter, ship.targets),
    }
    return {key: value for key, value in motives.items() if value}


def motives_in_words(motives: dict[str, Any]) -> list[str]:
    """What `motives_of` gives, each as words that follow the ship's name."""
    wordings = {
        "flees_at": "flees at {} HP",
        "flees_without": "flees without {}",
        "surrenders_at": "surrenders at {} HP",
        "targets": "goes for {}",
    }
    return [wordings[key].format(in_a_list(each) if isinstance(each, list) else each) for key, each in motives.items()]
