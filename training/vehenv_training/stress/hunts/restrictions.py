"""Restricted play: what each verb and role is worth, when it is taken from one side, or forced on it."""

from __future__ import annotations

from typing import Final

import numpy as np

from vehenv.engine.codes import NONE
from vehenv.engine.orders import has_role
from vehenv.engine.records import as_records
from vehenv.engine.state import State
from vehenv.engine.vocabulary import Verb
from vehenv.files.source import as_id
from vehenv_agents.playbooks.scripts import Ban, verb_of
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.claims import FORMS, Claim, Verdict, focused
from vehenv_training.stress.hunts.hunt import SURE, Hunt, Worth
from vehenv_training.stress.hunts.necessities import is_a_niche, try_necessity
from vehenv_training.stress.searching import trial_of
from vehenv_training.stress.testbeds import Played, Testbed

_LOOKS: Final = (500, 1000, 2000, 3000)  # further battles, until a cost is clearly above or below the bar


def _may_have_used(played: Played, testbed: Testbed, verb: str) -> bool:
    verb_ids = testbed.ruleset.terms.verb_ids
    return bool(played.uses[:, verb_ids.get(verb, Verb.USE)].any())


def _ban_cost(hunt: Hunt, claim: Claim, testbed: Testbed) -> Verdict:
    """Over every scene, for as long as it takes to tell whether it is under the bar."""
    if claim.ours == claim.reference:
        return Verdict(claim, Estimate(0, 0, 0), {scene.name: Estimate(0, 0, 0) for scene in testbed.scenes})
    scenes, values = np.zeros(0, np.int64), np.zeros(0)
    for battles in _LOOKS:
        more = claim.values(testbed, hunt.fresh(testbed.afford(battles)))
        scenes, values = np.concatenate((scenes, more[0])), np.concatenate((values, more[1]))
        cost = Estimate.of(values)
        if FORMS["idle"].passes(cost, SURE) or not FORMS["idle"].passes(cost, -1):
            break
    by_scene = {scene.name: Estimate.of(values[scenes == place]) for place, scene in enumerate(testbed.scenes)}
    return Verdict(claim, cost, {name: each for name, each in by_scene.items() if each.battles})


def weigh_verb(hunt: Hunt, verb: str) -> None:
    """First look for a use for it, since a verb that the champion never learned is not thereby useless."""
    search, champion, known, ban = hunt.search, hunt.champion, hunt.lore.repertoire, hunt.testbed.ban(verb)
    if not known.plain.get(verb):
        hunt.result.worth.append(Worth(verb, remark="never on offer"))
        return
    testbed = hunt.testbed.only(known.scenes[verb])
    trial, plain = trial_of(testbed, champion), known.plain[verb]
    free = search.climb(champion, trial, testbed, verbs=[verb], ideas=plain, breadth=0.5)
    free = search.climb(free, trial, testbed, verbs=[verb], breadth=0.5) if free != champion else free
    seeds = search.dice_for(testbed, 200)
    usual = testbed.play(free, champion, seeds, details=True)
    forcing = max(plain[:4], key=lambda lines: trial(lines + champion, seeds[:60]).mean())
    forced = Claim("spam", testbed.scenes, forcing + champion, champion, champion).estimate(
        testbed, hunt.fresh(len(seeds))
    )
    if ban.verbs and _may_have_used(testbed.play(ban(free), champion, seeds, details=True), testbed, verb):
        hunt.result.worth.append(Worth(verb, remark="compulsory"))
        return
    ideas = [lines for each in testbed.fellows(verb) for lines in known.plain.get(each, ())[:2]]
    banned = ban(free)
    if _may_have_used(usual, testbed, verb):
        banned = search.climb(
            free, trial, testbed, ban=ban, verbs=[verb_of(each[0]) for each in ideas], ideas=ideas, breadth=0.3
        )
        # What it learns under the ban is open to the free side too.
        free = search.climb(free, trial, testbed, ideas=[tuple(line for line in banned if line not in free)], breadth=0)
    elif free == champion and not any(verb_of(line) == verb for line in free):
        banned = free
    owners = testbed.owners(verb)
    cause = owners[0] if len(owners) == 1 else "shared" if owners else "reactions"
    claim = Claim("idle", testbed.scenes, free, champion, banned, ban, (verb,), causes=(cause,))
    verdict = _ban_cost(hunt, claim, testbed)
    hunt.result.worth.append(Worth(verb, cost=verdict.effect, forced=forced))
    hunt.result.verdicts += [verdict] * ("dominated" in hunt.plan.kinds)
    if "dominant" in hunt.plan.kinds and verb != known.staple:
        try_necessity(hunt, claim, testbed, verdict.effect.value, ideas)


def _abilities_of(testbed: Testbed, role: str) -> tuple[str, ...]:
    """Those that members with a role have, whether typed or given by the house rules."""
    code = testbed.ruleset.terms.role_ids[role]
    names = (
        as_id(part.name)
        for encounter in testbed.encounters
        for sheet, ship in zip(encounter.ships, as_records(encounter.record, State)[0].ships, strict=False)
        for part, ability in zip(sheet.manifest.abilities, ship.abilities, strict=False)
        if ability.member != NONE and has_role(ship.crew[ability.member], code)
    )
    return tuple(dict.fromkeys(names))


def weigh_role(hunt: Hunt, role: str) -> None:
    """Its members pass. So it is judged only in scenes where they have no other role."""
    testbed, champion = hunt.testbed, hunt.champion
    ban = Ban(role=role, abilities=_abilities_of(testbed, role))
    terms, bit = testbed.ruleset.terms, 1 << testbed.ruleset.terms.role_ids[role]
    places = []
    for place, (scene, encounter) in enumerate(zip(testbed.scenes, testbed.encounters, strict=True)):
        ships = encounter.record["ships"][0]
        held = ships["crew"]["roles"][ships["side"] == scene.side]
        places += [place] * bool((held == bit).any() and (held[held & bit > 0] == bit).all())
    verbs = [verb.id for verb in testbed.ruleset.own_verbs if terms.role_ids[role] in terms.owners(verb)]
    if not places or not verbs:
        return
    testbed = testbed.only(places)
    trial, plain = trial_of(testbed, champion), hunt.lore.repertoire.plain
    free = hunt.search.climb(
        champion,
        trial,
        testbed,
        verbs=verbs,
        ideas=[each for verb in verbs for each in plain.get(verb, ())[:2]],
        breadth=0.3,
    )
    banned = hunt.search.climb(free, trial, testbed, ban=ban, breadth=0.5)
    verdict = _ban_cost(hunt, Claim("idle", testbed.scenes, free, champion, banned, ban, causes=(role,)), testbed)
    hunt.result.worth.append(Worth(role, True, verdict.effect))
    hunt.result.verdicts += [verdict] * ("dominated" in hunt.plan.kinds)


def try_spams(hunt: Hunt) -> None:
    """The plain lines that gained most, alone and in pairs, in front of `drilled`."""
    testbed, search, base = hunt.testbed, hunt.search, hunt.testbed.drilled
    common = {verb.id for verb in testbed.ruleset.verbs if verb not in testbed.ruleset.own_verbs} | {
        hunt.lore.repertoire.staple
    }
    singles = [lines for lines in hunt.lore.evolved.spams if verb_of(lines[0]) not in common][:6]
    pairs = [one + other for place, one in enumerate(singles[:3]) for other in singles[place + 1 : 3]]
    found = set[str]()
    for lines in singles + pairs:
        verbs = tuple(dict.fromkeys(verb_of(line) for line in lines if verb_of(line) not in common))
        claim = Claim("spam", testbed.scenes, lines + base, base, base, verbs=verbs, causes=verbs)
        narrowed = None if found & set(verbs) else focused(claim, testbed, search.dice_for(testbed, 800))
        if narrowed and not is_a_niche(hunt, narrowed):
            verdict = hunt.confirm(narrowed)
            found |= set(verbs) if verdict.form.passes(verdict.effect, SURE) else set()


def hunt_restrictions(hunt: Hunt, part: int, parts: int) -> None:
    ruleset = hunt.testbed.ruleset
    if part == 0 and "dominant" in hunt.plan.kinds:
        try_spams(hunt)
    on_menus = [each.id for each in ruleset.own_verbs if each.in_v0]  # which are all that the survey sees
    for verb in [*on_menus, *hunt.testbed.abilities][part::parts]:
        weigh_verb(hunt, verb)
    for role in ruleset.terms.roles[part::parts]:
        weigh_role(hunt, role.id)
