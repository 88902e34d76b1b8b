"""Fitting the enemies' playbooks to a strength, around their characters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from operator import add
from typing import Final

from vehenv import Agent, Encounter
from vehenv.simulation import Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.playbooks.lessons import watch
from vehenv_agents.playbooks.scripts import Keys, playbook_of, stock_lines
from vehenv_agents.playbooks.tuning import Cards, Tuner
from vehenv_agents.playbooks.wording import WordedLine, kinds_of
from vehenv_agents.shipped import load_ace
from vehenv_agents.study.enemies.styles import ZEALS, Character, Habits, dithering

TOLERANCE: Final = 0.05
_MOST_TACTICS: Final = 16
_EFFORT: Final = 15_000_000
_BATTLES: Final = 3000


class Fitting:
    """Each ship's playbook is a character, over its kind's tactics, over a stock playbook."""

    def __init__(self, encounter: Encounter, strength: str, trials: Trials, effort: float) -> None:
        self.ruleset, self.trials, self.effort = encounter.ruleset, trials, effort
        self.battles = max(200, int(_BATTLES * min(1, 4 * effort)))
        self.drilled, self.asked = (
            Matchup.of(encounter, "drilled", "drilled"),
            Matchup.of(encounter, "drilled", strength),
        )
        self.kinds = [  # when a crew leaves is for its nerve to say
            replace(kind, options=tuple(each for each in kind.options if WordedLine(each).keys["do"] != "escape"))
            for kind in kinds_of(encounter)
        ]
        self._stock = stock_lines(self.ruleset, strength)
        self.ships = sorted(index for kind in self.kinds for index in kind.ships)
        self.characters, self.dither = dict.fromkeys(self.ships, Character()), 0.0
        self.cards: Cards = ((),) * len(self.kinds)
        self._seeds, self._agent = trials.seeds("fitting", self.battles), lru_cache(512)(self._compiled)
        self.goal = float(trials.play([self.asked], self._seeds, f"Measuring {strength}")[0].wins(Side.ENEMIES).mean())
        self._lessons = watch(self.drilled, self.kinds, load_ace(self.ruleset.name), trials)

    def _lines(self, character: Character, dither: float, tactics: Sequence[WordedLine]) -> list[Keys]:
        return [*character.lines(self.ruleset), *dithering(dither), *(each.keys for each in tactics), *self._stock]

    def _compiled(self, character: Character, dither: float, tactics: tuple[WordedLine, ...]) -> Agent:
        return playbook_of(self._lines(character, dither, tactics), self.ruleset)

    def _tactics(self, cards: Cards) -> dict[int, tuple[WordedLine, ...]]:
        return {ship: tactics for kind, tactics in zip(self.kinds, cards, strict=True) for ship in kind.ships}

    def lines(self, ship: int) -> list[Keys]:
        return self._lines(self.characters[ship], self.dither, self._tactics(self.cards)[ship])

    def matchup(self, cards: Cards | None = None, changed: Mapping[int, Character] | None = None) -> Matchup:
        characters, tactics = self.characters | dict(changed or {}), self._tactics(cards or self.cards)
        return self.drilled.recrewed({at: self._agent(characters[at], self.dither, tactics[at]) for at in self.ships})

    def habits(self, matchups: Sequence[Matchup], purpose: str, battles: int) -> list[Habits]:
        return [
            reduce(add, parts)
            for parts in self.trials.digests(matchups, self.trials.seeds(purpose, battles), Habits.of)
        ]

    def surplus(self, matchup: Matchup | None = None) -> float:
        return (
            float(self.trials.play([matchup or self.matchup()], self._seeds)[0].wins(Side.ENEMIES).mean()) - self.goal
        )

    def strengthen(self, stage: str, spare: float) -> None:
        """Until the side is `spare` above its goal, or the effort is spent."""
        surplus = self.surplus()
        if surplus < spare and not any(self.cards):
            distilled = tuple(each.distil(_MOST_TACTICS - 4) for each in self._lessons)
            self.cards = distilled if self.surplus(self.matchup(distilled)) > surplus else self.cards
        if surplus < spare:
            tuner = Tuner([self._lessons], _MOST_TACTICS, self.matchup, self.trials)
            self.cards = tuner.climb(self.cards, int(self.effort * _EFFORT), stage, self.goal + spare)

    def characterise(self, ship: int, styles: Sequence[str], nerve: int, allowance: float) -> None:
        """The first style that shows in this ship and costs at most `allowance`; or else the cheapest that shows."""
        self.trials.report("Choosing styles", self.ships.index(ship) / len(self.ships))
        purpose, battles = f"styles {ship}", self.battles // 6
        drilled, before = self.habits([self.drilled, self.matchup()], purpose, battles)
        shown: dict[Character, float] = {}

        def trial(character: Character) -> tuple[Habits, float]:
            (habits,) = self.habits([self.matchup(changed={ship: character})], purpose, battles)
            return habits, before.wins.mean().value - habits.wins.mean().value

        for style in styles:
            for character in (Character(style, zeal) for zeal in ZEALS if min(shown.values(), default=1) > allowance):
                habits, cost = trial(character)
                if not habits.stands_out(drilled, self.ruleset, ship, style, margin=1.1):
                    break
                shown[character] = cost
        chosen = min(shown, key=shown.__getitem__, default=Character(styles[0] if len(styles) == 1 else None))
        is_runner = self.drilled.encounter.record["fleets"]["runner"][0, Side.ENEMIES] == ship
        timid = replace(chosen, nerve=0 if is_runner else nerve)
        self.characters[ship] = timid if trial(timid)[1] <= max(allowance, shown.get(chosen, 0)) + 0.01 else chosen

    def tone_down(self) -> None:
        """While the side is well short of its goal, the crew whose flight costs most stands its ground."""
        while self.surplus() < -TOLERANCE / 2:
            milder = {at: replace(each, nerve=0) for at, each in self.characters.items() if each.nerve}
            if not milder:
                return
            ship = max(milder, key=lambda at: self.surplus(self.matchup(changed={at: milder[at]})))
            self.characters[ship] = milder[ship]

    def weaken(self) -> None:
        """By dithering. If even the most of that leaves the side too strong, it first gives up what it has learned."""
        low, high = 0.0, 0.5
        while abs(surplus := self.surplus()) > 0.008 and high - low > 0.004 and (self.dither or surplus > 0):
            low, high = (self.dither, high) if surplus > 0 else (low, self.dither)
            self.dither = (low + high) / 2
        if surplus > TOLERANCE / 2 and any(self.cards):
            self.cards, self.dither = ((),) * len(self.kinds), 0.0
            self.weaken()
