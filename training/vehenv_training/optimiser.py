"""Muon: momentum whose steps for each weight matrix are made orthogonal. Biases and single rows are left to Adam."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

import torch
from torch import Tensor

_MOMENTUM: Final = 0.95
_QUINTIC: Final = (3.4445, -4.775, 2.0315)  # from Jordan and others, 2024: it takes singular values to about 1
_ITERATIONS: Final = 5
_STEP_SIZE: Final = 0.2  # the root mean square of a step over the learning rate, which is about Adam's


def _orthogonal(matrix: Tensor) -> Tensor:
    """By Newton-Schulz iteration."""
    is_tall, (linear, cubic, quintic) = matrix.shape[0] > matrix.shape[1], _QUINTIC
    wide: Tensor = (matrix.T if is_tall else matrix) / (matrix.norm() + 1e-12)
    for _ in range(_ITERATIONS):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), wide, beta=linear)
    return wide.T if is_tall else wide


class Muon(torch.optim.Adam):
    def __init__(self, parameters: Iterable[Tensor], lr: float, eps: float, fused: bool) -> None:
        super().__init__(parameters, lr, eps=eps, fused=fused)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weights in group["params"]:
            if weights.grad is not None and weights.ndim == 2 and min(weights.shape) > 1:
                momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
                momentum.lerp_(weights.grad, 1 - _MOMENTUM)
                step = _orthogonal(weights.grad.lerp(momentum, _MOMENTUM))
                weights.add_(step, alpha=-group["lr"] * _STEP_SIZE * max(weights.shape) ** 0.5)
                weights.grad = None  # so that Adam passes it over
        return super().step(closure)


OPTIMISERS: Final = {"adam": torch.optim.Adam, "muon": Muon}
