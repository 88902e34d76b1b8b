"""`rate`: the odds of an encounter, and what it costs the party."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from operator import add
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv import Encounter, load_encounter
from vehenv.crews.lookup import AgentSource, agent_names
from vehenv.encounters.loading import EncounterSource
from vehenv.engine.offers import MAX_VERBS
from vehenv.engine.records import Records
from vehenv.engine.running.ledger import KINDS, MAX_ROLES, TRACKED_ROUNDS
from vehenv.engine.state import MAX_MAP, Side, Stance, Status, Winner
from vehenv.engine.vocabulary import Verb
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import parse_whole
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.arena.rates import Rate, Tally, rate_of
from vehenv_agents.arena.trials import Bout, Outcomes, Trials, joined, outcomes_of
from vehenv_agents.arena.workers import Progress
from vehenv_agents.study.difficulty import difficulty_of
from vehenv_agents.study.results import as_json

MAX_BATTLES: Final = 1_000_000
PARTIES: Final = {"rookie": "careless", "drilled": "careful", "ace": "expert"}
_COMPARED: Final = 2000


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


def verdict_of(bout: Bout, outcomes: Outcomes) -> Verdict:
    draws = outcomes.winners == Winner.DRAW
    losses = rate_of(outcomes.wins(Side.ENEMIES) + draws / 2)
    rates = outcomes.rate(Side.PLAYERS), outcomes.rate(Side.ENEMIES), rate_of(draws), losses
    return Verdict(bout.agents("players"), bout.agents("enemies"), len(draws), *rates, difficulty_of(losses.value))


@dataclass(frozen=True)
class Rating(Verdict):
    """Means are over all the battles, lost ones too, and have intervals as rates do."""

    rounds: Rate
    hull_left: Rate
    """The party's, as a share of its maximum. A ship that has escaped keeps its hull."""
    ship_lost: Rate
    """The chance that any of the party's ships is destroyed or disabled."""
    character_lost: Rate
    """The chance that any character ends at 0 HP, or aboard a ship that is destroyed."""
    ships_lost: dict[str, Rate]
    harm: dict[str, Rate]
    """The party's hull that each enemy takes, in HP a battle."""
    mishaps: Rate
    """The same for hazards, and for harm that the party does itself."""
    parties: dict[str, Verdict]
    hull_by_round: dict[str, list[Rate]]
    """By side, from the start. A battle that is over counts as it ended."""
    orders: dict[str, dict[str, dict[str, Rate]]]
    """By side, role and order: uses a battle."""
    visits: dict[str, NDArray[np.float64]] = field(repr=False, compare=False)
    """By side, then [y, x]: how often a ship ends a round there, in a battle."""
    encounter: Encounter = field(repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        return as_json(self)


def order_names(ruleset: Ruleset) -> dict[int, str]:
    """A name for each kind of order that a ledger counts."""
    return {int(verb): verb.id for verb in ruleset.verbs} | {MAX_VERBS + each: f"move {each.id}" for each in Stance}


def _orders_by_role(ruleset: Ruleset, ledgers: Records) -> Tally:
    """A ledger files an order under its member's first role. It belongs to the first that may give it."""
    counts = ledgers["by_role"]["kinds"].reshape(len(ledgers), len(Side), MAX_ROLES, KINDS)
    counts = counts[:, :, : len(ruleset.terms.roles)].copy()
    for kind in np.flatnonzero(counts.any(axis=(0, 1, 2))).tolist():
        owners: Sequence[int] = ruleset.terms.owners(kind) if Verb.ESCAPE < kind < MAX_VERBS else []
        for role in set(range(counts.shape[2])) - set(owners) if owners else ():
            counts[:, :, owners[0], kind] += counts[:, :, role, kind]
            counts[:, :, role, kind] = 0
    return Tally(
        len(counts), counts.sum(axis=0, dtype=float), np.square(counts, dtype=np.int32).sum(axis=0, dtype=float)
    )


class _Part(NamedTuple):
    outcomes: Outcomes
    tallies: dict[str, Tally]
    visits: NDArray[np.int32]
    longest: int


def _digest(encounter: Encounter, battles: Records, ledgers: Records) -> _Part:
    sides = np.array([sheet.side == "enemies" for sheet in encounter.ships])
    ships, rounds, most = (
        battles["ships"],
        battles["round_number"],
        encounter.record["ships"]["max_hp"][0, : len(sides)],
    )
    party = ships[:, : (~sides).sum()]
    wrecked = (party["status"] == Status.DESTROYED) | (party["hp"] == 0)
    lost = wrecked | (party["status"] == Status.DISABLED)
    fallen = (party["crew"]["hp"] == 0) & (encounter.record["ships"]["crew"]["hp"][:, : party.shape[1]] > 0)

    longest = min(int(rounds.max()), TRACKED_ROUNDS)
    marks = ledgers["rounds"]["ships"][:, :longest, : len(sides)]
    hp = marks["hp"][np.arange(len(rounds))[:, None], np.minimum(np.arange(longest), rounds[:, None] - 1)]
    hull = np.stack([hp[..., sides == side].sum(axis=2) / most[sides == side].sum() for side in Side], axis=1)
    squares = (sides * MAX_MAP + marks["y"].astype(np.int64)) * MAX_MAP + marks["x"]
    columns = {
        "rounds": rounds,
        "hull_left": (party["hp"] * ~lost).sum(axis=1) / most[~sides].sum(),
        "ship_lost": lost.any(axis=1),
        "ships_lost": lost,
        "character_lost": fallen.any(axis=(1, 2)) | (party["status"] == Status.DESTROYED).any(axis=1),
        "harm": ledgers["harm"],
        "mishaps": ledgers["mishaps"][:, Side.PLAYERS],
        "hull": hull[..., np.minimum(np.arange(TRACKED_ROUNDS), longest - 1)],
    }
    tallies = {key: Tally.of(each) for key, each in columns.items()}
    tallies["orders"] = _orders_by_role(encounter.ruleset, ledgers)
    visits = np.bincount(squares[marks["active"]], minlength=len(Side) * MAX_MAP**2).astype(np.int32)
    return _Part(outcomes_of(battles), tallies, visits, min(int(np.ceil(np.quantile(rounds, 0.97))), TRACKED_ROUNDS))


def _rating(bout: Bout, parts: Sequence[_Part], verdict: Verdict, parties: dict[str, Verdict]) -> Rating:
    encounter = bout.encounter
    tally = {key: reduce(add, (part.tallies[key] for part in parts)) for key in parts[0].tallies}
    record, names, orders = encounter.record[0], order_names(encounter.ruleset), tally["orders"]
    visits = sum(part.visits for part in parts) / verdict.battles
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

    return Rating(
        **vars(verdict),
        rounds=tally["rounds"].mean(),
        hull_left=tally["hull_left"].rate(),
        ship_lost=tally["ship_lost"].rate(),
        character_lost=tally["character_lost"].rate(),
        ships_lost={encounter.ships[index].name: tally["ships_lost"].rate(index) for index in fleets[Side.PLAYERS]},
        harm={encounter.ships[index].name: tally["harm"].mean(index) for index in fleets[Side.ENEMIES]},
        mishaps=tally["mishaps"].mean(),
        parties=parties,
        hull_by_round={side.id: hull_by_round(side) for side in Side},
        orders={side.id: by_role(side) for side in Side},
        visits={
            side.id: np.reshape(visits, (-1, MAX_MAP, MAX_MAP))[side, : record["height"], : record["width"]]
            for side in Side
        },
        encounter=encounter,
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
    """Play an encounter 10,000 times, or 4,000 if a network crews a ship. Agents default as in `fight`.

    With `compare`, a careless, a careful and an expert party are rated too.
    """
    loaded, trials = load_encounter(encounter, options), Trials(seed, progress, threads)
    bout = Bout.of(loaded, players, enemies)
    with blaming(Place(battles, "battles")):
        count = bout.affordable(10_000, 4000) if battles is None else parse_whole(battles, 1, MAX_BATTLES)
    seeds = trials.seeds("rating", count)
    (parts,) = trials.digests([bout], seeds, partial(_digest, loaded), "Playing")
    parties, own = {}, verdict_of(bout, joined([part.outcomes for part in parts]))
    for name in (name for name in PARTIES if compare and name in agent_names(loaded.ruleset.name)):
        other = Bout.of(loaded, name, enemies)
        is_known = other.crews[0] is bout.crews[0] and own.players == name
        stage, some = f"With the {PARTIES[name]} party", seeds[:_COMPARED]
        parties[name] = own if is_known else verdict_of(other, trials.play([other], some, stage)[0])
    return _rating(bout, parts, own, parties)
