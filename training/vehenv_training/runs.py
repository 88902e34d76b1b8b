"""`train`, and the run folder that it leaves."""

from __future__ import annotations

import json
import os
import platform
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, Final

from vehenv import Encounter, InputError, Problem
from vehenv.files.source import as_id, plain
from vehenv.files.validation import FORMAT
from vehenv.files.writing import as_yaml, write_file
from vehenv.lookup import RUN_AGENT
from vehenv_agents import Rate, match
from vehenv_training.config import TrainingConfig, load_config

_PACKAGES: Final = ("vehenv", "numpy", "numba", "gymnasium", "torch", "stable-baselines3", "sb3-contrib")


@dataclass(frozen=True)
class TrainingResult:
    agent: Path
    steps: int
    """PPO's steps. The budget is rounded up to whole rollouts, and imitation is not counted."""
    ship_turns: int
    steps_per_second: float
    score: Rate
    """Of the best agent against `drilled`, on battles that were used neither to train nor to select it."""
    battles: int

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"agent": str(self.agent)}


def run_folder(config: TrainingConfig, out: str | os.PathLike[str] | None) -> Path:
    if out is None:
        stem = "".join(letter if letter.isalnum() else "-" for letter in as_id(config.name))
        return next(folder for number in count(1) if not (folder := Path("runs", f"{stem}-{number}")).exists())
    folder = Path(out)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(Problem("already exists", str(folder), hint="Choose a new folder, or remove this one."))
    return folder


def write_json(path: Path, data: Mapping[str, Any]) -> None:
    write_file(path, json.dumps({"format": FORMAT, **data}, indent=2).encode() + b"\n")


def _describe_run(folder: Path, config: TrainingConfig) -> None:
    write_file(folder / "config.yaml", as_yaml(plain(config.document)).encode())
    versions = {"python": platform.python_version(), "platform": platform.platform()}
    write_json(folder / "versions.json", versions | {name: version(name) for name in _PACKAGES})


def train(
    config: TrainingConfig | Mapping[str, Any] | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    progress: Callable[[str, float, str], None] | None = None,
) -> TrainingResult:
    """Train an agent into a new or empty folder; by default the next free `runs/NAME-N`.

    `progress` is told the stage, the share of it that is done, and a remark.
    """
    config = config if isinstance(config, TrainingConfig) else load_config(config)
    folder, spec = run_folder(config, out), config.spec
    report = progress or (lambda *_: None)
    config.ruleset.kernels  # noqa: B018 (a first compile shows its own spinner, so it goes before the progress bar)
    report("Setting up", 0, "")
    from vehenv_training.trainer import Trainer

    trainer = Trainer(config)
    _describe_run(folder, config)
    speed = trainer.run(folder, report)

    report("Scoring against drilled", 0, "")
    only = config.sources[0] if len(config.sources) == 1 and isinstance(config.sources[0], Encounter) else None
    scored = match(
        folder / RUN_AGENT,
        "drilled",
        ruleset=config.ruleset.name,
        encounter=only,
        battles=spec.evaluation.final_battles,
        seed=spec.seed,
        options=spec.options,
        threads=1,
    )
    steps, turns = trainer.model.num_timesteps, trainer.env.ship_turns
    result = TrainingResult(folder / RUN_AGENT, steps, turns, speed, scored.score, scored.battles)
    write_json(folder / "result.json", result.as_json())
    return result
