"""A policy of your own: `vehenv train configs/training/duel-mlp.yaml --set policy=residual --plugin THIS_FILE`.

Give the same `--plugin` to any command that plays the agent.
"""

from collections.abc import Sequence

from torch import Tensor, nn

import vehenv_training


class Residual(nn.Module):
    def __init__(self, columns: Sequence[str], outputs: int, width: int = 96) -> None:
        super().__init__()
        self.first, self.last = nn.Linear(len(columns), width), nn.Linear(width, outputs)
        self.block = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.GELU(), nn.Linear(width, width))

    def forward(self, observations: Tensor) -> Tensor:
        hidden = self.first(observations)
        outputs: Tensor = self.last(hidden + self.block(hidden))
        return outputs


vehenv_training.register_policy("residual", actor=Residual, critic=Residual)
