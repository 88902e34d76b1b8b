"""Working up a confirmed finding: its shortest playbook, a battle that shows it, and a fix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from vehenv import Battle, InputError
from vehenv.battle.batch import Indices
from vehenv.crews.fights import fight
from vehenv.engine.state import Side
from vehenv.files.saves import dump_save
from vehenv_training.stress.claims import FORMS, Claim
from vehenv_training.stress.fixes import Inquiry, inquire, retest
from vehenv_training.stress.grounds import Ground, Scores
from vehenv_training.stress.hunts.hunt import Hunt
from vehenv_training.stress.measures import SCORE, Estimate
from vehenv_training.stress.plans import Plan
from vehenv_training.stress.tactics import Tactic, as_playbook, drilled

_SLACK: Final = 0.04


@dataclass(frozen=True)
class Dossier:
    playbook: Tactic
    playbook_effect: Estimate
    """The claim's effect, with this playbook in the place of the full one."""
    battle: str
    """A save."""
    inquiries: list[Inquiry | None]
    """For each claim that was given; None where no fix was sought."""
    compared: Estimate | None


def _shortest(hunt: Hunt, claim: Claim, ground: Ground) -> Claim:
    """The same claim, made with as few lines as will do. A useless verb is shown by the playbook without it."""
    form, search = FORMS[claim.form], hunt.search
    measure = SCORE if form.against == "itself" else form.measure

    def shows(tactic: Tactic, seeds: Indices) -> Scores:
        shown = measure.value(ground.play(tactic, claim.theirs, seeds, measure.ledgers))
        if form.kind != "stall":
            return shown
        # An opponent that has learned to keep away draws with anything, so the lines that taught it must stay.
        return shown + np.minimum(SCORE.value(ground.play(tactic, drilled(ground.ruleset), seeds)), 0.5)

    whole = claim.reference if form.below and claim.reference is not None else claim.ours
    short = search.shorten(whole, shows, search.dice_for(ground, 120), _SLACK)
    if form.below:
        return replace(claim, reference=short)
    return replace(claim, ours=short, theirs=short if form.against == "itself" else claim.theirs)


def _battle(hunt: Hunt, claim: Claim, playbook: Tactic, ground: Ground) -> Battle:
    """A battle of middling length among those that show the effect best."""
    form = FORMS[claim.form]
    foil = claim.reference if claim.form == "needed" and claim.reference is not None else claim.theirs
    played = ground.play(playbook, foil, hunt.search.dice(48), form.measure.ledgers)
    values = form.measure.value(played)
    telling = np.flatnonzero(values > 0 if (values > 0).any() else values == values.max())
    chosen = telling[np.argsort(played.rounds[telling], kind="stable")[len(telling) // 2]]
    scene, crews = ground.scenes[played.scene[chosen]], [(playbook, "the exploit"), (foil, "its opponent")]
    books = [as_playbook(tactic, ground.ruleset, name) for tactic, name in crews]
    players, enemies = books if scene.side == Side.PLAYERS else books[::-1]
    return fight(scene.load(ground.rules), players, enemies, int(played.seed[chosen]))


def _compared(hunt: Hunt, claim: Claim, other: Plan) -> Estimate | None:
    scenes = {scene.name: scene for scene in other.scenes if claim.scenes[0] in hunt.plan.scenes}
    try:
        return retest(
            hunt, replace(claim, scenes=tuple(scenes.get(each.name, each) for each in claim.scenes)), other.rules
        )
    except InputError:  # the other rules outlaw these ships
        return None


def work_up(hunt: Hunt, claims: Sequence[Claim], other: Plan | None) -> Dossier:
    """The first claim speaks for the finding. `other` is the plan to compare with."""
    claim = claims[0]
    ground = Ground(claim.scenes, hunt.plan.rules)
    short = _shortest(hunt, claim, ground)
    playbook = short.reference if FORMS[claim.form].below and short.reference is not None else short.ours
    battle = _battle(hunt, short, playbook, ground)
    met = {event.rule for event in battle.log}
    inquiries = [
        inquire(hunt, each, met) if hunt.plan.fixes and each.form != "learned" and (each.verbs or each.parts) else None
        for each in claims
    ]
    effect = short.estimate(ground, hunt.fresh(ground.afford(400)))
    compared = _compared(hunt, claim, other) if other else None
    return Dossier(playbook, effect, dump_save(battle.to_save()).decode(), inquiries, compared)
