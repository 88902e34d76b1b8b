"""Playing two tactics against each other over several scenes at once, and what is measured of each battle."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Encounter, load_encounter
from vehenv.battle.batch import Indices, stack
from vehenv.battle.orders import pack
from vehenv.crews.lineup import Lineup
from vehenv.engine.offers import MAX_VERBS
from vehenv.engine.records import Records
from vehenv.engine.state import MAX_SHIPS, Status, Winner
from vehenv_agents.arena.workers import SCRATCH, scratch_batch
from vehenv_training.stress.tactics import Tactic, bound, drilled

Scores = NDArray[np.float64]
Rules = Mapping[str, Any]

_IN_CACHE: Final = 128
_USUAL_COST: Final = 200  # about a microsecond each
_MOST_TURNS: Final = 4


@dataclass(frozen=True)
class Scene:
    """An encounter as JSON, and the side that is ours in it."""

    name: str
    document: str
    side: int = 0

    def load(self, rules: Rules) -> Encounter:
        return _load(self.document, json.dumps(rules))


@lru_cache(maxsize=512)
def _load(document: str, rules: str) -> Encounter:
    return load_encounter(json.loads(document), json.loads(rules))


class Played(NamedTuple):
    """By battle, from our side. Hull is a share of its side's whole. The last five are 0 without ledgers."""

    scene: Indices
    seed: Indices
    score: Scores
    timed_out: NDArray[np.bool_]
    rounds: Scores
    length: Scores
    """As a share of the round limit."""
    own_hull: Scores
    enemy_hull: Scores
    dealt: Scores
    taken: Scores
    opener: Scores
    """1 if we took the first turn, and -1 if they did."""
    first_blood: Scores
    """The same for the first hit; 0 if there was none."""
    uses: Scores
    """By battle and verb, then by stance from `MAX_VERBS` on."""

    @property
    def verbs_a_round(self) -> Scores:
        return np.asarray(self.uses[:, :MAX_VERBS].sum(axis=0) / self.rounds.sum())


def _measure(battles: Records, ledgers: Records, scenes: Indices, sides: Indices) -> Played:
    ships, there = battles["ships"], np.arange(MAX_SHIPS) < battles["ship_count"][:, None]
    own = there & (ships["side"] == sides[:, None])
    enemy, hull = there & ~own, ships["hp"] * (ships["status"] == Status.ACTIVE)
    own_whole, enemy_whole = ((ships["max_hp"] * each).sum(axis=1) for each in (own, enemy))
    rounds, notes = battles["round_number"].astype(np.float64), [np.zeros(len(battles))] * 5
    if len(ledgers):
        notes = [
            (ledgers["harm"] * own).sum(axis=1) / enemy_whole,
            (ledgers["harm"] * enemy).sum(axis=1) / own_whole,
            *(np.where(ledgers[key] == sides + 1, 1.0, -1.0) * (ledgers[key] > 0) for key in ("opener", "first_blood")),
            np.einsum("bs,bsk->bk", own.astype(np.int16), ledgers["by_ship"]["kinds"]).astype(np.float64),
        ]
    return Played(
        scenes,
        battles["seed"].copy(),
        np.where(battles["winner"] == Winner.DRAW, 0.5, battles["winner"] == sides),
        battles["timed_out"].copy(),
        rounds,
        rounds / battles["round_limit"],
        (hull * own).sum(axis=1) / own_whole,
        (hull * enemy).sum(axis=1) / enemy_whole,
        *notes,
    )


class Ground:
    """Some scenes under some house rules. Costs are counted and never timed, so results depend on the seed alone."""

    def __init__(self, scenes: Sequence[Scene], rules: Rules) -> None:
        self.scenes, self.rules = tuple(scenes), rules
        self.encounters = [scene.load(rules) for scene in scenes]
        self.ruleset = self.encounters[0].ruleset
        self._pool = stack([each.record for each in self.encounters])
        self._sides = np.array([scene.side for scene in scenes])

    def only(self, places: Sequence[int] | Indices) -> Ground:
        return Ground([self.scenes[place] for place in places], self.rules)

    @cached_property
    def _costs(self) -> Scores:
        """Of one battle in each scene. Finding paths through terrain is dear."""
        base, pool = drilled(self.ruleset), self._pool
        rounds = self.play_each(base, base, np.arange(6)).rounds.reshape(len(pool), -1).mean(axis=1)
        crews = pool["ships"]["crew_count"].sum(axis=1)
        return np.asarray(rounds * (crews + pool["ship_count"] * np.where(pool["open_sky"], 3, 12)))

    @cached_property
    def _rota(self) -> Indices:
        """The order in which scenes come up. Cheap ones come more often."""
        turns = np.clip((2 * _USUAL_COST / self._costs).round(), 1, _MOST_TURNS)
        return np.concatenate([np.flatnonzero(turns > turn) for turn in range(_MOST_TURNS)])

    def afford(self, battles: float) -> int:
        """So many usual battles, or fewer of long ones."""
        return max(8, round(battles * np.clip(_USUAL_COST / self._costs[self._rota].mean(), 0.1, 1)))

    def play(self, ours: Tactic | Agent, theirs: Tactic, seeds: Indices, ledgers: bool = False) -> Played:
        """One battle for each seed. The same seeds meet the same scenes and dice."""
        turns = (np.arange(len(seeds)) + seeds[0] % len(self._rota)) % len(self._rota)
        return self._play(ours, theirs, self._rota[turns], seeds, ledgers)

    def play_each(self, ours: Tactic | Agent, theirs: Tactic, seeds: Indices, ledgers: bool = False) -> Played:
        """Every seed in every scene, scene by scene."""
        count = len(self.scenes)
        return self._play(ours, theirs, np.arange(count).repeat(len(seeds)), np.tile(seeds, count), ledgers)

    def _play(self, ours: Tactic | Agent, theirs: Tactic, scenes: Indices, seeds: Indices, ledgers: bool) -> Played:
        ruleset, size, parts = self.ruleset, _IN_CACHE if isinstance(ours, tuple) else SCRATCH, []
        lineup = Lineup([bound(each, ruleset) if isinstance(each, tuple) else each for each in (ours, theirs)])
        with scratch_batch(ruleset) as batch:
            for start in range(0, len(seeds), size):
                origins, dice = scenes[start : start + size], seeds[start : start + size]
                count, sides = len(dice), self._sides[origins]
                battles, nobody = batch.battles[:count], np.zeros((count, MAX_SHIPS), np.int64)
                orders = pack([{}]).repeat(count)
                ruleset.kernels.branch(batch.battles, batch.slots, self._pool, origins, orders, dice, nobody, 0)
                ships = battles["ships"]
                ships["controller"] = np.where(ships["side"] == sides[:, None], *lineup.controllers)
                kept = batch.keep_ledgers(count if ledgers else 0)
                lineup.advance(batch, batch.everyone[:count])
                parts.append(_measure(battles, kept, origins, sides))
        return Played(*map(np.concatenate, zip(*parts, strict=True)))
