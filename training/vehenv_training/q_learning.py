"""Q-learning without a replay buffer: Peng's Q(lambda) on many envs at once, with a dueling network.

An action's value is the critic's, less how far the actor scores it below its favourite. The critic so gives the best
action's value, which makes SB3's lambda-returns the targets, and the favourite is what a saved agent plays.
"""

from __future__ import annotations

from typing import Any, Final

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from torch import Tensor

from vehenv_training.networks import chosen_sum
from vehenv_training.policy import CrewPolicy

_WORTH_OF_A_LOGIT: Final = 0.3  # in reward
_GAP_KEPT: Final = 0.98
"""Advantage learning: each target keeps this share of how far its action already lay below the favourite. The true gaps
between orders are far smaller than the luck of a battle, and without this their order is mostly noise."""


def _gaps(parts: list[Tensor], actions: Tensor) -> Tensor:
    return _WORTH_OF_A_LOGIT * chosen_sum([part - part.amax(dim=1, keepdim=True) for part in parts], actions)


class GreedyPolicy(CrewPolicy):
    """In each part of an action, it makes a random legal choice with the chance `epsilon`.

    It gives SB3 the action's gap in the place of a log-probability, so that the buffer keeps it.
    """

    epsilon = 1.0

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: np.ndarray[Any, Any] | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        parts, choices = self._log_odds(obs, action_masks), []
        legal = torch.as_tensor(action_masks, device=self.device).split(list(self.network.spaces.choices), 1)
        for scores, allowed in zip(parts, legal, strict=True):
            explores = torch.rand_like(scores[:, :1]) < self.epsilon * (not deterministic)
            choices.append(torch.where(explores, torch.rand_like(scores) + allowed, scores).argmax(dim=1))
        actions = torch.stack(choices, dim=1)
        shape = (len(actions), *(self.action_space.shape or ()))
        return actions.reshape(shape), self.network.values(obs), _gaps(parts, actions)

    def action_values(self, observations: Any, actions: Tensor, masks: Tensor) -> Tensor:
        return self.network.values(observations)[:, 0] + _gaps(self._log_odds(observations, masks), actions)


class QLearning(MaskablePPO):
    """It keeps PPO's rollouts, and replaces its update."""

    policy: GreedyPolicy

    def train(self) -> None:
        self._update_learning_rate(self.policy.optimizer)
        losses = []
        for _ in range(self.n_epochs):
            for batch in self.rollout_buffer.get(self.batch_size):
                values = self.policy.action_values(batch.observations, batch.actions, batch.action_masks)
                loss = torch.nn.functional.mse_loss(values, batch.returns + _GAP_KEPT * batch.old_log_prob)
                self.policy.optimizer.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
                self.policy.optimizer.step()
                losses.append(loss.item())
        self._n_updates += self.n_epochs
        self.logger.record("train/loss", np.mean(losses))
        self.logger.record("rollout/exploration_rate", self.policy.epsilon)
