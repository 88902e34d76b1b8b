"""From verdicts to findings: allowing for the number of claims, merging those with one cause, and ranking."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final

from vehenv.files.options import described_options
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.playbooks.scripts import keys_of
from vehenv_agents.statistics import Rate, z_for
from vehenv_training.stress.claims import FORMS, KINDS, Verdict
from vehenv_training.stress.hunts.hunt import HuntResult, Learned
from vehenv_training.stress.investigating import Investigation
from vehenv_training.stress.options import stems_of

_GRAVITY: Final = ("stall", "lockout", "upset", "dominant", "snowball", "build", "dominated")
_LIKELY: Final = 0.84  # standard errors beyond the bar at which an effect is confirmed four times in five


@dataclass(frozen=True)
class Fix:
    """A change to the options, and the effect that is left once the exploiter has been optimised again."""

    about: str
    options: dict[str, Any]
    before: Rate
    after: Rate
    removes: bool


@dataclass(frozen=True)
class Evidence:
    measure: str
    effect: Rate
    """Its interval allows for the number of claims that were tested."""
    bar: float
    battles: int
    holds: dict[str, Rate]
    does_not_hold: dict[str, Rate]
    rules: list[str]
    playbook: list[dict[str, Any]]
    playbook_effect: Rate | None = None
    playbook_file: str | None = None
    battle: str | None = None
    """A save, for `replay` and the table."""
    rests_on: str | None = None
    """`source rules`, `rulings` or `house rules`; None if no fix was sought."""
    rests_on_options: list[str] = field(default_factory=list)
    under_stock: Rate | None = None
    """With house rules: its effect without them."""


@dataclass(frozen=True)
class Finding:
    kind: str
    verbs: list[str]
    summary: str
    evidence: Evidence
    parts: list[str]
    """Modules and weapons."""
    roles: list[str]
    fixes: list[Fix]
    compared: Rate | None = None
    """Its effect under the options to compare with."""
    same_cause_as: int | None = None
    """The number, from 1, of the finding that is its cause."""
    new: bool = False
    """Whether the house rules brought it."""

    @property
    def names(self) -> list[str]:
        return [*self.verbs, *self.parts, *self.roles]

    def resembles(self, other: Finding) -> bool:
        own, others = set(self.names), set(other.names)
        return self.kind == other.kind and (own <= others or (self.kind != "dominated" and bool(own & others)))


def z_of(verdicts: Sequence[Verdict]) -> float:
    return z_for(len(verdicts))


def _used_somewhere(verdict: Verdict, z: float, learned: Learned | None) -> bool:
    costs = [
        *verdict.by_scene.values(),
        *(cost for verb, cost in (learned.costs if learned else {}).items() if verb in verdict.claim.verbs),
    ]
    return any(each.rate(z).low > verdict.form.bar for each in costs)


def confirmed(hunted: Sequence[HuntResult]) -> list[Verdict]:
    """A verb is not useless if any scene, niche, finding or network has a use for it; nor a module of any best build.

    A role is not, if one of its verbs has a niche.
    """
    verdicts = [each for result in hunted for each in result.verdicts]
    z, learned = z_of(verdicts), next((result.learned for result in hunted if result.learned), None)
    fitted = {item for result in hunted for each in result.builds for items in each.build.values() for item in items}
    passing = [each for each in verdicts if each.form.passes(each.effect, z)]
    exploited = {verb for each in passing if not each.form.below for verb in each.claim.verbs}
    exploited |= {name for result in hunted for each in result.niches for name in (*each.claim.verbs, *each.roles)}
    return [
        each
        for each in passing
        if not (
            each.form.below
            and (exploited & {*each.claim.verbs, each.claim.ban.role} or _used_somewhere(each, z, learned))
        )
        and not (each.claim.form == "unfit" and fitted & set(each.claim.parts))
    ]


def _weight(verdict: Verdict) -> float:
    """How far beyond its bar it is, and in how many scenes."""
    form = verdict.form
    breadth = sum(map(form.passes, verdict.by_scene.values())) / len(verdict.by_scene)
    return float(bool(verdict.claim.verbs)) if form.below else verdict.effect.value / form.bar * (1 + breadth)


def merged(verdicts: Iterable[Verdict], news: Callable[[Verdict], object] = lambda _: None) -> list[list[Verdict]]:
    """Verdicts of a kind with a cause in common, each group led by its strongest. The gravest kinds come first.

    Those that `news` tells apart stay apart.
    """
    groups: list[list[Verdict]] = []
    for verdict in sorted(
        verdicts, key=lambda each: (_GRAVITY.index(each.form.kind), each.claim.form != "loop", -_weight(each))
    ):
        kin = (each for each in groups if each[0].form.kind == verdict.form.kind and news(each[0]) == news(verdict))
        group = next(
            (each for each in kin if set(verdict.claim.causes) & {cause for one in each for cause in one.claim.causes}),
            None,
        )
        groups.append([verdict]) if group is None else group.append(verdict)
    return groups


def to_mend(group: Sequence[Verdict]) -> Sequence[Verdict]:
    """Useless verbs need a fix each."""
    return group if group[0].form.below else group[:1]


def _and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _about(verdict: Verdict) -> str:
    return _and([*verdict.claim.verbs, *verdict.claim.parts]) or str(verdict.claim.ban.role)


def finding_of(group: Sequence[Verdict], z: float, ruleset: Ruleset, investigation: Investigation | None) -> Finding:
    lead, form = group[0], group[0].form
    verbs = list(dict.fromkeys(verb for each in group for verb in each.claim.verbs))
    parts = list(dict.fromkeys(part for each in group for part in each.claim.parts))
    roles = [each.claim.ban.role for each in group if each.claim.ban.role]
    named = [*verbs, *parts, *(f"the role of {role}" for role in roles)]
    own = named if form.below else [*lead.claim.verbs, *lead.claim.parts]
    stances = {"move": f"move ({', '.join(lead.claim.stances)})"} if lead.claim.stances else {}
    summary = form.says.format(
        what=_and([stances.get(each, each) for each in own]), hull=lead.claim.hull, effect=lead.effect.value
    )
    if others := [each for each in named if each not in own]:
        summary += f" The same goes for {_and(others)}."
    scenes = {
        name: (each.form.passes(effect), effect.rate())
        for each in reversed(group)
        for name, effect in each.by_scene.items()
        if each.form.effect == form.effect
        and (each is lead or (name in [scene.name for scene in each.claim.scenes] and not form.below))
    }
    ranked = sorted(scenes, key=lambda name: -scenes[name][1].value)
    inquiries = investigation.inquiries if investigation else []
    first, options = next(filter(None, inquiries), None), described_options(ruleset.options)
    fixes = [
        Fix(_about(each), asked.fix.options, each.effect.rate(z), asked.fix.effect.rate(), asked.fix.removes)
        for each, asked in zip(group, inquiries, strict=False)
        if asked and asked.fix
    ]
    levers = [
        name
        for asked in filter(None, inquiries)
        for name in (*asked.rulings, *(asked.fix.options if asked.fix else ()))
    ]
    verb_ids = ruleset.terms.verb_ids
    rules = [verb_ids.get(verb, verb_ids["use"]).rule for verb in verbs]
    rules += [options[name].rule for name in levers if name in options]
    rules += [each.rule for name, each in options.items() if name.startswith(stems_of(ruleset, parts))]
    evidence = Evidence(
        form.effect,
        max((each.effect for each in group), key=lambda each: each.rate(z).high).rate(z)
        if form.below
        else lead.effect.rate(z),
        form.bar,
        sum(each.effect.battles for each in group),
        {name: scenes[name][1] for name in ranked if scenes[name][0] or form.below},
        {name: scenes[name][1] for name in ranked if not (scenes[name][0] or form.below)},
        list(dict.fromkeys(rules)),
        [keys_of(line) for line in (investigation.playbook if investigation else lead.claim.ours)],
    )
    if investigation:
        evidence = replace(
            evidence,
            playbook_effect=investigation.playbook_effect.rate(),
            under_stock=investigation.under_stock.rate() if investigation.under_stock else None,
        )
    if first:
        evidence = replace(evidence, rests_on=first.rests_on, rests_on_options=first.rulings)
    compared = investigation.compared.rate() if investigation and investigation.compared else None
    is_new = bool(investigation and investigation.is_new)
    return Finding(form.kind, verbs, summary, evidence, parts, roles, fixes, compared, new=is_new)


def smallest_seen(verdicts: Sequence[Verdict], kinds: Sequence[str], battles: float) -> dict[str, float]:
    """By kind, an effect that would very likely have been confirmed, once the search had come upon it.

    For `dominated` it is the least gain from a verb that would have shown that it has a use.
    """
    smallest = {}
    for kind in (each for each in KINDS if each in kinds):
        form = next(each for each in FORMS.values() if each.kind == kind)
        close = (each for each in verdicts if each.form is form and (not form.below or form.passes(each.effect, -1)))
        errors = sorted(each.effect.error for each in close if each.effect.error and each.effect.battles)
        error = errors[len(errors) * 3 // 4] if errors else 0.5 / battles**0.5
        smallest[kind] = round(form.bar + (z_of(verdicts) + _LIKELY) * error, 3)
    return smallest
