"""The search for tactics. It keeps the best of each behaviour, so that odd ideas live long enough to combine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv.battle.batch import Indices
from vehenv_training.stress.grounds import Ground, Played, Scores
from vehenv_training.stress.measures import STALL, Estimate, merit
from vehenv_training.stress.searching import Search, trial_of
from vehenv_training.stress.tactics import Tactic, drilled, keys_of, line_of, novel

_GENERATIONS: Final = 3
_CHILDREN: Final = 48
_MOST_ELITES: Final = 12
_PLAIN_SCREEN: Final = 12  # battles in each scene
_MORE_STALLS: Final = 0.4  # of a scene's battles, beyond those of `drilled`


@dataclass(frozen=True)
class Evolved:
    champion: Tactic
    elites: list[Tactic]
    """The lines that each adds to `drilled`, best first."""
    spams: list[Tactic]
    """Plain lines that gain in some scenes, most first."""
    wary: Tactic
    """The champion, with any lines by which it shuns battle."""


def _behaviour(played: Played, base: Played) -> tuple[int, int]:
    """The order that it gives most beyond `drilled`'s habit, and whether its battles are shorter, alike or longer."""
    rates = [each.uses.sum(axis=0) / each.rounds.sum() for each in (played, base)]
    return int(np.argmax(rates[0] - rates[1])), int(np.digitize(played.rounds.mean() / base.rounds.mean(), (0.7, 1.4)))


def _for_ships(lines: Tactic, ground: Ground, scene: int) -> Iterator[Tactic]:
    """The lines, for just one kind of ship in a scene."""
    side = ("players", "enemies")[ground.scenes[scene].side]
    sheets = [sheet for sheet in ground.encounters[scene].ships if sheet.side == side]
    for kind in dict.fromkeys((*sheet.known_as, sheet.name)[0] for sheet in sheets):
        yield tuple(line_of(keys_of(line) | {"own": kind}) for line in lines)


def _screen(search: Search, ground: Ground, plain: Sequence[Tactic]) -> tuple[list[Tactic], list[Tactic]]:
    """Plain lines by their gain in the best third of the scenes; and those that suit one ship, limited to it."""
    base, seeds = drilled(ground.ruleset), search.dice_for(ground, _PLAIN_SCREEN)
    merits = np.array([merit(ground.play_each(lines + base, base, seeds)) for lines in ((), *plain)])
    gains = (merits[1:] - merits[0]).reshape(len(plain), len(ground.scenes), -1)
    search.tried += len(plain)
    sure = gains.mean(axis=2) - gains.std(axis=2) / len(seeds) ** 0.5
    best = np.sort(sure, axis=1)[:, -max(1, len(ground.scenes) // 3) :].mean(axis=1) + 0.3 * sure.max(axis=1)
    cells = [divmod(int(cell), len(ground.scenes)) for cell in np.argsort(-sure, axis=None)[:_MOST_ELITES]]
    special = [each for place, scene in cells for each in _for_ships(plain[place], ground, scene)]
    return [plain[place] for place in np.argsort(-best) if best[place] > 0], special


def _select(search: Search, ground: Ground, elites: Sequence[Tactic], children: Sequence[Tactic]) -> list[Tactic]:
    """The best child of each behaviour plays off against the elites, on new dice."""
    base = drilled(ground.ruleset)
    for battles, holders in ((32, ()), (160, elites)):
        seeds, best = search.dice_for(ground, battles), dict[tuple[int, int], tuple[float, Tactic]]()
        usual = ground.play(base, base, seeds, ledgers=True)
        for tactic in dict.fromkeys((*holders, *children)):
            played = ground.play(tactic, base, seeds, ledgers=True)
            if (gains := merit(played) - merit(usual)).any():
                niche = _behaviour(played, usual)
                best[niche] = max(best.get(niche, (-np.inf, ())), (Estimate.of(gains).value, tactic))
        children = [tactic for _, tactic in sorted(best.values(), reverse=True)[:_MOST_ELITES]]
    return list(children)


def willing(tactic: Tactic, ground: Ground, seeds: Indices) -> Tactic:
    """Without the lines by which it shuns battle with itself. Against such a yardstick, every order looks useless."""

    def stalls(each: Tactic) -> Scores:
        stalled = STALL.value(ground.play_each(each, each, seeds))
        return np.asarray(stalled.reshape(len(ground.scenes), -1).mean(axis=1))

    def shyness(each: Tactic) -> float:
        return float(np.maximum(stalls(each) - usual - _MORE_STALLS, 0).sum())

    base = drilled(ground.ruleset)
    usual = stalls(base)
    while shyness(tactic):
        shorter = (tuple(each for each in tactic if each != line) for line in novel(tactic, ground.ruleset))
        tactic = min(shorter, key=shyness, default=base)
    return tactic


def evolve(search: Search, ground: Ground, plain: Sequence[Tactic]) -> Evolved:
    """From some of the plain lines, to a champion: a best response to `drilled`, and then to itself."""
    ruleset, base = ground.ruleset, drilled(ground.ruleset)
    spams, special = _screen(search, ground, plain)
    elites = _select(search, ground, (), [lines + base for lines in (*spams[:_CHILDREN], *special)])
    for _ in range(round(_GENERATIONS * search.depth)):
        parents = [base, *elites, *elites[:3]]
        children = [search.mutant(search.pick(parents)) for _ in range(_CHILDREN * 2 // 3)]
        crossed = (novel(search.pick(parents), ruleset) + search.pick(parents) for _ in range(_CHILDREN // 3))
        children += [tuple(dict.fromkeys(each))[-len(base) - 12 :] for each in crossed]
        search.tried += len(children)
        elites = _select(search, ground, elites, children)
    ideas = [lines for each in elites if (lines := novel(each, ruleset))]
    search.hints += [line for lines in ideas for line in lines]
    steps = max(1, round(2 * search.depth))
    champion = search.climb(base, trial_of(ground, base), ground, steps + 1, ideas=ideas + spams[:8] + special)
    champion = search.climb(champion, trial_of(ground, champion), ground, steps, ideas=ideas)
    return Evolved(willing(champion, ground, search.dice_for(ground, _PLAIN_SCREEN)), ideas, spams[:8], champion)
