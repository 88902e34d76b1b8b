"""Playing two scripts against each other over several scenes at once, and what is measured of each battle."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Encounter, InputError, load_agent, load_encounter
from vehenv.battle.batch import Indices
from vehenv.files.abilities import HouseAbilitySpec
from vehenv.files.house_abilities import house_abilities
from vehenv.files.values import parse_choice
from vehenv.simulation import BySide, Details, Positions, Results, Scores, simulate
from vehenv_agents.playbooks.scripts import Ban, Script, compiled, drilled

Rules = Mapping[str, Any]

_USUAL_COST: Final = 200  # about a microsecond each
_MOST_TURNS: Final = 4
_SAMPLE: Final = 6  # battles in each scene, from which its cost is judged
_SHIP_COST: Final = 3  # what a ship adds to the cost of a round, where each member adds 1
_SHIP_COST_AMID_TERRAIN: Final = 12


@dataclass(frozen=True)
class Scene:
    """An encounter as JSON, and the side that is ours in it."""

    name: str
    document: str
    side: int = 0

    def load(self, rules: Rules) -> Encounter:
        return _load(self.document, json.dumps(rules))

    def has_story(self, rules: Rules) -> bool:
        return bool(self.load(rules).record["has_story"][0])


@lru_cache(maxsize=512)
def _load(document: str, rules: str) -> Encounter:
    return load_encounter(json.loads(document), json.loads(rules))


@dataclass(frozen=True, eq=False)
class Played:
    """Battles from our side. Hull is a share of its side's whole."""

    results: Results
    scene: Indices
    seed: Indices
    sides: Indices

    @cached_property
    def score(self) -> Scores:
        return self.results.score(self.sides)

    @property
    def timed_out(self) -> NDArray[np.bool_]:
        return self.results.timed_out

    @property
    def rounds(self) -> Scores:
        return self.results.rounds.astype(np.float64)

    @property
    def length(self) -> Scores:
        """As a share of the round limit."""
        return np.asarray(self.rounds / self.results.round_limit)

    @property
    def own_hull(self) -> Scores:
        return self.results.hull_left(self.sides)

    @property
    def hull_lead(self) -> Scores:
        return self.results.hull_lead(self.sides)

    @property
    def _details(self) -> Details:
        assert self.results.details is not None, "these battles were played without details"
        return self.results.details

    def _harm_by(self, sides: Indices) -> Scores:
        return self.results.share_of_hull(1 - sides, (self._details.harm * self.results.ships_of(sides)).sum(axis=1))

    @property
    def dealt(self) -> Scores:
        return self._harm_by(self.sides)

    @property
    def taken(self) -> Scores:
        return self._harm_by(1 - self.sides)

    @property
    def hull_by_round(self) -> Scores:
        """By battle, round and side, with ours first."""
        hp, fleets = self._details.hp_by_round(), [self.results.ships_of(side) for side in (self.sides, 1 - self.sides)]
        shares = (
            (hp * ships[:, None]).sum(axis=2) / (self.results.max_hp * ships).sum(axis=1)[:, None] for ships in fleets
        )
        return np.stack(list(shares), axis=2)

    def _sign_of(self, sides: NDArray[np.int8]) -> Scores:
        return np.asarray((sides == self.sides) * 1.0 - (sides == 1 - self.sides))

    @property
    def opener(self) -> Scores:
        """1 if we took the first turn, and -1 if they did."""
        return self._sign_of(self._details.opener)

    @property
    def first_blood(self) -> Scores:
        """The same for the first hit; 0 if there was none."""
        return self._sign_of(self._details.first_blood)

    @cached_property
    def uses(self) -> Scores:
        """Our orders, by battle and kind. A verb's column is its own number."""
        own = self.results.ships_of(self.sides).astype(np.int16)
        return np.asarray(np.einsum("bs,bsk->bk", own, self._details.orders_by_ship), np.float64)

    @property
    def verbs_a_round(self) -> Scores:
        return np.asarray(self.uses.sum(axis=0) / self.rounds.sum())


class Testbed:
    """Some scenes under some house rules. Costs are counted and never timed, so results depend on the seed alone."""

    def __init__(self, scenes: Sequence[Scene], rules: Rules) -> None:
        self.scenes, self.rules = tuple(scenes), rules
        self.encounters = [scene.load(rules) for scene in scenes]
        self.ruleset = self.encounters[0].ruleset
        self._positions = Positions.of_encounters(self.encounters)
        self._sides = np.array([scene.side for scene in scenes])
        pool = self._positions.records
        self.drilled = drilled(self.ruleset, story=bool(pool["has_story"].any() or pool["ships"]["creature"].any()))

    @cached_property
    def ace(self) -> Agent | None:
        """None in a ruleset that has none."""
        try:
            return load_agent("ace", self.ruleset.name)
        except InputError:
            return None

    @cached_property
    def abilities(self) -> dict[str, HouseAbilitySpec]:
        """Those that house rules give, by id. Each is treated as a verb."""
        found: dict[str, HouseAbilitySpec] = {}
        for each in self.encounters:
            found |= house_abilities(each.document["options"], each.feet_per_square)
        return found

    def owners(self, verb: str) -> list[str]:
        """The roles that may use a verb or an ability."""
        terms = self.ruleset.terms
        if verb in self.abilities:
            roles = [terms.roles[parse_choice(role, terms.role_ids, "role")] for role in self.abilities[verb].role]
            return [role.id for role in roles or terms.roles]
        return [role.id for role in terms.owners(terms.verb_ids[verb])]

    def fellows(self, verb: str) -> list[str]:
        """What its users could do instead."""
        verbs = [*(each.id for each in self.ruleset.verbs), *self.abilities]
        return [each for each in verbs if set(self.owners(each)) & set(self.owners(verb)) and each != verb]

    def ban(self, verb: str) -> Ban:
        return Ban(abilities=(verb,)) if verb in self.abilities else Ban((verb,))

    def only(self, places: Sequence[int] | Indices) -> Testbed:
        return Testbed([self.scenes[place] for place in places], self.rules)

    @cached_property
    def _costs(self) -> Scores:
        """Of one battle in each scene. Finding paths through terrain is dear."""
        base, pool = self.drilled, self._positions.records
        rounds = self.play_each(base, base, np.arange(_SAMPLE)).rounds.reshape(len(pool), -1).mean(axis=1)
        crews = pool["ships"]["crew_count"].sum(axis=1)
        return np.asarray(
            rounds * (crews + pool["ship_count"] * np.where(pool["open_sky"], _SHIP_COST, _SHIP_COST_AMID_TERRAIN))
        )

    @cached_property
    def _rota(self) -> Indices:
        """The order in which scenes come up. Cheap ones come more often."""
        turns = np.clip((2 * _USUAL_COST / self._costs).round(), 1, _MOST_TURNS)
        return np.concatenate([np.flatnonzero(turns > turn) for turn in range(_MOST_TURNS)])

    def afford(self, battles: float) -> int:
        """So many usual battles, or fewer of long ones."""
        return max(8, round(battles * np.clip(_USUAL_COST / self._costs[self._rota].mean(), 0.1, 1)))

    def play(self, ours: Script | Agent, theirs: Script | Agent, seeds: Indices, details: bool = False) -> Played:
        """One battle for each seed. The same seeds meet the same scenes and dice."""
        turns = (np.arange(len(seeds)) + seeds[0] % len(self._rota)) % len(self._rota)
        return self._play(ours, theirs, self._rota[turns], seeds, details)

    def play_each(self, ours: Script | Agent, theirs: Script, seeds: Indices, details: bool = False) -> Played:
        """Every seed in every scene, scene by scene."""
        count = len(self.scenes)
        return self._play(ours, theirs, np.arange(count).repeat(len(seeds)), np.tile(seeds, count), details)

    def _play(
        self, ours: Script | Agent, theirs: Script | Agent, scenes: Indices, seeds: Indices, details: bool
    ) -> Played:
        first, second = (compiled(each, self.ruleset) if isinstance(each, tuple) else each for each in (ours, theirs))
        sides = self._sides[scenes]
        results = simulate(self._positions, BySide(first, second, sides), seeds, scenes, details=details)
        return Played(results, scenes, seeds, sides)
