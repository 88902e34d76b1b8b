"""Making lines win more: small changes race each other on shared dice, and one that clearly gains is kept."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Final

import numpy as np

from vehenv import Agent
from vehenv.crews.playbook import Playbook
from vehenv.engine.state import Side
from vehenv.files.source import Place
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.arena.trials import Bout, Scores, Trials
from vehenv_agents.study.distilling import Lessons
from vehenv_agents.study.tactics import MOST_SIGNS, Line, Tactic, in_turn_order

Deck = tuple[tuple[Tactic, ...], ...]
"""The lines of each kind of ship."""

_FIELD: Final = 36
_PATIENCE: Final = 50  # races without a gain
_HEATS: Final = (64, 160, 480, 1300)  # battles, after each of which a third go on


def playbook_of(lines: Sequence[Line], ruleset: Ruleset) -> Agent:
    return Playbook(Place({"lines": list(lines)}), ruleset)


@dataclass(frozen=True)
class Gain:
    """A challenger's mean gain in merit on the same dice, and its standard error."""

    challenger: int
    mean: float
    error: float


def race(
    base: Bout, challengers: Sequence[Bout], side: Side, trials: Trials, purpose: str, heats: Sequence[int] = _HEATS
) -> tuple[list[Gain], float]:
    """The challengers that lasted longest, best first, and how often the base wins."""
    gains: dict[int, list[Scores]] = {at: [] for at in range(len(challengers))}
    running, ranked, wins = list(gains), list[Gain](), []
    for heat, battles in enumerate(heats):
        own, *others = trials.play(
            [base, *(challengers[at] for at in running)], trials.seeds(f"{purpose} {heat}", battles)
        )
        wins.append(own.wins(side))
        results = []
        for at, outcomes in zip(running, others, strict=True):
            gains[at].append(outcomes.merit(side) - own.merit(side))
            every = np.concatenate(gains[at])
            results.append(Gain(at, float(every.mean()), float(every.std() / len(every) ** 0.5)))
        results = [gain for gain in results if gain.mean + gain.error / (1 + heat) > 0]
        results.sort(key=lambda gain: -gain.mean / (gain.error + 0.3 / len(every) ** 0.5 / 4))
        ranked = results + [gain for gain in ranked if gain.challenger not in running]
        running = [gain.challenger for gain in results[: -(-len(challengers) // 3 ** (heat + 1))]]
        if not running:
            break
    return ranked, float(np.concatenate(wins).mean())


@dataclass
class Tuner:
    """`bout_of` puts a deck on the enemy ships."""

    lessons: Sequence[Sequence[Lessons]]
    """By teacher, then by kind of ship."""
    most: int
    bout_of: Callable[[Deck], Bout]
    trials: Trials

    def _new_line(self, lessons: Lessons, random: Random) -> Tactic:
        """Half of the time, one that the teacher likes."""
        options = list(dict.fromkeys(shape.option for shape in lessons.shapes))
        liking = ((lessons.fits * lessons.agreement).sum(axis=1) + 1) ** 0.5
        option = random.choice(options) if random.random() < 0.5 else random.choices(lessons.shapes, liking)[0].option
        shapes = [at for at, shape in enumerate(lessons.shapes) if shape.option == option]
        plain = [at for at in shapes if not (lessons.shapes[at].sign or lessons.shapes[at].weapon)]
        line = lessons.shapes[random.choice(plain if plain and random.random() < 0.5 else shapes)]
        return self._signed(lessons, line, random) if random.random() < 0.4 else line

    @staticmethod
    def _signed(lessons: Lessons, line: Tactic, random: Random) -> Tactic:
        """With one more condition, of those that sometimes hold and sometimes fail."""
        share = lessons.signs.mean(axis=1)
        signs = [sign for sign, each in zip(lessons.kind.signs, share, strict=True) if 0.03 < each < 0.97]
        kept = line.signs[: MOST_SIGNS - 1 - bool(line.sign)]
        return replace(line, signs=tuple(dict.fromkeys((*kept, random.choice(signs))))) if signs else line

    def _varied(self, lessons: Lessons, before: Sequence[Tactic], random: Random) -> tuple[Tactic, ...]:
        lines, draw = list(before), random.random()
        at = random.randrange(len(lines)) if lines else 0
        if not lessons.shapes:
            return ()
        if draw < 0.4 or not lines:
            if len(lines) >= self.most:
                del lines[at]
            lines.insert(random.choice([0, len(lines), random.randint(0, len(lines))]), self._new_line(lessons, random))
        elif draw < 0.5:
            del lines[at]
        elif draw < 0.6:
            lines.insert(random.choice([0, len(lines)]), lines.pop(at))
        elif draw < 0.72:
            lines[at] = self._signed(lessons, replace(lines[at], signs=lines[at].signs[: random.randint(0, 1)]), random)
        elif draw < 0.79:
            lines[at] = replace(lines[at], signs=lines[at].signs[1:], sign=lines[at].sign if lines[at].signs else None)
        elif draw < 0.88:
            shapes = list(lessons.kind.shapes(lines[at].option))
            lines[at] = replace(random.choice(shapes), signs=lines[at].signs[:1])
        else:
            group = [shape for shape in lessons.shapes if shape.option.group == lines[at].option.group]
            lines[at] = random.choice(
                [each for each in group if each.aim in (None, lines[at].aim)] or group or [lines[at]]
            )
        return in_turn_order(lines)

    def _vary(self, deck: Deck, key: int) -> Deck:
        """The same key makes much the same change to a deck that has since changed elsewhere."""
        random = Random(key)
        lessons = random.choice(self.lessons)
        if random.random() < 0.08:  # all guns turn at once, since one alone gains nothing
            aim, moves = random.choice(lessons[0].kind.aims), random.random() < 0.5
            return tuple(
                in_turn_order(
                    [
                        replace(each, aim=aim) if each.aim and (moves or each.line["do"] != "move") else each
                        for each in lines
                    ]
                )
                for lines in deck
            )
        at = random.choices(range(len(deck)), [len(each.kind.ships) ** 0.5 for each in lessons])[0]
        return (*deck[:at], self._varied(lessons[at], deck[at], random), *deck[at + 1 :])

    def climb(self, deck: Deck, effort: int, stage: str, enough: float = 2.0) -> Deck:
        """Until the effort is spent, nothing more is found, or the enemies win `enough`."""
        started, keys, stalled = self.trials.effort, list[int](), 0
        while (spent := self.trials.effort - started) < effort and (stalled := stalled + 1) <= _PATIENCE:
            self.trials.report(stage, spent / effort)
            purpose = f"{stage} {self.trials.effort}"
            keys += self.trials.seeds(purpose, 3 * _FIELD).tolist()
            field = list({varied: key for key in keys if (varied := self._vary(deck, key)) != deck}.items())[:_FIELD]
            gains, wins = race(
                self.bout_of(deck), [self.bout_of(each) for each, _ in field], Side.ENEMIES, self.trials, purpose
            )
            if wins >= enough or not field:
                break
            if gains and gains[0].mean > 1.7 * gains[0].error:
                deck, stalled = field[gains.pop(0).challenger][0], 0
            keys = [field[gain.challenger][1] for gain in gains[:5] if gain.mean > gain.error]
        return deck

    def best_of(self, decks: Sequence[Deck], battles: int) -> Deck:
        """One of these, or the best with one kind's lines from another."""
        seeds = self.trials.seeds("choosing a deck", battles)

        def best(among: Sequence[Deck]) -> Deck:
            played = self.trials.play([self.bout_of(deck) for deck in among], seeds)
            return among[int(np.argmax([each.merit(Side.ENEMIES).mean() for each in played]))]

        leader = best(decks)
        mixed = [(*leader[:at], deck[at], *leader[at + 1 :]) for deck in decks for at in range(len(deck))]
        return best(list(dict.fromkeys([leader, *mixed]))[:8])

    def pruned(self, deck: Deck) -> Deck:
        """Without the lines and conditions that change next to nothing."""
        seeds = self.trials.seeds("pruning", 384)
        for at in range(len(deck)):
            for line in reversed(deck[at]):
                for simpler in ([], [replace(line, signs=(), sign=None)]):
                    lines = [new for each in deck[at] for new in (simpler if each == line else [each])]
                    shorter = (*deck[:at], in_turn_order(lines), *deck[at + 1 :])
                    if shorter != deck:
                        one, other = self.trials.play([self.bout_of(deck), self.bout_of(shorter)], seeds)
                        if np.abs(one.merit(Side.ENEMIES) - other.merit(Side.ENEMIES)).mean() < 0.003:
                            deck = shorter
        return deck
