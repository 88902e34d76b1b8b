"""Load-outs and crew line-ups. A hull's slots take whatever the ruleset's own generator ever fits there."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import Any, Final

import numpy as np

from vehenv import InputError
from vehenv.battle.batch import Indices
from vehenv.files.options import STOCK_CHANGES
from vehenv.files.source import Place, as_id, plain
from vehenv.rulesets.generator import GeneratorSettings
from vehenv.simulation import Scores
from vehenv_agents.racing import Standings, race
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.claims import FORMS, Claim, contest
from vehenv_training.stress.hunts.hunt import BestBuild, Hunt
from vehenv_training.stress.measures import shaped_score
from vehenv_training.stress.options import rulings_on
from vehenv_training.stress.scenes import duel
from vehenv_training.stress.testbeds import Scene, Testbed

Slot = tuple[str, int]
Build = tuple[tuple[Slot, str], ...]

_CREW: Final = "crew"
_SAMPLES: Final = 40
_PASSES: Final = 3
_HEATS: Final = (40, 160)  # battles
_THINNING: Final = 4  # one in so many goes on after a heat


class _Outfitter:
    """One hull's builds. A slot that is not in a build keeps what the stock ship has."""

    def __init__(self, hunt: Hunt, hull: str) -> None:
        ruleset, random = hunt.testbed.ruleset, Random(0)
        self.hunt, self.hull, self.name = hunt, hull, hull.replace("_", " ")
        changes = Place(Place(hunt.plan.rules).get(STOCK_CHANGES)).get(hull) or {}
        self._stock = plain(ruleset.stock_ships[hull]) | {as_id(key): each for key, each in changes.items()}
        choices: dict[Slot, set[str]] = defaultdict(set)
        settings = GeneratorSettings.model_validate({"hulls": hull, "ships": 4, "terrain": "open"})
        for ship in (each for _ in range(_SAMPLES) for each in ruleset.generate(random, settings)["players"]["ships"]):
            for key in (key for key in ship if key != _CREW and isinstance(self._stock.get(key), list)):
                for index, item in enumerate(ship[key][: len(self._stock[key])]):
                    choices[key, index].add(item)
        for index, member in enumerate(self._stock.get(_CREW, ())):
            choices[_CREW, index] |= {
                role.id for role in ruleset.terms.roles if isinstance(member, str) and ruleset.terms.role_verbs[role]
            }
        self.choices = {slot: sorted(items) for slot, items in choices.items() if len(items) > 1}

    def listed(self, build: Build) -> dict[str, list[Any]]:
        lists = {key: list(self._stock[key]) for key, _ in self.choices}
        for (key, index), item in build:
            lists[key][index] = item
        return lists

    def items(self, build: Build) -> dict[Slot, str]:
        lists = self.listed(build)
        typed = {slot: lists[slot[0]][slot[1]] for slot in self.choices}
        return {slot: item if isinstance(item, str) else str(item.get("base")) for slot, item in typed.items()}

    def scene(self, name: str, ours: Build, theirs: Build) -> Scene:
        ships = ({"base": self.hull, **self.listed(each)} for each in (ours, theirs))
        return duel(name, self.hunt.testbed.ruleset, self.hunt.plan.rules, *ships)

    def rank(self, builds: Iterable[Build], rival: Build) -> list[tuple[Build, float]]:
        """Legal builds by what they gain on a rival, less one standard error. The better ones meet more dice."""
        hunt, scenes, seen = self.hunt, dict[Build, Scene](), set[str]()
        for build in builds:
            if (key := repr(sorted((slot[0], item) for slot, item in self.items(build).items()))) not in seen:
                seen.add(key)
                with suppress(InputError):
                    scenes[build] = self.scene(self.name, build, rival)
        hunt.search.tried += len(scenes)
        field = list(scenes)

        def play(running: Indices, heat: int) -> Scores:
            mirror = self.scene(self.name, rival, rival)
            testbed = Testbed([mirror, *(scenes[field[at]] for at in running)], hunt.plan.rules)
            seeds = hunt.search.dice_for(testbed.only([0]), _HEATS[heat])
            scores = shaped_score(testbed.play_each(hunt.champion, hunt.champion, seeds)).reshape(len(running) + 1, -1)
            return np.asarray(scores[1:] - scores[0])

        def select(ranked: Indices, _: Standings) -> Indices:
            return ranked[: max(2, len(ranked) // _THINNING)]

        standings = race(len(field), len(_HEATS), play, select, least_gain=-np.inf)
        gains = [standings.gain(at).rate(1).low for at in range(len(field))]
        return sorted(zip(field, gains, strict=True), key=lambda each: -each[1])

    def swaps(self, build: Build) -> Iterator[Build]:
        items = self.items(build)
        return ((*build, (slot, item)) for slot in self.choices for item in self.choices[slot] if item != items[slot])

    def best(self) -> Build:
        """Each pass tries every single swap, and then the good ones together."""
        build: Build = ()
        for _ in range(max(1, round(_PASSES * self.hunt.search.depth**0.5))):
            swaps = [each[-1] for each, gain in self.rank(self.swaps(build), build) if gain > 0.01]
            if not swaps:
                break
            items, changes = self.items(build), list(dict(reversed(swaps)).items())[::-1]
            alike = [
                tuple(
                    (slot, new)
                    for slot in items
                    if (slot[0], items[slot]) == (old[0], items[old]) and new in self.choices[slot]
                )
                for old, new in changes[:2]
            ]
            bundles = [(swaps[0],), *(tuple(changes[:count]) for count in range(2, 6)), *alike]
            build = self.rank((build + each for each in bundles), build)[0][0]
        return build


def _claim(
    outfitter: _Outfitter, form: str, best: Build, rivals: Iterable[Build], parts: tuple[str, ...], cause: str
) -> None:
    hunt, ranked = outfitter.hunt, outfitter.rank(rivals, best)
    if not ranked:
        return
    name = f"the best {outfitter.name} against the best {'with' if form == 'unfit' else 'without'} {', '.join(parts)}"
    scene = outfitter.scene(name.replace("_", " "), best, ranked[0][0])
    testbed, claim = (
        Testbed([scene], hunt.plan.rules),
        Claim(form, (scene,), hunt.champion, hunt.champion, parts=parts, hull=outfitter.name, causes=(cause,)),
    )
    if FORMS[form].passes(claim.estimate(testbed, hunt.search.dice_for(testbed, 200))):
        claim = contest(claim, hunt.search, testbed, steps=0, ideas=hunt.lore.repertoire.simplest)
    hunt.confirm(claim, battles=0.4)


def _refit(hunt: Hunt, hull: str) -> None:
    outfitter = _Outfitter(hunt, hull)
    if not outfitter.choices:
        return
    best = outfitter.best()
    items, testbed = outfitter.items(best), Testbed([outfitter.scene(outfitter.name, best, ())], hunt.plan.rules)
    against_stock = Estimate.of(testbed.play(hunt.champion, hunt.champion, hunt.fresh(400)).score)
    shown = {key: [item for slot, item in items.items() if slot[0] == key] for key, _ in items}
    hunt.result.builds.append(BestBuild(hull, shown, against_stock))
    offered = dict.fromkeys((slot[0], item) for slot in items for item in outfitter.choices[slot] if slot[0] != _CREW)
    for key, item in offered:
        slots = [slot for slot in items if slot[0] == key and items[slot] == item]
        if slots:
            others = (other for each, other in offered if each == key and other != item)
            rivals = [
                best + tuple((slot, other) for slot in slots)
                for other in others
                if all(other in outfitter.choices[slot] for slot in slots)
            ]
            if len(rivals) > 1:  # with a single rival, it is that one that is unfit
                _claim(outfitter, "fitted", best, rivals, (item,), item)
        else:
            _claim(
                outfitter,
                "unfit",
                best,
                (each for each in outfitter.swaps(best) if each[-1][1] == item),
                (item,),
                "unfit by a ruling" if rulings_on(hunt.testbed.ruleset, [item]) else "unfit",
            )
    crews = (Counter(item for slot, item in outfitter.items(each).items() if slot[0] == _CREW) for each in (best, ()))
    if extra := next(crews) - next(crews):
        stock_crew = tuple(each for each in best if each[0][0] != _CREW)
        _claim(outfitter, "fitted", best, [stock_crew], tuple(f"another {role}" for role in extra), _CREW)


def hunt_builds(hunt: Hunt, part: int, parts: int) -> None:
    for hull in hunt.plan.hulls[part::parts]:
        _refit(hunt, hull)
