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
from vehenv_app.table.spans import Span, has_ended_a_turn, step_of, with_turn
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
    spans: list[Span] = []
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

    def dealer(self, dice: TypedDice, favours: Sequence[Favour] = (), boons: Sequence[Boon] = ()) -> Dealer:
        typing = {ship for ship in self.ships if self.side_of(ship) in self.seating.typed}
        addressed = [each.model_copy(update={"ship": each.ship or self.battle.deciding}) for each in boons]
        return Dealer(typing, list(dice), list(favours), addressed)

    @property
    def last_span(self) -> Span:
        now = step_of(self.battle)
        return next((each for each in self.seating.spans if each.end == now), Span(now - 1, now))

    @property
    def next_span(self) -> Span:
        """What a redo would bring back."""
        now = step_of(self.battle)
        return next((each for each in self.seating.spans if each.start == now), Span(now, now + 1))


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
            seating, now = draft.seating, step_of(before.battle)
            if not is_replay:
                seating.spans = [each for each in seating.spans if each.end <= now]
            yield draft
            has_moved = _steps(draft.battle) != _steps(before.battle)
            if not has_moved:
                seating.spans = before.seating.spans
            seating.opening_due = seating.opening_due and not has_moved
            if has_moved or seating != before.seating:
                seating.revision += 1
                self.keep(draft)

    def play_turn(self, draft: Position, dealer: Dealer) -> WantedRoll | None:
        """Let the deciding side's agents play until the turn ends, the other side must react, or a die is wanted."""
        battle, side, began = draft.battle, draft.side_of(draft.battle.deciding), step_of(draft.battle)
        active, wanted = battle.view()["active"], None
        while not battle.winner and draft.side_of(battle.deciding) == side:
            order, _ = next_order(self.agent(draft.crew_of(battle.deciding)), battle)
            wanted = dealer.roll(partial(_play, battle, order))
            if wanted or has_ended_a_turn(battle):
                break
        if step_of(battle) > began and draft.side_of(active) == side:
            draft.seating.spans = with_turn(draft.seating.spans, battle, Span(began, step_of(battle), active))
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
