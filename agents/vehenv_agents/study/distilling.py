"""Watching an agent play an encounter, and finding the few lines that give most of its orders."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Decisions
from vehenv.battle.batch import Batch, menu_spaces, stack
from vehenv.crews.playbook import Playbook
from vehenv.engine.deciding.interpreter import SITUATION
from vehenv.files.playbook import LineSpec
from vehenv.files.source import Place
from vehenv.files.validation import validate
from vehenv_agents.arena.trials import Bout, Trials
from vehenv_agents.arena.watching import Watched
from vehenv_agents.scorer import ScorerAgent
from vehenv_agents.study.tactics import Kind, Tactic, in_turn_order

Floats = NDArray[np.float32]

_MOMENTS: Final = 1500  # for each kind of ship
_BATTLES: Final = 64


@dataclass(frozen=True)
class Lessons:
    """How far each line that a kind of ship could have agrees with the teacher, in each moment that was watched."""

    kind: Kind
    shapes: Sequence[Tactic]
    fits: NDArray[np.bool_]
    """By shape and moment."""
    agreement: Floats
    """The same: the teacher's odds on the line's order, beside those on its favourite."""
    idle: Floats
    """By moment, the agreement of doing nothing."""
    signs: NDArray[np.bool_]
    """By sign and moment."""

    def where(self, tactic: Tactic) -> tuple[NDArray[np.bool_], Floats]:
        shape = self.shapes.index(replace(tactic, signs=()))
        holds = self.signs[[self.kind.signs.index(sign) for sign in tactic.signs]].all(axis=0)
        return self.fits[shape] & holds, self.agreement[shape]

    def _best_addition(self, lines: Sequence[Tactic]) -> tuple[float, list[Tactic]]:
        now, taken = self.idle.copy(), [np.zeros(len(self.idle), bool)]
        for fits, agreement in map(self.where, lines):
            now = np.where(fits & ~taken[-1], agreement, now)
            taken.append(taken[-1] | fits)
        gains, groups = self.fits * (self.agreement - now), np.array([each.option.group for each in self.shapes])
        signs, best = np.vstack([np.ones_like(self.idle), self.signs]).T.astype(np.float32), (0.0, list(lines))
        for place in range(len(lines) + 1):
            low = lines[place - 1].option.group if place else 0
            shapes = np.flatnonzero((groups >= low) & (groups <= (lines[place].option.group if lines[place:] else 99)))
            if len(shapes):
                totals = (gains[shapes] * ~taken[place]) @ signs / len(now)
                totals[:, 1:] -= 0.002  # a condition must earn its words
                shape, sign = np.unravel_index(totals.argmax(), totals.shape)
                added = replace(self.shapes[int(shapes[shape])], signs=self.kind.signs[sign - 1 : sign])
                if totals.max() > best[0]:
                    best = float(totals.max()), [*lines[:place], added, *lines[place:]]
        return best

    def distil(self, most: int) -> tuple[Tactic, ...]:
        """Greedily, the line and place that add most agreement."""
        lines: list[Tactic] = []
        while len(lines) < most and (found := self._best_addition(lines))[0] > 0.002:
            lines = found[1]
        return in_turn_order(lines)


def _lessons(kind: Kind, teacher: Agent, batch: Batch) -> Lessons:
    ruleset, everyone = batch.ruleset, batch.everyone
    observations, masks = batch.observe(everyone, menu_spaces(ruleset))
    odds = np.eye(masks.shape[1], dtype=np.float32)[batch.rows_of(everyone, teacher.choose(Decisions(batch, everyone)))]
    if isinstance(teacher, ScorerAgent):  # a near favourite is nearly as good
        logits = teacher.logits(observations, masks.view(np.bool_))
        odds = (odds + np.exp(logits - logits.max(axis=1, keepdims=True))) / 2
    facts = {SITUATION + fact: (observations[:, fact] * fact.scale).round(4) for fact in ruleset.terms.situation_facts}

    def holds(line: dict[str, object]) -> NDArray[np.bool_]:
        tests = [each for each in validate(LineSpec, Place(line), ruleset.terms).tests if not each.order_facts]
        return np.array([np.ones(len(everyone), bool), *(test.holds(facts) for test in tests)]).all(axis=0).view(bool)

    shapes, fits, agreement = [], [], []
    for option in kind.options:
        verb, some = ruleset.terms.verb_ids[Tactic(option).line["do"]], None
        for shape in kind.shapes(option):
            if some is None:
                some = everyone[(masks & (batch.slots["rows"]["verb"] == verb)).any(axis=1) & holds(shape.line)]
            if not len(some):
                break
            orders = batch.advise(some, Playbook(Place({"lines": [shape.line]}), ruleset).book)
            chosen = batch.rows_of(some, orders)
            fitted = some if shape.line.get("stance") == "hold" else some[chosen > 0]
            if len(fitted):
                shapes.append(shape)
                fits.append(np.isin(everyone, fitted))
                agreement.append(np.zeros(len(everyone), np.float32))
                agreement[-1][some] = odds[some, chosen]
    signs = np.array([holds({"do": "pass", **json.loads(sign.keys)}) for sign in kind.signs])
    size = len(shapes), len(everyone)
    fitting, agreeing = np.array(fits, bool).reshape(size), np.array(agreement, np.float32).reshape(size)
    return Lessons(kind, shapes, fitting, agreeing, odds[:, 0], signs)


def watch(bout: Bout, kinds: Sequence[Kind], teacher: Agent, trials: Trials) -> list[Lessons]:
    """Let the teacher crew each kind of ship in the bout."""
    seeds, ruleset = trials.seeds("watching", _BATTLES), bout.encounter.ruleset

    def learn(kind: Kind) -> Lessons:
        watcher = Watched("watched", teacher, np.random.default_rng(seeds[0]), _MOMENTS)
        trials.play_here(bout.recrewed(dict.fromkeys(kind.ships, watcher)), seeds)
        moments, watcher.kept = stack(watcher.kept or [bout.encounter.record]), []
        return _lessons(kind, teacher, Batch(ruleset, moments))

    bout = bout.recrewed({index: teacher for kind in kinds for index in kind.ships})
    return trials.map(learn, kinds, f"Watching {teacher.name}")
