"""The search for tactics. It keeps the best of each behaviour, so that odd ideas live long enough to combine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv.battle.batch import Indices
from vehenv.simulation import Scores
from vehenv_agents.playbooks.mutation import pick
from vehenv_agents.playbooks.scripts import Script, keys_of, line_of, novel
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.measures import STALL, shaped_score
from vehenv_training.stress.searching import Search, trial_of
from vehenv_training.stress.testbeds import Played, Testbed

_GENERATIONS: Final = 3
_CHILDREN: Final = 48
_MOST_ELITES: Final = 12
_PLAIN_SCREEN: Final = 12  # battles in each scene
_MORE_STALLS: Final = 0.4  # of a scene's battles, beyond those of `drilled`


@dataclass(frozen=True)
class Evolved:
    champion: Script
    elites: list[Script]
    """The lines that each adds to `drilled`, best first."""
    spams: list[Script]
    """Plain lines that gain in some scenes, most first."""
    wary: Script
    """The champion, with any lines by which it shuns battle."""


def _behaviour(played: Played, base: Played) -> tuple[int, int]:
    """The order that it gives most beyond `drilled`'s habit, and whether its battles are shorter, alike or longer."""
    rates = [each.uses.sum(axis=0) / each.rounds.sum() for each in (played, base)]
    return int(np.argmax(rates[0] - rates[1])), int(np.digitize(played.rounds.mean() / base.rounds.mean(), (0.7, 1.4)))


def _for_ships(lines: Script, testbed: Testbed, scene: int) -> Iterator[Script]:
    """The lines, for just one kind of ship in a scene."""
    side = ("players", "enemies")[testbed.scenes[scene].side]
    sheets = [sheet for sheet in testbed.encounters[scene].ships if sheet.side == side]
    for kind in dict.fromkeys((*sheet.known_as, sheet.name)[0] for sheet in sheets):
        yield tuple(line_of(keys_of(line) | {"own": kind}) for line in lines)


def _screen(search: Search, testbed: Testbed, plain: Sequence[Script]) -> tuple[list[Script], list[Script]]:
    """Plain lines by their gain in the best third of the scenes; and those that suit one ship, limited to it."""
    base, seeds = testbed.drilled, search.dice_for(testbed, _PLAIN_SCREEN)
    scores = np.array([shaped_score(testbed.play_each(lines + base, base, seeds)) for lines in ((), *plain)])
    gains = (scores[1:] - scores[0]).reshape(len(plain), len(testbed.scenes), len(seeds))
    search.tried += len(plain)
    sure = gains.mean(axis=2) - gains.std(axis=2) / len(seeds) ** 0.5
    best = np.sort(sure, axis=1)[:, -max(1, len(testbed.scenes) // 3) :].mean(axis=1) + 0.3 * sure.max(axis=1)
    cells = [divmod(int(cell), len(testbed.scenes)) for cell in np.argsort(-sure, axis=None)[:_MOST_ELITES]]
    special = [each for place, scene in cells for each in _for_ships(plain[place], testbed, scene)]
    return [plain[place] for place in np.argsort(-best) if best[place] > 0], special


def _select(search: Search, testbed: Testbed, elites: Sequence[Script], children: Sequence[Script]) -> list[Script]:
    """The best child of each behaviour plays off against the elites, on new dice."""
    base = testbed.drilled
    for battles, holders in ((32, ()), (160, elites)):
        seeds, best = search.dice_for(testbed, battles), dict[tuple[int, int], tuple[float, Script]]()
        usual = testbed.play(base, base, seeds, details=True)
        for script in dict.fromkeys((*holders, *children)):
            played = testbed.play(script, base, seeds, details=True)
            if (gains := shaped_score(played) - shaped_score(usual)).any():
                niche = _behaviour(played, usual)
                best[niche] = max(best.get(niche, (-np.inf, ())), (Estimate.of(gains).value, script))
        children = [script for _, script in sorted(best.values(), reverse=True)[:_MOST_ELITES]]
    return list(children)


def without_stalling(script: Script, testbed: Testbed, seeds: Indices) -> Script:
    """Without the lines by which it shuns battle with itself. Against such a yardstick, every order looks useless."""

    def stalls(each: Script) -> Scores:
        stalled = STALL.value(testbed.play_each(each, each, seeds))
        return np.asarray(stalled.reshape(len(testbed.scenes), -1).mean(axis=1))

    def shyness(each: Script) -> float:
        return float(np.maximum(stalls(each) - usual - _MORE_STALLS, 0).sum())

    base = testbed.drilled
    usual = stalls(base)
    while shyness(script):
        shorter = (tuple(each for each in script if each != line) for line in novel(script, testbed.ruleset))
        script = min(shorter, key=shyness, default=base)
    return script


def evolve(search: Search, testbed: Testbed, plain: Sequence[Script]) -> Evolved:
    """From some of the plain lines, to a champion: a best response to `drilled`, and then to itself."""
    ruleset, base = testbed.ruleset, testbed.drilled
    spams, special = _screen(search, testbed, plain)
    elites = _select(search, testbed, (), [lines + base for lines in (*spams[:_CHILDREN], *special)])
    for _ in range(round(_GENERATIONS * search.depth)):
        parents = [base, *elites, *elites[:3]]
        children = [search.mutant(pick(search.random, parents)) for _ in range(_CHILDREN * 2 // 3)]
        crossed = (
            novel(pick(search.random, parents), ruleset) + pick(search.random, parents) for _ in range(_CHILDREN // 3)
        )
        children += [tuple(dict.fromkeys(each))[-len(base) - 12 :] for each in crossed]
        search.tried += len(children)
        elites = _select(search, testbed, elites, children)
    ideas = [lines for each in elites if (lines := novel(each, ruleset))]
    search.hints += [line for lines in ideas for line in lines]
    steps = max(1, round(2 * search.depth))
    champion = search.climb(base, trial_of(testbed, base), testbed, steps + 1, ideas=ideas + spams[:8] + special)
    champion = search.climb(champion, trial_of(testbed, champion), testbed, steps, ideas=ideas)
    return Evolved(
        without_stalling(champion, testbed, search.dice_for(testbed, _PLAIN_SCREEN)), ideas, spams[:8], champion
    )
