"""`train`."""

from __future__ import annotations

import os
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

import numpy as np

from vehenv import load_agent
from vehenv.crews.lookup import RUN_AGENT
from vehenv.simulation import battle_seeds
from vehenv_agents import Rate, match
from vehenv_agents.arena.matches import play_pairs
from vehenv_agents.arena.workers import Progress
from vehenv_agents.statistics import rate_of
from vehenv_training.config import TrainingConfig, load_config
from vehenv_training.folders import as_begun, claiming, read_result, run_folder, write_config, write_json, write_result
from vehenv_training.records import Standing, TrainingResult
from vehenv_training.schema import PoolSpec
from vehenv_training.sources import TRAINING, spread

_PACKAGES: Final = ("vehenv", "numpy", "numba", "gymnasium", "torch", "stable-baselines3", "sb3-contrib")


def _by_set(config: TrainingConfig, path: Path) -> dict[str, Rate]:
    """A config that only generates encounters, or names just one, has its final score to go by."""
    is_listed = config.only_encounter is None and not all(isinstance(each, PoolSpec) for each in config.sources)
    if not (is_listed or config.held_out):
        return {}
    battles, (agent, drilled) = (
        config.spec.evaluation.final_battles,
        (load_agent(each, config.ruleset.name) for each in (path, "drilled")),
    )
    seeds = battle_seeds(np.random.SeedSequence((config.spec.seed, 5)), (battles + 1) // 2)
    return {
        name: rate_of(play_pairs(agent, drilled, spread(encounters, len(seeds)), seeds)[0].mean(axis=1))
        for name, encounters in ({TRAINING: config.sample("final", battles)} | config.held_out_encounters).items()
    }


def _result(config: TrainingConfig, agent: Path, standing: Standing) -> TrainingResult:
    spec, league = config.spec, standing.league
    scored = match(
        agent,
        "drilled",
        ruleset=config.ruleset.name,
        encounter=config.only_encounter,
        battles=spec.evaluation.final_battles,
        seed=spec.seed,
        options=spec.options,
        threads=1,
    )
    speed = (standing.steps + league.exploiter_steps) / (standing.seconds + league.exploiter_seconds)
    figures = standing.steps, standing.ship_turns, speed, scored.score, scored.battles
    return TrainingResult(agent, *figures, tuple(standing.curve), config.scored_on, _by_set(config, agent))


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
    config = as_begun(config, folder)
    if finished := read_result(folder, config):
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
