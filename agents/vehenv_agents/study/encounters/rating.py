"""`rate`: the odds of an encounter, and what it costs the party."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv import Encounter, load_encounter
from vehenv.battle.story import ending_of
from vehenv.crews.lookup import PARTIES, AgentSource, agent_names
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import parse_whole
from vehenv.simulation import TRACKED_ROUNDS, Results, Side, Winner, order_kinds
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.json_data import as_json
from vehenv_agents.statistics import Rate, Tally, rate_of
from vehenv_agents.study.encounters.difficulty import difficulty_of
from vehenv_agents.study.encounters.overlooked import Overlooked, overlooked

MAX_BATTLES: Final = 1_000_000
_COMPARED: Final = 1000
_SHARE_CHARTED: Final = 0.97  # of battles: those that end within the rounds that the hull's chart shows
_LOST: Final = ("destroyed", "disabled", "surrendered", "captured")
_FATES: Final = ("active", *_LOST, "escaped", "waiting")


@dataclass(frozen=True)
class Cost:
    """What a fight takes, won or lost. `Rating` says what each figure means."""

    rounds: Rate
    ship_lost: Rate
    character_lost: Rate


@dataclass(frozen=True)
class EndingShare:
    """One way in which the battle ends. The fields after `winner` are those of `Battle.view()["ending"]`."""

    share: Rate
    winner: str
    kind: str
    side: str | None
    objective: Any
    text: str


@dataclass(frozen=True)
class Verdict:
    """How one party fares."""

    players: str
    enemies: str
    battles: int
    players_win: Rate
    enemies_win: Rate
    draw: Rate
    losses: Rate
    """With a draw as half."""
    difficulty: str
    cost: Cost | None = field(default=None, kw_only=True)
    """Every study gives it."""


def _ships_lost(results: Results) -> NDArray[np.bool_]:
    """By ship, of the party's. One that has fled, or has yet to come, is not lost."""
    is_out = np.any([results.ships_that_are(status) for status in _LOST], axis=0) | (results.hp == 0)
    return np.asarray(results.ships_of(Side.PLAYERS) & is_out)


def endings_of(results: Results) -> Tally:
    """What a `Verdict` is made from, in the order of its rates and its cost's. The results need their details."""
    assert results.details is not None
    odds = results.wins(Side.PLAYERS), results.wins(Side.ENEMIES), results.draws, results.score(Side.ENEMIES)
    bereft = results.ships_of(Side.PLAYERS) & (results.details.members_down | results.ships_that_are("destroyed"))
    return Tally.of(np.stack([*odds, results.rounds, _ships_lost(results).any(axis=1), bereft.any(axis=1)], axis=1))


def verdict_of(matchup: Matchup, endings: Tally) -> Verdict:
    players_win, enemies_win, draw, losses = map(endings.rate, range(4))
    cost = Cost(endings.mean(4), endings.rate(5), endings.rate(6))
    agents = matchup.agents("players"), matchup.agents("enemies")
    difficulty = difficulty_of(losses.value)
    return Verdict(*agents, endings.count, players_win, enemies_win, draw, losses, difficulty, cost=cost)


def judged(trials: Trials, matchup: Matchup, seeds: NDArray[np.int64], stage: str) -> Verdict:
    (parts,) = trials.digests([matchup], seeds, endings_of, stage)
    return verdict_of(matchup, reduce(add, parts))


@dataclass(frozen=True)
class Rating(Verdict):
    """Means are over all the battles, lost ones too, and have intervals as rates do."""

    rounds: Rate
    hull_left: Rate
    """The party's, as a share of its maximum. A ship that has escaped keeps its hull, and one that is lost has none."""
    ship_lost: Rate
    """The chance that any of the party's ships is destroyed, disabled or captured, or surrenders."""
    character_lost: Rate
    """The chance that any character ends at 0 HP, or aboard a ship that is destroyed."""
    ships_lost: dict[str, Rate]
    harm: dict[str, Rate]
    """The party's hull that each enemy takes, in HP a battle."""
    mishaps: Rate
    """The same for hazards, and for harm that the party does itself."""
    parties: dict[str, Verdict]
    hull_by_round: dict[str, list[Rate]]
    """By side, from the start. A battle that is over counts as it ended, and ships to come count as they are."""
    orders: dict[str, dict[str, dict[str, Rate]]]
    """By side, role and order: uses a battle."""
    visits: dict[str, NDArray[np.float64]] = field(repr=False, compare=False)
    """By side, then [y, x]: how often a ship ends a round there, in a battle."""
    encounter: Encounter = field(repr=False, compare=False)
    endings: list[EndingShare] = field(default_factory=list)
    """The commonest first."""
    fates: dict[str, dict[str, Rate]] = field(default_factory=dict)
    """By ship of either side, and by each status in which it ends a battle. `waiting` means that it never came."""
    overlooked: list[Overlooked] = field(default_factory=list)
    """Warnings: orders that the house rules have made strong, and that `drilled` makes too little of."""

    def as_json(self) -> dict[str, Any]:
        return as_json(self)


class _Part(NamedTuple):
    tallies: dict[str, Tally]
    visits: NDArray[np.int32]
    longest: int
    endings: Counter[tuple[int, int, int]]
    """By winner, ending and objective."""


def _digest(results: Results) -> _Part:
    details, party = results.details, results.ships_of(Side.PLAYERS)
    assert details is not None
    lost = _ships_lost(results)
    hp, fleets = details.hp_by_round(), [results.ship_sides[0] == side for side in Side]
    columns = {
        "hull_left": results.share_of_hull(Side.PLAYERS, (results.hp * (party & ~lost)).sum(axis=1)),
        "ships_lost": lost,
        "fates": np.stack([results.ships_that_are(status) for status in _FATES], axis=2),
        "harm": details.harm,
        "mishaps": details.mishaps[:, Side.PLAYERS],
        "hull": np.stack([hp[..., fleet].sum(axis=2) / results.max_hp[0, fleet].sum() for fleet in fleets], axis=1),
        "orders": details.orders_by_role(),
    }
    tallies = {key: Tally.of(each) for key, each in columns.items()} | {"endings": endings_of(results)}
    longest = int(np.ceil(np.quantile(results.rounds, _SHARE_CHARTED)))
    endings = Counter(zip(results.winner.tolist(), results.ending.tolist(), results.ending_goal.tolist(), strict=True))
    return _Part(tallies, details.visits(), min(longest, TRACKED_ROUNDS), endings)


def _shares(encounter: Encounter, endings: Counter[tuple[int, int, int]]) -> list[EndingShare]:
    return [
        EndingShare(rate_of(np.arange(endings.total()) < count), Winner(winner).id, *ending_of(encounter, *how))
        for (winner, *how), count in sorted(endings.items(), key=lambda each: (-each[1], each[0]))
    ]


def _rating(matchup: Matchup, parts: Sequence[_Part], verdict: Verdict, parties: dict[str, Verdict]) -> Rating:
    encounter = matchup.encounter
    tally = {key: reduce(add, (part.tallies[key] for part in parts)) for key in parts[0].tallies}
    record, names, orders = encounter.record[0], order_kinds(encounter.ruleset), tally["orders"]
    visits = reduce(add, (part.visits for part in parts)) / verdict.battles
    shown = int(np.median([part.longest for part in parts]))
    fleets = [list(range(fleet["first"], fleet["end"])) for fleet in record["fleets"]]

    def hull_by_round(side: Side) -> list[Rate]:
        start = float(record["ships"]["hp"][fleets[side]].sum() / record["ships"]["max_hp"][fleets[side]].sum())
        return [Rate(start, start, start), *(tally["hull"].rate(side, number) for number in range(shown))]

    def by_role(side: Side) -> dict[str, dict[str, Rate]]:
        return {
            role.id: {names[kind]: orders.mean(side, role, kind) for kind in np.argsort(-uses)[: (uses > 0).sum()]}
            for role, uses in zip(encounter.ruleset.terms.roles, orders.total[side], strict=True)
            if uses.any()
        }

    def fates_of(ship: int) -> dict[str, Rate]:
        met = np.flatnonzero(tally["fates"].total[ship]).tolist()
        return {_FATES[fate]: tally["fates"].rate(ship, fate) for fate in met}

    assert verdict.cost is not None
    return Rating(
        **vars(verdict),
        **vars(verdict.cost),
        hull_left=tally["hull_left"].rate(),
        ships_lost={encounter.ships[index].name: tally["ships_lost"].rate(index) for index in fleets[Side.PLAYERS]},
        harm={encounter.ships[index].name: tally["harm"].mean(index) for index in fleets[Side.ENEMIES]},
        mishaps=tally["mishaps"].mean(),
        parties=parties,
        hull_by_round={side.id: hull_by_round(side) for side in Side},
        orders={side.id: by_role(side) for side in Side},
        visits={side.id: visits[side, : record["height"], : record["width"]] for side in Side},
        encounter=encounter,
        endings=_shares(encounter, reduce(add, (part.endings for part in parts))),
        fates={sheet.name: fates_of(index) for index, sheet in enumerate(encounter.ships)},
    )


def rate(
    encounter: EncounterSource,
    players: AgentSource | None = None,
    enemies: AgentSource | None = None,
    *,
    battles: int | None = None,
    compare: bool = True,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Rating:
    """Play an encounter 10,000 times, or 2,000 if a network crews a ship. Agents default as in `fight`.

    With `compare`, a careless, a careful and an expert party are rated too.
    """
    loaded, trials = load_encounter(encounter, options), Trials(seed, progress, threads)
    matchup = Matchup.of(loaded, players, enemies)
    with blaming(Place(battles, "battles")):
        count = matchup.affordable(10_000, 2000) if battles is None else parse_whole(battles, 1, MAX_BATTLES)
    seeds = trials.seeds("rating", count)
    (parts,) = trials.digests([matchup], seeds, _digest, "Playing")
    parties, own = {}, verdict_of(matchup, reduce(add, (part.tallies["endings"] for part in parts)))
    for name in (name for name in PARTIES if compare and name in agent_names(loaded.ruleset.name)):
        other = Matchup.of(loaded, name, enemies)
        is_known = other.crews[0] is matchup.crews[0] and own.players == name
        stage, some = f"With the {PARTIES[name]} party", seeds[:_COMPARED]
        parties[name] = own if is_known else judged(trials, other, some, stage)
    return replace(_rating(matchup, parts, own, parties), overlooked=overlooked(trials, matchup))
