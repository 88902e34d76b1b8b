"""Verbs that a side cannot do without, and loops in which two of them need each other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import numpy as np

from vehenv_agents.playbooks.scripts import Script, novel
from vehenv_training.stress.claims import FORMS, Claim, focused, narrowed_to
from vehenv_training.stress.hunts.hunt import SURE, Hunt
from vehenv_training.stress.searching import trial_of
from vehenv_training.stress.testbeds import Testbed

_BROAD_COST: Final = 0.03  # over all scenes, to be worth a closer look
_SCREEN: Final = (16, 120)  # battles in each scene
_PROMISING: Final = 0.7  # of the bar
_MOST_WAYS: Final = 8
_MOST_SCENES: Final = 3
_COLLAPSE: Final = 0.5  # of a verb's uses
_HABIT: Final = 0.1  # uses a round


def is_a_niche(hunt: Hunt, claim: Claim) -> bool:
    """Among the stock scenes, a verb that is strong under one objective alone is doing the job that it is meant for."""
    has_objective = claim.scenes[0].load(hunt.plan.rules).record["goals"]["objective"].any()
    return bool(hunt.plan.is_stock and len(claim.scenes) == 1 and has_objective)


def _in_even_fights(hunt: Hunt, claim: Claim, testbed: Testbed) -> Claim | None:
    """In the few plain fights where it matters most, with the way to use it that suits them.

    A verb may rule one kind of ship and no other. One that matters only under some objective has a niche instead.
    """
    plain = [place for place, each in enumerate(testbed.encounters) if not each.record["goals"]["objective"].any()]
    ways = [lines for verb in claim.verbs for lines in hunt.lore.repertoire.plain[verb][:_MOST_WAYS]]
    scripts, banned = [claim.ours, *(tuple(dict.fromkeys(lines + claim.ours)) for lines in ways)], claim.ban(claim.ours)
    least = _PROMISING * FORMS["needed"].bar
    for battles in _SCREEN:
        if not plain:
            return None
        where, seeds = testbed.only(plain), hunt.search.dice(battles * hunt.search.depth)
        scores = np.array([where.play_each(each, claim.theirs, seeds).score for each in (banned, *scripts)])
        costs = (scores[1:] - scores[0]).reshape(len(scripts), len(plain), -1).mean(axis=2)
        ranked = np.argsort(-costs.max(axis=1), kind="stable")[:2].tolist()
        scripts, costs = [scripts[each] for each in ranked], costs[ranked]
        by_scene = dict(zip(plain, costs[0].tolist(), strict=True))
        plain = [
            plain[each] for each in np.argsort(-costs.max(axis=0), kind="stable") if costs[:, each].max() >= least / 2
        ]
        plain = plain[: 2 * _MOST_SCENES]
    most = max(by_scene.values())
    best = sorted((place for place in by_scene if by_scene[place] >= 0.8 * most), key=lambda place: -by_scene[place])
    return narrowed_to(replace(claim, ours=scripts[0]), testbed, best[:_MOST_SCENES]) if most >= least else None


def _partner(hunt: Hunt, claim: Claim, testbed: Testbed) -> str | None:
    """A verb whose ban costs at least half as much, where one of the two falls out of use without the other."""
    seeds, verb_ids = hunt.search.dice_for(testbed, 300), testbed.ruleset.terms.verb_ids
    free, banned = (testbed.play(each, claim.theirs, seeds, True) for each in (claim.ours, claim.reference or ()))
    usual, own, losses = free.verbs_a_round, verb_ids.get(claim.verbs[0]), dict[str, float]()
    for verb in testbed.ruleset.own_verbs:
        if usual[verb] > _HABIT and verb.id not in (*claim.verbs, hunt.lore.repertoire.staple):
            without = testbed.play(testbed.ban(verb.id)(claim.ours), claim.theirs, seeds, True)
            needs_ours = banned.verbs_a_round[verb] < _COLLAPSE * usual[verb]
            is_needed = own is not None and without.verbs_a_round[own] < _COLLAPSE * usual[own]
            losses[verb.id] = float((free.score - without.score).mean()) * bool(needs_ours or is_needed)
    partner = max(losses, key=losses.__getitem__, default=None)
    return partner if partner and losses[partner] >= (free.score - banned.score).mean() / 2 > 0 else None


def _holds(hunt: Hunt, claim: Claim, ideas: Sequence[Script]) -> bool:
    """Both sides adapt to these scenes, and what the banned one learns is open to the other.

    The banned one also tries a fresh start, since the best play without a verb may be nothing like the best with it.
    """
    search, where = hunt.search, Testbed(claim.scenes, hunt.plan.rules)
    trial, rivals = trial_of(where, claim.theirs), [claim.ban(claim.reference or ())]
    ours = search.climb(claim.ours, trial, where, verbs=claim.verbs, rivals=[where.drilled], breadth=0.4)
    reference = search.climb(ours, trial, where, 2, ban=claim.ban, ideas=ideas, rivals=rivals, breadth=0.7)
    if not FORMS["needed"].passes(
        replace(claim, ours=ours, reference=reference).estimate(where, search.dice_for(where, 200)), -2
    ):
        return False
    afresh = [*search.repertoire.plain.get("move", ()), *hunt.lore.evolved.elites[:_MOST_WAYS]]
    reference = search.climb(where.drilled, trial, where, 3, ban=claim.ban, ideas=afresh, rivals=[reference])
    learned = tuple(line for line in novel(reference, where.ruleset) if line not in ours)
    ours = search.climb(ours, trial, where, 2, ideas=[learned, *((line,) for line in learned)], breadth=0.4)
    claim = replace(claim, ours=ours, reference=reference, causes=claim.verbs)
    if not FORMS["needed"].passes(claim.estimate(where, search.dice_for(where, 300)), -1.5):
        return False
    if partner := _partner(hunt, claim, where):
        claim = replace(claim, form="loop", verbs=(*claim.verbs, partner), causes=(*claim.verbs, partner))
    verdict = hunt.confirm(claim)
    return verdict.form.passes(verdict.effect, SURE)


def try_necessity(hunt: Hunt, claim: Claim, testbed: Testbed, cost: float, ideas: Sequence[Script]) -> None:
    """`claim` is a ban's over all scenes, where it has this `cost`. `ideas` may help the banned side."""
    claim = replace(claim, form="needed")
    broad = focused(claim, testbed, hunt.search.dice_for(testbed, 800)) if cost > _BROAD_COST else None
    if not (broad and not is_a_niche(hunt, broad) and _holds(hunt, broad, ideas)) and (
        narrow := _in_even_fights(hunt, claim, testbed)
    ):
        _holds(hunt, narrow, ideas)
