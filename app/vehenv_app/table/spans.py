"""Runs of steps that the GM made with one press, and so undoes with one: a whole turn, or a ruling on several parts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from vehenv import Battle


class Span(NamedTuple):
    """From the battle as it was after `start` steps to what it was after `end`."""

    start: int
    end: int
    ship: str | None = None
    """The one whose turn agents played."""


def step_of(battle: Battle) -> int:
    return len(battle.history) - 1


def has_ended_a_turn(battle: Battle) -> bool:
    return bool(battle.winner) or any(event.kind == "turn" for event in battle.history[-1])


def with_turn(spans: Sequence[Span], battle: Battle, new: Span) -> list[Span]:
    """A turn that stopped only for reactions is still one turn."""
    old = spans[-1] if spans else None
    if old and new.ship and old.ship == new.ship:
        between = (battle.rewound(step) for step in range(old.end, new.start + 1))
        if all(
            not has_ended_a_turn(then) and (step_of(then) == new.start or then.view()["prompt"]) for then in between
        ):
            return [*spans[:-1], new._replace(start=old.start)]
    return [*spans, new]
