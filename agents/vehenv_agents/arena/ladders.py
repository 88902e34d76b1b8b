"""`ladder`: every agent plays every other, on the same battles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, InputError, load_agent
from vehenv.crews.lookup import AgentSource
from vehenv.encounters.loading import EncounterSource
from vehenv_agents.arena.elo import fit_ratings
from vehenv_agents.arena.matches import Fixtures
from vehenv_agents.arena.workers import Progress, Workers
from vehenv_agents.statistics import Rate, mean_of, rate_of, z_for

MAX_AGENTS: Final = 32
_MOST_BATTLES: Final = 20_000_000
_RESAMPLES: Final = 400


@dataclass(frozen=True)
class Ladder:
    ruleset: str
    ratings: dict[str, Rate]
    """Best first, in Elo points from the mean of these agents."""
    table: dict[str, dict[str, Rate]]
    """`table[a][b]` is what `a` scores against `b`."""
    cycles: list[list[str]]
    """Each agent beats the next, and the last the first, all clear of the noise."""
    battles: int
    """For each pair of agents."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def _names(sources: Sequence[AgentSource], agents: Sequence[Agent]) -> list[str]:
    """Files that share a name go by their paths, and what is still alike is numbered."""
    own = [agent.name for agent in agents]
    names = [
        name if own.count(name) == 1 or isinstance(source, Agent | Mapping) else str(source)
        for name, source in zip(own, sources, strict=True)
    ]
    return [name if names.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)]


def find_cycles(beats: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """The shortest cycle through each win that lies on one."""
    found: dict[frozenset[str], list[str]] = {}
    for winner, losers in beats.items():
        for loser in losers:
            paths = [[winner, loser]]
            for path in paths:
                if winner in beats[path[-1]]:
                    found.setdefault(frozenset(path), path)
                    break
                reached = {each[-1] for each in paths}
                paths += [[*path, each] for each in beats[path[-1]] if each not in reached]
    return sorted(found.values(), key=len)


def _ratings(scores: NDArray[np.float64], count: int, seed: int) -> list[Rate]:
    """`scores` has a row for each pairing. All share their encounters and dice, so those are what is resampled."""
    above, pairs = np.triu_indices(count, 1), scores.shape[1]

    def fit(weights: NDArray[Any]) -> NDArray[np.float64]:
        points = np.zeros((count, count))
        points[above] = 2 * scores @ weights
        points[above[::-1]] = 2 * pairs - points[above]
        return fit_ratings(points, 2.0 * pairs * (1 - np.eye(count)))

    random = np.random.default_rng(seed)
    resampled = [fit(np.bincount(random.integers(pairs, size=pairs), minlength=pairs)) for _ in range(_RESAMPLES)]
    lows, highs = np.quantile(resampled, (0.025, 0.975), axis=0)
    return [Rate(*map(float, each)) for each in zip(fit(np.ones(pairs)), lows, highs, strict=True)]


def ladder(
    agents: Sequence[AgentSource],
    *,
    ruleset: str | None = None,
    encounter: EncounterSource | None = None,
    battles: int = 1000,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Ladder:
    """Rate agents by a `match` of so many `battles` between each two of them."""
    if isinstance(agents, str) or not 2 <= len(agents) <= MAX_AGENTS:
        raise InputError(f"a ladder takes 2 to {MAX_AGENTS} agents")
    fixtures = Fixtures(ruleset, encounter, battles, seed, options)
    loaded = [load_agent(each, fixtures.ruleset.name) for each in agents]
    names, pairings = _names(agents, loaded), list(combinations(loaded, 2))
    if 2 * fixtures.pairs * len(pairings) > _MOST_BATTLES:
        raise InputError(f"a ladder plays at most {_MOST_BATTLES:,} battles in all")
    scores = np.array([each.mean(axis=1) for each, _ in fixtures.play(pairings, Workers(progress, threads))])
    between = dict(zip(combinations(names, 2), scores, strict=True))
    between |= {(second, first): 1 - each for (first, second), each in between.items()}
    ratings = dict(sorted(zip(names, _ratings(scores, len(names), seed), strict=True), key=lambda each: -each[1].value))
    table = {one: {other: rate_of(between[one, other]) for other in ratings if other != one} for one in ratings}
    z = z_for(len(pairings))
    beats = {
        one: [other for other, rate in row.items() if min(rate.low, mean_of(between[one, other], z).low) > 0.5]
        for one, row in table.items()
    }
    return Ladder(fixtures.ruleset.name, ratings, table, find_cycles(beats), 2 * fixtures.pairs)
