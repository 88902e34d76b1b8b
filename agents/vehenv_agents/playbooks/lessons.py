"""What a teacher's play says about the worded lines that one kind of ship could have."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vehenv import Agent
from vehenv.battle.batch import Batch, stack
from vehenv.files.playbook import LineSpec
from vehenv.files.source import Place
from vehenv.files.validation import validate
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.playbooks.distilling import Candidates, distil
from vehenv_agents.playbooks.mutation import Mix, pick
from vehenv_agents.playbooks.scripts import Keys, playbook_of
from vehenv_agents.playbooks.watching import Demonstration, Watched
from vehenv_agents.playbooks.wording import MOST_SIGNS, Kind, Phrase, WordedLine, in_turn_order

_MOMENTS: Final = 1500  # for each kind of ship
_BATTLES: Final = 64
_RARE: Final = 0.03  # a condition that holds, or fails, in a smaller share of moments is not worth saying

# The odds that a new line's order is drawn by the teacher's liking, that it names no weapon or condition of its own,
# and that it gets a condition about the situation.
_LIKED: Final = 0.5
_PLAIN: Final = 0.5
_CONDITIONAL: Final = 0.4


@dataclass(frozen=True)
class Lessons:
    """The lines that ever fitted while the teacher was watched. It is a vocabulary for `mutate`."""

    kind: Kind
    shapes: Sequence[WordedLine]
    candidates: Candidates
    """Its lines are the `shapes`, and its conditions the kind's `signs`."""

    mix = Mix(add=0.4, alter=0.4, move=0.1, drop=0.1, first=0.35, last=0.35)

    def distil(self, most: int) -> tuple[WordedLine, ...]:
        return in_turn_order(
            [
                replace(self.shapes[line], signs=() if condition is None else (self.kind.signs[condition],))
                for line, condition in distil(self.candidates, most)
            ]
        )

    @cached_property
    def _liking(self) -> list[float]:
        return list(((self.candidates.fits * self.candidates.agreement).sum(axis=1) + 1) ** 0.5)

    @cached_property
    def _telling_signs(self) -> list[Phrase]:
        assert self.candidates.conditions is not None
        shares = self.candidates.conditions.mean(axis=1)
        return [sign for sign, share in zip(self.kind.signs, shares, strict=True) if _RARE < share < 1 - _RARE]

    def new_line(self, random: Generator) -> WordedLine | None:
        if not self.shapes:
            return None
        if random.random() < _LIKED:
            option = pick(random, self.shapes, self._liking).option
        else:
            option = pick(random, list(dict.fromkeys(shape.option for shape in self.shapes)))
        shapes = [shape for shape in self.shapes if shape.option == option]
        plain = [shape for shape in shapes if not (shape.sign or shape.weapon)]
        line = pick(random, plain if plain and random.random() < _PLAIN else shapes)
        return self._with_a_condition(line, random) if random.random() < _CONDITIONAL else line

    def _with_a_condition(self, line: WordedLine, random: Generator) -> WordedLine:
        if not self._telling_signs:
            return line
        kept = line.signs[: MOST_SIGNS - 1 - bool(line.sign)]
        return replace(line, signs=tuple(dict.fromkeys((*kept, pick(random, self._telling_signs)))))

    def _with_another_condition(self, line: WordedLine, random: Generator) -> WordedLine:
        """In place of its conditions, or beside the first."""
        return self._with_a_condition(replace(line, signs=line.signs[: pick(random, (0, 1))]), random)

    def _without_a_condition(self, line: WordedLine, _: Generator) -> WordedLine:
        return replace(line, signs=line.signs[1:], sign=line.sign if line.signs else None)

    def _aimed_otherwise(self, line: WordedLine, random: Generator) -> WordedLine:
        return replace(pick(random, list(self.kind.shapes(line.option))), signs=line.signs[:1])

    def _another_order_of_its_role(self, line: WordedLine, random: Generator) -> WordedLine:
        group = [shape for shape in self.shapes if shape.option.group == line.option.group]
        return pick(random, [each for each in group if each.aim in (None, line.aim)] or group or [line])

    def altered(self, line: WordedLine, random: Generator) -> WordedLine:
        odds = {
            self._with_another_condition: 12,
            self._without_a_condition: 7,
            self._aimed_otherwise: 9,
            self._another_order_of_its_role: 12,
        }
        return pick(random, list(odds), list(odds.values()))(line, random)

    def may_change(self, line: WordedLine) -> bool:
        return True


def _lessons(kind: Kind, shown: Demonstration) -> Lessons:
    terms, ruleset, everyone = shown.moments.ruleset.terms, shown.moments.ruleset, shown.moments.everyone
    facts = {terms.facts[fact.id]: values.round(4) for fact, values in shown.facts.items()}

    def holds(line: Keys) -> NDArray[np.bool_]:
        tests = [each for each in validate(LineSpec, Place(line), terms).tests if not each.order_facts]
        return np.array([np.ones(len(everyone), bool), *(test.holds(facts) for test in tests)]).all(axis=0).view(bool)

    shapes, fits, agreement = [], [], []
    for option in kind.options:
        bare = WordedLine(option).keys
        on_offer = shown.offered & (shown.verbs == terms.verb_ids[bare["do"]])
        some = everyone[on_offer.any(axis=1) & holds(bare)]
        for shape in kind.shapes(option) if len(some) else ():
            chosen = shown.rows_chosen(playbook_of([shape.keys], ruleset), some)
            fitted = some if bare.get("stance") == "hold" else some[chosen > 0]
            if len(fitted):
                shapes.append(shape)
                fits.append(np.isin(everyone, fitted))
                agreement.append(np.zeros(len(everyone), np.float32))
                agreement[-1][some] = shown.liking[some, chosen]
    size = len(shapes), len(everyone)
    candidates = Candidates(
        fits=np.array(fits, bool).reshape(size),
        agreement=np.array(agreement, np.float32).reshape(size),
        otherwise=shown.liking[:, 0],
        conditions=np.array([holds({"do": "pass", **json.loads(sign.keys)}) for sign in kind.signs]),
        groups=np.array([shape.option.group for shape in shapes], np.int64),
    )
    return Lessons(kind, shapes, candidates)


def watch(matchup: Matchup, kinds: Sequence[Kind], teacher: Agent, trials: Trials) -> list[Lessons]:
    """Let the teacher crew each kind of ship in the matchup."""
    seeds, encounter = trials.seeds("watching", _BATTLES), matchup.encounter
    taught = matchup.recrewed({index: teacher for kind in kinds for index in kind.ships})

    def learn(kind: Kind) -> Lessons:
        watcher = Watched(teacher.name, teacher, np.random.default_rng(seeds[0]), _MOMENTS)
        taught.recrewed(dict.fromkeys(kind.ships, watcher)).play(seeds, check=trials.check)
        moments, watcher.kept = stack(watcher.kept or [encounter.record]), []
        return _lessons(kind, Demonstration(teacher, Batch(encounter.ruleset, moments)))

    return trials.map(learn, kinds, f"Watching {teacher.name}")
