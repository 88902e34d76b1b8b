"""The enemy side while its crews are being made, and how it is brought back to a strength."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final

from vehenv import Agent, Encounter
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.files.encounter import TIERS
from vehenv.files.source import as_id
from vehenv.simulation import Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.playbooks.scripts import Keys, over
from vehenv_agents.study.enemies.characters import HOW_OFTEN, Character, Post, dithering

TOLERANCE: Final = 0.05
_NEAR: Final = 0.012  # a side so near its goal is left alone
_BATTLES: Final = 3000
_MOST_DITHER: Final = 0.8
_STEPS: Final = (1, 2)  # of tier, by which a member may go up
_OWN_SKILL: Final = ("tier", "skills", "ability", "proficiency")

Seat = tuple[int, int]
"""A ship, and a member of its crew."""


@dataclass(frozen=True)
class Cast:
    """All that `crew` chooses."""

    characters: Mapping[int, Character]
    promotions: tuple[Seat, ...] = ()
    """A member goes up one tier for each time that it is listed."""
    dither: float = 0.0

    def with_character(self, ship: int, **changes: Any) -> Cast:
        return replace(self, characters={**self.characters, ship: replace(self.characters[ship], **changes)})


class Fitting:
    """`named` lists each enemy ship on its own. `plain` has the agents that the crews' lines go over."""

    def __init__(self, named: EditableEncounter, plain: Sequence[Agent], trials: Trials, effort: float) -> None:
        self._named, self.encounter, self.trials = named, named.encounter, trials
        self.plain, self.battles = Matchup(self.encounter, tuple(plain)), max(200, int(_BATTLES * effort))
        self.ships = [index for index, sheet in enumerate(self.encounter.ships) if sheet.side == "enemies"]
        self.posts = {ship: Post.of(self.encounter, ship) for ship in self.ships}
        self._typed = dict(zip(self.ships, self.encounter.document["enemies"]["ships"], strict=True))
        self.cast = Cast(dict.fromkeys(self.ships, Character()))
        self._seeds, self._staged = trials.seeds("fitting", self.battles), lru_cache(32)(self._stage)
        self._wins: dict[tuple[Matchup, int], float] = {}

    def tier(self, seat: Seat, promotions: Sequence[Seat] = ()) -> str:
        ship = self._typed[seat[0]]
        typed = as_id(ship["crew"][seat[1]].get("tier") or ship.get("tier") or "regular")
        return TIERS[TIERS.index(typed) + promotions.count(seat)]

    def lines(self, cast: Cast, ship: int) -> list[Keys]:
        return [*cast.characters[ship].lines(self.encounter, self.posts[ship]), *dithering(cast.dither)]

    def edited(self, cast: Cast, more: Mapping[int, Keys] | None = None) -> EditableEncounter:
        """With the cast's motives and tiers, and `more` keys by ship."""
        edits = {index: [deepcopy(dict(each)) for each in copies] for index, copies in self._named.edits.items()}
        listed = dict(zip(self.ships, (changes for copies in edits.values() for changes in copies), strict=True))
        for ship, changes in listed.items():
            changes |= cast.characters[ship].motive(self.encounter, self.posts[ship]) | (more or {}).get(ship, {})
        for ship, member in cast.promotions:
            listed[ship]["crew"][member]["tier"] = self.tier((ship, member), cast.promotions)
        return self._named.edited(edits)

    def _stage(self, nerves: tuple[str | None, ...], promotions: tuple[Seat, ...]) -> Encounter:
        characters = {ship: Character(nerve=nerve) for ship, nerve in zip(self.ships, nerves, strict=True)}
        return self.edited(Cast(characters, promotions)).encounter

    def matchup(self, cast: Cast) -> Matchup:
        encounter = self._staged(tuple(cast.characters[ship].nerve for ship in self.ships), cast.promotions)
        crews = {ship: over(self.plain.crews[ship], self.lines(cast, ship), encounter.ruleset) for ship in self.ships}
        return Matchup(encounter, self.plain.crews).recrewed(crews)

    def wins(self, matchup: Matchup, share: float = 1) -> float:
        """The enemies' chance, on a share of the same dice."""
        key = matchup, max(100, int(share * self.battles))
        if key not in self._wins:
            (results,) = self.trials.play([matchup], self._seeds[: key[1]])
            self._wins[key] = float(results.wins(Side.ENEMIES).mean())
        return self._wins[key]

    def cost(self, cast: Cast, share: float = 0.25) -> float:
        """What the side would lose by changing to this cast."""
        return self.wins(self.matchup(self.cast), share) - self.wins(self.matchup(cast), share)

    def _ladder(self, share: float) -> list[Seat]:
        """Every promotion that helps, those of the most telling role first. A GM's own figures for a member stay."""
        ships, roles = view_of(self.encounter)["ships"], dict[str, list[Seat]]()
        for ship, typed in self._typed.items():
            for member, (own, seen) in enumerate(zip(typed.get("crew", ()), ships[typed["name"]]["crew"], strict=True)):
                if not any(as_id(key) in _OWN_SKILL for key in own):
                    roles.setdefault(str(seen["roles"]), []).append((ship, member))
        steps = [
            [seat for step in _STEPS for seat in seats if TIERS.index(self.tier(seat)) + step < len(TIERS)]
            for seats in roles.values()
        ]
        before = self.wins(self.matchup(self.cast), share)
        gains = [
            (self.wins(self.matchup(replace(self.cast, promotions=tuple(each))), share) - before, each)
            for each in filter(None, steps)
        ]
        ranked = sorted(gains, key=lambda each: -each[0] / len(each[1]))
        return [seat for gain, seats in ranked if gain > _NEAR / 2 for seat in seats]

    def _surplus(self, goal: float, share: float, **changes: Any) -> float:
        return self.wins(self.matchup(replace(self.cast, **changes)), share) - goal

    def _promote(self, goal: float, share: float) -> None:
        """As few as will do."""
        ladder = tuple(self._ladder(share / 4))
        enough = bisect_left(
            range(len(ladder)), True, key=lambda count: self._surplus(goal, share, promotions=ladder[:count]) > -_NEAR
        )
        self.cast = replace(self.cast, promotions=ladder[:enough])

    def _milder(self) -> Iterator[Cast]:
        for ship, character in self.cast.characters.items():
            if character.nerve:
                yield self.cast.with_character(ship, nerve=None)
            if character.style and not character.only_opens:
                yield self.cast.with_character(ship, only_opens=True)
            if character.habit and character.habit_odds > min(HOW_OFTEN):
                yield self.cast.with_character(ship, habit_odds=character.habit_odds / 2)

    def _tone_down(self, goal: float, share: float) -> None:
        """The costliest trait first, for as long as the side is well short and that helps."""
        while self._surplus(goal, share) < -2 * _NEAR:
            milder = min(self._milder(), key=lambda each: self.cost(each, share / 4), default=None)
            if milder is None or self.cost(milder, share) >= 0:
                return
            self.cast = milder

    def _dither(self, goal: float, share: float) -> None:
        low, high = 0.0, _MOST_DITHER
        while abs(surplus := self._surplus(goal, share)) > _NEAR and high - low > 0.002 and (low or surplus > 0):
            low, high = (self.cast.dither or 0.001, high) if surplus > 0 else (low, self.cast.dither)
            self.cast = replace(self.cast, dither=min((low + high) / 2, 2 * self.cast.dither or surplus))

    def fit(self, goal: float, share: float = 1) -> None:
        """A side that is too weak has members promoted, or else its traits toned down. One too strong dithers."""
        self.cast = replace(self.cast, promotions=(), dither=0.0)
        if self._surplus(goal, share) < -_NEAR:
            self._promote(goal, share)
            self._tone_down(goal, share)
        self._dither(goal, share)
