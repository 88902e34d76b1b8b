"""Our networks, as a policy for `MaskablePPO` and `PPO`."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from gymnasium import Space
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from vehenv_training.networks import ActorCritic, chosen_sum, entropy


class CrewPolicy(MaskableActorCriticPolicy):
    """Only the calls that the two algorithms make are replaced; SB3's own layers and distributions are never built."""

    def __init__(
        self,
        observation_space: Space[Any],
        action_space: Space[Any],
        lr_schedule: Schedule,
        network: ActorCritic,
        use_sde: bool = False,  # PPO passes it
    ) -> None:
        super().__init__(observation_space, action_space, lr_schedule)
        self.network = network
        self.optimizer = torch.optim.Adam(network.parameters(), lr_schedule(1), eps=1e-5, fused=True)

    def _build(self, lr_schedule: Schedule) -> None:
        """The network comes ready-made."""

    def _log_odds(self, observations: Any, masks: np.ndarray[Any, Any] | Tensor | None) -> list[Tensor]:
        allowed = (
            None
            if masks is None
            else torch.as_tensor(masks, device=self.device).bool().reshape(-1, len(self.network.spaces.action_names))
        )
        return self.network.log_odds(observations, allowed)

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: np.ndarray[Any, Any] | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        parts = self._log_odds(obs, action_masks)
        # Adding Gumbel noise and taking the best is sampling.
        noisy = (
            parts
            if deterministic
            else [part - (-torch.rand_like(part).clamp_(min=1e-20).log()).log() for part in parts]
        )
        actions = torch.stack([part.argmax(dim=1) for part in noisy], dim=1)
        shape = (len(actions), *(self.action_space.shape or ()))
        return actions.reshape(shape), self.network.values(obs), chosen_sum(parts, actions)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        parts = self._log_odds(obs, action_masks)
        return self.network.values(obs), chosen_sum(parts, actions), entropy(parts)

    def predict_values(self, obs: Any) -> Tensor:
        return self.network.values(obs)

    def _predict(  # type: ignore[override]
        self, observation: Tensor, deterministic: bool = False, action_masks: np.ndarray[Any, Any] | None = None
    ) -> Tensor:
        return self(observation, deterministic, action_masks)[0]  # type: ignore[no-any-return]
