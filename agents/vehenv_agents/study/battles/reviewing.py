"""`review`: a battle's odds turn by turn, the orders that cost most, and how much of its result was dice."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

import numpy as np

from vehenv import Battle, Order
from vehenv.battle.batch import Indices, Orders, stack
from vehenv.battle.orders import pack
from vehenv.crews.lookup import AgentSource
from vehenv.simulation import Scores, Side
from vehenv_agents.arena.workers import Progress, Workers
from vehenv_agents.json_data import as_json
from vehenv_agents.racing import Standings, best_of_each, race
from vehenv_agents.statistics import Rate, mean_of, rate_of, sum_of_means, z_for
from vehenv_agents.study.battles.advice import describe
from vehenv_agents.study.battles.alternatives import alternatives_to
from vehenv_agents.study.battles.outlook import GLANCES_A_ROLLOUT, Crews, Outlook
from vehenv_agents.study.effort import effort_of

_MOST_MISTAKES: Final = 5
_LEAST_COST: Final = 0.02
_FINALISTS: Final = 10
_SEARCHES: Final = 64  # the budget, in what the table spends on one piece of advice
_HEATS: Final = (0.2, 0.1, 0.1, 0.1)  # shares of the budget
_BENEFIT_OF_DOUBT: Final = 0.5  # standard errors
_AT_ONCE: Final = 512


@dataclass(frozen=True)
class Point:
    """The players' chance once `ship`'s turn is over; or without one, at the start."""

    step: int
    round: int
    ship: str | None
    players: Rate
    rollouts: int


@dataclass(frozen=True)
class Mistake:
    """`cost` is in the chance of the side that gave the order. It is measured on fresh dice."""

    step: int
    round: int
    side: str
    ship: str
    order: str
    better: str
    cost: Rate
    rollouts: int


@dataclass(frozen=True)
class Review:
    """Chances are of winning, as everywhere.

    The players' chance went from `start` to `end` by `skill` of each side, the GM's `rulings`, and `luck`. Skill is
    how far a side's orders moved that its own way, beside those of the crew that it is taken to be. Luck and rulings
    are the players' gain. The chances take in every wave and hidden ship, but an order is judged by what its side
    could know.
    """

    winner: str | None
    start: Rate
    end: Rate
    luck: Rate
    skill: dict[str, Rate]
    rulings: Rate
    mistakes: list[Mistake]
    odds: list[Point]
    orders: int
    rollouts: int
    assumes: str
    battle: Battle = field(repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        return as_json(self)


class _Choice(NamedTuple):
    """One order at one step: the step's own, or an alternative."""

    step: int
    order: Orders


class _Reviewer:
    def __init__(self, battle: Battle, outlook: Outlook, workers: Workers, seed: int, effort: float) -> None:
        self.outlook = outlook
        self.workers, self.rollouts, self._number = workers, 0, seed * 7919 % 4093 << 20
        self.steps = battle.to_save().steps[: len(battle.history) - 1]
        self.moments = [battle.copy()]
        while len(self.moments) <= len(self.steps):
            self.moments.append(self.moments[-1].rewound(len(self.steps) - len(self.moments)))
        self.moments.reverse()
        self.budget = int(effort * _SEARCHES * outlook.rollouts(self.moments[0]))

    def side_of(self, step: int) -> str:
        battle = self.moments[step]
        return next(sheet.side for sheet in battle.encounter.ships if sheet.name == battle.deciding)

    def scores(self, choices: Sequence[_Choice], each: int, stage: str, **how: Any) -> Scores:
        """A row for each choice, from `Outlook.play`. One step's share their dice, new at each call."""
        numbers, self._number = self._number + np.arange(each), self._number + each
        size = max(1, _AT_ONCE // each)

        def play(some: Sequence[_Choice]) -> Scores:
            steps, origins = np.unique([choice.step for choice in some], return_inverse=True)
            orders = stack([choice.order for choice in some]).repeat(each)
            battles = [self.moments[step] for step in steps]
            return self.outlook.play(battles, origins.repeat(each), orders, np.tile(numbers, len(some)), **how)

        self.rollouts += each * len(choices)
        parts = self.workers.map(play, [choices[at : at + size] for at in range(0, len(choices), size)], stage)
        return np.concatenate([[], *parts]).reshape(len(choices), each)

    def gains(
        self,
        pairs: Sequence[tuple[_Choice, _Choice]],
        budget: float,
        stage: str,
        glances: bool = True,
        side: Side | None = None,
    ) -> Scores:
        """Of each pair's second over its first, by rollout, for `side` or the one that chooses."""
        listed = {id(choice): choice for pair in pairs for choice in pair}
        trials, least = (budget * GLANCES_A_ROLLOUT, 4) if glances and self.outlook.critic else (budget, 12)
        each = int(np.clip(trials / max(1, len(listed)), least, 8000))
        rows = dict(
            zip(listed, self.scores(list(listed.values()), each, stage, glances=glances, side=side), strict=True)
        )
        return np.array([rows[id(other)] - rows[id(played)] for played, other in pairs]).reshape(len(pairs), each)

    def chances(self, steps: Sequence[int], budget: float, stage: str) -> dict[int, Scores]:
        """Whether the players win, by rollout, after each of these steps. It is the GM's view, whoever is to act."""
        open_steps = [step for step in dict.fromkeys(steps) if not self.moments[step].winner]
        each = int(np.clip(budget / max(1, len(open_steps)), 32, 4000))
        rows = self.scores(
            [_Choice(step, pack([{}])) for step in open_steps], each, stage, side=Side.PLAYERS, known_to="gm"
        )
        known = {step: np.array([float(self.moments[step].winner == "players")]) for step in steps}
        return known | dict(zip(open_steps, rows, strict=True))


def _chance(scores: Scores) -> Rate:
    return rate_of(scores) if len(scores) > 1 else Rate(*[float(scores[0])] * 3)


def _finalists(reviewer: _Reviewer, pairs: Sequence[tuple[_Choice, _Choice]]) -> list[tuple[_Choice, _Choice]]:
    """Every alternative in the battle runs in one race, so that rollouts go where the doubt is."""
    steps = np.array([played.step for played, _ in pairs], np.int64)

    def play(running: Indices, heat: int) -> Scores:
        stage = f"Weighing the orders, pass {heat + 1} of {len(_HEATS)}"
        return reviewer.gains([pairs[at] for at in running], reviewer.budget * _HEATS[heat], stage)

    def select(ranked: Indices, standings: Standings) -> Indices:
        """The field shrinks by the same factor in each heat, and at the last has one alternative for a step."""
        heats_left = len(_HEATS) - standings.heats
        places = _FINALISTS * max(1, len(pairs) / _FINALISTS) ** (heats_left / len(_HEATS))
        return best_of_each(ranked, steps, heats_left + 1)[: round(places)]

    def promise(standings: Standings) -> Scores:
        return standings.mean + _BENEFIT_OF_DOUBT * standings.error

    standings = race(len(pairs), len(_HEATS), play, select, strength=promise, least_gain=-np.inf)
    return [pairs[at] for at in standings.running.tolist() if standings.mean[at] > 0]


def _mistakes(reviewer: _Reviewer, pairs: Sequence[tuple[_Choice, _Choice]]) -> Iterator[Mistake]:
    finalists = _finalists(reviewer, pairs)
    for (played, other), row in zip(
        finalists, reviewer.gains(finalists, reviewer.budget * 0.2, "Confirming", glances=False), strict=True
    ):
        if mean_of(row, z_for(len(finalists))).low > 0 and row.mean() >= _LEAST_COST:
            battle = reviewer.moments[played.step]
            given, better = (describe(battle, battle.name_orders(each.order)[0]) for each in (played, other))
            where = played.step + 1, battle.view()["round"], reviewer.side_of(played.step), battle.deciding
            yield Mistake(*where, given, better, mean_of(row), len(row))


def turn_ends(battle: Battle) -> dict[int, tuple[int, str | None]]:
    """The step at which each turn is over, with its round and ship; and the opening, and the last step."""
    ends, number, ship = dict[int, tuple[int, str | None]](), 1, None
    for step, events in enumerate(battle.history):
        if step in (0, len(battle.history) - 1) or any(event.kind == "turn" for event in events):
            ends[step] = number, ship
        for event in events:
            number = event.amount or number if event.kind == "round" else number
            ship = event.ship if event.kind == "turn" else ship
    return ends


def review(
    battle: Battle | str | os.PathLike[str],
    *,
    effort: float = 1.0,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    players: AgentSource | None = None,
    enemies: AgentSource | None = None,
    crews: Crews | None = None,
) -> Review:
    """Review a battle or a save. An order is a mistake only if another beats it by more than the noise, and by 0.02.

    The crews are as for `odds`.
    """
    battle = battle if isinstance(battle, Battle) else Battle.load(battle)
    outlook = Outlook.of(battle, players, enemies, crews)
    reviewer = _Reviewer(battle, outlook, Workers(progress, threads), seed, effort_of(effort))
    pairs, departures, ruled, last = [], [], [], len(reviewer.steps)
    for step, saved in enumerate(reviewer.steps):
        reviewer.workers.report("Listing the alternatives", step / last)
        if saved.order is not None:
            then = reviewer.moments[step]
            given, usual, others = alternatives_to(then, Order(**saved.order), outlook.crews[then.deciding])
            played = _Choice(step, given)
            pairs += [(played, _Choice(step, others[at : at + 1])) for at in range(len(others))]
            departures += [(_Choice(step, usual), played)] if len(usual) else []
        elif not reviewer.moments[step].winner:
            ruled.append(step)
    mistakes = sorted(_mistakes(reviewer, pairs), key=lambda each: -each.cost.value)[:_MOST_MISTAKES]

    gains = reviewer.gains(departures, reviewer.budget * 0.18, "Telling skill from luck", side=Side.PLAYERS)
    skill = {
        side: [
            sign * row for (_, each), row in zip(departures, gains, strict=True) if reviewer.side_of(each.step) == side
        ]
        for side, sign in (("players", 1), ("enemies", -1))
    }
    ends = turn_ends(battle)
    chances = reviewer.chances(list(ends), reviewer.budget * 0.1, "Working out the odds")
    chances |= reviewer.chances([0, last], reviewer.budget * 0.02, "Working out the odds")
    around = reviewer.chances([*ruled, *(step + 1 for step in ruled)], reviewer.budget * 0.05, "Weighing the rulings")
    starts, stops = (
        [step for step in ruled if step - 1 not in ruled],
        [step + 1 for step in ruled if step + 1 not in ruled],
    )
    rulings = [*(around[step] for step in stops), *(-around[step] for step in starts)]
    earned = [*skill["players"], *(-row for row in skill["enemies"]), *rulings]
    return Review(
        winner=battle.winner,
        start=_chance(chances[0]),
        end=_chance(chances[last]),
        luck=sum_of_means([chances[last], -chances[0], *(-row for row in earned)] if last else []),
        skill={side: sum_of_means(rows) for side, rows in skill.items()},
        rulings=sum_of_means(rulings),
        mistakes=mistakes,
        odds=[Point(step, *turn, _chance(chances[step]), len(chances[step])) for step, turn in ends.items()],
        orders=sum(saved.order is not None for saved in reviewer.steps),
        rollouts=reviewer.rollouts,
        assumes=outlook.assumes,
        battle=battle,
    )
