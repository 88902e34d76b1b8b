"""Lines that may test any fact, for searches that no GM has to read at the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from numpy.random import Generator

from vehenv_agents.playbooks.mutation import Mix, pick
from vehenv_agents.playbooks.scripts import Line, Script, keys_of, line_of, verb_of

_MOST_CONDITIONS: Final = 3
_MORE_MOVES: Final = ("move", "move")  # it has many stances, so it is drawn three times as often as another verb

# The odds that a new line is one of the hints, and that it is altered at once.
_HINTED: Final = 0.3
_ALTERED: Final = 0.6
# The odds that an alteration drops a condition, or ranks by another fact. Otherwise it adds a condition.
_LOOSENED: Final = 0.2
_RERANKED: Final = 0.2


@dataclass(frozen=True)
class Repertoire:
    """Each mapping is by verb, and lacks the verbs that were never on a menu."""

    plain: dict[str, list[Script]]
    """Ways to use it whenever it can be used."""
    shapes: dict[str, list[Line]]
    conditions: dict[str, list[str]]
    rankings: dict[str, list[str]]
    scenes: dict[str, list[int]]
    """Where it was on offer."""
    staple: str | None
    """The plain attack: of the verbs that deal damage, the one that is most often on offer."""

    @property
    def simplest(self) -> list[Script]:
        """A way or two to use each verb."""
        return [lines for each in self.plain.values() for lines in each[:2]]


@dataclass(frozen=True)
class FreeLines:
    """A repertoire as a vocabulary for `mutate`. With `verbs`, only their lines are added or changed."""

    repertoire: Repertoire
    hints: Sequence[Line] = ()
    """Lines that did well elsewhere."""
    verbs: Sequence[str] = ()

    mix = Mix(add=0.6, alter=0.25, move=0.05, drop=0.1, first=0.7, last=0.0)

    def new_line(self, random: Generator) -> Line | None:
        shapes = self.repertoire.shapes
        verbs = [verb for verb in self.verbs or (*shapes, *_MORE_MOVES) if shapes.get(verb)]
        if not verbs:
            return None
        hints = [line for line in self.hints if verb_of(line) in verbs]
        line = pick(random, hints if hints and random.random() < _HINTED else shapes[pick(random, verbs)])
        return self.altered(line, random) if random.random() < _ALTERED else line

    def altered(self, line: Line, random: Generator) -> Line:
        keys, verb, draw = keys_of(line), verb_of(line), random.random()
        tests = keys.get("if", [])
        if draw < _LOOSENED and tests:
            dropped = pick(random, tests)
            return line_of(keys | {"if": [each for each in tests if each != dropped]})
        if draw < _LOOSENED + _RERANKED and (rankings := self.repertoire.rankings.get(verb)):
            ranking = {pick(random, ("most", "least")): pick(random, rankings)}
            return line_of(keys | {"most": None, "least": None} | ranking)
        if conditions := self.repertoire.conditions.get(verb):
            return line_of(keys | {"if": [*tests, pick(random, conditions)][-_MOST_CONDITIONS:]})
        return line

    def may_change(self, line: Line) -> bool:
        return not self.verbs or verb_of(line) in self.verbs
