"""`evaluate`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, load_agent
from vehenv.crews.lookup import AgentSource
from vehenv.files.source import Place
from vehenv.files.tables import write_table
from vehenv.files.validation import FORMAT, blaming
from vehenv.files.values import parse_whole
from vehenv.rulesets.ruleset import get_ruleset
from vehenv.simulation import battle_seeds
from vehenv_agents.arena.battle_rows import BATTLE_COLUMNS, battle_rows
from vehenv_agents.arena.matches import Played, play_pairs
from vehenv_agents.arena.workers import Progress, Workers
from vehenv_agents.benchmark.aggregates import Table, improvement, interquartile_mean, resampled, with_interval
from vehenv_agents.benchmark.methods import Method, methods_of
from vehenv_agents.benchmark.suites import BENCHMARK, FAMILIAR, Suite, held_out_suites
from vehenv_agents.json_data import as_json
from vehenv_agents.statistics import Rate

OPPONENT: Final = "drilled"
_MOST_BATTLES: Final = 100_000


@dataclass(frozen=True)
class SuiteScore:
    score: Rate
    """The mean of the runs."""
    by_run: list[float]
    battles: int
    """For each run."""
    encounters: int
    about: str
    met_by: tuple[str, ...]


@dataclass(frozen=True)
class MethodScore:
    """The two aggregates are over runs and the unseen suites."""

    name: str
    runs: list[str]
    kept_to_pool: bool | None
    suites: dict[str, SuiteScore]
    iqm: Rate
    mean: Rate


@dataclass(frozen=True)
class Improvement:
    first: str
    second: str
    probability: Rate


@dataclass(frozen=True)
class BenchmarkResult:
    """Scores are against `drilled`, and intervals are 95% ones from a stratified bootstrap."""

    ruleset: str
    benchmark: str
    methods: list[MethodScore]
    """In the order given."""
    improvements: list[Improvement]
    """For each two methods, and for each against `drilled`."""

    @property
    def suites(self) -> dict[str, SuiteScore]:
        """The first method's."""
        return self.methods[0].suites

    def as_json(self) -> dict[str, Any]:
        data = as_json(self)
        return {
            "format": FORMAT,
            "opponent": OPPONENT,
            **{key: data["methods"][0][key] for key in ("suites", "iqm")},
            **data,
        }


class _Tables(NamedTuple):
    """Of the unseen suites."""

    name: str
    scores: Table
    resamples: Table


class _Sitting:
    """A suite's encounters, each as often as the others, with the dice that every agent meets in them."""

    def __init__(self, suite: Suite, battles: int, seed: int) -> None:
        self.suite, self.size = suite, len(suite.encounters)
        self.encounters = suite.encounters * -(-battles // (2 * self.size))
        self.seeds = battle_seeds(np.random.SeedSequence([seed, *suite.id.encode()]), len(self.encounters))

    def by_encounter(self, played: Played) -> NDArray[np.float64]:
        return np.asarray(played[0].reshape(-1, self.size, 2).mean(axis=(0, 2)))


def _summary(
    method: Method,
    number: int,
    played: Mapping[tuple[Agent, _Sitting], Played],
    sittings: Sequence[_Sitting],
    seed: int,
) -> tuple[MethodScore, _Tables]:
    scores = [np.array([each.by_encounter(played[run, each]) for run in method.runs.values()]) for each in sittings]
    table, resamples = np.stack([each.mean(axis=1) for each in scores], axis=1), resampled(scores, seed, number)
    suites = {
        each.suite.name: SuiteScore(
            with_interval(table[:, place].mean(), resamples[:, :, place].mean(axis=1)),
            table[:, place].tolist(),
            2 * len(each.encounters),
            each.size,
            each.suite.about,
            each.suite.met_by,
        )
        for place, each in enumerate(sittings)
    }
    is_unseen = [each.suite.name != FAMILIAR for each in sittings]
    unseen = _Tables(method.name, table[:, is_unseen], resamples[:, :, is_unseen])
    iqm = with_interval(interquartile_mean(unseen.scores), interquartile_mean(unseen.resamples))
    mean = with_interval(unseen.scores.mean(), unseen.resamples.mean(axis=(1, 2)))
    return MethodScore(method.name, list(method.runs), method.kept_to_pool, suites, iqm, mean), unseen


def _improvements(tables: Sequence[_Tables]) -> list[Improvement]:
    if all(each.name != OPPONENT for each in tables):  # against itself, with sides swapped, it scores exactly a half
        even = np.full_like(tables[0].resamples[:, :1], 0.5)
        tables = [*tables, _Tables(OPPONENT, even[0], even)]
    return [
        Improvement(
            one.name,
            other.name,
            with_interval(improvement(one.scores, other.scores), improvement(one.resamples, other.resamples)),
        )
        for one, other in combinations(tables, 2)
    ]


def evaluate(
    agents: AgentSource | Sequence[AgentSource],
    *,
    ruleset: str,
    battles: int = 1000,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    csv: str | os.PathLike[str] | None = None,
) -> BenchmarkResult:
    """Score agents against `drilled` on each test suite of a ruleset's benchmark.

    Runs that differ only in their seed are one method, and a sweep's folder stands for its runs. `battles` is for each
    run and suite, and is rounded up to play every encounter equally from both sides. `csv` names a file to write, with
    a row for each battle.
    """
    rules = get_ruleset(ruleset)
    with blaming(Place(battles, "battles")):
        battles = parse_whole(battles, 1, _MOST_BATTLES)
    methods = methods_of(agents if isinstance(agents, list | tuple) else [agents], rules.name)  # type: ignore[list-item]
    sittings, opponent = (
        [_Sitting(each, battles, seed) for each in held_out_suites(rules)],
        load_agent(OPPONENT, rules.name),
    )
    work = [(run, sitting) for method in methods for run in method.runs.values() for sitting in sittings]
    rules.load_compiled()  # compiled here, not by two threads at once
    results = Workers(progress, threads).map(
        lambda each: play_pairs(each[0], opponent, each[1].encounters, each[1].seeds), work, "Playing"
    )
    played = dict(zip(work, results, strict=True))
    if csv:
        rows = (
            (method.name, *row)
            for method in methods
            for label, run in method.runs.items()
            for each in sittings
            for row in battle_rows(
                (label, OPPONENT, each.suite.id), (one.name for one in each.encounters), each.seeds, *played[run, each]
            )
        )
        write_table(Path(csv), ("method", *BATTLE_COLUMNS), rows)
    summaries = [_summary(method, number, played, sittings, seed) for number, method in enumerate(methods)]
    improvements = _improvements([tables for _, tables in summaries])
    return BenchmarkResult(rules.name, BENCHMARK, [scores for scores, _ in summaries], improvements)
