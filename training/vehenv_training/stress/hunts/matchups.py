"""Stalls, lockouts, upsets and snowballs: ships matched against each other, with each side answering the other."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import Final

import numpy as np

from vehenv import InputError
from vehenv_agents.playbooks.scripts import Script, keys_of, novel, verb_of
from vehenv_training.stress.claims import FORMS, Claim, contest, focused
from vehenv_training.stress.hunts.hunt import Hunt
from vehenv_training.stress.scenes import against_the_clock, among_pillars, duel, in_a_wide_sky, with_keys
from vehenv_training.stress.searching import answer_to, plain_answers, trial_of
from vehenv_training.stress.surveying import MANOEUVRES
from vehenv_training.stress.testbeds import Scene, Testbed

_FAR_WEAKER: Final = 2.5  # times, in hull times firepower
_MOST_SHIPS: Final = 5
_WOUNDED: Final = 0.25
_LONG_LIMIT: Final = 60  # rounds, so that a slow battle is not taken for an endless one
_CONTESTS: Final = 3  # scenes for each kind
_ELSEWHERE: Final = 8
_NEAR_THE_BAR: Final = 1.5  # times it
# Steps of search, and the share of the bar that earns another exchange.
_EXCHANGES: Final = ((1, 0.3), (3, 0.6), (2, 0.9))


def _matchups(hunt: Hunt) -> Iterator[tuple[tuple[str, ...], Scene]]:
    """Each scene, with the forms of finding that it can show."""
    ruleset, rules, ships, strengths = hunt.testbed.ruleset, hunt.plan.rules, hunt.plan.ships, dict[str, float]()
    speeds = dict[str, int]()
    for name, ship in ships.items():
        with suppress(InputError):
            mirror = duel(f"{name} mirror", ruleset, rules, ship, ship)
            record = mirror.load(rules).record["ships"][0, 0]
            strengths[name] = float(record["max_hp"]) * max(1.0, float(record["firepower"]))
            hurt = ship | {"current_hp": max(1, round(_WOUNDED * int(record["max_hp"])))}
            speeds[name] = int(record["speed"])
            yield ("stall", "lockout", "spiral"), mirror
            yield ("lockout",), among_pillars(mirror)
            yield from (
                (("clock",), against_the_clock(each)) for each in (in_a_wide_sky(mirror), among_pillars(mirror))
            )
            yield ("stall",), duel(f"a battered {name} against a fresh one", ruleset, rules, hurt, ship)
    for ours, theirs in permutations(strengths, 2):
        ratio = strengths[ours] / strengths[theirs]
        count = max(1, round(ratio**0.5))  # a squadron's strength goes with the square of its number
        kinds = ("stall", "lockout", "upset") if ratio <= 1 / _FAR_WEAKER else ("lockout",)
        if count <= _MOST_SHIPS:
            with suppress(InputError):
                name = f"{ours} against {theirs}" + f" x{count}" * (count > 1)
                scene = duel(name, ruleset, rules, ships[ours], ships[theirs] | {"count": count})
                yield kinds, scene
                if count == 1 and speeds[ours] > speeds[theirs]:
                    yield from ((("lockout",), each) for each in (in_a_wide_sky(scene), among_pillars(scene)))
    if any("base" not in ship for ship in ships.values()):
        for scene in hunt.plan.scenes:  # a side that is surprised, flees or holds its fire is not locked out by a rule
            yield ("stall",) if scene.has_story(rules) else ("stall", "lockout"), scene


def _lengthened(scene: Scene) -> Scene:
    return with_keys(scene, round_limit=max(_LONG_LIMIT, int(json.loads(scene.document).get("round_limit") or 0)))


def _key_verbs(hunt: Hunt, claim: Claim, testbed: Testbed) -> tuple[str, ...]:
    """Those without which it loses a third of its effect. The plain attack is named only if there is no other."""
    seeds, staple = hunt.search.dice_for(testbed, 100), hunt.lore.repertoire.staple
    used = testbed.play(claim.ours, claim.theirs, seeds, details=True).verbs_a_round
    verbs = [verb.id for verb in testbed.ruleset.own_verbs if used[verb] and verb.id != staple]
    without = {verb: testbed.ban(verb)(claim.ours) for verb in (*verbs, *testbed.abilities)}
    tricks = [line for line in novel(claim.ours, testbed.ruleset) if verb_of(line) == "move"]
    without["move"] = tuple(line for line in claim.ours if line not in tricks)
    left = {verb: replace(claim, ours=each).estimate(testbed, seeds).value for verb, each in without.items()}
    whole = claim.estimate(testbed, seeds).value
    keys = sorted((verb for verb in left if left[verb] < whole * 2 / 3), key=left.__getitem__)
    return tuple(keys or ([staple] if staple and FORMS[claim.form].kind != "stall" else ["move"]))


def _start(hunt: Hunt, kind: str) -> Script:
    return hunt.lore.evolved.wary if FORMS[kind].kind == "stall" else hunt.champion


def _key_stances(hunt: Hunt, claim: Claim, testbed: Testbed) -> tuple[str, ...]:
    seeds, measure = hunt.search.dice_for(testbed, 60), FORMS[claim.form].measure
    short = hunt.search.shorten(
        claim.ours, lambda script, dice: measure.value(testbed.play(script, claim.theirs, dice, True)), seeds, 0.1
    )
    return tuple(dict.fromkeys(keys["stance"] for keys in map(keys_of, short) if "stance" in keys))


def _answered_again(hunt: Hunt, claim: Claim, testbed: Testbed) -> Claim:
    """Near the bar, a slightly better answer makes all the difference. So one is also sought from a fresh start."""
    search, form = hunt.search, FORMS[claim.form]
    if claim.estimate(testbed, search.dice_for(testbed, 150)).value > _NEAR_THE_BAR * form.bar:
        return claim
    answer, starts = answer_to(testbed, claim.ours, form.measure), plain_answers(search, testbed)
    rivals = [search.climb(start, answer, testbed, 3, ideas=search.repertoire.simplest) for start in starts]
    return replace(claim, theirs=search.climb(claim.theirs, answer, testbed, 2, rivals=[*starts, *rivals]))


def _ace_answers(hunt: Hunt, claim: Claim, testbed: Testbed) -> bool:
    """Whether `ace` in the opponent's place spoils it, and scores no worse for that."""
    if testbed.ace is None:
        return False
    form, seeds = FORMS[claim.form], hunt.search.dice_for(testbed, 100)
    usual, by_ace = (
        testbed.play(claim.ours, each, seeds, form.measure.details) for each in (claim.theirs, testbed.ace)
    )
    return bool(form.measure.value(by_ace).mean() < 0.8 * form.bar and by_ace.score.mean() <= usual.score.mean() + 0.05)


def _pursue(hunt: Hunt, kind: str, scene: Scene, ideas: Sequence[Script], others: Sequence[Scene]) -> None:
    """In each exchange the exploiter moves first, and its opponent last."""
    testbed, search, champion, form = Testbed([scene], hunt.plan.rules), hunt.search, _start(hunt, kind), FORMS[kind]
    ours = search.climb(champion, trial_of(testbed, champion, form.measure), testbed, ideas=ideas, breadth=0)
    claim = Claim(
        kind, (scene,), ours, champion, elsewhere=tuple(each for each in others if each != scene)[:_ELSEWHERE]
    )
    for steps, share in _EXCHANGES:
        claim = contest(claim, search, testbed, steps, ideas=ideas[:6])
        if claim.estimate(testbed, search.dice_for(testbed, 150)).value < share * form.bar:
            return
    claim = _answered_again(hunt, claim, testbed)
    if not _ace_answers(hunt, claim, testbed):
        verbs = _key_verbs(hunt, claim, testbed)
        stances = _key_stances(hunt, claim, testbed) if "move" in verbs else ()
        hunt.confirm(replace(claim, verbs=verbs, causes=verbs, stances=stances))


def _screen(hunt: Hunt, kind: str, scenes: Sequence[Scene]) -> None:
    testbed, search, champion, measure = (
        Testbed(scenes, hunt.plan.rules),
        hunt.search,
        _start(hunt, kind),
        FORMS[kind].measure,
    )
    evolved, moves = hunt.lore.evolved, hunt.lore.repertoire.plain.get("move", [])
    moves = [*[each for each in moves if each not in MANOEUVRES][::3], *MANOEUVRES]
    ideas = list(dict.fromkeys([(), *moves, *evolved.spams[:4], *evolved.elites[:4], *hunt.lore.repertoire.simplest]))
    if kind == "clock":
        ideas = [(), *moves]
    seeds = search.dice_for(testbed, 6)
    played = (testbed.play_each(lines + champion, champion, seeds, measure.details) for lines in ideas)
    promise = np.array([measure.guide(each).reshape(len(scenes), -1).mean(axis=1) for each in played])
    ranked = np.argsort(-promise.max(axis=0), kind="stable").tolist()
    for place in ranked[: max(1, round((1 if kind == "clock" else _CONTESTS) * search.depth))]:
        best_first = [ideas[each] for each in np.argsort(-promise[:, place], kind="stable")]
        _pursue(hunt, kind, scenes[place], best_first, [scenes[each] for each in ranked])


def _snowballs(hunt: Hunt, mirrors: Sequence[Scene]) -> None:
    """A spiral is judged between crews that always attack, since to turn to repairs is a choice and no rule."""
    staple, keen = hunt.lore.repertoire.staple, plain_answers(hunt.search, hunt.testbed)[-1]
    for form, cause, scenes, script in (
        ("initiative", "snowball", hunt.plan.scenes, hunt.champion),
        ("first_hit", "snowball", hunt.plan.scenes, hunt.champion),
        ("spiral", "spiral", mirrors, keen),
    ):
        claim = Claim(form, tuple(scenes), script, script, verbs=(staple,) if staple else (), causes=(cause,))
        testbed = Testbed(scenes, hunt.plan.rules) if scenes else None
        if testbed and (narrowed := focused(claim, testbed, hunt.search.dice_for(testbed, 3000))):
            hunt.confirm(contest(narrowed, hunt.search, Testbed(narrowed.scenes, testbed.rules)))


def hunt_matchups(hunt: Hunt, forms: Sequence[str]) -> None:
    """`snowball` stands for all the forms of that kind."""
    matchups = list(_matchups(hunt))
    for form in forms:
        if form == "snowball":
            _snowballs(hunt, [scene for shows, scene in matchups if "spiral" in shows])
        elif scenes := [scene for shows, scene in matchups if form in shows]:
            _screen(hunt, form, list(map(_lengthened, scenes)) if form == "stall" else scenes)
