"""A claim is what a hunt suspects. It becomes a finding only on dice that no search has seen."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

import numpy as np

from vehenv import Agent
from vehenv.battle.batch import Indices
from vehenv.simulation import Scores
from vehenv_agents.playbooks.scripts import Ban, Script, novel
from vehenv_agents.statistics import Estimate
from vehenv_training.stress import measures
from vehenv_training.stress.measures import Measure
from vehenv_training.stress.searching import Search, answer_to, plain_answers, trial_of
from vehenv_training.stress.testbeds import Scene, Testbed

KINDS: Final = ("dominant", "dominated", "stall", "lockout", "snowball", "build", "upset")
CONFIRMING: Final = 1500  # battles
_CHANGE: Final = 0.05  # the least by which other rules must move an effect to have brought or cured a finding
_ELSEWHERE: Final = 60  # battles in each other scene


@dataclass(frozen=True)
class Form:
    """One way in which rules can be broken. `says` may use {what}, {hull} and {effect}."""

    kind: str
    measure: Measure
    bar: float
    against: Literal["ban", "drilled", "itself", "answer"]
    """Ours less a banned side's result; ours less `drilled`'s; both sides alike; or against the best answer."""
    effect: str
    says: str = ""
    below: bool = False
    is_contested: bool = True
    """If not, it is measured with the playbooks that it was given."""

    def passes(self, estimate: Estimate, z: float = 0) -> bool:
        rate = estimate.rate(z)
        return rate.high < self.bar if self.below else rate.low >= self.bar


_BAN_COST: Final = "score that a ban costs a re-optimised side"
_BUILD_SCORE: Final = "score of the best load-out against that one"
FORMS: Final = {
    "needed": Form(
        "dominant", measures.SCORE, 0.2, "ban", _BAN_COST,
        "A side cannot do without {what}: a ban costs it {effect:.2f} of score, even once it has adapted.",
    ),
    "spam": Form(
        "dominant", measures.SCORE, 0.15, "drilled", "score gained over varied play",
        "Using {what} at every chance beats varied play, by {effect:.2f} of score.",
    ),
    "learned": Form(
        "dominant", measures.SCORE, 0.15, "drilled", "score that a network gains over the best playbook",
        "A network that leans on {what} beats the best playbook found, by {effect:.2f} of score.",
    ),
    "idle": Form(
        "dominated", measures.SCORE, 0.01, "ban", _BAN_COST,
        "No use was found for {what}: a ban costs a side less than 0.01 of score.", below=True,
    ),
    "stall": Form(
        "stall", measures.STALL, 0.5, "answer", "share of battles that reach the round limit",
        "With {what}, a side drags {effect:.0%} of battles out to the round limit, and the other can do no better.",
    ),
    "lockout": Form(
        "lockout", measures.LOCKOUT, 0.5, "answer", "share of battles in which the opponent can do no harm",
        "With {what}, a side wears its opponent down untouched in {effect:.0%} of battles, whatever that one tries.",
    ),
    "upset": Form(
        "upset", measures.WIN, 0.5, "answer", "share of battles that the weaker ship wins",
        "With {what}, a far weaker ship wins {effect:.0%} of battles, whatever the stronger one tries.",
    ),
    "initiative": Form(
        "snowball", measures.INITIATIVE, 0.5, "itself", "score of the side that goes first, less the other's",
        "Initiative decides the battle: a side scores {effect:.2f} more when it goes first.",
    ),
    "first_hit": Form(
        "snowball", measures.FIRST_HIT, 0.7, "itself", "score of the side that hits first, less the other's",
        "The first hit decides the battle: a side scores {effect:.2f} more when it lands it.",
    ),
    "fitted": Form(
        "build", measures.SCORE, 0.7, "answer", _BUILD_SCORE,
        "Every good {hull} has {what}: the best one scores {effect:.2f} against the best without.",
    ),
    "unfit": Form(
        "build", measures.SCORE, 0.55, "answer", _BUILD_SCORE,
        "Nobody should fit {what}: the best load-out without scores {effect:.2f} against the best with.",
    ),
    "loop": Form(
        "dominant", measures.SCORE, 0.2, "ban", _BAN_COST,
        "A side cannot do without the one tactic that {what} make together: breaking it costs {effect:.2f} of score, "
        "even once the side has adapted.",
    ),
    "clock": Form(
        "stall", measures.OUTLAST, 0.5, "answer", "share of battles that are won with no harm done or taken",
        "With {what}, a side that must only survive runs out the clock in {effect:.0%} of battles against its equal, "
        "and nobody is harmed.",
    ),
    "spiral": Form(
        "snowball", measures.SPIRAL, 0.5, "itself", "share of its damage that a side loses below half its hull",
        "Damage spirals: a side that is below half its hull deals {effect:.0%} less than its equal does.",
        is_contested=False,
    ),
    "niche": Form("niche", measures.SCORE, 0.03, "ban", _BAN_COST),
}  # fmt: skip


@dataclass(frozen=True)
class Claim:
    """Its effect is the form's measure of `ours` against `theirs`, less that of any `reference` against `theirs`."""

    form: str
    scenes: tuple[Scene, ...]
    ours: Script
    theirs: Script
    reference: Script | None = None
    ban: Ban = Ban()  # noqa: RUF009 (frozen)
    """What the reference may not use."""
    verbs: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    hull: str = ""
    causes: tuple[str, ...] = ()
    """Claims of a kind that share one of these are one finding."""
    elsewhere: tuple[Scene, ...] = ()
    """More scenes, to show how far it carries."""
    stances: tuple[str, ...] = ()
    """Those that it needs, if `move` is among its verbs."""
    opponent: str = ""
    """The name of `theirs`, if it is a stock playbook."""

    def values(self, testbed: Testbed, seeds: Indices, ours: Agent | None = None) -> tuple[Indices, Scores]:
        """Each battle's scene and effect. An agent may stand in for `ours`."""
        measure = FORMS[self.form].measure
        played = testbed.play(ours or self.ours, self.theirs, seeds, measure.details)
        if self.reference is None:
            return played.scene, measure.value(played)
        base = testbed.play(self.reference, self.theirs, seeds, measure.details)
        return played.scene, measure.value(played) - measure.value(base)

    def estimate(self, testbed: Testbed, seeds: Indices) -> Estimate:
        return Estimate.of(self.values(testbed, seeds)[1])


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    effect: Estimate
    by_scene: dict[str, Estimate]
    roles: tuple[str, ...] = ()
    """Of a niche: those whose verb it is."""

    @property
    def form(self) -> Form:
        return FORMS[self.claim.form]


def is_gone(form: Form, here: Estimate, there: Estimate | None) -> bool:
    """Whether a finding clearly fails under other rules. Missing the bar by a hair is not enough."""
    if there is None:
        return True
    gap = abs(here.value - there.value)
    return not form.passes(there) and gap >= max(_CHANGE * (not form.below), 2.5 * math.hypot(here.error, there.error))


def narrowed_to(claim: Claim, testbed: Testbed, places: Sequence[int]) -> Claim:
    chosen = tuple(testbed.scenes[place] for place in places)
    return replace(claim, scenes=chosen, elsewhere=tuple(each for each in testbed.scenes if each not in chosen))


def focused(claim: Claim, testbed: Testbed, seeds: Indices, ours: Agent | None = None) -> Claim | None:
    """Narrow a claim to the scenes where it looks true, or else the best third of those where it makes a difference.

    None if it falls well short even there.
    """
    scenes, values = claim.values(testbed, seeds, ours)
    means = {place: values[scenes == place].mean() for place in np.unique(scenes[values != 0]).tolist()}
    ranked, bar = sorted(means, key=lambda place: -means[place]), FORMS[claim.form].bar
    best = ranked[: max(sum(each >= bar for each in means.values()), -(-len(ranked) // 3))]
    if not best or values[np.isin(scenes, best)].mean() < 0.9 * bar:
        return None
    return narrowed_to(claim, testbed, best)


def confirm(claim: Claim, testbed: Testbed, seeds: Indices, ours: Agent | None = None) -> Verdict:
    """`testbed` holds the claim's own scenes, and `seeds` are fresh."""
    scenes, values = claim.values(testbed, seeds[: testbed.afford(len(seeds))], ours)
    by_scene = {scene.name: Estimate.of(values[scenes == place]) for place, scene in enumerate(testbed.scenes)}
    if FORMS[claim.form].passes(Estimate.of(values)):
        for scene in claim.elsewhere:
            other = Testbed([scene], testbed.rules)
            battles = other.afford(_ELSEWHERE * len(seeds) / CONFIRMING)
            by_scene[scene.name] = Estimate.of(claim.values(other, seeds[:battles], ours)[1])
    return Verdict(claim, Estimate.of(values), {name: each for name, each in by_scene.items() if each.battles})


def contest(claim: Claim, search: Search, testbed: Testbed, steps: int = 1, ideas: Iterable[Script] = ()) -> Claim:
    """Optimise the exploiter, and then whoever stands against it."""
    form, ours, theirs = FORMS[claim.form], claim.ours, claim.theirs
    if not form.is_contested:
        return claim
    own_verbs = claim.verbs if claim.reference is not None else ()
    plain = [lines for verb in claim.verbs for lines in search.repertoire.plain.get(verb, ())]
    trial = trial_of(testbed, theirs, form.measure)
    ours = search.climb(ours, trial, testbed, steps, verbs=own_verbs, ideas=[*plain, *ideas], breadth=0.6)
    if form.against == "ban":
        ours = search.climb(ours, trial, testbed, rivals=[claim.ban(ours)], breadth=0)
        reference = search.climb(
            ours,
            trial_of(testbed, ours),
            testbed,
            steps,
            ban=claim.ban,
            ideas=[novel(claim.reference or (), testbed.ruleset)],
            breadth=0.6,
        )
        return replace(claim, ours=ours, theirs=ours, reference=reference)
    if form.against == "answer" and form.passes(replace(claim, ours=ours).estimate(testbed, search.dice(100)), -2):
        moves = [novel(ours, testbed.ruleset), *search.repertoire.plain.get("move", ()), *ideas]
        answer = answer_to(testbed, ours, form.measure)
        theirs = search.climb(theirs, answer, testbed, steps + 1, ideas=moves, rivals=plain_answers(search, testbed))
    return replace(claim, ours=ours, theirs=ours if form.against == "itself" else theirs)
