"""`train`."""

from __future__ import annotations

import os
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

from vehenv import Encounter
from vehenv.crews.lookup import RUN_AGENT
from vehenv_agents import match
from vehenv_agents.arena.workers import Progress
from vehenv_training.config import TrainingConfig, load_config
from vehenv_training.folders import claiming, read_result, run_folder, write_config, write_json, write_result
from vehenv_training.records import Standing, TrainingResult

_PACKAGES: Final = ("vehenv", "numpy", "numba", "gymnasium", "torch", "stable-baselines3", "sb3-contrib")


def _result(config: TrainingConfig, agent: Path, standing: Standing) -> TrainingResult:
    spec, league = config.spec, standing.league
    only = config.sources[0] if len(config.sources) == 1 and isinstance(config.sources[0], Encounter) else None
    scored = match(
        agent,
        "drilled",
        ruleset=config.ruleset.name,
        encounter=only,
        battles=spec.evaluation.final_battles,
        seed=spec.seed,
        options=spec.options,
        threads=1,
    )
    speed = (standing.steps + league.exploiter_steps) / (standing.seconds + league.exploiter_seconds)
    curve = tuple(standing.curve)
    return TrainingResult(agent, standing.steps, standing.ship_turns, speed, scored.score, scored.battles, curve)


def train(
    config: TrainingConfig | Mapping[str, Any] | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    *,
    resume: bool = False,
) -> TrainingResult:
    """Train an agent into a new or empty folder; by default the next free `runs/NAME-N`.

    With `resume`, go on from that folder's last checkpoint, if it has one; the default is then the latest such folder.
    `progress` is told the stage, the share of it that is done, and a remark.
    """
    config = config if isinstance(config, TrainingConfig) else load_config(config)
    folder = run_folder(config, out, resume)
    if finished := read_result(folder):
        return finished
    report = progress or (lambda *_: None)
    config.ruleset.load_compiled()  # a first compile shows its own spinner, so it goes before the progress bar
    report("Setting up", 0, "")
    from vehenv_training.supervisor import Supervisor
    from vehenv_training.trainer import Trainer

    trainer = Trainer(config)
    with claiming(folder):
        write_config(config, run_folder(config, folder, resume))
        versions = {"python": platform.python_version(), "platform": platform.platform()}
        write_json(folder / "versions.json", versions | {name: version(name) for name in _PACKAGES})
        supervisor = Supervisor(trainer, folder, report)
        supervisor.run()
        report("Scoring against drilled", 0, "")
        result = _result(config, folder / RUN_AGENT, supervisor.standing)
        write_result(result)
    return result
