"""Improving a tactic: small changes to it are raced against it on shared dice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Final, TypeVar

import numpy as np

from vehenv.battle.batch import Indices
from vehenv.engine.deciding.interpreter import MAX_LINES
from vehenv_agents.arena.matches import battle_seeds
from vehenv_training.stress.grounds import Ground, Played, Scores
from vehenv_training.stress.measures import SCORE, STALL, Estimate, Measure
from vehenv_training.stress.repertoire import Repertoire
from vehenv_training.stress.tactics import Ban, Line, Tactic, keys_of, line_of, verb_of

T = TypeVar("T")
Trial = Callable[[Tactic, Indices], Scores]

_CHILDREN: Final = 32
_FIRST_HEAT: Final = 24  # battles
_HEATS: Final = 4
_CAUTION: Final = 1.5  # standard errors by which a change must gain
_MOST_CONDITIONS: Final = 3
_NO_BAN: Final = Ban()


def trial_of(ground: Ground, theirs: Tactic, measure: Measure = SCORE) -> Trial:
    return lambda tactic, seeds: measure.guide(ground.play(tactic, theirs, seeds, measure.ledgers))


def answer_to(ground: Ground, ours: Tactic, measure: Measure) -> Trial:
    """The other side's trial. It wants to win, and to do harm where it cannot; against a stall, to end the battle."""

    def spoils(played: Played) -> Scores:
        harm = np.minimum(played.taken, 1)
        return (0.1 * harm - 0.3 * played.timed_out if measure is STALL else harm) - SCORE.guide(played)

    return lambda tactic, seeds: spoils(ground.play(ours, tactic, seeds, measure.ledgers))


class Search:
    """`hints` are lines that did well elsewhere. `depth` multiplies both the changes tried and the battles of each."""

    def __init__(self, repertoire: Repertoire, hints: Iterable[Line], depth: float, seeds: Indices) -> None:
        self.repertoire, self.hints, self.depth = repertoire, list(dict.fromkeys(hints)), depth
        self.random = np.random.default_rng(seeds)
        self.tried = 0

    def dice(self, count: float) -> Indices:
        return battle_seeds(int(self.random.integers(2**63)), max(4, round(count)))

    def dice_for(self, ground: Ground, count: float) -> Indices:
        return self.dice(ground.afford(count * self.depth))

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random.integers(len(items)))]

    def _altered(self, line: Line) -> Line:
        keys, verb, draw = keys_of(line), verb_of(line), self.random.random()
        tests, known = keys.get("if", []), self.repertoire.conditions.get(verb)
        if draw < 0.2 and tests:
            return line_of(keys | {"if": [each for each in tests if each != self.pick(tests)]})
        if draw < 0.4 and self.repertoire.rankings.get(verb):
            ranking = {self.pick(("most", "least")): self.pick(self.repertoire.rankings[verb])}
            return line_of(keys | {"most": None, "least": None} | ranking)
        return line_of(keys | {"if": [*tests, self.pick(known)][-_MOST_CONDITIONS:]}) if known else line

    def _new_line(self, verbs: Sequence[str]) -> Line:
        hints = [line for line in self.hints if verb_of(line) in verbs]
        line = self.pick(hints if hints and self.random.random() < 0.3 else self.repertoire.shapes[self.pick(verbs)])
        return self._altered(line) if self.random.random() < 0.6 else line

    def mutant(self, tactic: Tactic, verbs: Sequence[str] = ()) -> Tactic:
        """With one line added, dropped, altered or moved up; a line with one of `verbs`, if any are given."""
        known = [
            verb for verb in verbs or (*self.repertoire.shapes, "move", "move") if self.repertoire.shapes.get(verb)
        ]
        lines, draw = list(tactic[: MAX_LINES - 4]), self.random.random()
        places = [place for place, line in enumerate(lines) if not verbs or verb_of(line) in verbs]
        if known and (draw < 0.6 or not places):
            lines.insert(0 if self.random.random() < 0.7 else self.pick(range(len(lines) + 1)), self._new_line(known))
        elif places:
            line = lines.pop(place := self.pick(places))
            if draw < 0.85:
                lines.insert(place, self._altered(line))
            elif draw < 0.9:
                lines.insert(0, line)
        return tuple(dict.fromkeys(lines))

    def race(self, holder: Tactic, rivals: Iterable[Tactic], trial: Trial, first: int) -> list[tuple[Tactic, Estimate]]:
        """The rivals that lasted longest come first, each with its gain. Those that change nothing drop out at once."""
        gains = {each: np.zeros(0) for each in rivals if each != holder}
        self.tried += len(gains)
        alive, out = list(gains), list[Tactic]()
        for heat in range(_HEATS):
            seeds = self.dice(first * 3 ** min(heat, 2.5))
            base = trial(holder, seeds) if alive else np.zeros(0)
            for each in alive:
                gains[each] = np.concatenate((gains[each], trial(each, seeds) - base))
            alive = sorted((each for each in alive if gains[each].any()), key=lambda each: -gains[each].mean())
            kept = [each for each in alive[: -(-len(alive) // 4)] if Estimate.of(gains[each]).rate(1).high > 0]
            alive, out = kept, alive[len(kept) :] + out
        # The first heat flatters those that it picks, so it does not count.
        return [(each, Estimate.of(gains[each][max(4, first) :])) for each in alive + out]

    def climb(
        self,
        tactic: Tactic,
        trial: Trial,
        ground: Ground,
        steps: int = 1,
        *,
        ban: Ban = _NO_BAN,
        verbs: Sequence[str] = (),
        ideas: Iterable[Tactic] = (),
        rivals: Iterable[Tactic] = (),
        breadth: float = 1,
    ) -> Tactic:
        """`ideas` are lines to try in front of it, beside `rivals` and random changes. Runners-up get another try."""
        tactic, first = ban(tactic), ground.afford(_FIRST_HEAT * self.depth)
        for _ in range(steps):
            tries = [(*lines, *tactic)[: MAX_LINES - 1] for lines in ideas]
            tries += [self.mutant(tactic, verbs) for _ in range(round(_CHILDREN * breadth * self.depth))]
            ranked = self.race(tactic, map(ban, (*rivals, *tries)), trial, first)
            ideas = [tuple(line for line in each if line not in tactic) for each, gain in ranked[:6] if gain.value > 0]
            if ranked and ranked[0][1].rate(_CAUTION).low > 0:
                tactic = ranked[0][0]
        return tactic

    def shorten(self, tactic: Tactic, trial: Trial, seeds: Indices, slack: float) -> Tactic:
        """Drop lines, and then conditions, for as long as the trial's mean stays within `slack` of what it was."""
        least = trial(tactic, seeds).mean() - slack
        for allowed in (least + slack, least):  # idle lines first, so that they use up none of the slack
            for line in reversed(tactic):
                shorter = tuple(each for each in tactic if each != line)
                if trial(shorter, seeds).mean() >= allowed:
                    tactic = shorter
        for place, line in enumerate(tactic):
            for test in keys_of(line).get("if", []):
                keys = keys_of(tactic[place])
                plainer = line_of(keys | {"if": [each for each in keys["if"] if each != test] if "if" in keys else []})
                if trial(shorter := (*tactic[:place], plainer, *tactic[place + 1 :]), seeds).mean() >= least:
                    tactic = shorter
        return tuple(dict.fromkeys(tactic))
