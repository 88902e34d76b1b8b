"""`stress`."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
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
from vehenv_training.jobs.local import Job, Processes
from vehenv_training.stress.claims import KINDS, Verdict, is_gone
from vehenv_training.stress.contrasts import Hunted
from vehenv_training.stress.findings import Finding, finding_of, merged, to_mend, z_of
from vehenv_training.stress.fix_sets import Remedy
from vehenv_training.stress.hunts.hunt import HuntResult, Lore
from vehenv_training.stress.investigating import Case, Investigation
from vehenv_training.stress.plans import Plan, plan_stress
from vehenv_training.stress.requests import mark, take_up
from vehenv_training.stress.results import StressResult, summarise
from vehenv_training.stress.tasks import HUNT_RESULT, TASK, Task, keep, kept

RESULT: Final = "stress.json"
_ISLANDS: Final = 2
_PARTS: Final = 4  # of the larger steps; fixed, so that the result does not depend on the number of workers
_MATCHUPS: Final = (("stall", "clock", "snowball"), ("lockout", "upset"))


def _hunts(plan: Plan, lore: Lore) -> list[Task]:
    """The longest first."""
    tasks = []
    if {"dominant", "dominated"} & set(plan.kinds):
        tasks += [Task(plan, "network", lore=lore)] * (plan.budget == "full")
        parts = min(_PARTS, len(get_ruleset(plan.ruleset).own_verbs))
        tasks += [Task(plan, "restrictions", part, parts, lore) for part in range(parts)]
    for part, kinds in enumerate(_MATCHUPS):
        if wanted := tuple(kind for kind in kinds if {"clock": "stall"}.get(kind, kind) in plan.kinds):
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
    stock: _Run | None = None
    """The same hunt under the stock rules, which has ended."""
    lore: Lore | None = None
    tasks: list[Task] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def _home(self, task: Task) -> Path:
        return self.folder / "jobs" / task.name

    def _hunted(self) -> Hunted:
        results = [result for task in self.tasks if (result := kept(self._home(task) / HUNT_RESULT, HuntResult))]
        return Hunted(results, self.lore.repertoire.staple if self.lore else None)

    @cached_property
    def _under_stock(self) -> Hunted | None:
        return self.stock._hunted() if self.stock else None

    def _news(self, hunted: Hunted) -> Callable[[Verdict], bool | None]:
        """Tells whether the house rules brought a verdict. None where only a retest can tell."""
        stock, lost = self._under_stock, [verb for result in hunted.results for verb in result.lost_niches]
        return lambda verdict: stock.lacks(verdict, lost) if stock else None

    def _investigations(self) -> dict[int, Investigation]:
        files = {case.number: self._home(task) / case.file for task in self.tasks for case in task.cases}
        return {number: investigation for number, path in files.items() if (investigation := kept(path, Investigation))}

    def _cured(self, stock: _Run) -> list[Finding]:
        """A useless verb is cured if it is now clearly useful, and any other finding if it fails its retest."""
        here, there, retests = self._hunted(), stock._hunted(), stock._investigations()
        z, cured = z_of([each for result in there.results for each in result.verdicts]), []
        for number, group in enumerate(merged(there.verdicts), 1):
            lead, retest = group[0], retests.get(number)
            if lead.form.below:
                group = [each for each in group if here.useful & {*each.claim.verbs, each.claim.ban.role}]
            elif not (retest and here.lacks(lead) is None and is_gone(lead.form, lead.effect, retest.compared)):
                continue
            if group:
                shown = group if lead.form.below else group[:1]
                cured.append(finding_of(shown, z, get_ruleset(self.plan.ruleset), None if lead.form.below else retest))
        return cured

    def result(self, complete: bool = False) -> StressResult:
        """From whatever the jobs have left, and written to the folder."""
        hunted = self._hunted()
        groups = merged(hunted.verdicts, self._news(hunted))
        result = summarise(self.plan, self.folder, self.lore, hunted.results, groups, self._investigations())
        cured = self._cured(self.stock) if self.stock and complete else None
        result = replace(result, complete=complete and not self.failures, failures=self.failures, cured=cured)
        write_json(self.folder / RESULT, result.as_json())
        return result

    def _do(self, stage: str, tasks: Sequence[Task]) -> None:
        self.tasks += tasks
        missing = [task for task in tasks if not (self._home(task) / HUNT_RESULT).exists()]
        for task in missing:
            keep(self._home(task) / TASK, task)
        jobs = [Job(__package__, self._home(task), self.running["plugins"]) for task in missing]
        self.report(stage, 1 - len(jobs) / max(1, len(tasks)), "")
        with closing(
            run_jobs(jobs, self.running["address"], self.running["workers"], self.running["kept"])
        ) as outcomes:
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
                self.lore = _pooled([result.lore for result in self._hunted().results if result.lore])
                self._do(stage.format("Hunting"), _hunts(plan, self.lore))
            if not self.failures and plan.method > 1 and (tasks := self._niche_work()):
                self._do(stage.format("Seeking uses"), tasks)
            if not self.failures:  # since findings are numbered only once all are in
                self._do(stage.format("Trying fixes" if plan.fixes else "Gathering evidence"), self._casework(other))
            if not self.failures and plan.method > 1 and (remedies := self._remedies()):
                task = Task(plan, "together", lore=self.lore, remedies=remedies)
                self._do(stage.format("Trying the fixes together"), [task])
        except KeyboardInterrupt:
            self.result()
            raise
        return self.result(complete=True)

    def _niche_work(self) -> list[Task]:
        verbs = tuple(verb for each in self._hunted().verdicts if each.form.below for verb in each.claim.verbs)
        known = [each.claim for result in self.stock._hunted().results for each in result.niches] if self.stock else []
        parts = min(_PARTS // 2, len(verbs))
        return [
            Task(self.plan, "niches", part, parts, self.lore, verbs=verbs[part::parts], niches=known)
            for part in range(parts)
        ]

    def _cases(self) -> list[Case]:
        is_new = self._news(hunted := self._hunted())
        groups = enumerate(merged(hunted.verdicts, is_new), 1)
        return [Case(number, [each.claim for each in to_mend(group)], is_new(group[0])) for number, group in groups]

    def _casework(self, other: Plan | None) -> list[Task]:
        plan, cases = self.plan, self._cases()
        parts = min(_PARTS, len(cases))
        return [
            Task(plan, "dossiers", part, parts, self.lore, cases=cases[part::parts], other=other, stock=plan.stock)
            for part in range(parts)
        ]

    def _remedies(self) -> list[Remedy]:
        """Those for what the house rules brought come first, and then by how grave their findings are."""
        found = self._investigations()
        return [
            Remedy(inquiry.fix.options, claim)
            for case in sorted(self._cases(), key=lambda case: not found[case.number].is_new)
            for claim, inquiry in zip(case.claims, found[case.number].inquiries, strict=True)
            if inquiry and inquiry.fix and inquiry.fix.removes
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
    other = (
        replace(plan_stress(target, settings, overlay(options or {}, compare)), fixes=False, stock=None)
        if compare
        else None
    )
    folder, request = take_up(plan, other, out)
    plan, other = request.plan, request.other
    get_ruleset(plan.ruleset).load_compiled()  # compiled once, under its own spinner
    running: dict[str, Any] = {
        "plugins": [Path(each).resolve() for each in plugins],
        "address": address,
        "workers": workers,
    }
    report = progress or (lambda *_: None)
    with claiming(folder), closing(Processes()) as processes:
        running["kept"] = processes
        mark(folder, request)
        run = _Run(plan, folder, running, report)
        if plan.stock and plan.hunts_stock:
            stock = _Run(plan.stock, folder / "stock", running, report)
            run.failures += stock.go(replace(plan, stock=None), "{}, under the stock rules").failures
            run.stock = None if run.failures else stock
        result = run.go(other)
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
