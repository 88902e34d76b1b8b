"""One battle at the table: who crews and who rolls, and changes that are saved before they count."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from vehenv import Agent, Battle, Event, InputError, Order, Problem
from vehenv.files.saves import Favour, Save, TypedDice, dump_save
from vehenv_agents.study.battles.advice import next_order
from vehenv_app.table.gallery import Pictures
from vehenv_app.table.rolling import Boon, Dealer, WantedRoll
from vehenv_app.table.storage import AgentRef, Storage, summary_of
from vehenv_app.table.strokes import turn_starts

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
    whole_turns: list[int] = []
    """The steps after which the GM had agents play on, and to which one undo returns."""
    opening_due: bool = False
    """The engine has rolled dice in the opening, such as a wing's, for a side that rolls its own."""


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

    def is_typed(self, event: Event) -> bool:
        """Whether it is a roll that the GM types in. Initiative totals are typed before the battle starts."""
        is_roll = event.roll and event.roll.purpose != "initiative"
        return bool(is_roll and event.ship and self.side_of(event.ship) in self.seating.typed)

    def dealer(self, dice: TypedDice, favours: Sequence[Favour] = (), boon: Boon | None = None) -> Dealer:
        typing = {ship for ship in self.ships if self.side_of(ship) in self.seating.typed}
        addressed = boon and boon.model_copy(update={"ship": boon.ship or self.battle.deciding})
        return Dealer(typing, list(dice), list(favours), addressed)

    def whole_turn_began(self) -> int | None:
        """If the last step ended a turn that agents were asked to play, the step at which they were first asked."""
        last, starts = len(self.battle.history) - 1, turn_starts(self.battle, 2)
        if not (starts and (self.battle.winner or starts[0] == last)):
            return None
        start = next((each for each in starts if each < last), last)
        return min((each for each in self.seating.whole_turns if start <= each < last), default=None)

    def steps_to_redo(self) -> int:
        """One, or as many as make up a whole turn that was taken back."""
        now, ahead = len(self.battle.history) - 1, replace(self, battle=self.battle.copy())
        while now in self.seating.whole_turns and ahead.battle.redoable:
            ahead.battle.redo()
            if ahead.whole_turn_began() == now:
                return len(ahead.battle.history) - 1 - now
        return 1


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
    def changing(self, revision: int, is_replay: bool = False) -> Iterator[Position]:
        """A copy to work on. If it has changed and nothing is raised, it is saved, and only then takes effect.

        An undo or a redo `is_replay`. Any other new step ends what could be redone.
        """
        with self._lock:
            before = self.at(revision)
            draft = Position(before.battle.copy(), before.seating.model_copy(deep=True))
            yield draft
            seating, has_moved = draft.seating, _steps(draft.battle) != _steps(before.battle)
            if has_moved and not is_replay:
                now, old = len(before.battle.history) - 1, before.seating.whole_turns
                seating.whole_turns = [each for each in old if each < now] + seating.whole_turns[len(old) :]
                seating.opening_due = False
            if has_moved or seating != before.seating:
                seating.revision += 1
                self.keep(draft)

    def play_turn(self, draft: Position, dealer: Dealer) -> WantedRoll | None:
        """Let the deciding side's agents play until the turn ends, the other side must react, or a die is wanted."""
        battle, side, began = draft.battle, draft.side_of(draft.battle.deciding), len(draft.battle.history) - 1
        wanted = None
        while not battle.winner and draft.side_of(battle.deciding) == side:
            order, _ = next_order(self.agent(draft.crew_of(battle.deciding)), battle)
            wanted = dealer.roll(partial(_play, battle, order))
            if wanted or any(event.kind == "turn" for event in battle.history[-1]):
                break
        draft.seating.whole_turns += [began] * (len(battle.history) - 1 > began)
        return wanted and replace(wanted, order=order)

    def open_again(self, revision: int, dice: TypedDice) -> WantedRoll | None:
        """Begin the battle anew, with typed dice for the rolls of its opening."""
        with self._lock:
            before = self.at(revision)
            if not before.seating.opening_due:
                raise InputError("the opening's dice have been rolled")
            save, begun = before.battle.to_save(), list[Battle]()
            encounter, dealer = before.battle.encounter, before.dealer(dice)
            wanted = dealer.roll(
                lambda tape, _: begun.append(Battle(encounter, save.seed, save.initiative, tape)), "initiative"
            )
            if not wanted:
                self.keep(
                    Position(
                        begun[0], before.seating.model_copy(update={"opening_due": False, "revision": revision + 1})
                    )
                )
            return wanted


def _steps(battle: Battle) -> Sequence[int]:
    return len(battle.history), battle.redoable


def _play(battle: Battle, order: Order, dice: TypedDice | None, favours: Sequence[Favour]) -> list[Event]:
    return battle.play(order, dice=dice, favours=favours)
