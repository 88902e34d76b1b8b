"""A rollout buffer for large observations, which SB3's own would copy, and allocate anew, for every update."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer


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
