"""What a stress run reports."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final

from vehenv.files.layout import as_yaml
from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.json_data import as_json
from vehenv_agents.playbooks.scripts import Script, as_playbook
from vehenv_agents.statistics import Rate
from vehenv_training.folders import slug
from vehenv_training.stress.claims import CONFIRMING, Verdict
from vehenv_training.stress.contrasts import in_order, is_cause_of
from vehenv_training.stress.findings import Finding, finding_of, smallest_seen, z_of
from vehenv_training.stress.hunts.hunt import FixSet, HuntResult, Lore, Worth
from vehenv_training.stress.investigating import Investigation
from vehenv_training.stress.plans import Plan

_ENDINGS: Final = ("playbook.yaml", "battle.json")


@dataclass(frozen=True)
class WorthRow:
    name: str
    ban_costs: Rate | None
    forcing_gains: Rate | None
    verdict: str
    """`dominant`, `dominated`, `useful`, `niche`, `unclear`, `plain attack`, `compulsory` or `never on offer`."""


@dataclass(frozen=True)
class BuildRow:
    hull: str
    build: dict[str, list[str]]
    against_stock: Rate


@dataclass(frozen=True)
class Niche:
    """A scene in which a verb pays, though it is of no use in the run's own."""

    verb: str
    scene: str
    opponent: str
    effect: Rate
    """What a ban costs there, once the banned side has been optimised again."""
    encounter_file: str
    """It holds the playbook that uses the verb, and the opponent's."""
    playbook_without: str
    """The best that was found without it."""


@dataclass(frozen=True)
class Champion:
    """The best all-round playbook that was found."""

    playbook_file: str
    gain: Rate
    """Over `drilled`, against `drilled`."""
    network_gain: Rate | None
    """Of a network that was trained against it, over the champion itself."""
    distilled_gain: Rate | None


@dataclass(frozen=True)
class StressResult:
    name: str
    ruleset: str
    options: dict[str, Any]
    budget: str
    seed: int
    folder: str
    complete: bool
    findings: list[Finding]
    verbs: list[WorthRow]
    roles: list[WorthRow]
    builds: list[BuildRow]
    champion: Champion | None
    scenes: list[str]
    tried: int
    """Playbooks and builds."""
    claims: int
    """Those that went on to fresh dice."""
    smallest_effects: dict[str, float]
    failures: list[str]
    compared: StressResult | None = None
    """The whole run again, under the options to compare with."""
    niches: list[Niche] = field(default_factory=list)
    fix_set: FixSet | None = None
    fixes_file: str | None = None
    """House rules: those in force, with the fix set."""
    contrasts_stock: bool = False
    """Whether there are house rules, and each finding was also tried without them."""
    cured: list[Finding] | None = None
    """The findings under the stock rules that the house rules remove; None if there was no such hunt."""

    @property
    def compared_options(self) -> dict[str, Any]:
        after = self.compared.options if self.compared else {}
        return {key: each for key, each in after.items() if self.options.get(key) != each}

    @property
    def new_findings(self) -> list[Finding]:
        """Those that the options to compare with bring."""
        after = self.compared.findings if self.compared else []
        return [each for each in after if not any(each.resembles(other) for other in self.findings)]

    def as_json(self) -> dict[str, Any]:
        return as_json(self) | ({"new_findings": list(map(as_json, self.new_findings))} if self.compared else {})


def _worth_row(worth: Worth, findings: Sequence[Finding], niches: Sequence[Niche], staple: str | None) -> WorthRow:
    kinds = [
        each.kind
        for each in findings
        if each.kind in ("dominant", "dominated") and worth.name in (each.roles if worth.is_role else each.verbs)
    ]
    cost, forced = (each.rate() if each else None for each in (worth.cost, worth.forced))
    usual = "plain attack" if worth.name == staple else "useful"
    kinds += ["niche" for each in niches if each.verb == worth.name]
    verdict = worth.remark or next(iter(kinds), usual if cost and cost.low > 0 else "unclear")
    return WorthRow(worth.name, cost, forced, verdict)


def _write_playbook(path: Path, script: Script, plan: Plan, name: str) -> None:
    write_file(path, as_yaml({"format": FORMAT} | as_playbook(script, get_ruleset(plan.ruleset), name)).encode())


def _niche(verdict: Verdict, plan: Plan, folder: Path) -> Niche:
    claim, ruleset, (verb,) = verdict.claim, get_ruleset(plan.ruleset), verdict.claim.verbs
    document, stem = json.loads(claim.scenes[0].document), folder / "niches" / slug(verb)
    document["players"]["agent"] = as_playbook(claim.ours, ruleset, f"a playbook with {verb}")
    document["enemies"]["agent"] = as_playbook(claim.theirs, ruleset, claim.opponent)
    document = {"format": FORMAT, **document} | ({"options": plan.rules} if plan.rules else {})
    encounter, without = stem.with_suffix(".yaml"), stem.with_suffix(".without.playbook.yaml")
    write_file(encounter, as_yaml(document).encode())
    _write_playbook(without, claim.reference or (), plan, f"a playbook without {verb}")
    return Niche(verb, claim.scenes[0].name, claim.opponent, verdict.effect.rate(), str(encounter), str(without))


def _findings(
    plan: Plan,
    folder: Path,
    groups: Sequence[Sequence[Verdict]],
    z: float,
    found: Mapping[int, Investigation],
    staple: str | None,
) -> list[Finding]:
    """`found` is by a group's number. A finding's own number is its place in the report."""
    ruleset, house, findings = get_ruleset(plan.ruleset), list(plan.rules), list[Finding]()
    drafts = [finding_of(group, z, ruleset, found.get(number)) for number, group in enumerate(groups, 1)]
    for number, place in enumerate(in_order(drafts, ruleset, house), 1):
        finding, investigation = drafts[place], found.get(place + 1)
        if investigation:
            playbook, battle = (folder / "findings" / f"{number}-{finding.kind}.{end}" for end in _ENDINGS)
            _write_playbook(playbook, investigation.playbook, plan, f"{finding.kind} {number}")
            write_file(battle, investigation.battle.encode())
            finding = replace(
                finding, evidence=replace(finding.evidence, playbook_file=str(playbook), battle=str(battle))
            )
        causes = (at for at, other in enumerate(findings, 1) if is_cause_of(other, finding, staple, ruleset, house))
        findings.append(replace(finding, same_cause_as=next(causes, None)))
    named = {path for each in findings for path in (each.evidence.playbook_file, each.evidence.battle)}
    for path in (path for end in _ENDINGS for path in folder.glob(f"findings/[0-9]*-*.{end}")):
        if str(path) not in named:  # numbers shift as the evidence comes in
            path.unlink()
    return findings


def summarise(
    plan: Plan,
    folder: Path,
    lore: Lore | None,
    hunted: Sequence[HuntResult],
    groups: Sequence[Sequence[Verdict]],
    investigations: Mapping[int, Investigation],
) -> StressResult:
    """All that is confirmed so far. It writes the files that it names."""
    verdicts, staple = [each for result in hunted for each in result.verdicts], lore.repertoire.staple if lore else None
    learned = next((result.learned for result in hunted if result.learned), None)
    findings = _findings(plan, folder, groups, z_of(verdicts), investigations, staple)
    niches = [_niche(each, plan, folder) for result in hunted for each in result.niches]
    niches.sort(key=lambda each: -each.effect.value)
    fix_set, fixes_file = next((result.fix_set for result in hunted if result.fix_set), None), None
    if fix_set and fix_set.options:
        fixes_file = str(folder / "fixes.yaml")
        write_file(Path(fixes_file), as_yaml({"format": FORMAT} | plan.rules | fix_set.options).encode())
    champion = None
    if lore:
        _write_playbook(folder / "champion.playbook.yaml", lore.evolved.champion, plan, "champion")
        gains = (learned.gain.rate(), learned.distilled_gain.rate()) if learned else (None, None)
        champion = Champion(str(folder / "champion.playbook.yaml"), lore.gain.rate(), *gains)
    worth = sorted(
        (each for result in hunted for each in result.worth),
        key=lambda each: (-each.cost.value if each.cost else 1, each.name),
    )
    builds = sorted((each for result in hunted for each in result.builds), key=lambda each: plan.hulls.index(each.hull))
    return StressResult(
        name=plan.name,
        ruleset=plan.ruleset,
        options=plan.rules,
        budget=plan.budget,
        seed=plan.seed,
        folder=str(folder),
        complete=False,
        findings=findings,
        verbs=[_worth_row(each, findings, niches, staple) for each in worth if not each.is_role],
        roles=[_worth_row(each, findings, niches, staple) for each in worth if each.is_role],
        builds=[BuildRow(each.hull, each.build, each.against_stock.rate()) for each in builds],
        champion=champion,
        scenes=[scene.name for scene in plan.scenes],
        tried=sum(result.tried for result in hunted),
        claims=len(verdicts),
        smallest_effects=smallest_seen(verdicts, plan.kinds, CONFIRMING * plan.depth),
        failures=[],
        niches=niches,
        fix_set=fix_set,
        fixes_file=fixes_file,
        contrasts_stock=plan.stock is not None,
    )
