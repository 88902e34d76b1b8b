"""Rollouts: copies of battles, as the deciding side knows them, played on by playbooks with dice of their own."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv import load_agent
from vehenv.batch import Batch, Indices
from vehenv.engine.records import Records, blanks
from vehenv.engine.state import Winner
from vehenv.lineup import Lineup
from vehenv.orders import pack
from vehenv.rulesets.ruleset import Ruleset

POLICY: Final = "drilled"
FARTHEST: Final = 100
"""A rollout that lasts so many rounds is a draw."""
Scores = NDArray[np.float64]
Judge = Callable[[Batch, Indices], Scores]
"""Scores battles that have been cut short, from 0 to 1 for the side that must decide in each."""

_AT_ONCE: Final = 128  # their records stay in the processor's cache
_SCRATCH: Final = threading.local()


def _scratch(ruleset: Ruleset) -> tuple[Batch, Lineup]:
    kept = vars(_SCRATCH)
    if ruleset.name not in kept:
        kept[ruleset.name] = Batch(ruleset, blanks(ruleset.state, _AT_ONCE)), Lineup([load_agent(POLICY, ruleset.name)])
    scratch: tuple[Batch, Lineup] = kept[ruleset.name]
    return scratch


def rollout_seeds(battles: Records, origins: Indices, numbers: Indices) -> Indices:
    """The dice of each battle's rollouts of these numbers. They depend on the moment, and never on the real dice."""
    moments = battles["round_number"].astype(np.int64) << 20 | battles["turn"].astype(np.int64) << 12
    return np.asarray((moments + battles["orders_this_turn"])[origins] << 32 | numbers)


def rounds_ahead(source: Batch, count: int = 8) -> float:
    """How many more rounds a batch's first battle lasts, judging by a few rollouts."""
    roll_out(source, np.zeros(count, np.int64), pack([{}]).repeat(count), np.arange(count))
    ended = _scratch(source.ruleset)[0].battles["round_number"][:count]
    return float(ended.mean() - source.battles["round_number"][0])


def roll_out(
    source: Batch,
    origins: Indices,
    orders: Records,
    numbers: Indices,
    horizon: tuple[int, Judge] | None = None,
) -> Scores:
    """The deciding side's score in a rollout for each of `origins`, which starts with the order beside it.

    Rollouts of one battle with the same number meet the same luck. With a `horizon`, they stop so many rounds on.
    """
    (batch, lineup), scores = _scratch(source.ruleset), np.empty(len(origins))
    seeds, controllers = rollout_seeds(source.battles, origins, numbers), np.array(lineup.controllers * 2)
    rounds, judge = horizon or (0, None)
    for start in range(0, len(origins), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        which = batch.everyone[: len(origins[part])]
        source.ruleset.kernels.branch(
            batch.battles, batch.slots, source.battles, origins[part], orders[part], seeds[part], controllers, rounds
        )
        if not horizon:
            limits = batch.battles["round_limit"]
            np.minimum(limits, batch.battles["round_number"] + FARTHEST, out=limits)
        lineup.advance(batch, which)
        winners = batch.battles["winner"][which]
        scores[part] = np.where(winners == Winner.DRAW, 0.5, winners == batch.slots["side"][which])
        unfinished = which[winners == Winner.UNDECIDED]
        if judge and len(unfinished):
            scores[start + unfinished] = judge(batch, unfinished)
    return scores
