"""Playing an encounter as it stands, thousands of times, with a given crew on each ship."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Decisions, Encounter
from vehenv.battle.batch import Indices
from vehenv.battle.orders import pack
from vehenv.crews.fights import crews_for
from vehenv.crews.lineup import Lineup
from vehenv.crews.lookup import AgentSource
from vehenv.crews.playbook import Playbook
from vehenv.engine.records import Records
from vehenv.engine.state import Side, Status, Winner
from vehenv_agents.arena.matches import battle_seeds
from vehenv_agents.arena.rates import Rate, rate_of
from vehenv_agents.arena.workers import SCRATCH, Progress, Workers, scratch_batch
from vehenv_agents.search.admiral import Admiral

T = TypeVar("T")
Scores = NDArray[np.float64]

_IN_CACHE: Final = 128
_NETWORK_EFFORT: Final = 8
_HANDLING: Final = 700  # the effort that Python spends on a part


@dataclass(frozen=True)
class Bout:
    """An encounter, and an agent for each of its ships."""

    encounter: Encounter
    crews: tuple[Agent, ...]

    @classmethod
    def of(cls, encounter: Encounter, players: AgentSource | None = None, enemies: AgentSource | None = None) -> Bout:
        """A side that is not given keeps the encounter's agents, or else the default."""
        return cls(encounter, tuple(crews_for(encounter, players, enemies).values()))

    def recrewed(self, agents: Mapping[int, Agent]) -> Bout:
        """With other agents on some ships, by index."""
        return Bout(self.encounter, tuple(agents.get(index, each) for index, each in enumerate(self.crews)))

    def agents(self, side: str) -> str:
        sheets = self.encounter.ships
        return ", ".join(
            dict.fromkeys(each.name for each, at in zip(self.crews, sheets, strict=True) if at.side == side)
        )

    @property
    def is_compiled(self) -> bool:
        """Whether the engine plays it without Python."""
        return all(isinstance(agent, Playbook) for agent in self.crews)

    def affordable(self, compiled: int, with_network: int) -> int:
        """A number of battles to play. Search gets a twentieth of a network's."""
        searches = any(isinstance(agent, Admiral) for agent in self.crews)
        return compiled if self.is_compiled else with_network // (20 if searches else 1)


class Outcomes(NamedTuple):
    """By battle. `lead` is the players' share of their hull that is left, less the enemies'."""

    winners: NDArray[np.int8]
    lead: Scores

    def wins(self, side: Side) -> Scores:
        return np.asarray(self.winners == side, np.float64)

    def rate(self, side: Side) -> Rate:
        return rate_of(self.wins(side))

    def merit(self, side: Side) -> Scores:
        """A win, blended with its margin: less noisy, and it still tells better from worse in a lopsided fight."""
        return 0.6 * self.wins(side) + 0.3 * (self.lead if side == Side.PLAYERS else -self.lead)


def hull_left(battles: Records, side: Side) -> Scores:
    """The share of a side's hull that is still in the battle."""
    fleet = battles["fleets"][0, side]
    ships = battles["ships"][:, fleet["first"] : fleet["end"]]
    return np.asarray((ships["hp"] * (ships["status"] == Status.ACTIVE)).sum(axis=1) / ships["max_hp"].sum(axis=1))


def outcomes_of(battles: Records, _: Records | None = None) -> Outcomes:
    return Outcomes(battles["winner"].copy(), hull_left(battles, Side.PLAYERS) - hull_left(battles, Side.ENEMIES))


def joined(parts: Sequence[Outcomes]) -> Outcomes:
    return Outcomes(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(eq=False)
class _Stoppable(Agent):
    name: str
    agent: Agent
    workers: Workers

    def choose(self, decisions: Decisions) -> Records:
        self.workers.check()
        return self.agent.choose(decisions)


class Trials(Workers):
    """One study's battles. Its results depend on `seed`, and never on `threads` or the clock."""

    def __init__(self, seed: int = 0, progress: Progress | None = None, threads: int | None = None) -> None:
        super().__init__(progress, threads)
        self._seed = seed
        self.effort = 0
        """Rounds played, times the members in them: about 2 microseconds each."""

    def seeds(self, purpose: str, count: int) -> Indices:
        """Those of one purpose are fresh to every other."""
        return battle_seeds(np.random.SeedSequence([self._seed, zlib.crc32(purpose.encode())]), count)

    def _play(
        self, bout: Bout, seeds: Indices, digest: Callable[[Records, Records], T], ledgers: bool
    ) -> tuple[T, int]:
        encounter, agents, count = bout.encounter, list({id(each): each for each in bout.crews}.values()), len(seeds)
        lineup = Lineup([each if isinstance(each, Playbook) else _Stoppable(each.name, each, self) for each in agents])
        controllers = dict(zip(map(id, agents), lineup.controllers, strict=True))
        with scratch_batch(encounter.ruleset) as batch:
            zeros, battles = np.zeros(max(count, 2), np.int64), batch.battles[:count]
            encounter.ruleset.kernels.branch(
                batch.battles,
                batch.slots,
                encounter.record,
                zeros[:count],
                pack([{}]).repeat(count),
                seeds,
                np.zeros((count, 16), np.int64),
                0,
            )
            battles["ships"]["controller"][:, : len(bout.crews)] = [controllers[id(each)] for each in bout.crews]
            kept = batch.keep_ledgers(count if ledgers else 0)
            lineup.advance(batch, batch.everyone[:count])
            assert (battles["winner"] != Winner.UNDECIDED).all()
            members = sum(len(sheet.manifest.crew) for sheet in encounter.ships)
            effort = int(battles["round_number"].sum()) * members * (1 if bout.is_compiled else _NETWORK_EFFORT)
            return digest(battles, kept), effort

    def play_here(self, bout: Bout, seeds: Indices) -> Outcomes:
        """A few battles on the caller's thread, for an agent that keeps notes."""
        return self._play(bout, seeds, outcomes_of, ledgers=False)[0]

    def digests(
        self,
        bouts: Sequence[Bout],
        seeds: Indices,
        digest: Callable[[Records, Records], T],
        stage: str | None = None,
        ledgers: bool = True,
    ) -> list[list[T]]:
        """For each bout, what `digest` makes of the ended battles and their ledgers, a part at a time."""
        parts = []
        for number, bout in enumerate(bouts):
            bout.encounter.ruleset.kernels  # noqa: B018 (compiled here, not by two threads at once)
            size = _IN_CACHE if bout.is_compiled else min(SCRATCH, -(-len(seeds) // (2 if len(bouts) == 1 else 1)))
            parts += [(number, seeds[start : start + size]) for start in range(0, len(seeds), size)]
        played = self.map(lambda part: self._play(bouts[part[0]], part[1], digest, ledgers), parts, stage)
        digests: list[list[T]] = [[] for _ in bouts]
        for (number, _), (digested, effort) in zip(parts, played, strict=True):
            digests[number].append(digested)
            self.effort += effort + _HANDLING
        return digests

    def play(self, bouts: Sequence[Bout], seeds: Indices, stage: str | None = None) -> list[Outcomes]:
        """Every bout meets the same dice."""
        return [joined(parts) for parts in self.digests(bouts, seeds, outcomes_of, stage, ledgers=False)]
