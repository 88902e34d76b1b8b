"""Learning from rollouts: at some decisions, try a few orders on the same dice, and lean toward those that did best.

PPO sees one order's outcome amid all the luck of a battle. Orders that share their dice differ by far less noise.
Where even they cannot be told apart, as when a ship could as well close next round, an anchor's order is preferred.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Final, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

from vehenv import Agent
from vehenv.battle.batch import Indices
from vehenv.crews.playbook import as_scripted
from vehenv.engine.codes import NONE
from vehenv.engine.running.episodes import LEARNER
from vehenv.engine.vocabulary import Verb
from vehenv.envs.episodes import Episodes
from vehenv.envs.rewards import RewardWeights
from vehenv.envs.teachers import seat_actions
from vehenv.simulation import Positions
from vehenv_agents.agent_file import Network
from vehenv_agents.scorer import ScorerAgent
from vehenv_agents.search.rollouts import Critic, against_usual, roll_out
from vehenv_training.networks import ActorCritic
from vehenv_training.scenes import Observed, joined, packed, selected
from vehenv_training.schema import LookaheadSpec

_TEMPERATURE: Final = 2.0  # so that an order which the network has written off still gets tried, and can recover
_MOVES: Final = 4  # times as often as other decisions: there are few, and about half of what search gains is in them
_ENVS_A_PART: Final = 512  # each part has dice of its own, so the number of threads changes nothing
_SPREAD: Final = 0.1  # of the differences in score; dividing by it makes them the size of PPO's normalised advantages


class Probes(NamedTuple):
    """By decision; all but the first also by order tried."""

    observations: Any
    rows: NDArray[np.int64]
    tried: NDArray[np.bool_]
    scores: NDArray[np.float32]
    anchored: NDArray[np.bool_]


class Prober(BaseCallback):
    """After each step of the envs, probes some of the pending decisions for a `LookaheadPPO`."""

    def __init__(
        self,
        spec: LookaheadSpec,
        episodes: Episodes,
        learner: Callable[[], Network],
        seed: int,
        threads: int,
        anchor: Agent | None,
    ) -> None:
        super().__init__()
        self._spec, self._episodes, self._learner, self._seed = spec, episodes, learner, seed
        self._anchor = None if anchor is None else as_scripted(anchor, episodes.batch.ruleset)
        self._pool = ThreadPoolExecutor(threads)

    def _on_rollout_start(self) -> None:
        agent, reward = self._learner(), self._episodes.task.reward
        assert isinstance(agent, ScorerAgent) and isinstance(reward, RewardWeights)
        self._critic = Critic(agent, reward.hull)
        self._random = np.random.default_rng((self._seed, self.model.num_timesteps, 4))

    def _on_step(self) -> bool:
        assert isinstance(self.model, LookaheadPPO)
        everyone = self._episodes.batch.everyone
        parts = np.split(everyone, range(_ENVS_A_PART, len(everyone), _ENVS_A_PART))
        work = partial(probe, self._spec, self._episodes, self._critic, self._anchor)
        self.model.probes += self._pool.map(work, self._random.spawn(len(parts)), parts)
        return True


def probe(
    spec: LookaheadSpec,
    episodes: Episodes,
    critic: Critic,
    anchor: Agent | None,
    random: np.random.Generator,
    among: Indices,
) -> Probes:
    """Some of these pending decisions. The first order is the agent's own, and the anchor's is always among them.

    The more nearly decided a battle is, the less often its orders are played out. They then differ only by their cost.
    """
    batch, slots, spaces = episodes.batch, episodes.slots, episodes.spaces
    odds = spec.share * np.where(slots["rows"]["verb"][among, 1] == Verb.MOVE, _MOVES, 1)
    draws = random.random(len(among)) / odds
    is_drawn = (draws < 1) & (slots["waiting_for"][among] == LEARNER)
    which = among[is_drawn]
    chances = critic.chances(episodes.observations[which, : spaces.without_rows[1]])
    is_open = draws[is_drawn] < 4 * chances * (1 - chances)
    anchored = np.zeros((len(which), episodes.masks.shape[1]), bool)
    if anchor is not None and len(which):
        anchored[np.arange(len(which)), seat_actions(anchor, episodes, which)] = True
        anchored[:, 0] = False  # a playbook does nothing where none of its lines fits, and that is no advice
    is_kept = is_open | anchored.any(axis=1)
    which, is_open, anchored = which[is_kept], is_open[is_kept], anchored[is_kept]
    observations, masks = episodes.observations[which], episodes.masks[which].astype(bool)
    logits = critic.agent.logits(observations, masks)
    noisy = np.where(anchored, np.finfo(np.float32).max, logits / _TEMPERATURE + random.gumbel(size=logits.shape))
    noisy[np.arange(len(which)), logits.argmax(axis=1)] = np.inf
    rows = np.argsort(-noisy, axis=1)[:, : spec.orders]
    tried, orders = np.take_along_axis(masks, rows, axis=1), slots["rows"][which[:, None], rows]
    scores = (-spec.order_cost * ((rows > 0) & (orders["stance"] == NONE))).astype(np.float32)

    played = tried & is_open[:, None]
    decisions, positions = np.nonzero(played)[0], Positions.of_batch(batch)
    origins, dice = which[decisions], random.integers(2**32, size=len(which))[decisions]
    crews = against_usual(critic.agent, positions, origins) if spec.crew == "learner" else None
    scores[played] += roll_out(positions, origins, orders[played], dice, (spec.rounds, critic), crews=crews)
    return Probes(packed(spaces, observations, masks), rows, tried, scores, np.take_along_axis(anchored, rows, axis=1))


class LookaheadPPO(MaskablePPO):
    """After each of PPO's updates, it also learns from the `probes` that were made during the rollout."""

    def __init__(self, *arguments: Any, lookahead: LookaheadSpec, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._lookahead, self._network = lookahead, settings["policy_kwargs"]["network"]
        self._probes_a_batch = max(2, settings["batch_size"] // 4)
        self.probes: list[Probes] = []

    def train(self) -> None:
        super().train()
        observed, *parts = zip(*self.probes, strict=True)
        observations = joined(observed, self.device)
        rows, tried, scores, anchored = (torch.as_tensor(np.concatenate(each), device=self.device) for each in parts)
        self.probes.clear()
        gains = (scores - scores[:, :1]) * tried
        self.logger.record("lookahead/decisions", len(rows))
        if not len(rows):
            return
        self.logger.record("lookahead/rival_gain", float(gains.sum() / tried[:, 1:].sum().clamp(min=1)))
        for _ in range(self._lookahead.epochs):
            for part in torch.randperm(len(rows)).tensor_split(-(-len(rows) // self._probes_a_batch)):
                batch = (each[part] for each in (rows, tried, gains, anchored))
                loss = self._loss(self._network, selected(observations, part), *batch)
                self.policy.optimizer.zero_grad()
                (self._lookahead.weight * loss).backward()
                self.policy.optimizer.step()

    def _loss(self, network: ActorCritic, observations: Observed, *batch: torch.Tensor) -> torch.Tensor:
        """The gain to be expected if the network chose among the orders tried, with the two bonuses; negated."""
        rows, tried, gains, anchored = batch
        masks = tried.new_zeros(len(rows), len(network.spaces.action_names)).scatter_(1, rows, tried)
        log_odds = (network.logits(observations, masks).gather(1, rows) / _TEMPERATURE).log_softmax(1).clamp(min=-30)
        expected = log_odds.exp() * (gains / _SPREAD - self.ent_coef * _TEMPERATURE * log_odds)
        return -(expected + self._lookahead.anchor_weight * anchored * log_odds).sum(dim=1).mean()
