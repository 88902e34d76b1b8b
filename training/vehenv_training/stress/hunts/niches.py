"""Before a verb is called useless: a search over scenes as well as playbooks, for one in which it pays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from vehenv import InputError
from vehenv.battle.batch import Indices
from vehenv.rulesets.ruleset import Ruleset
from vehenv.simulation import Scores
from vehenv_agents.playbooks.mutation import pick
from vehenv_agents.playbooks.scripts import Ban, Script, drilled, novel, script_of, stock_lines, story_script
from vehenv_training.stress.claims import FORMS, Claim, Verdict, confirm
from vehenv_training.stress.hunts.hunt import SURE, Hunt
from vehenv_training.stress.measures import shaped_score
from vehenv_training.stress.searching import trial_of
from vehenv_training.stress.sketches import Sketch, Sketchbook
from vehenv_training.stress.testbeds import Scene, Testbed

_SEARCHES: Final = 2  # each from sketches of its own
_FIRST_SKETCHES: Final = 200
_FIRST_BATTLES: Final = 4
_MOST_WAYS: Final = 3
_GENERATIONS: Final = 6
_CHILDREN: Final = 24
_HEATS: Final = ((10, 8), (40, 4))  # battles, and how many go on
_PLAIN_GAIN: Final = 0.2  # that earns a scene its test at once; later generations settle for less
_MOST_RIVALS: Final = 3
_MOST_MEMBERS: Final = 20  # larger fights are slow, and make poor examples
_FLIGHT: Final = script_of([{"do": "escape", "if": "must_escape"}, {"do": "move", "stance": "withdraw"}])
_CONFIRMING: Final = 1000


class _Trial(NamedTuple):
    sketch: Sketch
    way: Script
    """Lines that go in front of `drilled`."""


@cache
def _opponent(ruleset: Ruleset, name: str) -> Script:
    if name == "drilled":
        return drilled(ruleset, story=True)
    return tuple(dict.fromkeys(story_script(ruleset) + script_of(stock_lines(ruleset, name))))


class _Scout:
    """One job's search. Its verbs all start from the same sketches, which are played without them only once."""

    def __init__(self, hunt: Hunt) -> None:
        self._hunt, self._search, self._ruleset = hunt, hunt.search, hunt.testbed.ruleset
        self._base = drilled(self._ruleset, story=True)
        self._book = Sketchbook(self._ruleset, int(hunt.search.random.integers(2**32)))
        self._scene, self._first_scores = cache(self._loaded), cache(self._at_first)
        drawn = (self._book.drawn() for _ in range(max(8, round(_FIRST_SKETCHES * hunt.search.depth))))
        self._first = [each for each in dict.fromkeys(drawn) if self._scene(each)]
        self._first_dice = hunt.search.dice(_FIRST_BATTLES)

    def _loaded(self, sketch: Sketch) -> Scene | None:
        with suppress(InputError):
            ships = (scene := sketch.scene(self._ruleset)).load(self._hunt.plan.rules).ships
            return scene if sum(len(each.manifest.crew) for each in ships) <= _MOST_MEMBERS else None
        return None

    def _scores(self, script: Script, sketches: Sequence[Sketch], seeds: Indices) -> Scores:
        """By sketch and seed."""
        scores = np.empty((len(sketches), len(seeds)))
        for opponent in dict.fromkeys(each.opponent for each in sketches):
            places = [place for place, each in enumerate(sketches) if each.opponent == opponent]
            testbed = Testbed(list(filter(None, (self._scene(sketches[at]) for at in places))), self._hunt.plan.rules)
            played = testbed.play_each(script, _opponent(self._ruleset, opponent), seeds)
            scores[places] = (played.score + shaped_score(played)).reshape(len(places), -1) / 2
        return scores

    def _at_first(self, script: Script) -> Scores:
        return self._scores(script, self._first, self._first_dice)

    def _script(self, way: Script) -> Script:
        return tuple(dict.fromkeys(way + self._base))

    def _gains(self, ban: Ban, others: Sequence[Script], trials: Sequence[_Trial], battles: int) -> dict[_Trial, float]:
        """Over the same lines without the verb, or over whichever of the `others` does better in that scene."""
        seeds, by_way = self._search.dice(battles), defaultdict[Script, list[Sketch]](list)
        for sketch, way in dict.fromkeys(trials):
            by_way[way].append(sketch)
        gains = dict[_Trial, float]()
        for way, sketches in by_way.items():
            free, best = (self._scores(each, sketches, seeds) for each in (self._script(way), ban(self._script(way))))
            for other in others:
                (hopeful,) = ((free - best).mean(axis=1) > FORMS["niche"].bar).nonzero()
                scores = self._scores(other, [sketches[at] for at in hopeful], seeds)
                is_better = scores.mean(axis=1) > best[hopeful].mean(axis=1)
                best[hopeful[is_better]] = scores[is_better]
            gains |= _promise(sketches, way, free - best)
        self._search.tried += len(gains)
        return gains

    def _child(self, trial: _Trial, verb: str, ways: Sequence[Script], others: Sequence[Script]) -> _Trial:
        random, draw = self._search.random, self._search.random.random()
        if draw < 0.1:
            return trial._replace(way=pick(random, ways) + novel(pick(random, [(), *others]), self._ruleset))
        if draw < 0.25:
            return trial._replace(way=self._search.mutant(trial.way, [verb]))
        return trial._replace(sketch=self._book.varied(trial.sketch))

    def niche_of(self, verb: str) -> Verdict | None:
        """A scene may flatter the verb only because `drilled` plays it badly. What beats it there joins its rivals."""
        search, ban, plain = self._search, self._hunt.testbed.ban(verb), self._hunt.lore.repertoire.plain.get(verb, [])
        ways, others = [(), *plain] if ban(self._base) != self._base else plain, [ban(self._script(_FLIGHT))]
        firsts = dict[_Trial, float]()
        for way in ways[:: max(1, -(-len(ways) // _MOST_WAYS))]:
            script = self._script(way)
            firsts |= _promise(self._first, way, self._first_scores(script) - self._first_scores(ban(script)))
        field, generations = _best(firsts, _CHILDREN), max(1, round(_GENERATIONS * search.depth))
        for generation in range(1, generations + 1):
            for battles, places in _HEATS:
                field = _best(gains := self._gains(ban, others, field, battles), places)
            if not field:
                return None
            enough = _PLAIN_GAIN * (1 - generation / generations) + FORMS["niche"].bar
            if gains[field[0]] >= enough and self._gains(ban, others, field[:1], 150).get(field[0], 0) >= 0.7 * enough:
                sketch, way = field[0]
                title = sketch.title(sketch.scene(self._ruleset).load(self._hunt.plan.rules))
                scene = sketch.scene(self._ruleset, title)
                ours, theirs = self._script(way), _opponent(self._ruleset, sketch.opponent)
                claim = Claim("niche", (scene,), ours, theirs, ban(ours), ban, (verb,), opponent=sketch.opponent)
                if _pays(verdict := _tested(self._hunt, claim)):
                    return verdict
                others = [*others[-_MOST_RIVALS:], verdict.claim.reference or ()]
            children = [self._child(pick(search.random, field), verb, ways, others) for _ in range(_CHILDREN)]
            fresh = [_Trial(self._book.drawn(), pick(search.random, ways)) for _ in range(_CHILDREN // 4)]
            field = [
                each
                for each in (*field, *children, *fresh, *_best(firsts, 4 * generation)[-4:])
                if self._scene(each.sketch)
            ]
        return None


def _promise(sketches: Sequence[Sketch], way: Script, gains: Scores) -> dict[_Trial, float]:
    """Where the verb changes anything at all: its mean gain, and a little for each battle that it changes."""
    means = gains.mean(axis=1) + 0.02 * (gains != 0).mean(axis=1)
    return {_Trial(each, way): float(mean) for each, mean, row in zip(sketches, means, gains, strict=True) if row.any()}


def _best(gains: dict[_Trial, float], count: int) -> list[_Trial]:
    return sorted(gains, key=lambda each: -gains[each])[:count]


def _tested(hunt: Hunt, claim: Claim) -> Verdict:
    """The banned side is optimised for the scene, with all that has been learned, and the free side may copy it."""
    search, testbed, known = hunt.search, Testbed(claim.scenes, hunt.plan.rules), hunt.lore.repertoire
    trial, (verb,) = trial_of(testbed, claim.theirs), claim.verbs
    ideas = [lines for each in testbed.fellows(verb) if each != "move" for lines in known.plain.get(each, ())[:1]]
    ideas += [novel(hunt.champion, testbed.ruleset), *known.plain.get("move", ())[::3]]
    ours = search.climb(claim.ours, trial, testbed, verbs=[verb], breadth=0.4)
    rivals = [drilled(testbed.ruleset, story=True)]
    banned = search.climb(ours, trial, testbed, 2, ban=claim.ban, ideas=ideas, rivals=rivals, breadth=0.3)
    learned = tuple(line for line in banned if line not in ours)
    own = tuple(line for line in ours if line not in banned)
    ours = search.climb(ours, trial, testbed, rivals=[learned + ours, own + banned], breadth=0)
    verdict = confirm(replace(claim, ours=ours, reference=banned), testbed, hunt.fresh(_CONFIRMING))
    if verdict.form.passes(verdict.effect, 1) and not _pays(verdict):
        verdict = confirm(verdict.claim, testbed, hunt.fresh(4 * _CONFIRMING))
    return replace(verdict, roles=tuple(testbed.owners(verb)))


def _pays(verdict: Verdict) -> bool:
    return verdict.form.passes(verdict.effect, SURE)


def hunt_niches(hunt: Hunt, verbs: Sequence[str], known: Sequence[Claim]) -> None:
    """`known` are niches under the stock rules, which are tried first. They stand for one of the searches."""
    found = dict[str, Verdict]()
    for claim in (each for each in known if each.verbs[0] in verbs):
        with suppress(InputError):  # these rules may outlaw its scene
            if _pays(verdict := _tested(hunt, claim)):
                found[claim.verbs[0]] = verdict
            elif not verdict.form.passes(verdict.effect, -2):
                hunt.result.lost_niches += claim.verbs
    for _ in range(_SEARCHES - bool(known)):
        if left := [verb for verb in verbs if verb not in found]:
            scout = _Scout(hunt)
            found |= {verb: niche for verb in left if (niche := scout.niche_of(verb))}
    hunt.result.niches += found.values()
