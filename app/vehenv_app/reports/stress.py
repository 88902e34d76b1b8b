"""A stress run, in words."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final

from vehenv_agents import Rate

if TYPE_CHECKING:
    from vehenv_training import StressResult
    from vehenv_training.stress.findings import Finding, Fix

_MOST_SCENES: Final = 3
_RESTS_ON: Final = {
    "source rules": "It rests on the source rules: no other value of a ruling that was tried removes it.",
    "rulings": "It rests on a ruling of vehenv's, and not on the source rules: {}.",
    "house rules": "It rests on your house rules: {}.",
}


def figure(rate: Rate) -> str:
    digits = 3 if max(abs(rate.low), abs(rate.high)) < 0.05 else 2
    return f"{rate.value:z.{digits}f} ({rate.low:z.{digits}f} to {rate.high:z.{digits}f})"


def typed(options: Mapping[str, Any]) -> str:
    """As they would stand in a file of house rules."""
    return "; ".join(f"{key}: {json.dumps(each, ensure_ascii=False)}".replace('"', "") for key, each in options.items())


def fix_sentence(fix: Fix) -> str:
    moves = f"{fix.before.value:z.2f} becomes {figure(fix.after)}"
    if fix.removes:
        return f"Fix for {fix.about}: `{typed(fix.options)}`. With both sides optimised again, {moves}."
    return f"No single change removed it for {fix.about}. With the nearest, `{typed(fix.options)}`, {moves}."


def basis(finding: Finding) -> str:
    evidence = finding.evidence
    if evidence.rests_on is None:
        return "No fix was sought."
    unmended = " No nearby value of any one option removed it." * (not finding.fixes)
    return _RESTS_ON[evidence.rests_on].format(", ".join(evidence.rests_on_options)) + unmended


def outcome(finding: Finding, after: StressResult) -> str:
    """What the options to compare with do to it."""
    remains = any(finding.resembles(each) for each in after.findings)
    if finding.compared is None:
        return "still found" if remains else "not found again"
    bar, rate = finding.evidence.bar, finding.compared
    holds = rate.value < bar if finding.kind == "dominated" else rate.value >= bar
    return "remains" if holds else "gone here, but found elsewhere" if remains else "gone"


def ranked(result: StressResult) -> list[tuple[int, Finding, list[tuple[int, Finding]]]]:
    """Each cause once: a finding's number, and the findings of other kinds that share its cause."""
    numbered = list(enumerate(result.findings, 1))
    return [
        (number, each, [pair for pair in numbered if pair[1].same_cause_as == number])
        for number, each in numbered
        if each.same_cause_as is None
    ]


def headline(result: StressResult) -> str:
    count = len(ranked(result))
    found = f"{count} problem{'s' * (count > 1)} found" if count else "Nothing found"
    return f"{found} in {result.name}" + " so far: the run is not complete" * (not result.complete) + "."


def method(result: StressResult) -> str:
    return (
        f"The {result.budget} search tried {result.tried:,} playbooks and builds in {len(result.scenes)} scenes, with "
        f"seed {result.seed}. {result.claims} claims went on to fresh dice, and each finding's interval allows for all "
        "of them. A score is the share of battles won, with a draw as half."
    )


def reach(result: StressResult) -> str:
    sizes = ", ".join(f"{kind} {size:.2f}" for kind, size in result.smallest_effects.items())
    return f"The smallest effects that it could have confirmed: {sizes}."


def _some(scenes: Mapping[str, Rate]) -> str:
    more = len(scenes) - _MOST_SCENES
    return "; ".join(list(scenes)[:_MOST_SCENES]) + f"; and {more} more" * (more > 0)


def _details(finding: Finding) -> Iterator[str]:
    evidence = finding.evidence
    rules = f" Rules: {', '.join(evidence.rules)}." * bool(evidence.rules)
    yield f"Effect: {figure(evidence.effect)}, the {evidence.measure}.{rules}"
    if finding.kind == "dominated":
        yield from (fix_sentence(fix) for fix in finding.fixes if fix.removes)
        return
    yield f"Holds in: {_some(evidence.holds)}."
    yield from [f"Not in: {_some(dict(reversed(evidence.does_not_hold.items())))}."] * bool(evidence.does_not_hold)
    yield from map(fix_sentence, finding.fixes)
    yield basis(finding)
    yield from [f"Watch it: vehenv replay {evidence.battle}"] * bool(evidence.battle)


def _comparison(result: StressResult, after: StressResult) -> Iterator[str]:
    yield f"With {typed(result.compared_options)}:"
    for number, each in enumerate(result.findings, 1):
        change = f": {each.evidence.effect.value:z.2f} becomes {figure(each.compared)}" if each.compared else ""
        yield f"  {number}. {each.kind} ({', '.join(each.names)}) {outcome(each, after)}{change}."
    yield from (f"  New, {each.kind}: {each.summary}" for each in result.new_findings)
    yield "  Nothing new was found." * (not result.new_findings)


def stress_lines(result: StressResult) -> Iterator[str]:
    yield from (headline(result), "")
    for number, finding, kin in ranked(result):
        yield f"{number}. {finding.kind.upper()}  {finding.summary}"
        yield from (f"   {line}" for line in _details(finding))
        yield from (f"   Also {other.kind} ({place}): {other.summary}" for place, other in kin)
        yield ""
    if result.compared:
        yield from _comparison(result, result.compared)
    yield from (method(result), reach(result), f"In {result.folder}: stress.json, and each playbook and battle.")
