"""Batches of observations. An `entity` network's are mostly empty rows, so it gets them packed, as scenes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from vehenv.battle.entity_spaces import OutlineSpaces
from vehenv.battle.spaces import AnySpaces

Scenes = dict[str, Tensor]
"""`situation` has a row for each. `ships`, their `fleets`, and `orders` have all scenes' rows one after another, and
`ship_counts` and `order_counts` say how many are each scene's. `targets` has each order's place among its scene's
ships, or -1."""
Observed = Tensor | Scenes

_COUNTED_BY: Final = {
    "ships": "ship_counts",
    "fleets": "ship_counts",
    "orders": "order_counts",
    "targets": "order_counts",
}


def packed(spaces: AnySpaces, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> Any:
    """Observations in the form that the network for those spaces takes, as NumPy arrays."""
    if not isinstance(spaces, OutlineSpaces):
        return observations
    ships, orders = spaces.part("ships", observations), spaces.part("orders", observations)[masks]
    is_present, order_counts = spaces.presence(ships), masks.sum(axis=1)
    places = np.pad(np.where(is_present, is_present.cumsum(axis=1) - 1, -1), ((0, 0), (0, 1)), constant_values=-1)
    rows = orders[:, spaces.observation_names["orders"].index("target")].astype(np.int64)
    ships = ships[is_present]
    return {
        "situation": spaces.part("situation", observations).copy(),
        "ships": ships,
        "fleets": spaces.fleets(ships),
        "ship_counts": is_present.sum(axis=1),
        "orders": orders,
        "targets": places[np.arange(len(masks)).repeat(order_counts), rows],
        "order_counts": order_counts,
    }


def joined(batches: Sequence[Any], device: torch.device | str) -> Observed:
    """Several results of `packed`, as one batch on a device."""
    if isinstance(batches[0], dict):
        return {
            key: torch.as_tensor(np.concatenate([each[key] for each in batches]), device=device) for key in batches[0]
        }
    return torch.as_tensor(np.concatenate(batches), device=device)


def starts_of(counts: Tensor) -> Tensor:
    return counts.cumsum(0) - counts


def selected(batch: Observed, which: Tensor) -> Observed:
    if isinstance(batch, Tensor):
        return batch[which.to(batch.device)]
    which, rows = which.to(batch["situation"].device), dict[str, Tensor]()
    for key in ("ship_counts", "order_counts"):
        counts = batch[key][which]
        shifts = (starts_of(batch[key])[which] - starts_of(counts)).repeat_interleave(counts)
        rows[key] = shifts + torch.arange(len(shifts), device=shifts.device)
    return {key: each.index_select(0, rows.get(_COUNTED_BY.get(key, ""), which)) for key, each in batch.items()}
