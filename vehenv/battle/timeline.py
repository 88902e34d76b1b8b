"""A battle's past: each step with what it left, so that any can be taken back."""

from __future__ import annotations

import copy
import json
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vehenv.battle.narration import Event
from vehenv.encounters.encounter import Encounter
from vehenv.engine.hooks import is_hidden
from vehenv.engine.records import Records, as_records, copy_of
from vehenv.engine.state import State, Status, Winner
from vehenv.errors import InputError
from vehenv.files.saves import SavedStep, short_hash


@dataclass(frozen=True)
class _Step:
    """An order or a ruling, and what it left. The first is the battle's opening."""

    saved: SavedStep
    events: tuple[Event, ...]
    encounter: Encounter
    record: bytes  # compressed
    outcome: str  # a hash of all that has come of the battle so far


def _outcome_of(past: str, state: State, events: Sequence[Event]) -> str:
    """Saves hold this, so it reads only what every release can give again: no wording, and no code's number."""
    ships = [
        [ship.hp, ship.x, ship.y, Status(ship.status).id, [member.hp for member in ship.crew[: ship.crew_count]]]
        for ship in state.ships[: state.ship_count]
    ]
    rolls = [[event.roll.natural, event.roll.total, event.roll.against] for event in events if event.roll]
    return short_hash(json.dumps([past, state.round_number, state.active, Winner(state.winner).id, ships, rolls]))


class Timeline:
    """The part of `Battle` that knows no orders."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._record = copy_of(encounter.record)
        self._steps: list[_Step] = []
        self._undone: list[_Step] = []

    @property
    def _state(self) -> State:
        return as_records(self._record, State)[0]

    @property
    def log(self) -> list[Event]:
        """Every event so far."""
        return [event for step in self._steps for event in step.events]

    @property
    def history(self) -> list[tuple[Event, ...]]:
        """The events of the opening, and then of each order or ruling."""
        return [step.events for step in self._steps]

    @property
    def redoable(self) -> int:
        """How many orders and rulings have been taken back, and can be redone."""
        return len(self._undone)

    def _commit(
        self, record: Records, saved: SavedStep, events: Sequence[Event], encounter: Encounter | None = None
    ) -> list[Event]:
        self._record, self.encounter = record, encounter or self.encounter
        state, named = self._state, {event.ship for event in events}
        hidden = {
            sheet.name
            for index, sheet in enumerate(self.encounter.ships)
            if sheet.name in named and (state.ships[index].unseen or is_hidden(state, state.ships[index]))
        }
        events = [replace(event, unseen=True) if event.ship in hidden else event for event in events]
        outcome = _outcome_of(self._steps[-1].outcome if self._steps else "", state, events)
        self._steps.append(_Step(saved, tuple(events), self.encounter, zlib.compress(record.tobytes(), 1), outcome))
        self._undone = []
        return events

    def _forget(self, ships: Collection[str]) -> None:
        """Take out of the log what some ships did unseen."""
        for place, step in enumerate(self._steps):
            seen = tuple(event for event in step.events if not (event.unseen and event.ship in ships))
            if len(seen) < len(step.events):
                self._steps[place] = replace(step, events=seen)

    def _resume(self) -> None:
        step = self._steps[-1]
        self.encounter, self._record = (
            step.encounter,
            copy_of(np.frombuffer(zlib.decompress(step.record), self._record.dtype)),
        )

    def undo(self, steps: int = 1) -> None:
        """Take back the last orders or rulings."""
        if not 0 <= steps < len(self._steps):
            raise InputError("there is nothing to undo")
        self._undone += [self._steps.pop() for _ in range(steps)]
        self._resume()

    def redo(self) -> None:
        """Bring back what was last undone, with the same dice. Any new order or ruling ends the chance."""
        if not self._undone:
            raise InputError("there is nothing to redo")
        self._steps.append(self._undone.pop())
        self._resume()

    def copy(self) -> Self:
        """An independent battle with the same past, and the same dice to come."""
        twin = copy.copy(self)
        twin._record, twin._steps, twin._undone = copy_of(self._record), list(self._steps), list(self._undone)
        return twin

    def rewound(self, steps: int) -> Self:
        """A copy as it was after so many orders and rulings."""
        twin = self.copy()
        twin.undo(len(self._steps) - 1 - steps)
        return twin
