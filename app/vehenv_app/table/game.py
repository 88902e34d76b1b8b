"""One battle at the table: who crews and who rolls, and changes that are saved before they count."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from vehenv import Agent, Battle, Event, InputError, Order, Problem, RollNeeded
from vehenv.files.saves import Save, TypedDice, dump_save
from vehenv_agents.study.battles.advice import next_order
from vehenv_app.table.gallery import Pictures
from vehenv_app.table.storage import AgentRef, Storage, summary_of

SideName = Literal["players", "enemies"]
Party = Literal["careless", "careful", "expert"]
DEFAULT_CREW = "ace"


class Stale(InputError):
    """The request was made for another state of the battle."""


class Seating(BaseModel):
    """What the table saves beside a battle."""

    revision: int = 0
    typed: list[SideName] = ["players"]
    """The sides whose dice the GM types in."""
    crews: dict[str, AgentRef] = {}
    """By ship."""
    bench: list[AgentRef] = []
    """Agents that have crewed a ship, and may again."""
    party: Party = "careful"
    """How the odds take the players to play those of their ships that have no entry in `crews`."""
    pictures: Pictures = Pictures()


@dataclass(frozen=True)
class WantedRoll:
    """`index` counts all of the order's rolls from 0, as a favour does."""

    needed: RollNeeded
    index: int
    order: Order | None = None


@dataclass(frozen=True)
class Position:
    """A battle and its seating at one revision. Once it is a game's, nothing changes it."""

    battle: Battle
    seating: Seating

    @classmethod
    def from_save(cls, save: Save, name: str) -> Position:
        try:
            return cls(Battle.from_save(save, name), Seating.model_validate(save.table or {}))
        except ValidationError:
            raise InputError(Problem("the save is damaged", name, key="table")) from None

    @property
    def ships(self) -> list[str]:
        return [sheet.name for sheet in self.battle.encounter.ships]

    def side_of(self, ship: str) -> str:
        return next(sheet.side for sheet in self.battle.encounter.ships if sheet.name == ship)

    def crew_of(self, ship: str) -> AgentRef:
        return self.seating.crews.get(ship, DEFAULT_CREW)

    def dump(self) -> bytes:
        summary = summary_of(self.battle)
        return dump_save(
            self.battle.to_save().model_copy(update={"table": self.seating.model_dump() | {"summary": summary}})
        )

    def roll(self, attempt: Callable[[TypedDice | None], list[Event]], typed: TypedDice) -> WantedRoll | None:
        """Make an attempt with the engine's dice for some sides and `typed` for the others, or say what is missing."""
        tape: TypedDice = []
        left = list(typed)
        while True:
            try:
                attempt(tape if self.seating.typed else None)
            except RollNeeded as needed:
                is_typed = self.side_of(needed.ship) in self.seating.typed
                if is_typed and not left:
                    return WantedRoll(needed, len(tape))
                tape.append(left.pop(0) if is_typed else None)
            else:
                if left:
                    raise InputError(f"too many rolls: {len(typed)} were given, and {len(typed) - len(left)} needed")
                return None


@dataclass(eq=False)
class Game:
    id: str
    storage: Storage
    position: Position
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _agents: dict[str, Agent] = field(default_factory=dict)

    def agent(self, ref: AgentRef) -> Agent:
        if str(ref) not in self._agents:
            self._agents[str(ref)] = self.storage.agent(ref, self.position.battle.encounter.ruleset.name)
        return self._agents[str(ref)]

    def crewing(self, position: Position) -> dict[str, Any]:
        """Who really crews each ship, as `odds`, `advise` and `review` take it."""
        crews = {ship: self.agent(ref) for ship, ref in position.seating.crews.items() if ship in position.ships}
        return {"players": position.seating.party, "enemies": DEFAULT_CREW, "crews": crews}

    def at(self, revision: int) -> Position:
        position = self.position
        if revision != position.seating.revision:
            raise Stale("the battle has moved on since this page last saw it, so nothing was done")
        return position

    def keep(self, position: Position) -> None:
        self.storage.write_battle(self.id, position.battle, position.dump())
        self.position = position

    @contextmanager
    def changing(self, revision: int) -> Iterator[Position]:
        """A copy to work on. If it has changed and nothing is raised, it is saved, and only then takes effect."""
        with self._lock:
            before = self.at(revision)
            draft = Position(before.battle.copy(), before.seating.model_copy(deep=True))
            yield draft
            if draft.seating != before.seating or _steps(draft.battle) != _steps(before.battle):
                draft.seating.revision += 1
                self.keep(draft)

    def play_turn(self, draft: Position) -> WantedRoll | None:
        """Let the deciding side's agents play until the turn ends, the other side must react, or a die is wanted."""
        battle, side = draft.battle, draft.side_of(draft.battle.deciding)
        while not battle.winner and draft.side_of(battle.deciding) == side:
            order, _ = next_order(self.agent(draft.crew_of(battle.deciding)), battle)
            if wanted := draft.roll(partial(_play, battle, order), []):
                return replace(wanted, order=order)
            if any(event.kind == "turn" for event in battle.history[-1]):
                break
        return None


def _steps(battle: Battle) -> Sequence[int]:
    return len(battle.history), battle.redoable


def _play(battle: Battle, order: Order, dice: TypedDice | None) -> list[Event]:
    return battle.play(order, dice=dice)
