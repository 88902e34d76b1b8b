"""Rollouts: copies of battles, as the deciding side knows them, played on with dice of their own."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv import Agent, load_agent
from vehenv.battle.batch import Indices, Knower, Orders
from vehenv.crews.lineup import Check
from vehenv.crews.scoring import Floats
from vehenv.rulesets.ruleset import Ruleset
from vehenv.simulation import BySide, Crewing, Positions, Scores, Side, simulate
from vehenv_agents.scorer import ScorerAgent

POLICY: Final = "drilled"
FARTHEST: Final = 100
"""A rollout that lasts so many rounds is a draw."""


@dataclass(frozen=True)
class Critic:
    """Judges battles that are cut short. `hull` is that weight in the reward that it learned, where a win is 1."""

    agent: ScorerAgent
    hull: float

    def chances(self, situations: Floats) -> Scores:
        """For the deciding side. The critic leaves out the shaping that has been given already, so it is put back."""
        names = [fact.id for fact in self.agent.spaces.situation_facts]
        own, enemy = (situations[:, names.index(name)] for name in ("side_hp", "enemy_hp"))
        shaping = self.hull * (own - enemy)
        return np.asarray((self.agent.value(situations) + shaping + 1.0) / 2, np.float64).clip(0, 1)


def usual_crews(ruleset: Ruleset) -> BySide:
    """Those of a rollout that is given none."""
    agent = load_agent(POLICY, ruleset.name)
    return BySide(agent, agent)


def against_usual(agent: Agent, positions: Positions, origins: Indices) -> BySide:
    """An agent for the deciding side of each rollout, against the usual crews."""
    return BySide(agent, usual_crews(positions.ruleset).second, positions.deciders(origins))


def last_round(position: Positions, crews: Crewing, count: int = 8) -> float:
    """The round in which a battle is likely to end, judging by a few rollouts."""
    return float(simulate(position, crews, np.arange(count), most_rounds=FARTHEST).rounds.mean())


def roll_out(
    positions: Positions,
    origins: Indices,
    orders: Orders | None,
    numbers: Indices,
    horizon: tuple[int, Critic] | None = None,
    check: Check | None = None,
    known_to: Knower = "decider",
    crews: Crewing | None = None,
    side: Side | None = None,
    draw: float = 0.5,
) -> Scores:
    """The score of `side`, or the deciding one, in a rollout from each of `origins` and the order beside it.

    Rollouts of one position with the same number, below 2**32, meet the same luck. It depends on the moment, and never
    on the real dice. With a `horizon`, they stop so many rounds on and the critic judges them.
    """
    rounds, critic = horizon or (0, None)
    results = simulate(
        positions,
        crews or usual_crews(positions.ruleset),
        positions.moments(origins) << 32 | numbers,
        origins,
        first_orders=orders,
        horizon=rounds,
        seen_as=critic.agent.spaces if critic else None,
        most_rounds=0 if rounds else FARTHEST,
        known_to=known_to,
        check=check,
    )
    sides = results.decider if side is None else np.full_like(results.decider, side)
    scores = results.wins(sides) + draw * results.draws
    if critic and results.situations is not None:
        chances = critic.chances(results.situations)
        scores[results.unfinished] = np.where((sides == results.decider)[results.unfinished], chances, 1 - chances)
    return scores
