"""`stress`."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, Final

from vehenv import InputError, load_plugin
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import overlay
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.arena.workers import Progress
from vehenv_training.folders import claiming, write_json
from vehenv_training.jobs import run_jobs
from vehenv_training.jobs.local import Job
from vehenv_training.stress.claims import KINDS
from vehenv_training.stress.findings import confirmed, merged, to_mend
from vehenv_training.stress.hunts.hunt import HuntResult, Lore
from vehenv_training.stress.investigating import Investigation
from vehenv_training.stress.plans import Plan, plan_stress
from vehenv_training.stress.requests import mark, take_up
from vehenv_training.stress.results import StressResult, summarise
from vehenv_training.stress.tasks import HUNT_RESULT, TASK, Case, Task, keep, kept

RESULT: Final = "stress.json"
_ISLANDS: Final = 2
_PARTS: Final = 4  # of the larger steps; fixed, so that the result does not depend on the number of workers
_MATCHUPS: Final = (("stall", "snowball"), ("lockout", "upset"))


def _hunts(plan: Plan, lore: Lore) -> list[Task]:
    """The longest first."""
    tasks = []
    if {"dominant", "dominated"} & set(plan.kinds):
        tasks += [Task(plan, "network", lore=lore)] * (plan.budget == "full")
        parts = min(_PARTS, len(get_ruleset(plan.ruleset).own_verbs))
        tasks += [Task(plan, "restrictions", part, parts, lore) for part in range(parts)]
    for part, kinds in enumerate(_MATCHUPS):
        if wanted := tuple(kind for kind in kinds if kind in plan.kinds):
            tasks.append(Task(plan, "matchups", part, lore=lore, kinds=wanted))
    parts = min(_PARTS // 2, len(plan.hulls)) * ("build" in plan.kinds)
    return tasks + [Task(plan, "builds", part, parts, lore) for part in range(parts)]


def _pooled(islands: Sequence[Lore]) -> Lore:
    """The best island's champion, with the ideas of all."""
    best = max(islands, key=lambda each: each.gain.value)
    elites, spams = (
        [lines for rank in zip_longest(*(getattr(each.evolved, key) for each in islands)) for lines in rank if lines]
        for key in ("elites", "spams")
    )
    return replace(best, evolved=replace(best.evolved, elites=elites, spams=spams))


@dataclass
class _Run:
    plan: Plan
    folder: Path
    running: Mapping[str, Any]
    """The arguments of `run_jobs`, and the plugins."""
    report: Progress
    lore: Lore | None = None
    tasks: list[Task] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def _home(self, task: Task) -> Path:
        return self.folder / "jobs" / task.name

    def _hunted(self) -> list[HuntResult]:
        return [result for task in self.tasks if (result := kept(self._home(task) / HUNT_RESULT, HuntResult))]

    def result(self, complete: bool = False) -> StressResult:
        """From whatever the jobs have left, and written to the folder."""
        files = {case.number: self._home(task) / case.file for task in self.tasks for case in task.cases}
        investigations = {
            number: investigation for number, path in files.items() if (investigation := kept(path, Investigation))
        }
        result = summarise(self.plan, self.folder, self.lore, self._hunted(), investigations)
        result = replace(result, complete=complete and not self.failures, failures=self.failures)
        write_json(self.folder / RESULT, result.as_json())
        return result

    def _do(self, stage: str, tasks: Sequence[Task]) -> None:
        self.tasks += tasks
        missing = [task for task in tasks if not (self._home(task) / HUNT_RESULT).exists()]
        for task in missing:
            keep(self._home(task) / TASK, task)
        jobs = [Job(__package__, self._home(task), self.running["plugins"]) for task in missing]
        self.report(stage, 1 - len(jobs) / max(1, len(tasks)), "")
        with closing(run_jobs(jobs, self.running["address"], self.running["workers"])) as outcomes:
            for ended, (job, error) in enumerate(outcomes, 1):
                self.failures += [f"{job.folder}: {error}"] * bool(error)
                found = len(self.result().findings)
                self.report(stage, 1 - (len(jobs) - ended) / len(tasks), f"{found} confirmed" * bool(found))

    def go(self, other: Plan | None, stage: str = "{}") -> StressResult:
        plan = self.plan
        try:
            self._do(
                stage.format("Evolving tactics"), [Task(plan, "evolve", part, _ISLANDS) for part in range(_ISLANDS)]
            )
            if not self.failures:
                self.lore = _pooled([result.lore for result in self._hunted() if result.lore])
                self._do(stage.format("Hunting"), _hunts(plan, self.lore))
            if not self.failures:  # since findings are numbered only once all are in
                self._do(stage.format("Trying fixes" if plan.fixes else "Gathering evidence"), self._casework(other))
        except KeyboardInterrupt:
            self.result()
            raise
        return self.result(complete=True)

    def _casework(self, other: Plan | None) -> list[Task]:
        plan, groups = self.plan, merged(confirmed(self._hunted()))
        cases = [Case(number, [each.claim for each in to_mend(group)]) for number, group in enumerate(groups, 1)]
        parts = min(_PARTS, len(cases))
        return [
            Task(plan, "dossiers", part, parts, self.lore, cases=cases[part::parts], other=other)
            for part in range(parts)
        ]


def stress(
    target: EncounterSource,
    out: str | os.PathLike[str] | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    compare: Mapping[str, Any] | None = None,
    plugins: Sequence[str | os.PathLike[str]] = (),
    workers: int | None = None,
    address: str | None = None,
    needed: Collection[str] = (),
    progress: Progress | None = None,
) -> StressResult:
    """Hunt for degenerate tactics in a ruleset, an encounter or what a stress config names.

    `settings` replace a config's keys, such as `budget`. `compare` holds house rules to try on top of `options`.
    `out` keeps all that is confirmed, and the same call goes on from there; by default it is under `runs/`.
    It is refused if a config's `kinds` leave out one that is `needed`.
    """
    for plugin in plugins:
        load_plugin(plugin)
    plan = plan_stress(target, settings, options)
    if skipped := sorted(set(needed) - set(plan.kinds)) if set(needed) != set(KINDS) else []:
        raise InputError(f"`kinds` leaves out {', '.join(skipped)}, so none could be found")
    other = replace(plan_stress(target, settings, overlay(options or {}, compare)), fixes=False) if compare else None
    folder, request = take_up(plan, other, out)
    plan, other = request.plan, request.other
    get_ruleset(plan.ruleset).load_compiled()  # compiled once, under its own spinner
    running = {"plugins": [Path(each).resolve() for each in plugins], "address": address, "workers": workers}
    report = progress or (lambda *_: None)
    with claiming(folder):
        mark(folder, request)
        result = _Run(plan, folder, running, report).go(other)
        if other:
            after = _Run(other, folder / "compared", running, report).go(None, "{}, to compare")
            result = replace(
                result,
                compared=after,
                complete=result.complete and after.complete,
                failures=result.failures + after.failures,
            )
            write_json(folder / RESULT, result.as_json())
    return result
