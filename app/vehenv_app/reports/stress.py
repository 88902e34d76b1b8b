"""A stress run, in words."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any, Final

from vehenv_agents import Rate

if TYPE_CHECKING:
    from vehenv_training import StressResult
    from vehenv_training.stress.findings import Finding, Fix
    from vehenv_training.stress.results import Niche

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
    stock = f"Under the stock rules the effect is {figure(evidence.under_stock)}. " if evidence.under_stock else ""
    if evidence.rests_on is None:
        return stock + "No fix was sought."
    unmended = " No nearby value of any one option removed it." * (not finding.fixes)
    return stock + _RESTS_ON[evidence.rests_on].format(", ".join(evidence.rests_on_options)) + unmended


def outcome(finding: Finding, after: StressResult) -> str:
    """What the options to compare with do to it."""
    remains = any(finding.resembles(each) for each in after.findings)
    if finding.compared is None:
        return "still found" if remains else "not found again"
    bar, rate = finding.evidence.bar, finding.compared
    holds = rate.value < bar if finding.kind == "dominated" else rate.value >= bar
    return "remains" if holds else "gone here, but found elsewhere" if remains else "gone"


def ranked(result: StressResult) -> list[tuple[int, Finding, list[tuple[int, Finding]]]]:
    """Each cause once: a finding's number, and the findings that come from it."""
    numbered = list(enumerate(result.findings, 1))
    return [
        (number, each, [pair for pair in numbered if pair[1].same_cause_as == number])
        for number, each in numbered
        if each.same_cause_as is None
    ]


def headline(result: StressResult) -> str:
    count = len(ranked(result))
    found = f"{count} problem{'s' * (count > 1)} found" if count else "Nothing found"
    text = f"{found} in {result.name}" + " so far: the run is not complete" * (not result.complete) + "."
    if result.options and count and not result.contrasts_stock:
        return f"{text} This run could not try the stock rules, so any finding may come from your house rules."
    if not (result.contrasts_stock and result.complete):
        return text
    new = sum(finding.new for _, finding, _ in ranked(result))
    cured = "" if result.cured is None else f", and cure {len(result.cured) or 'none'}"
    return (
        f"{text} Your house rules bring {new or 'none'}" + f" of them{cured}."
        if count
        else f"{text} Your house rules bring none{cured}."
    )


def heading(result: StressResult, finding: Finding) -> str:
    """Of the group that a finding is listed in; empty if there is only one."""
    if not result.contrasts_stock:
        return ""
    return "New with your house rules" if finding.new else "Also there under the stock rules"


def cure_caution(result: StressResult) -> str:
    if any(each.new and each.kind == "stall" for each in result.findings):
        return "Your rules also bring a stall. Drawn battles hide other faults, so these may return once it is mended."
    return ""


def cure_sentence(finding: Finding) -> str:
    if finding.kind == "dominated":
        return f"There is now a use for {', '.join(finding.names)}."
    now = f"is now {figure(finding.compared)}" if finding.compared else "is gone, since your rules outlaw its ships"
    return f"Under the stock rules: {finding.summary} That effect {now}."


def niche_sentence(niche: Niche) -> str:
    return f"{niche.scene}, against {niche.opponent} play"


def fix_set_sentences(result: StressResult) -> Iterator[str]:
    if not (fixes := result.fix_set):
        return
    if fixes.options:
        searched = [kind for kind in ("stall", "lockout") if kind in result.smallest_effects]
        brings = " and ".join(fixes.faults) or " and ".join(f"no new {kind}" for kind in searched)
        yield f"The fixes together: `{typed(fixes.options)}`." + f" A hunt under them found {brings}." * bool(brings)
    yield from (f"Leave out `{typed(each.options)}`: {each.reason}." for each in fixes.left_out)
    yield from (f"Together they no longer mend {each}." for each in fixes.unmended)


def method(result: StressResult) -> str:
    return (
        f"The {result.budget} search tried {result.tried:,} playbooks and builds in {len(result.scenes)} scenes, with "
        f"seed {result.seed}. Claims tried on fresh dice: {result.claims}. Each finding's interval allows for all "
        "of them. A score is the share of battles won, with a draw as half."
    )


def reach(result: StressResult) -> str:
    sizes = ", ".join(f"{kind} {size:.2f}" for kind, size in result.smallest_effects.items())
    return f"The smallest effects that it would confirm four times in five: {sizes}."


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
    if result.cured:
        cures = filter(None, (*map(cure_sentence, result.cured), cure_caution(result)))
        yield from ("Cured by your house rules:", *(f"  {each}" for each in cures), "")
    for title, group in groupby(ranked(result), lambda each: heading(result, each[1])):
        yield from [f"{title}:"] * bool(title)
        for number, finding, kin in group:
            yield f"{number}. {finding.kind.upper()}  {finding.summary}"
            yield from (f"   {line}" for line in _details(finding))
            yield from (f"   From the same cause, {other.kind} ({place}): {other.summary}" for place, other in kin)
            yield ""
    if result.niches:
        yield "These verbs are of no use in the usual scenes, but each has a niche, where a ban costs:"
        yield from (f"  {each.verb}: {figure(each.effect)}, in {niche_sentence(each)}" for each in result.niches)
        yield from (f"  Try one: vehenv rate {result.niches[0].encounter_file}", "")
    if sentences := list(fix_set_sentences(result)):
        yield from (*sentences, *[f"To use them: --rules {result.fixes_file}"] * bool(result.fixes_file), "")
    if result.compared:
        yield from _comparison(result, result.compared)
    yield from (method(result), reach(result), f"In {result.folder}: stress.json, and each playbook and battle.")
