"""Playing an encounter as it stands, thousands of times, with a given crew on each ship."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, TypeVar

import numpy as np

from vehenv import Agent, Encounter
from vehenv.battle.batch import Indices
from vehenv.crews.fights import crews_for
from vehenv.crews.lookup import AgentSource
from vehenv.crews.playbook import is_all_lines
from vehenv.simulation import ByShip, Positions, Results, battle_seeds, battles_at_once, simulate
from vehenv_agents.arena.workers import Progress, Workers
from vehenv_agents.search.admiral import Admiral

T = TypeVar("T")

NETWORK_EFFORT: Final = 8  # times a playbook's
_SEARCH_EFFORT: Final = 20  # times a network's
_HANDLING: Final = 700  # the effort that Python spends on a part


@dataclass(frozen=True)
class Matchup:
    """An encounter, and an agent for each of its ships."""

    encounter: Encounter
    crews: tuple[Agent, ...]

    @classmethod
    def of(
        cls, encounter: Encounter, players: AgentSource | None = None, enemies: AgentSource | None = None
    ) -> Matchup:
        """A side that is not given keeps the encounter's agents, or else the default."""
        return cls(encounter, tuple(crews_for(encounter, players, enemies).values()))

    def recrewed(self, agents: Mapping[int, Agent]) -> Matchup:
        """With other agents on some ships, by index."""
        return Matchup(self.encounter, tuple(agents.get(index, each) for index, each in enumerate(self.crews)))

    def agents(self, side: str) -> str:
        sheets = self.encounter.ships
        return ", ".join(
            dict.fromkeys(each.name for each, at in zip(self.crews, sheets, strict=True) if at.side == side)
        )

    @property
    def is_all_lines(self) -> bool:
        """Whether playbooks alone play it."""
        return all(map(is_all_lines, self.crews))

    def affordable(self, by_playbooks: int, with_network: int) -> int:
        """A number of battles to play."""
        searches = any(isinstance(agent, Admiral) for agent in self.crews)
        return by_playbooks if self.is_all_lines else with_network // (_SEARCH_EFFORT if searches else 1)

    def play(self, seeds: Indices, details: bool = False, check: Callable[[], object] | None = None) -> Results:
        """On the caller's thread."""
        start = Positions(self.encounter.ruleset, self.encounter.record)
        return simulate(start, ByShip(self.crews), seeds, details=details, check=check)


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

    def digests(
        self,
        matchups: Sequence[Matchup],
        seeds: Indices,
        digest: Callable[[Results], T],
        stage: str | None = None,
        details: bool = True,
    ) -> list[list[T]]:
        """For each matchup, what `digest` makes of its results, a part at a time so that memory stays flat."""

        def play(part: tuple[int, Indices]) -> tuple[T, int]:
            matchup = matchups[part[0]]
            results = matchup.play(part[1], details, self.check)
            members = sum(len(sheet.manifest.crew) for sheet in matchup.encounter.ships)
            effort = int(results.rounds.sum()) * members * (1 if matchup.is_all_lines else NETWORK_EFFORT)
            return digest(results), effort

        parts = []
        for number, matchup in enumerate(matchups):
            matchup.encounter.ruleset.load_compiled()  # compiled here, not by two threads at once
            size = battles_at_once(matchup.crews)
            if len(matchups) == 1 and not matchup.is_all_lines:
                size = min(size, -(-len(seeds) // 2))  # so that a second thread has work
            parts += [(number, seeds[start : start + size]) for start in range(0, len(seeds), size)]
        digests: list[list[T]] = [[] for _ in matchups]
        for (number, _), (digested, effort) in zip(parts, self.map(play, parts, stage), strict=True):
            digests[number].append(digested)
            self.effort += effort + _HANDLING
        return digests

    def play(self, matchups: Sequence[Matchup], seeds: Indices, stage: str | None = None) -> list[Results]:
        """Every matchup meets the same dice."""
        parts = self.digests(matchups, seeds, lambda results: results, stage, details=False)
        return list(map(Results.joined, parts))
