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

_WORTH_OF_A_LOGIT: Final = 0.05  # in reward; so the gaps that imitation leaves are about those between real orders


class GreedyPolicy(CrewPolicy):
    """In each part of an action, it makes a random legal choice with the chance `epsilon`."""

    epsilon = 1.0

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: np.ndarray[Any, Any] | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        choices, legal = (
            [],
            torch.as_tensor(action_masks, device=self.device).split(list(self.network.spaces.choices), 1),
        )
        for scores, allowed in zip(self._log_odds(obs, action_masks), legal, strict=True):
            explores = torch.rand_like(scores[:, :1]) < self.epsilon * (not deterministic)
            choices.append(torch.where(explores, torch.rand_like(scores) + allowed, scores).argmax(dim=1))
        actions, values = torch.stack(choices, dim=1), self.network.values(obs)
        return actions.reshape(len(actions), *(self.action_space.shape or ())), values, torch.zeros_like(values[:, 0])

    def action_values(self, observations: Any, actions: Tensor, masks: Tensor) -> Tensor:
        parts = [part - part.amax(dim=1, keepdim=True) for part in self._log_odds(observations, masks)]
        return self.network.values(observations)[:, 0] + _WORTH_OF_A_LOGIT * chosen_sum(parts, actions)


class QLearning(MaskablePPO):
    """It keeps PPO's rollouts, and replaces its update."""

    policy: GreedyPolicy

    def train(self) -> None:
        self._update_learning_rate(self.policy.optimizer)
        losses = []
        for _ in range(self.n_epochs):
            for batch in self.rollout_buffer.get(self.batch_size):
                values = self.policy.action_values(batch.observations, batch.actions, batch.action_masks)
                loss = torch.nn.functional.mse_loss(values, batch.returns)
                self.policy.optimizer.zero_grad()
                loss.backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
                self.policy.optimizer.step()
                losses.append(loss.item())
        self._n_updates += self.n_epochs
        self.logger.record("train/loss", np.mean(losses))
        self.logger.record("rollout/exploration_rate", self.policy.epsilon)
