"""PPO for `joint` actions, where one reward follows a whole crew's orders and a round of dice.

Envs are paired. Both of a pair start each turn alike and meet the same dice, so the gap between their outcomes comes
from their orders. Each seat's ratio is clipped apart, so that no seat uses up another's room to change.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Final

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from torch import Tensor

from vehenv_training.networks import CrewNetwork, entropy
from vehenv_training.vec_env import CrewVecEnv

HARM_BONUS: Final = 6.0
"""Times the reward's `hull`, for harm to the enemy, falling to 0 over the budget. A crew that plans a turn blindly
almost never wins by chance, and shaping that sums to 0 stops guiding it once the critic knows that it always loses."""


class Pairing(BaseCallback):
    """After each step, notes where every env got to. The second of each pair then takes up the first one's battle."""

    def __init__(self, env: CrewVecEnv) -> None:
        super().__init__()
        self._env = env

    def _on_training_start(self) -> None:
        self._env.pair_up()

    def _on_step(self) -> bool:
        assert isinstance(self.model, JointPPO)
        self.model.outcomes.append((self.locals["new_obs"].copy(), self.locals["dones"]))
        self._env.pair_up()
        return True


def paired_gains(surprises: Tensor) -> Tensor:
    """By step and env: its TD error less its partner's. An env with no partner keeps its own."""
    partners = torch.arange(surprises.shape[1]) ^ 1
    return surprises - torch.nn.functional.pad(surprises, (0, 1))[:, partners]


def paired_traces(surprises: Tensor, ended: Tensor, decay: float) -> Tensor:
    """By step and env: its pair's mean TD errors, summed onward through the battle that the pair went on with."""
    firsts = torch.arange(surprises.shape[1]) // 2 * 2
    means = (surprises[:, firsts] + surprises[:, (firsts + 1).clamp(max=len(firsts) - 1)]) / 2
    traces, ahead = torch.empty_like(means), torch.zeros_like(means[0])
    for step in reversed(range(len(means))):
        ahead = traces[step] = means[step] + decay * ~ended[step, firsts] * ahead
    return traces


class JointPPO(MaskablePPO):
    """It keeps SB3's rollouts, and replaces the advantages and the update."""

    def __init__(self, *arguments: Any, harm_bonus: Callable[[], float], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._network: CrewNetwork = settings["policy_kwargs"]["network"]
        self._harm_bonus, names = harm_bonus, self._network.spaces.observation_names
        self._hulls = [column for column, name in enumerate(names) if re.fullmatch(r"enemy\d+\.hp", name)]
        self.outcomes: list[tuple[NDArray[np.float32], NDArray[np.bool_]]] = []

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def _by_seat(self, observations: Tensor, masks: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probability of each seat's choice, and the whole action's entropy."""
        parts = self._network.log_odds(observations, masks)
        return torch.cat([part.gather(1, actions[:, [seat]]) for seat, part in enumerate(parts)], 1), entropy(parts)

    def _samples(self) -> list[Tensor]:
        buffer = self.rollout_buffer
        before, masks, actions, rewards, values = map(
            self._tensor, (buffer.observations, buffer.action_masks, buffer.actions, buffer.rewards, buffer.values)
        )
        after, ended = (self._tensor(np.stack(each)) for each in zip(*self.outcomes, strict=True))
        self.outcomes.clear()
        harm = (before - after)[:, :, self._hulls].mean(dim=2)
        onward = self.gamma * self._network.values(after.flatten(0, 1)).view_as(values) + self._harm_bonus() * harm
        surprises = rewards + ~ended * onward - values
        returns = values + paired_traces(surprises, ended, self.gamma * self.gae_lambda)
        given = [each.flatten(0, 1) for each in (before, masks.bool(), actions.long())]
        return [
            *given,
            self._by_seat(*given)[0],
            paired_gains(surprises).flatten(),
            values.flatten(),
            returns.flatten(),
        ]

    def _losses(self, *batch: Tensor) -> dict[str, Tensor]:
        observations, masks, actions, old_log_odds, gains, old_values, returns = batch
        (log_odds, entropies), values = (
            self._by_seat(observations, masks, actions),
            self._network.values(observations)[:, 0],
        )
        if self.normalize_advantage and len(gains) > 1:
            gains = (gains - gains.mean()) / (gains.std() + 1e-8)
        if self.clip_range_vf is not None:
            room = self.clip_range_vf(self._current_progress_remaining)  # type: ignore[operator]
            values = old_values + (values - old_values).clamp(-room, room)
        ratios, clip = (log_odds - old_log_odds).exp(), self.clip_range(self._current_progress_remaining)  # type: ignore[operator]
        gained = torch.min(ratios * gains[:, None], ratios.clamp(1 - clip, 1 + clip) * gains[:, None])
        return {
            "policy_gradient_loss": -gained.sum(dim=1).mean(),
            "entropy_loss": -entropies.mean(),
            "value_loss": (values - returns).square().mean(),
            "approx_kl": (ratios - 1 - (log_odds - old_log_odds)).sum(dim=1).mean(),
            "clip_fraction": ((ratios - 1).abs() > clip).float().mean(),
        }

    def train(self) -> None:
        optimizer = self.policy.optimizer
        self._update_learning_rate(optimizer)
        with torch.no_grad():
            samples = self._samples()
        orders = (torch.randperm(len(samples[0])) for _ in range(self.n_epochs))
        for chosen in (part for order in orders for part in order.split(self.batch_size)):
            losses = self._losses(*(each[chosen] for each in samples))
            for name, loss in losses.items():
                self.logger.record_mean(f"train/{name}", loss.item())
            if self.target_kl is not None and losses["approx_kl"] > 1.5 * self.target_kl:
                break
            weighted = self.ent_coef * losses["entropy_loss"] + self.vf_coef * losses["value_loss"]
            optimizer.zero_grad()
            (losses["policy_gradient_loss"] + weighted).backward()
            torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
            optimizer.step()
        self._n_updates += self.n_epochs
        self.logger.record("train/n_updates", self._n_updates, exclude="tensorboard")
