"""Rollouts: copies of battles, as the deciding side knows them, played on by playbooks with dice of their own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv import load_agent
from vehenv.battle.batch import Batch, Indices
from vehenv.battle.orders import pack
from vehenv.crews.lineup import Lineup
from vehenv.engine.records import Records
from vehenv.engine.situation import Situation
from vehenv.engine.state import Winner
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.arena.workers import scratch_batch
from vehenv_agents.scorer import Floats, ScorerAgent

POLICY: Final = "drilled"
FARTHEST: Final = 100
"""A rollout that lasts so many rounds is a draw."""
Scores = NDArray[np.float64]
Judge = Callable[[Batch, Indices], Scores]
"""Scores battles that have been cut short, from 0 to 1 for the side that must decide in each."""

_AT_ONCE: Final = 128  # their records stay in the processor's cache


@dataclass(frozen=True)
class Critic:
    """A network's critic as a `Judge`. `hull` is that weight in the reward that it learned, where a win is 1."""

    agent: ScorerAgent
    hull: float

    def chances(self, situations: Floats) -> Scores:
        """The critic leaves out the shaping that has been paid already, so it is put back."""
        paid = self.hull * (situations[:, Situation.SIDE_HP] - situations[:, Situation.ENEMY_HP])
        return np.asarray((self.agent.value(situations) + paid + 1.0) / 2, np.float64).clip(0, 1)

    def __call__(self, batch: Batch, which: Indices) -> Scores:
        return self.chances(batch.situations(which))


@cache
def _lineup(ruleset: Ruleset) -> Lineup:
    return Lineup([load_agent(POLICY, ruleset.name)])


def rollout_seeds(battles: Records, origins: Indices, numbers: Indices) -> Indices:
    """The dice of each battle's rollouts of these numbers. They depend on the moment, and never on the real dice."""
    moments = battles["round_number"].astype(np.int64) << 20 | battles["turn"].astype(np.int64) << 12
    return np.asarray((moments + battles["orders_this_turn"])[origins] << 32 | numbers)


def _branch(batch: Batch, source: Batch, origins: Indices, orders: Records, seeds: Indices, rounds: int) -> Indices:
    """Play a few rollouts in a scratch batch, and say where in it they are."""
    lineup, which = _lineup(source.ruleset), batch.everyone[: len(origins)]
    controllers = np.zeros((len(origins), 16), np.int64)
    source.ruleset.kernels.branch(
        batch.battles, batch.slots, source.battles, origins, orders, seeds, controllers, rounds
    )
    if not rounds:
        battles = batch.battles[: len(origins)]
        battles["round_limit"] = np.minimum(battles["round_limit"], battles["round_number"] + FARTHEST)
    lineup.advance(batch, which)
    return which


def rounds_ahead(source: Batch, count: int = 8) -> float:
    """How many more rounds a batch's first battle lasts, judging by a few rollouts."""
    with scratch_batch(source.ruleset) as batch:
        which = _branch(batch, source, np.zeros(count, np.int64), pack([{}]).repeat(count), np.arange(count), 0)
        return float(batch.battles["round_number"][which].mean() - source.battles["round_number"][0])


def roll_out(
    source: Batch,
    origins: Indices,
    orders: Records,
    numbers: Indices,
    horizon: tuple[int, Judge] | None = None,
    check: Callable[[], object] | None = None,
) -> Scores:
    """The deciding side's score in a rollout for each of `origins`, which starts with the order beside it.

    Rollouts of one battle with the same number meet the same luck. With a `horizon`, they stop so many rounds on.
    """
    scores, seeds = np.empty(len(origins)), rollout_seeds(source.battles, origins, numbers)
    rounds, judge = horizon or (0, None)
    with scratch_batch(source.ruleset) as batch:
        for start in range(0, len(origins), _AT_ONCE):
            if check:
                check()
            part = slice(start, start + _AT_ONCE)
            which = _branch(batch, source, origins[part], orders[part], seeds[part], rounds)
            winners = batch.battles["winner"][which]
            scores[part] = np.where(winners == Winner.DRAW, 0.5, winners == batch.slots["side"][which])
            unfinished = which[winners == Winner.UNDECIDED]
            if judge and len(unfinished):
                scores[start + unfinished] = judge(batch, unfinished)
    return scores
