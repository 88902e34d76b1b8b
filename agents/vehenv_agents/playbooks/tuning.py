"""Making worded lines win more: small changes race each other on shared dice, and one that clearly gains is kept."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

import numpy as np

from vehenv.battle.batch import Indices
from vehenv.simulation import Results, Scores, Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.playbooks.lessons import Lessons
from vehenv_agents.playbooks.mutation import mutate, pick
from vehenv_agents.playbooks.wording import WordedLine, in_turn_order
from vehenv_agents.racing import Standings, race

Cards = tuple[tuple[WordedLine, ...], ...]
"""The lines of each kind of ship."""

_WIN_WEIGHT: Final = 0.6
_HULL_WEIGHT: Final = 0.3

_HEATS: Final = (64, 160, 480, 1300)  # battles
_THINNING: Final = 3  # one in so many goes on after each heat
_LEAST_SPREAD: Final = 0.075  # added to that of a rival's gains, so that a tiny, steady gain does not rank first

_RIVALS: Final = 36  # in each race
_DRAWS: Final = 3 * _RIVALS  # changes that are drawn to fill a race, since some are alike or change nothing
_PATIENCE: Final = 50  # races without a gain
_CAUTION: Final = 1.7  # standard errors by which a change must gain
_RUNNERS_UP: Final = 5  # that may race again
_ALL_GUNS_TURN: Final = 0.08  # the odds of that change

_MOST_MIXTURES: Final = 8
_PRUNING_BATTLES: Final = 384
_NEXT_TO_NOTHING: Final = 0.003  # the mean change in a battle's `shaped_win`


def shaped_win(results: Results, side: Side) -> Scores:
    """A win, blended with its margin: less noisy, and it still tells better from worse in a lopsided fight."""
    return _WIN_WEIGHT * results.wins(side) + _HULL_WEIGHT * results.hull_lead(side)


class Challenge(NamedTuple):
    standings: Standings
    ranked: list[int]
    """The challengers that may be better than the holder, best first."""
    holder_wins: float


def _sureness(standings: Standings) -> Scores:
    return np.asarray(standings.mean / (standings.error + _LEAST_SPREAD / np.sqrt(standings.battles)))


def challenge(
    holder: Matchup,
    challengers: Sequence[Matchup],
    side: Side,
    trials: Trials,
    purpose: str,
    heats: Sequence[int] = _HEATS,
) -> Challenge:
    """Race other crews for one side against the holder's, with so many battles in each heat."""
    wins = []

    def play(running: Indices, heat: int) -> Scores:
        seeds = trials.seeds(f"{purpose} {heat}", heats[heat])
        own, *others = trials.play([holder, *(challengers[at] for at in running)], seeds)
        wins.append(own.wins(side))
        return np.array([shaped_win(each, side) for each in others]) - shaped_win(own, side)

    def select(ranked: Indices, standings: Standings) -> Indices:
        return ranked[: -(-len(challengers) // _THINNING**standings.heats)]

    standings = race(len(challengers), len(heats), play, select, strength=_sureness)
    ranked = [int(at) for at in standings.ranking(_sureness) if standings.mean[at] + standings.error[at] > 0]
    return Challenge(standings, ranked, float(np.concatenate(wins).mean()) if wins else 0.0)


@dataclass
class Tuner:
    """`matchup_of` puts cards on the enemy ships."""

    lessons: Sequence[Sequence[Lessons]]
    """By teacher, then by kind of ship."""
    most: int
    matchup_of: Callable[[Cards], Matchup]
    trials: Trials

    def _vary(self, cards: Cards, key: int) -> Cards:
        """The same key makes much the same change to cards that have since changed elsewhere."""
        random = np.random.default_rng(key)
        lessons = pick(random, self.lessons)
        if random.random() < _ALL_GUNS_TURN:  # to one target at once, since one gun alone gains nothing
            aim, moves_too = pick(random, lessons[0].kind.aims), pick(random, (True, False))

            def turned(line: WordedLine) -> WordedLine:
                return replace(line, aim=aim) if line.aim and (moves_too or line.keys["do"] != "move") else line

            return tuple(in_turn_order(list(map(turned, lines))) for lines in cards)
        at = pick(random, range(len(cards)), [len(each.kind.ships) ** 0.5 for each in lessons])
        return (*cards[:at], in_turn_order(mutate(cards[at], lessons[at], self.most, random)), *cards[at + 1 :])

    def climb(self, cards: Cards, effort: int, stage: str, enough: float = np.inf) -> Cards:
        """Until the effort is spent, nothing more is found, or the enemies win `enough`."""
        started, keys, stalled = self.trials.effort, list[int](), 0
        while (spent := self.trials.effort - started) < effort and (stalled := stalled + 1) <= _PATIENCE:
            self.trials.report(stage, spent / effort)
            purpose = f"{stage} {self.trials.effort}"
            keys += self.trials.seeds(purpose, _DRAWS).tolist()
            field = list({varied: key for key in keys if (varied := self._vary(cards, key)) != cards}.items())[:_RIVALS]
            rivals = [self.matchup_of(each) for each, _ in field]
            standings, ranked, wins = challenge(self.matchup_of(cards), rivals, Side.ENEMIES, self.trials, purpose)
            if wins >= enough or not field:
                break
            if ranked and standings.mean[ranked[0]] > _CAUTION * standings.error[ranked[0]]:
                cards, stalled = field[ranked.pop(0)][0], 0
            keys = [field[at][1] for at in ranked[:_RUNNERS_UP] if standings.mean[at] > standings.error[at]]
        return cards

    def best_of(self, starts: Sequence[Cards], battles: int) -> Cards:
        """One of these, or the best with one kind's lines from another."""
        seeds = self.trials.seeds("choosing cards", battles)

        def best(among: Sequence[Cards]) -> Cards:
            played = self.trials.play(list(map(self.matchup_of, among)), seeds)
            return among[int(np.argmax([shaped_win(each, Side.ENEMIES).mean() for each in played]))]

        leader = best(starts)
        mixed = [(*leader[:at], cards[at], *leader[at + 1 :]) for cards in starts for at in range(len(cards))]
        return best(list(dict.fromkeys([leader, *mixed]))[:_MOST_MIXTURES])

    def pruned(self, cards: Cards) -> Cards:
        """Without the lines and conditions that change next to nothing."""
        seeds = self.trials.seeds("pruning", _PRUNING_BATTLES)
        for at in range(len(cards)):
            for line in reversed(cards[at]):
                for simpler in ([], [replace(line, signs=(), sign=None)]):
                    lines = [new for each in cards[at] for new in (simpler if each == line else [each])]
                    shorter = (*cards[:at], in_turn_order(lines), *cards[at + 1 :])
                    if shorter != cards:
                        played = self.trials.play([self.matchup_of(cards), self.matchup_of(shorter)], seeds)
                        one, other = (shaped_win(each, Side.ENEMIES) for each in played)
                        cards = shorter if np.abs(one - other).mean() < _NEXT_TO_NOTHING else cards
        return cards
