"""Where tactics are tried: mirror duels, given encounters, and ships matched against each other."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

import numpy as np

from vehenv import Encounter, InputError, generate_encounter, load_encounter
from vehenv.encounters.loading import at_any_scale
from vehenv.files.source import Place
from vehenv.files.story import Motives
from vehenv.rulesets.crew import distinct_names
from vehenv.rulesets.ruleset import Ruleset
from vehenv.simulation import Side
from vehenv_agents.playbooks.scripts import line_of
from vehenv_training.stress.testbeds import Rules, Scene, Testbed

Ship = Mapping[str, Any]

_CANDIDATES: Final = 16
_SKIRMISHES: Final = 3
_ROUNDS_TO_LAST: Final = 8
_OF_A_STORY: Final = ("objective", "surprised", "arrives", "hidden", *Motives.model_fields)
_OF_ITS_ENCOUNTER: Final = ("name", "at", "agent", "wing", "current_hp", *_OF_A_STORY)


def duel(name: str, ruleset: Ruleset, rules: Rules, ours: Ship, theirs: Ship) -> Scene:
    """In open sky. Raises `InputError` if the rules allow no such ships."""
    sides = {
        side.id: {"ships": [{**ship, "name": title}]}
        for side, ship, title in zip(Side, (ours, theirs), ("Blue", "Red"), strict=True)
    }
    scale = at_any_scale(sides, ruleset, rules).document.get("scale")
    return Scene(name, json.dumps({"name": name[:80], "ruleset": ruleset.name, "scale": scale, **sides}))


def among_pillars(scene: Scene) -> Scene:
    """A duel, on a map whose obstacles each leave room to hide behind."""
    rows = ["".join("#" if x % 6 in (2, 3) and y % 6 in (1, 2) else "." for x in range(30)) for y in range(22)]
    return replace(with_keys(scene, map={"rows": rows}), name=f"{scene.name}, among pillars")


def in_a_wide_sky(scene: Scene) -> Scene:
    return replace(with_keys(scene, map={"size": [64, 64]}), name=f"{scene.name}, in a wide sky")


def against_the_clock(scene: Scene) -> Scene:
    """A duel that the players win by lasting."""
    players = json.loads(scene.document)["players"] | {"objective": {"survive": _ROUNDS_TO_LAST}}
    return replace(with_keys(scene, players=players), name=f"{scene.name}, to survive {_ROUNDS_TO_LAST} rounds")


def with_keys(scene: Scene, **keys: Any) -> Scene:
    return replace(scene, document=json.dumps(json.loads(scene.document) | keys))


def _uncrewed(encounter: Encounter, dropped: Sequence[str] = ()) -> str:
    """Without its agents, and without some other keys of its sides and ships."""
    document = json.loads(json.dumps(encounter.document))
    for part in (each for side in Side for each in (document[side.id], *document[side.id]["ships"])):
        is_early = "arrives" in dropped and "arrives" in part  # its square may be another ship's at the start
        for key in ("agent", *dropped, *["at"] * is_early):
            part.pop(key, None)
    return json.dumps(document)


def _tellings(name: str, encounter: Encounter) -> Iterator[tuple[str, str]]:
    """A story can leave a sound verb idle, as when captors must hold their fire. So its ships also fight without it."""
    yield name, _uncrewed(encounter)
    if encounter.record["has_story"][0]:
        with suppress(InputError):  # the map may have no room for all of them at once
            yield f"{name} without its story", _uncrewed(load_encounter(json.loads(_uncrewed(encounter, _OF_A_STORY))))


def scenes_of(encounters: Sequence[Encounter]) -> list[Scene]:
    """Each encounter from each side."""
    names = distinct_names(
        [None] * len(encounters), [each.name for each in encounters], [Place(None)] * len(encounters)
    )
    return [
        Scene(f"{title}, as the {side.id}", document, int(side))
        for name, each in zip(names, encounters, strict=True)
        for title, document in _tellings(name, each)
        for side in Side
    ]


def ships_of(encounters: Iterable[Encounter], most: int = 8) -> dict[str, dict[str, Any]]:
    """One of each build."""
    builds: dict[str, str] = {}
    for ship in (ship for each in encounters for side in Side for ship in each.document[side.id]["ships"]):
        build = {key: value for key, value in ship.items() if key not in _OF_ITS_ENCOUNTER}
        builds.setdefault(json.dumps(build), ship["name"])
    return {name: json.loads(build) for build, name in list(builds.items())[:most]}


def _skirmishes(ruleset: Ruleset, rules: Rules, others: Sequence[Scene]) -> list[Scene]:
    """Generated pairs of ships amid terrain, chosen to bring up the verbs that the other scenes do not."""
    settings, blind = (
        {"ships": 2, "objectives": "destroy", "terrain": ["clouds", "rocks", "storm"]},
        (line_of({"do": "any"}),),
    )
    candidates = []
    for index in range(_CANDIDATES):
        with suppress(InputError):
            encounter = generate_encounter(ruleset.name, index, purpose="stress", settings=settings, options=rules)
            hulls = " and ".join(dict.fromkeys(sheet.known_as[0].replace("_", " ") for sheet in encounter.ships))
            candidates.append(Scene(f"skirmish {index + 1} ({hulls})", _uncrewed(encounter)))
    uses = Testbed([*candidates, *others], rules).play_each(blind, blind, np.arange(24), details=True).uses
    used = uses[:, : len(ruleset.verbs)].reshape(len(candidates) + len(others), -1, len(ruleset.verbs)).sum(axis=1) > 0
    covered, chosen = used[len(candidates) :].any(axis=0), list[int]()
    for _ in range(min(_SKIRMISHES, len(candidates))):
        fresh = [-1 if place in chosen else (used[place] & ~covered).sum() for place in range(len(candidates))]
        chosen.append(int(np.argmax(fresh)))
        covered |= used[chosen[-1]]
    return [candidates[place] for place in sorted(chosen)]


def stock_scenes(ruleset: Ruleset, rules: Rules) -> list[Scene]:
    """Each stock ship against itself, the stock encounters that have another aim than to destroy, and skirmishes."""
    scenes = [
        duel(f"{hull.replace('_', ' ')} mirror", ruleset, rules, {"base": hull}, {"base": hull})
        for hull in ruleset.stock_ships
    ]
    stock = []
    for name in ruleset.stock_encounters:
        with suppress(InputError):  # the mirrors have shown the rules to be sound, so they outlaw just this encounter
            stock.append(load_encounter(name, rules))
    scenes += scenes_of([each for each in stock if each.record["goals"]["objective"].any()])
    return scenes + _skirmishes(ruleset, rules, scenes)
