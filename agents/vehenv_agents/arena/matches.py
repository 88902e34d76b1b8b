"""Matches: two agents play each encounter twice on the same dice, with sides swapped."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Encounter, InputError, generate_encounter, load_agent, load_encounter
from vehenv.crews.lookup import AgentSource
from vehenv.encounters.generating import generated_name
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import Place
from vehenv.files.tables import write_table
from vehenv.files.validation import blaming
from vehenv.files.values import parse_whole
from vehenv.simulation import BySide, Positions, Side, battle_seeds, simulate
from vehenv_agents.arena.battle_rows import BATTLE_COLUMNS, battle_rows
from vehenv_agents.arena.workers import Workers
from vehenv_agents.statistics import Rate, rate_of

MAX_BATTLES: Final = 10_000_000
GENERATED: Final = "match's generator"
_PAIRS_AT_ONCE: Final = 128
Played = tuple[NDArray[np.float64], NDArray[np.int16]]


@dataclass(frozen=True)
class MatchResult:
    """All from the first agent's point of view. A draw scores half."""

    agents: tuple[str, str]
    score: Rate
    battles: int
    wins: int
    draws: int
    losses: int
    rounds: float
    """The mean length of a battle."""
    scored_on: str = ""
    """The encounter's name, or `match's generator`."""


def play_pairs(first: Agent, second: Agent, encounters: Sequence[Encounter], seeds: NDArray[np.int64]) -> Played:
    """The first agent's scores and the battles' rounds, with a row for each encounter: as players, then as enemies."""
    places = {encounter: place for place, encounter in enumerate(dict.fromkeys(encounters))}
    for encounter in places:
        first.check(encounter)
        second.check(encounter)
    origins, sides = np.repeat([places[each] for each in encounters], 2), np.tile(list(Side), len(encounters))
    results = simulate(Positions.of_encounters(list(places)), BySide(first, second, sides), seeds.repeat(2), origins)
    return results.score(sides).reshape(-1, 2), results.rounds.reshape(-1, 2)


def summarise(first: Agent, second: Agent, scores: NDArray[np.float64], rounds: NDArray[np.int16]) -> MatchResult:
    """The two battles of a pair share their dice, so the interval counts pairs."""
    wins, draws, losses = (int((scores == score).sum()) for score in (1, 0.5, 0))
    names = (first.name, second.name)
    return MatchResult(names, rate_of(scores.mean(axis=1)), scores.size, wins, draws, losses, float(rounds.mean()))


class Fixtures:
    """The battles of a match: one encounter or a ruleset's generated mirrored fleets, and the dice of each pair."""

    def __init__(
        self,
        ruleset: str | None,
        encounter: EncounterSource | None,
        battles: int,
        seed: int,
        options: Mapping[str, Any] | None,
    ) -> None:
        if ruleset is None and encounter is None:
            raise InputError("a match needs a ruleset or an encounter")
        with blaming(Place(battles, "battles")):
            self.pairs = (parse_whole(battles, 1, MAX_BATTLES) + 1) // 2
        self._seed, self._options, self.seeds = seed, options, battle_seeds(seed, self.pairs)
        self._fixed = None if encounter is None else load_encounter(encounter, options)
        example = self._fixed or generate_encounter(ruleset or "", 0, seed=seed, options=options)
        self.ruleset, self.name = example.ruleset, example.name if self._fixed else GENERATED
        if ruleset is not None and ruleset.casefold() != self.ruleset.name:
            raise InputError(f"{example.name} is a {self.ruleset.name} encounter, not {ruleset}")

    def encounter_names(self) -> Iterator[str]:
        return (self.name if self._fixed else generated_name(index, self._seed) for index in range(self.pairs))

    def play(self, pairings: Sequence[tuple[Agent, Agent]], workers: Workers) -> list[Played]:
        """Every pairing meets the same encounters and dice."""
        seeds, name = self.seeds, self.ruleset.name
        self.ruleset.load_compiled()  # compiled here, not by two threads at once

        def play(start: int) -> list[Played]:
            indices, played = range(start, min(start + _PAIRS_AT_ONCE, self.pairs)), []
            encounters = [
                self._fixed or generate_encounter(name, index, seed=self._seed, options=self._options)
                for index in indices
            ]
            for first, second in pairings:
                workers.check()
                played.append(play_pairs(first, second, encounters, seeds[indices.start : indices.stop]))
            return played

        parts = workers.map(play, range(0, self.pairs, _PAIRS_AT_ONCE), "Playing")
        return [
            (np.concatenate([scores for scores, _ in each]), np.concatenate([rounds for _, rounds in each]))
            for each in zip(*parts, strict=True)
        ]


def match(
    first: AgentSource,
    second: AgentSource,
    *,
    ruleset: str | None = None,
    encounter: EncounterSource | None = None,
    battles: int = 1000,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Callable[[int], None] | None = None,
    csv: str | os.PathLike[str] | None = None,
) -> MatchResult:
    """Play `battles`, rounded up to pairs, on one encounter or on a ruleset's generated mirrored fleets.

    The result does not depend on `threads`. `progress` is told how many battles have been played so far. `csv` names
    a file to write, with a row for each battle.
    """
    fixtures = Fixtures(ruleset, encounter, battles, seed, options)
    one, other = (load_agent(each, fixtures.ruleset.name) for each in (first, second))
    workers = Workers(progress and (lambda _, share, __: progress(round(2 * fixtures.pairs * share))), threads)
    (played,) = fixtures.play([(one, other)], workers)
    if csv:
        rows = battle_rows((one.name, other.name, fixtures.name), fixtures.encounter_names(), fixtures.seeds, *played)
        write_table(Path(csv), BATTLE_COLUMNS, rows)
    return replace(summarise(one, other, *played), scored_on=fixtures.name)
