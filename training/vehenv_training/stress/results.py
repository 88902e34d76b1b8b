"""What a stress run reports."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from vehenv.files.layout import as_yaml
from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.json_data import as_json
from vehenv_agents.playbooks.scripts import Script, as_playbook
from vehenv_agents.statistics import Rate
from vehenv_training.stress.claims import CONFIRMING
from vehenv_training.stress.findings import Finding, confirmed, finding_of, merged, smallest_seen, z_of
from vehenv_training.stress.hunts.hunt import HuntResult, Lore, Worth
from vehenv_training.stress.investigating import Investigation
from vehenv_training.stress.plans import Plan


@dataclass(frozen=True)
class WorthRow:
    name: str
    ban_costs: Rate | None
    forcing_gains: Rate | None
    verdict: str
    """`dominant`, `dominated`, `useful`, `unclear`, `plain attack`, `compulsory` or `never on offer`."""


@dataclass(frozen=True)
class BuildRow:
    hull: str
    build: dict[str, list[str]]
    against_stock: Rate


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


def _worth_row(worth: Worth, findings: Sequence[Finding], staple: str | None) -> WorthRow:
    kinds = [
        each.kind
        for each in findings
        if each.kind in ("dominant", "dominated") and worth.name in (each.roles if worth.is_role else each.verbs)
    ]
    cost, forced = (each.rate() if each else None for each in (worth.cost, worth.forced))
    usual = "plain attack" if worth.name == staple else "useful"
    verdict = worth.remark or next(iter(kinds), usual if cost and cost.low > 0 else "unclear")
    return WorthRow(worth.name, cost, forced, verdict)


def _write_playbook(path: Path, script: Script, plan: Plan, name: str) -> None:
    write_file(path, as_yaml({"format": FORMAT} | as_playbook(script, get_ruleset(plan.ruleset), name)).encode())


def summarise(
    plan: Plan,
    folder: Path,
    lore: Lore | None,
    hunted: Sequence[HuntResult],
    investigations: Mapping[int, Investigation],
) -> StressResult:
    """All that is confirmed so far. It writes the playbooks and battles that it names."""
    verdicts, findings = [each for result in hunted for each in result.verdicts], list[Finding]()
    learned, staple = (
        next((result.learned for result in hunted if result.learned), None),
        lore.repertoire.staple if lore else None,
    )
    for number, group in enumerate(merged(confirmed(hunted)), 1):
        playbook, battle = (
            folder / "findings" / f"{number}-{group[0].form.kind}.{end}" for end in ("playbook.yaml", "battle.json")
        )
        finding = finding_of(
            group, z_of(verdicts), get_ruleset(plan.ruleset), investigations.get(number), (str(playbook), str(battle))
        )
        if number in investigations:
            _write_playbook(playbook, investigations[number].playbook, plan, f"{finding.kind} {number}")
            write_file(battle, investigations[number].battle.encode())
        named = set(finding.verbs) - {staple, "move"} if finding.kind != "dominated" else set()
        kin = (place for place, other in enumerate(findings, 1) if named & set(other.verbs) and not other.same_cause_as)
        findings.append(replace(finding, same_cause_as=next(kin, None)))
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
        verbs=[_worth_row(each, findings, staple) for each in worth if not each.is_role],
        roles=[_worth_row(each, findings, staple) for each in worth if each.is_role],
        builds=[BuildRow(each.hull, each.build, each.against_stock.rate()) for each in builds],
        champion=champion,
        scenes=[scene.name for scene in plan.scenes],
        tried=sum(result.tried for result in hunted),
        claims=len(verdicts),
        smallest_effects=smallest_seen(verdicts, plan.kinds, CONFIRMING * plan.depth),
        failures=[],
    )
