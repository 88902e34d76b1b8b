"""The lines that are worth trying in some scenes, learned by watching what comes up on their menus."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Decisions
from vehenv.battle.batch import Batch, Battles, Indices, Orders, menu_spaces, stack
from vehenv.engine.codes import FactCode, VerbCode
from vehenv.engine.deciding.observations import ROW_COLUMNS
from vehenv.engine.facts import Fact
from vehenv.engine.offers import MENU_ROWS
from vehenv.engine.situation import Situation
from vehenv.engine.vocabulary import Verb
from vehenv.files.source import as_id
from vehenv.rulesets.ruleset import Ruleset
from vehenv.simulation import Side
from vehenv_agents.playbooks.repertoire import Repertoire
from vehenv_agents.playbooks.scripts import Keys, Script, compiled, line_of, script_of
from vehenv_training.stress.testbeds import Testbed

_BATTLES: Final = 16  # in each scene
_MOMENTS: Final = 60  # for each verb
_WHIMS: Final = 0.25  # of orders, so that the survey also sees where careful play never goes
_VARIANTS: Final = ("crew", "mode", "source", "to", "stance", "role")
_DETAILS: Final = ("hardpoint",)
_MANOEUVRES: Final[tuple[tuple[Keys, ...], ...]] = (
    ({"stance": "keep"},),
    *(({"stance": "keep", "range": squares},) for squares in (2, 6, 12, 20)),
    ({"stance": "skirt"},),
    ({"stance": "skirt", "if": ["last_move"]},),
    ({"stance": "skirt", "if": ["danger_after == 0", "damage_after > 0"]}, {"stance": "skirt", "if": ["last_move"]}),
    ({"stance": "break_sight"},),
    ({"stance": "break_sight", "if": ["last_move"]},),
    ({"stance": "peek", "if": ["not last_move"]}, {"stance": "break_sight", "if": ["last_move"]}),
    ({"stance": "block"},),
)
"""Moves that are on no v0 menu, and so are listed and not learned: kiting, hiding behind obstacles and blocking."""
MANOEUVRES: Final = [script_of({"do": "move"} | keys for keys in lines) for lines in _MANOEUVRES]
_ABILITY_CONDITIONS: Final = ("use_gain > 0", "use_gain > 10", "allies_caught < 1", "own_hp <= 0.5", "own_hp > 0.5")
_ABILITY_RANKINGS: Final = ("use_gain", "expected_damage", "healing", "target_hp")


class _Surveyor(Agent):
    name = "surveyor"

    def __init__(self, testbed: Testbed, random: np.random.Generator) -> None:
        self._book, self._random = compiled(testbed.drilled, testbed.ruleset).book, random
        self.offers = np.zeros(len(testbed.ruleset.verbs), np.int64)
        self.moments: dict[int, list[Battles]] = defaultdict(list)

    def choose(self, decisions: Decisions) -> Orders:
        batch, which, random = decisions.batch, decisions.which, self._random
        masks = decisions.observe()[1]
        verbs = np.where(masks, batch.menu_verbs(which), -1)
        for verb in np.unique(verbs[masks]).tolist():
            holders, kept = which[(verbs == verb).any(axis=1)], self.moments[verb]
            self.offers[verb] += len(holders)
            place = len(kept) if len(kept) < _MOMENTS else int(random.integers(4 * _MOMENTS))
            if place < _MOMENTS:
                kept[place : place + 1] = [stack([batch.battles[random.choice(holders) :][:1]])]
        rows, whims = batch.rows_of(which, batch.advise(which, self._book)), random.random(len(which)) < _WHIMS
        return decisions.orders(np.where(whims, (random.random(masks.shape) * masks).argmax(axis=1), rows))


def _conditions(facts: Sequence[FactCode], values: NDArray[np.float32]) -> Iterator[str]:
    for fact, column in zip(facts, values.T, strict=True):
        seen = (column.astype(np.float64) * fact.scale).round(3)
        if set(seen) == {0, 1}:
            yield from (fact.id, f"not {fact.id}")
        elif np.ptp(seen):
            cuts = {float(f"{each:.2g}") for each in np.quantile(seen, (0.2, 0.5, 0.8), method="lower")}
            yield from (f"{fact.id} {sign} {cut:g}" for cut in sorted(cuts) if cut < seen.max() for sign in ("<=", ">"))


def _limits(verb: VerbCode, ruleset: Ruleset, keys: Sequence[str]) -> list[dict[str, Any]]:
    terms, own = ruleset.terms, [key for key in keys if key in (("stance",) if verb == Verb.MOVE else verb.parameters)]
    listed = {"crew": [role.id for role in terms.roles], "stance": [stance.id for stance in ruleset.v0.stances]}
    words = [listed.get(key) or terms.words_for(key) for key in own]
    return [dict(zip(own, each, strict=True)) for each in product(*words) if "escape" not in each]


def _study(found: Repertoire, verb: VerbCode, batch: Batch) -> bool:
    """Enter a verb, from moments in which it is on offer. Says whether it deals damage."""
    ruleset, everyone, terms = batch.ruleset, batch.everyone, batch.ruleset.v0
    observations, masks = batch.observe(everyone, menu_spaces(ruleset))
    situations, rows = np.split(observations, [len(terms.situation_facts)], axis=1)
    own = masks.view(np.bool_) & (batch.menu_verbs(everyone) == verb)
    facts = rows.reshape(len(everyone), MENU_ROWS, -1)[own][:, len(ROW_COLUMNS) :]
    harms = bool(facts[:, Fact.EXPECTED_DAMAGE].any())
    usual = {"most": "expected_damage"} if harms else {"least": "distance"} if verb == Verb.MOVE else {}

    def working(keys: Sequence[str]) -> list[dict[str, Any]]:
        lines = [{"do": verb.id, **limits, **usual} for limits in _limits(verb, ruleset, keys)]
        orders = (batch.advise(everyone, compiled((line_of(each),), ruleset).book) for each in lines)
        return [each for each, given in zip(lines, orders, strict=True) if (given["verb"] == verb).any()]

    variants = working(_VARIANTS)
    if verb == Verb.MOVE:
        variants = [
            each | {"if": [when] * bool(when)} for each in variants for when in ("", "last_move", "not last_move")
        ]
    plain: list[Script] = [(line_of(each),) for each in variants]
    if np.mean(situations[:, Situation.NEAREST_DISTANCE] * Situation.NEAREST_DISTANCE.scale < 1.5) > 0.6:
        plain += [(*each, line_of({"do": "move", "stance": "contact", "least": "distance"})) for each in plain]
    found.plain[verb.id] = plain
    found.shapes[verb.id] = list(dict.fromkeys(map(line_of, variants + working(_DETAILS))))
    if verb == Verb.MOVE:
        plain += MANOEUVRES
        found.shapes[verb.id] += dict.fromkeys(line for lines in MANOEUVRES for line in lines)
    found.conditions[verb.id] = [
        *_conditions(terms.situation_facts, situations),
        *_conditions(terms.order_facts, facts),
    ]
    rivals = np.diff(own.nonzero()[0]) == 0  # a fact can rank only orders that are on one menu together
    found.rankings[verb.id] = [
        fact.id for fact, column in zip(terms.order_facts, facts.T, strict=True) if np.diff(column)[rivals].any()
    ]
    return harms


def _enter_ability(found: Repertoire, ability: str, testbed: Testbed) -> None:
    """Its rows are on no v0 menu, so the facts that bear on it are listed and not learned."""
    scenes = [
        place
        for place, (scene, encounter) in enumerate(zip(testbed.scenes, testbed.encounters, strict=True))
        if any(
            as_id(part.name) == ability
            for sheet in encounter.ships
            if sheet.side == Side(scene.side).id
            for part in sheet.manifest.abilities
        )
    ]
    if scenes:
        line = line_of({"do": "use", "ability": ability, "most": "use_gain"})
        found.plain[ability], found.shapes[ability], found.scenes[ability] = [(line,)], [line], scenes
        found.conditions[ability], found.rankings[ability] = list(_ABILITY_CONDITIONS), list(_ABILITY_RANKINGS)


def survey(testbed: Testbed, seeds: Indices) -> Repertoire:
    ruleset, found, attacks = testbed.ruleset, Repertoire({}, {}, {}, {}, {}, None), []
    surveyor, offers = _Surveyor(testbed, np.random.default_rng(seeds[0])), []
    for place in range(len(testbed.scenes)):
        testbed.only([place]).play_each(surveyor, testbed.drilled, seeds[:_BATTLES])
        offers.append(surveyor.offers.copy())
    for number, moments in sorted(surveyor.moments.items()):
        verb = ruleset.verbs[number]
        if verb not in (Verb.STEP, Verb.END_TURN, Verb.SURRENDER):  # only a motive brings that one up
            found.scenes[verb.id] = np.flatnonzero(np.diff([0, *(each[verb] for each in offers)])).tolist()
            attacks += [verb] * _study(found, verb, Batch(ruleset, stack(moments)))
    for ability in testbed.abilities:
        _enter_ability(found, ability, testbed)
    staple = max(attacks, key=lambda verb: surveyor.offers[verb], default=None)
    return replace(found, staple=None if staple is None else staple.id)
