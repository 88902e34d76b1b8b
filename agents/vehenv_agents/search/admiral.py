"""`admiral`: `ace`, checked by search."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv import Agent, Decisions, Encounter
from vehenv.battle.batch import Indices, Orders
from vehenv.crews.playbook import Scripted, as_scripted
from vehenv.crews.scoring import favourites
from vehenv.files.values import parse_whole
from vehenv.simulation import Positions, Scores
from vehenv_agents.scorer import ScorerAgent
from vehenv_agents.search.candidates import race_candidates
from vehenv_agents.search.rollouts import Critic, against_usual, roll_out
from vehenv_agents.shipped import HULL_WEIGHT, load_ace

DEFAULT_ROLLOUTS: Final = 120
_CANDIDATES: Final = 5
_HEATS: Final = 3
_ROUNDS: Final = 1
# The bias toward `ace`: another order must gain this much, and this many standard errors more.
_LEAST_GAIN: Final = 0.008
_CAUTION: Final = 1.0


@dataclass(eq=False, repr=False)
class _Search(Agent):
    """Tries the network's best orders on shared dice. It plays on against `drilled`, and then asks its critic."""

    name: str
    ace: ScorerAgent
    rollouts: int

    @property
    def sees_whole_menus(self) -> bool:
        return self.ace.sees_whole_menus

    def choose(self, decisions: Decisions) -> Orders:
        logits = self.ace.logits(*decisions.observe(self.ace.spaces))
        rows, offered = np.empty((len(logits), _CANDIDATES), np.int64), np.empty((len(logits), _CANDIDATES), bool)
        for rank in range(_CANDIDATES):
            rows[:, rank], offered[:, rank] = favourites(logits), np.isfinite(logits).any(axis=1)
            logits[np.arange(len(logits)), rows[:, rank]] = -np.inf
        batch, which = decisions.batch, decisions.which
        positions, horizon = Positions.of_batch(batch), (_ROUNDS, Critic(self.ace, HULL_WEIGHT))

        def try_out(decided: Indices, candidates: Indices, numbers: Indices) -> Scores:
            orders = batch.slots["rows"][which[decided], rows[decided, candidates]]
            crews = against_usual(self.ace, positions, which[decided])
            return roll_out(positions, which[decided], orders, numbers, horizon, crews=crews)

        standings = race_candidates(try_out, offered, self.rollouts, _HEATS, _LEAST_GAIN)
        finishers, sure_gains = standings.running, np.zeros(offered.shape)
        decided, rivals = (each[finishers] for each in np.nonzero(offered[:, 1:]))
        sure_gains[decided, 1 + rivals] = (standings.mean - _CAUTION * standings.error - _LEAST_GAIN)[finishers]
        return decisions.orders(rows[np.arange(len(rows)), sure_gains.argmax(axis=1)])


class Admiral(Scripted):
    """Any lines that are in front of `ace` come before the search too."""

    notes = "`ace`, checked by search; `admiral:N` spends up to N rollouts on a decision."

    def __init__(self, name: str, ace: ScorerAgent, rollouts: int) -> None:
        self.name, self.ace, self.rollouts = name, ace, rollouts
        self.lines, self.fallback = as_scripted(ace, ace.ruleset).lines, _Search(name, ace, rollouts)

    def check(self, encounter: Encounter) -> None:
        self.ace.check(encounter)


def without_search(agent: Agent) -> Agent:
    """For rollouts, in which a search would take too long: the same with `ace` in the place of `admiral`."""
    if not (isinstance(agent, Scripted) and isinstance(agent.fallback, _Search)):
        return agent
    if isinstance(agent, Admiral):
        return agent.ace
    ace, quick = agent.fallback.ace, copy(agent)
    vars(quick).pop("book", None)
    quick.fallback = as_scripted(ace, ace.ruleset).fallback
    return quick


def load_admiral(ruleset: str, rollouts: str | None = None) -> Agent:
    ace = load_ace(ruleset)
    if rollouts is None:
        return Admiral("admiral", ace, DEFAULT_ROLLOUTS)
    budget = parse_whole(rollouts, 2 * _CANDIDATES * _HEATS, 1_000_000)
    return Admiral(f"admiral:{budget}", ace, budget)
