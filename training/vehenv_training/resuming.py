"""The file from which a run goes on: its weights, its optimiser and its standing, replaced as one."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from stable_baselines3.common.utils import set_random_seed

from vehenv import InputError, Problem
from vehenv.files.source import Place
from vehenv.files.validation import FORMAT, blaming, parse_format
from vehenv.files.writing import write_file
from vehenv_training.records import Standing
from vehenv_training.trainer import Trainer

_KEY: Final = "vehenv_run"
_CHECKSUM_KEY: Final = "crc32"  # a file without one is taken on trust
_STANDING: Final = TypeAdapter(Standing)


def _checksum(standing: str, tensors: Mapping[str, NDArray[Any]]) -> str:
    checksum = zlib.crc32(standing.encode())
    for name, tensor in sorted(tensors.items()):
        checksum = zlib.crc32(f"{name} {tensor.dtype} {tensor.shape}".encode() + tensor.tobytes(), checksum)
    return str(checksum)


def save_progress(path: Path, trainer: Trainer, standing: Standing) -> None:
    model = trainer.model
    standing.steps, standing.ship_turns = model.num_timesteps, trainer.env.ship_turns
    standing.seconds, standing.updates = trainer.seconds, model._n_updates
    tensors = {f"network/{name}": each for name, each in trainer.weights().items()}
    for index, moments in model.policy.optimizer.state_dict()["state"].items():
        tensors |= {f"optimiser/{index}/{name}": each.cpu().numpy() for name, each in moments.items()}
    text = _STANDING.dump_json(standing).decode()
    write_file(path, save(tensors, metadata={_KEY: text, _CHECKSUM_KEY: _checksum(text, tensors)}))


def restore_progress(path: Path, trainer: Trainer) -> Standing:
    """Battles that were under way are not kept. New ones are drawn, from the seed and the steps so far."""
    model, weights, moments = trainer.model, {}, dict[int, dict[str, torch.Tensor]]()
    try:
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            tensors = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118 (not a dict)
        if metadata.get(_CHECKSUM_KEY) not in (None, _checksum(metadata[_KEY], tensors)):
            raise ValueError("it does not hold what was written")
        standing = _STANDING.validate_json(metadata[_KEY])
        for key, tensor in tensors.items():
            part, _, name = key.partition("/")
            if part == "network":
                weights[name] = tensor
            else:
                index, _, name = name.partition("/")
                moments.setdefault(int(index), {})[name] = torch.tensor(tensor)
    except (SafetensorError, OSError, ValueError, LookupError, TypeError):
        hint = "Remove it to start the run over."
        raise InputError(Problem("this checkpoint is cut short or damaged", str(path), hint=hint)) from None
    with blaming(Place(standing.format, "format", str(path))):
        parse_format(standing.format)
    standing.format = FORMAT  # as it will be saved
    trainer.network.load(weights)
    shapes = [each.shape for each in trainer.network.parameters()]  # a layer that `load` has widened starts afresh
    moments = {index: each for index, each in moments.items() if each["exp_avg"].shape == shapes[index]}
    model.policy.optimizer.load_state_dict(model.policy.optimizer.state_dict() | {"state": moments})
    model.num_timesteps, model._n_updates = standing.steps, standing.updates
    trainer.env.ship_turns, trainer.seconds = standing.ship_turns, standing.seconds
    seed = np.random.SeedSequence((trainer.config.spec.seed, standing.steps, 1))
    set_random_seed(int(seed.generate_state(1)[0]))
    trainer.env.deal_from(seed)
    return standing
