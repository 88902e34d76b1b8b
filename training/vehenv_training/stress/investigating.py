"""Working up a confirmed finding: its shortest playbook, a battle that shows it, and a fix."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from vehenv import Battle, InputError
from vehenv.battle.batch import Indices
from vehenv.crews.fights import fight
from vehenv.files.saves import dump_save
from vehenv.simulation import Scores, Side
from vehenv_agents.playbooks.scripts import Script, as_playbook
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.claims import FORMS, Claim, is_gone
from vehenv_training.stress.fixes import Inquiry, inquire, retest
from vehenv_training.stress.hunts.hunt import Hunt
from vehenv_training.stress.measures import SCORE
from vehenv_training.stress.plans import Plan
from vehenv_training.stress.scenes import with_keys
from vehenv_training.stress.testbeds import Testbed

_SLACK: Final = 0.04


@dataclass(frozen=True)
class Case:
    number: int
    claims: list[Claim]
    is_new: bool | None = None
    """Whether the house rules brought it, if the hunt under the stock rules has settled that."""

    @property
    def file(self) -> str:
        """Released folders use this name, and `dossiers` for the step, so both stay."""
        return f"dossier-{self.number}.json"


@dataclass(frozen=True)
class Investigation:
    playbook: Script
    playbook_effect: Estimate
    """The claim's effect, with this playbook in the place of the full one."""
    battle: str
    """A save."""
    inquiries: list[Inquiry | None]
    """For each claim that was given; None where no fix was sought."""
    compared: Estimate | None
    is_new: bool = False
    """Whether the house rules brought it."""
    under_stock: Estimate | None = None


def _shortest(hunt: Hunt, claim: Claim, testbed: Testbed) -> Claim:
    """The same claim, made with as few lines as will do. A useless verb is shown by the playbook without it."""
    form, search = FORMS[claim.form], hunt.search
    measure = SCORE if form.against == "itself" else form.measure

    def shows(script: Script, seeds: Indices) -> Scores:
        shown = measure.value(testbed.play(script, claim.theirs, seeds, measure.details))
        if form.kind != "stall":
            return shown
        # An opponent that has learned to keep away draws with anything, so the lines that taught it must stay.
        return shown + np.minimum(SCORE.value(testbed.play(script, testbed.drilled, seeds)), 0.5)

    whole = claim.reference if form.below and claim.reference is not None else claim.ours
    short = search.shorten(whole, shows, search.dice_for(testbed, 120), _SLACK)
    if form.below:
        return replace(claim, reference=short)
    return replace(claim, ours=short, theirs=short if form.against == "itself" else claim.theirs)


def _battle(hunt: Hunt, claim: Claim, playbook: Script, testbed: Testbed) -> Battle:
    """A battle of middling length among those that show the effect best."""
    form = FORMS[claim.form]
    foil = claim.reference if form.against == "ban" and not form.below and claim.reference is not None else claim.theirs
    played = testbed.play(playbook, foil, hunt.search.dice(48), form.measure.details)
    values = form.measure.value(played)
    telling = np.flatnonzero(values > 0 if (values > 0).any() else values == values.max())
    chosen = telling[np.argsort(played.rounds[telling], kind="stable")[len(telling) // 2]]
    scene, crews = testbed.scenes[played.scene[chosen]], [(playbook, "the exploit"), (foil, "its opponent")]
    books = [as_playbook(script, testbed.ruleset, name) for script, name in crews]
    players, enemies = books if scene.side == Side.PLAYERS else books[::-1]
    return fight(scene.load(testbed.rules), players, enemies, int(played.seed[chosen]))


def _compared(hunt: Hunt, claim: Claim, other: Plan) -> Estimate | None:
    """A scene of the plan's may have the plan's house rules written in, so the other plan's own takes its place."""
    theirs = {scene.name: scene for scene in other.scenes}
    scenes = (
        theirs.get(each.name, with_keys(each, options={})) if json.loads(each.document).get("options") else each
        for each in claim.scenes
    )
    try:
        return retest(hunt, replace(claim, scenes=tuple(scenes)), other.rules)
    except InputError:  # the other rules outlaw these ships
        return None


def investigate(hunt: Hunt, case: Case, other: Plan | None, stock: Plan | None) -> Investigation:
    """The first claim speaks for the finding. `other` is the plan to compare with, and `stock` has no house rules."""
    claim, form = case.claims[0], FORMS[case.claims[0].form]
    testbed = Testbed(claim.scenes, hunt.plan.rules)
    short = _shortest(hunt, claim, testbed)
    playbook = short.reference if form.below and short.reference is not None else short.ours
    battle = _battle(hunt, short, playbook, testbed)
    is_new, under_stock = bool(case.is_new), None
    if stock and claim.form != "learned" and (case.is_new is None or not form.below):
        under_stock = _compared(hunt, claim, stock)
        if case.is_new is None:
            is_new = is_gone(form, claim.estimate(testbed, hunt.fresh(testbed.afford(1000))), under_stock)
    met = {event.rule for event in battle.log}
    inquiries = [
        inquire(hunt, each, met, is_new)
        if hunt.plan.fixes and each.form != "learned" and (each.verbs or each.parts)
        else None
        for each in case.claims
    ]
    effect = short.estimate(testbed, hunt.fresh(testbed.afford(400)))
    compared = _compared(hunt, claim, other) if other else None
    saved = dump_save(battle.to_save()).decode()
    return Investigation(playbook, effect, saved, inquiries, compared, is_new, under_stock)
