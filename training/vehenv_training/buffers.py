"""Rollout buffers for large observations, which SB3's own would copy, and allocate anew, for every update."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from gymnasium import Space
from gymnasium.spaces import Box
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples

from vehenv_training.scenes import Observed, joined, selected


class LeanBuffer(MaskableRolloutBuffer):
    def reset(self) -> None:
        kept = getattr(self, "observations", None)
        super().reset()
        if kept is not None:
            self.observations = kept.reshape(self.observations.shape)

    @staticmethod
    def swap_and_flatten(arr: NDArray[Any]) -> NDArray[Any]:
        """Samples are shuffled afterwards, so their order does not matter."""
        return arr.reshape(-1, *(arr.shape[2:] or (1,)))


class SceneBuffer(LeanBuffer):
    """Keeps packed scenes beside SB3's arrays, in which an observation is then a single zero."""

    def __init__(self, steps: int, _: Space[Any], *arguments: Any, **settings: Any) -> None:
        super().__init__(steps, Box(0, 1, (1,)), *arguments, **settings)

    def reset(self) -> None:
        super().reset()
        self._steps: list[Any] = []
        self._scenes: Observed | None = None

    def add(self, scenes: Any, *arguments: Any, **settings: Any) -> None:  # type: ignore[override]
        self._steps.append(scenes)
        super().add(np.zeros((self.n_envs, 1)), *arguments, **settings)

    def _get_samples(self, batch_inds: NDArray[Any], env: Any = None) -> MaskableRolloutBufferSamples:  # type: ignore[override]
        if self._scenes is None:
            self._scenes, self._steps = joined(self._steps, self.device), []
        scenes: Any = selected(self._scenes, torch.as_tensor(batch_inds))
        return super()._get_samples(batch_inds)._replace(observations=scenes)
