"""The `entity` policy: an actor and a critic that read each ship. `vehenv_agents.entity` plays it without torch."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import cast

import torch
from torch import Tensor, nn

from vehenv.battle.entity_spaces import OutlineSpaces
from vehenv.crews.scoring import FLEETS, SHIP_WIDTH
from vehenv_training.layers import BARRED, CRITIC_WIDTH, stack
from vehenv_training.scenes import Scenes, starts_of


def _linear(inputs: int, outputs: int, gain: float, bias: bool = True) -> nn.Linear:
    """With a gain of 0 it stays 0, which blinds the network to those inputs."""
    layer = nn.Linear(inputs, outputs, bias)
    nn.init.orthogonal_(layer.weight, gain)
    if bias:
        nn.init.zeros_(layer.bias)
    return layer.requires_grad_(gain > 0)


class SceneReader(nn.Module):
    """Reads the situation, and the ships as three sums, so that neither their number nor their order matters."""

    def __init__(self, spaces: OutlineSpaces, width: int, sees_ships: bool) -> None:
        super().__init__()
        self.situation = _linear(len(spaces.observation_names["situation"]), width, 2**0.5)
        self.ship = _linear(len(spaces.observation_names["ships"]), SHIP_WIDTH, 1.0)
        self.fleets = _linear(FLEETS * SHIP_WIDTH, width, 0.2 * sees_ships, bias=False)

    def forward(self, scenes: Scenes) -> tuple[Tensor, Tensor]:
        """A row for each scene, and one for each ship."""
        situation, ships = scenes["situation"], self.ship(scenes["ships"]).relu()
        owners = torch.repeat_interleave(scenes["ship_counts"], output_size=len(ships))
        sums = ships.new_zeros(len(situation) * FLEETS, SHIP_WIDTH).index_add_(
            0, owners * FLEETS + scenes["fleets"], ships
        )
        return self.situation(situation) + self.fleets(sums.view(len(situation), FLEETS * SHIP_WIDTH)), ships


class EntityActor(nn.Module):
    """Scores each legal row from the scene, the row's own columns, and the ship that it is aimed at."""

    _kind_columns: Tensor
    _kind_shifts: Tensor

    def __init__(self, spaces: OutlineSpaces, widths: Sequence[int], sees_ships: bool) -> None:
        super().__init__()
        (wide, narrow), numbers = widths, len(spaces.row_numbers)
        *firsts, end = accumulate((1 + len(words) for words in spaces.kinds.values()), initial=numbers)
        self.scene = SceneReader(spaces, wide, sees_ships)
        self.context = _linear(wide, wide, 0.5)
        self.row = _linear(numbers, wide, 1.0)
        self.kind = _linear(end - numbers, wide, 1.0, bias=False)
        self.target = _linear(SHIP_WIDTH, wide, 0.2 * sees_ships, bias=False)
        self.head = nn.Sequential(nn.ReLU(), *stack((wide, narrow, 1), nn.ReLU, 0.01))
        self.register_buffer("_kind_columns", torch.tensor(list(map(int, spaces.kinds))), persistent=False)
        self.register_buffer("_kind_shifts", torch.tensor(firsts) + 1, persistent=False)

    def forward(self, scenes: Scenes, masks: Tensor) -> Tensor:
        owners, places = masks.nonzero(as_tuple=True)
        rows, targets = scenes["orders"], scenes["targets"]
        if len(owners) < len(rows):
            legal = starts_of(scenes["order_counts"])[owners] + places
            rows, targets = rows[legal], targets[legal]
        scene, ships = self.scene(scenes)
        numbers = self.row.in_features
        inputs = nn.functional.pad(rows[:, -numbers:], (0, self.kind.in_features))
        inputs.scatter_(1, rows[:, self._kind_columns].long() + self._kind_shifts, 1.0)
        # One row for a scene's orders that have no target, and then one for each of its ships, saves a second gather.
        context = self.context(scene.relu()) + self.row.bias
        of_ships = context.index_select(0, torch.repeat_interleave(scenes["ship_counts"], output_size=len(ships)))
        bases = torch.cat((context, of_ships + self.target(ships)))
        chosen = torch.where(targets < 0, owners, len(context) + starts_of(scenes["ship_counts"])[owners] + targets)
        weight = torch.cat((self.row.weight, self.kind.weight), dim=1)
        scores = self.head(torch.addmm(bases.index_select(0, chosen), inputs, weight.T))
        return cast(Tensor, scores.new_full(masks.shape, BARRED).index_put((owners, places), scores[:, 0]))


class EntityCritic(nn.Module):
    def __init__(self, spaces: OutlineSpaces, sees_ships: bool) -> None:
        super().__init__()
        self.scene = SceneReader(spaces, CRITIC_WIDTH, sees_ships)
        self.head = nn.Sequential(nn.ReLU(), *stack((CRITIC_WIDTH, CRITIC_WIDTH, 1), nn.ReLU, 0.1))

    def forward(self, scenes: Scenes) -> Tensor:
        return cast(Tensor, self.head(self.scene(scenes)[0]))
