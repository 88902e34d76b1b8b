"""Improving a script: small changes to it are raced against it on shared dice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Final

import numpy as np

from vehenv.battle.batch import Indices
from vehenv.simulation import Scores, battle_seeds
from vehenv_agents.playbooks.mutation import mutate
from vehenv_agents.playbooks.repertoire import FreeLines, Repertoire
from vehenv_agents.playbooks.scripts import MOST_LINES, Ban, Line, Script, keys_of, line_of
from vehenv_agents.racing import Standings, race
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.measures import LOCKOUT, SCORE, STALL, Measure
from vehenv_training.stress.testbeds import Played, Testbed

Trial = Callable[[Script, Indices], Scores]

_CHILDREN: Final = 32
_FIRST_HEAT: Final = 24  # battles
_HEATS: Final = (1, 3, 9, 15.6)  # times the first
_THINNING: Final = 4  # one in so many goes on after each heat
_RUNNERS_UP: Final = 6  # that may race again
_CAUTION: Final = 1.5  # standard errors by which a change must gain
_MOST_LINES: Final = MOST_LINES - 1  # a ban may add one
_STALL_WEIGHT: Final = 0.3
_NO_BAN: Final = Ban()


def trial_of(testbed: Testbed, theirs: Script, measure: Measure = SCORE) -> Trial:
    return lambda script, seeds: measure.guide(testbed.play(script, theirs, seeds, measure.details))


def answer_to(testbed: Testbed, ours: Script, measure: Measure) -> Trial:
    """The other side's trial. It wants to win, and also to end a stall, or to do harm through a lockout."""

    def spoils(played: Played) -> Scores:
        if measure is STALL:
            return -_STALL_WEIGHT * played.timed_out - SCORE.guide(played)
        return (np.minimum(played.taken, 1) if measure is LOCKOUT else 0) - SCORE.guide(played)

    return lambda script, seeds: spoils(testbed.play(ours, script, seeds, measure.details))


def plain_answers(search: Search, testbed: Testbed) -> list[Script]:
    """`drilled`, and `drilled` attacking whenever it can: what any opponent would think of first."""
    attacks = search.repertoire.plain.get(search.repertoire.staple or "", ())
    return [testbed.drilled, *(lines + testbed.drilled for lines in attacks[:1])]


class Search:
    """`hints` are lines that did well elsewhere. `depth` multiplies both the changes tried and the battles of each."""

    def __init__(self, repertoire: Repertoire, hints: Iterable[Line], depth: float, seeds: Indices) -> None:
        self.repertoire, self.hints, self.depth = repertoire, list(dict.fromkeys(hints)), depth
        self.random = np.random.default_rng(seeds)
        self.tried = 0

    def dice(self, count: float) -> Indices:
        return battle_seeds(int(self.random.integers(2**63)), max(4, round(count)))

    def dice_for(self, testbed: Testbed, count: float) -> Indices:
        return self.dice(testbed.afford(count * self.depth))

    def mutant(self, script: Script, verbs: Sequence[str] = ()) -> Script:
        """With one line changed; a line with one of `verbs`, if any are given."""
        return mutate(script, FreeLines(self.repertoire, self.hints, verbs), _MOST_LINES, self.random)

    def _race(
        self, holder: Script, rivals: Iterable[Script], trial: Trial, first: int
    ) -> list[tuple[Script, Estimate]]:
        """The rivals that change anything, each with its gain. Those that lasted longest come first."""
        field = [each for each in dict.fromkeys(rivals) if each != holder]
        self.tried += len(field)

        def play(running: Indices, heat: int) -> Scores:
            seeds = self.dice(first * _HEATS[heat])
            return np.array([trial(field[at], seeds) for at in running]) - trial(holder, seeds)

        def select(ranked: Indices, standings: Standings) -> Indices:
            contenders = standings.differs[standings.running].sum()
            return ranked[: -(-contenders // _THINNING)]

        standings = race(len(field), len(_HEATS), play, select)
        return [(field[at], standings.unbiased_gain(at)) for at in standings.ranking() if standings.differs[at]]

    def climb(
        self,
        script: Script,
        trial: Trial,
        testbed: Testbed,
        steps: int = 1,
        *,
        ban: Ban = _NO_BAN,
        verbs: Sequence[str] = (),
        ideas: Iterable[Script] = (),
        rivals: Iterable[Script] = (),
        breadth: float = 1,
    ) -> Script:
        """`ideas` are lines to try in front of it, beside `rivals` and random changes. Runners-up get another try."""
        script, first = ban(script), testbed.afford(_FIRST_HEAT * self.depth)
        for _ in range(steps):
            tries = [(*lines, *script)[:_MOST_LINES] for lines in ideas]
            tries += [self.mutant(script, verbs) for _ in range(round(_CHILDREN * breadth * self.depth))]
            ranked = self._race(script, map(ban, (*rivals, *tries)), trial, first)
            ideas = [
                tuple(line for line in each if line not in script)
                for each, gain in ranked[:_RUNNERS_UP]
                if gain.value > 0
            ]
            if ranked and ranked[0][1].rate(_CAUTION).low > 0:
                script = ranked[0][0]
        return script

    def shorten(self, script: Script, trial: Trial, seeds: Indices, slack: float) -> Script:
        """Drop lines, and then conditions, for as long as the trial's mean stays within `slack` of what it was."""
        least = trial(script, seeds).mean() - slack
        for allowed in (least + slack, least):  # idle lines first, so that they use up none of the slack
            for line in reversed(script):
                shorter = tuple(each for each in script if each != line)
                if trial(shorter, seeds).mean() >= allowed:
                    script = shorter
        for place, line in enumerate(script):
            for test in keys_of(line).get("if", []):
                keys = keys_of(script[place])
                plainer = line_of(keys | {"if": [each for each in keys["if"] if each != test] if "if" in keys else []})
                if trial(shorter := (*script[:place], plainer, *script[place + 1 :]), seeds).mean() >= least:
                    script = shorter
        return tuple(dict.fromkeys(script))
