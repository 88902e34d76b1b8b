"""Checking the suggested fixes together. Each was tested only against its own finding, and two may make a stall."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from vehenv import InputError
from vehenv.files.source import plain
from vehenv_training.stress.claims import FORMS, Claim, Verdict
from vehenv_training.stress.fixes import adapted
from vehenv_training.stress.hunts.hunt import SURE, FixSet, Hunt, LeftOut
from vehenv_training.stress.hunts.matchups import hunt_matchups
from vehenv_training.stress.testbeds import Testbed

_GRAVE: Final = ("stall", "lockout")
_MOST_HUNTS: Final = 3


@dataclass(frozen=True)
class Remedy:
    options: dict[str, Any]
    claim: Claim
    """What it removes."""


def _merged(remedies: Sequence[Remedy]) -> dict[str, Any]:
    """Where two set one option, the earlier wins. Bans add up."""
    options = {key: plain(value) for each in reversed(remedies) for key, value in each.options.items()}
    banned = [verb for each in remedies for verb in each.options.get("banned", ())]
    return dict(reversed(options.items())) | ({"banned": list(dict.fromkeys(banned))} if banned else {})


def _faults(hunt: Hunt, remedies: Sequence[Remedy], number: int) -> list[Verdict]:
    """The stalls and lockouts that hold with these fixes, and not without them."""
    plan = replace(hunt.plan, rules={**hunt.plan.rules, **_merged(remedies)})
    other = Hunt(plan, hunt.lore, f"fixes together {number}")
    hunt_matchups(other, [kind for kind in _GRAVE if kind in plan.kinds])
    hunt.search.tried += other.search.tried
    found = (each for each in other.result.verdicts if each.form.passes(each.effect, SURE))
    return [each for each in found if not _holds(hunt, each.claim, [])]


def _holds(hunt: Hunt, claim: Claim, remedies: Sequence[Remedy]) -> bool:
    testbed = Testbed(claim.scenes, {**hunt.plan.rules, **_merged(remedies)})
    return FORMS[claim.form].passes(claim.estimate(testbed, hunt.search.dice_for(testbed, 200)))


def _needed(hunt: Hunt, claim: Claim, suspects: Sequence[Remedy], kept: Sequence[Remedy]) -> list[Remedy]:
    """Those of the suspects without which a claim does not hold."""
    return [each for each in suspects if not _holds(hunt, claim, [other for other in kept if other is not each])]


def _about(claim: Claim) -> str:
    return f"the {FORMS[claim.form].kind} finding about {' and '.join((*claim.verbs, *claim.parts))}"


def _words(fault: Verdict) -> str:
    return f"a {fault.form.kind} with {' and '.join(fault.claim.verbs)}"


def check_together(hunt: Hunt, remedies: Sequence[Remedy]) -> FixSet:
    """`remedies` start with the gravest finding's, so the last one that a fault needs is the one left out."""
    kept, left_out, unmended = list(remedies), list[LeftOut](), list[Remedy]()
    try:
        for remedy in remedies:
            if remedy not in kept or len(kept) == 1:
                continue
            claim, effect = adapted(hunt, remedy.claim, {**hunt.plan.rules, **_merged(kept)})
            if not FORMS[claim.form].passes(effect, 2):
                continue
            if undoing := _needed(hunt, claim, kept[kept.index(remedy) + 1 :], kept):
                kept.remove(undoing[-1])
                left_out.append(LeftOut(undoing[-1].options, f"it brings back {_about(claim)}"))
            else:
                unmended.append(remedy)
        for number in range(_MOST_HUNTS):
            faults = _faults(hunt, kept, number) if kept else []
            if not faults or number == _MOST_HUNTS - 1:
                break
            for fault in faults:
                if kept and _holds(hunt, fault.claim, kept):
                    kept.remove(culprit := (_needed(hunt, fault.claim, kept, kept) or kept)[-1])
                    left_out.append(LeftOut(culprit.options, f"it makes {_words(fault)}"))
    except InputError as error:
        return FixSet({}, [LeftOut(_merged(kept), f"it makes an error: {error.problems[0].cause}")], [], [])
    options = _merged(kept)
    overruled = ({key: plain(value)} for each in kept for key, value in each.options.items() if key != "banned")
    left_out += [LeftOut(each, "an earlier fix sets that option") for each in overruled if options | each != options]
    remaining = [_about(each.claim) for each in unmended if each in kept]
    return FixSet(options, left_out, remaining, list(dict.fromkeys(map(_words, faults))))
