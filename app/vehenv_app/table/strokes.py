"""What the map shows of the latest turn: moves and shots. And an enemy's turn, in words to read aloud."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from typing_extensions import TypedDict

from vehenv import Battle, Event, brief
from vehenv.engine.hooks import is_hidden
from vehenv.engine.records import as_records
from vehenv.engine.state import State


class Stroke(TypedDict):
    """A ship's move, or its shot or other order at a `target`."""

    kind: Literal["move", "hit", "miss", "aim"]
    round: int
    ship: str
    target: str | None
    start: list[int]
    end: list[int]
    damage: int | None


class Recap(TypedDict):
    ship: str
    text: str


def _turn_starts(battle: Battle, most: int) -> list[int]:
    """The last few steps in which a turn began, latest first."""
    history, starts = battle.history, []
    for step in reversed(range(len(history))):
        if any(event.kind == "turn" for event in history[step]):
            starts.append(step)
            if len(starts) == most:
                break
    return starts


def _whereabouts(battle: Battle, step: int, with_hidden: bool) -> tuple[int, dict[str, list[int]]]:
    then = battle.rewound(step)
    (state,) = as_records(then.as_batch().battles, State)
    ships = zip(then.encounter.ships, state.ships, strict=False)
    squares = {
        sheet.name: [int(ship.x), int(ship.y)] for sheet, ship in ships if with_hidden or not is_hidden(state, ship)
    }
    return int(state.round_number), squares


def _shot_kind(events: Sequence[Event], damage: int) -> Literal["hit", "miss", "aim"]:
    results = {event.roll.result for event in events if event.roll}
    return "hit" if damage or results & {"hit", "critical"} else "miss" if "miss" in results else "aim"


def _strokes_in(battle: Battle, step: int, events: Sequence[Event], known: Container[str] | None) -> Iterator[Stroke]:
    if not any(event.kind == "move" or (event.order and (event.order.ship or event.order.square)) for event in events):
        return
    (number, before), (_, after) = (_whereabouts(battle, each, known is None) for each in (step - 1, step))
    shown = {name for name in after if known is None or name in known}
    for ship in dict.fromkeys(event.ship for event in events if event.kind == "move"):
        if ship in shown and ship in before:
            start, end = before[ship], after[ship]
            yield Stroke(kind="move", round=number, ship=ship, target=None, start=start, end=end, damage=None)
    for event in events:
        if event.kind == "order" and event.order and event.ship in shown:
            target = event.order.ship if event.order.ship != event.ship else None
            if target in shown or (event.order.square and not target):
                damage = sum(each.amount or 0 for each in events if each.kind == "hull_damage" and each.ship == target)
                yield Stroke(
                    kind=_shot_kind(events, damage),
                    round=number,
                    ship=event.ship,
                    target=target,
                    start=after[event.ship],
                    end=after[target] if target else list(event.order.square or ()),
                    damage=damage if damage and known is None else None,
                )


def strokes_of(battle: Battle, known: Container[str] | None = None) -> list[Stroke]:
    """Those of this turn, or of the last one if it has none yet. The players see only those of `known` ships."""
    history = battle.history
    turns = list(pairwise([len(history) - 1, *_turn_starts(battle, len(battle.encounter.ships) + 1)]))
    actors = (next(each.ship for each in reversed(history[start]) if each.kind == "turn") for _, start in turns)
    seen = [turn for turn, actor in zip(turns, actors, strict=True) if known is None or actor in known]
    for end, start in seen[:2]:
        steps = range(start + 1, end + 1)
        if strokes := [each for step in steps for each in _strokes_in(battle, step, history[step], known)]:
            return strokes
    return []


def recap_of(battle: Battle, ship: str, began: int) -> Recap | None:
    """What the players could see of a ship's turn, which was played from step `began` on."""
    events = [event for events in battle.history[began + 1 :] for event in events]
    ending = next((at for at, event in enumerate(events) if event.kind in ("round", "turn")), len(events))
    seen = [event for event in events[:ending] if not event.unseen and event.kind != "ruling"]
    return Recap(ship=ship, text=brief(battle.encounter, seen)) if seen else None
