"""`sweep`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

from vehenv import InputError, Problem, load_plugin
from vehenv_agents.arena.workers import Progress
from vehenv_training.config import TrainingConfig
from vehenv_training.folders import claiming, holds_anything, read_result, run_folder, slug, write_config, write_json
from vehenv_training.jobs import run_jobs
from vehenv_training.jobs.local import Job
from vehenv_training.sweeps.outputs import write_outputs
from vehenv_training.sweeps.plans import PlannedRun, plan_sweep
from vehenv_training.sweeps.results import SweepResult, SweptRun, summarise

_SUMMARY: Final = "sweep.json"


def _on_any_gpu(config: TrainingConfig) -> TrainingConfig:
    """A cluster chooses a run's GPU, and the run sees no other, so the number in `cuda:N` is dropped."""
    device = {"device": config.spec.device.partition(":")[0]}
    return replace(config, spec=config.spec.model_copy(update=device), document=config.document | device)


def _missing_jobs(plan: Sequence[PlannedRun], folder: Path, plugins: Sequence[Path], on_cluster: bool) -> list[Job]:
    """Nothing is written if any run that is there already has another config."""
    jobs = []
    for run in plan:
        run_folder(run.config, folder / run.folder, resume=True)
    for run in plan:
        if not read_result(folder / run.folder, run.config):
            config = _on_any_gpu(run.config) if on_cluster else run.config
            write_config(config, folder / run.folder)
            jobs.append(Job(__package__, folder / run.folder, plugins, config.spec.threads, config.spec.device))
    return jobs


def sweep(
    config: Mapping[str, Any] | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    plugins: Sequence[str | os.PathLike[str]] = (),
    workers: int | None = None,
    address: str | None = None,
    progress: Progress | None = None,
) -> SweepResult:
    """Train a config's `seeds` times its `grid`, in local processes or on the Ray cluster at `address`.

    Runs that `out` holds already are kept, or resumed; by default it is `runs/NAME-sweep`. A run that fails is
    reported, and stops no other. `plugins` are loaded here and in every run.
    """
    for plugin in plugins:
        load_plugin(plugin)
    plan, report = plan_sweep(config, settings, options), progress or (lambda *_: None)
    folder = Path(out or Path("runs", f"{slug(plan[0].config.name)}-sweep"))
    if holds_anything(folder) and not (folder / _SUMMARY).is_file():
        raise InputError(Problem("already exists, and is not a sweep's folder", str(folder), hint="Choose a new one."))
    with claiming(folder):
        if not (folder / _SUMMARY).exists():
            write_json(folder / _SUMMARY, {"runs": []})
        jobs = _missing_jobs(plan, folder, [Path(each).resolve() for each in plugins], on_cluster=bool(address))
        errors = dict[Path, str | None]()

        def tell() -> None:
            ended, failed = len(plan) - len(jobs) + len(errors), sum(map(bool, errors.values()))
            report("Sweeping", ended / len(plan), f"{ended} of {len(plan)} runs" + f", {failed} failed" * bool(failed))

        if jobs and not address:
            for ruleset in {run.config.ruleset for run in plan}:
                ruleset.load_compiled()  # compiled once, under its own spinner
        tell()
        with closing(run_jobs(jobs, address, workers)) as outcomes:
            for job, error in outcomes:
                errors[job.folder] = error
                tell()
        runs = []
        for run in plan:
            path = folder / run.folder
            finished, seed = read_result(path, run.config), run.config.spec.seed
            status = "failed" if not finished else "trained" if path in errors else "kept"
            error = None if finished else errors[path] or "it ended without a result"
            runs.append(SweptRun(run.variant, run.settings, seed, path, status, finished, error))
        result = summarise(folder, runs, "ship_turns" if all(run.config.spec.ship_turns for run in plan) else "steps")
        write_outputs(result)
        write_json(folder / _SUMMARY, result.as_json())
    return result
