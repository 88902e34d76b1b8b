"""What our torch networks share."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from torch import nn

BARRED: Final = -1e9
"""The logit of an action that the mask forbids."""
CRITIC_WIDTH: Final = 128


def stack(sizes: Sequence[int], activation: type[nn.Module], last_gain: float) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(sizes):
        layer = nn.Linear(inputs, outputs)
        nn.init.orthogonal_(layer.weight, last_gain if len(layers) == 2 * (len(sizes) - 2) else 2**0.5)
        nn.init.zeros_(layer.bias)
        layers += [layer, activation()]
    return nn.Sequential(*layers[:-1])
