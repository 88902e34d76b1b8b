"""A crew's character, as playbook lines: its signature tactic, when it flees, and how often it dithers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from vehenv.rulesets.ruleset import Ruleset
from vehenv.simulation import Results, Side, order_kinds
from vehenv_agents.playbooks.scripts import Keys
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_agents.statistics import Rate, Tally

ZEALS: Final = (1.0, 0.6, 0.35, 0.2)
"""How often a style's lines are tried. A costly one is toned down."""


@dataclass(frozen=True)
class Character:
    """`nerve` is an index into the common `nerves`, where 0 never flees."""

    style: str | None = None
    zeal: float = 1.0
    nerve: int = 0

    def lines(self, ruleset: Ruleset) -> list[Keys]:
        words = tactics_of(ruleset)
        nerve, odds = words["nerves"][self.nerve], {} if self.zeal == 1 else {"odds": self.zeal}
        lines = [{"do": "escape", "if": nerve["if"], "notes": "flees"}] if self.nerve else []
        signature = words["styles"][self.style]["lines"] if self.style else []
        return lines + [line | odds | {"notes": "signature"} for line in signature]


def dithering(odds: float) -> list[Keys]:
    """What weakens a crew that is too strong: now and then a seat does nothing."""
    line = {"do": "pass", "odds": round(odds, 3), "notes": "dithers"}
    return [line] if round(odds, 3) else []


@dataclass(frozen=True)
class Habits:
    """What was seen of the enemies in some battles."""

    wins: Tally
    orders: Tally
    """By ship and kind of order."""
    fled: Tally
    """By ship."""

    @classmethod
    def of(cls, results: Results) -> Habits:
        assert results.details is not None
        wins, fled = results.wins(Side.ENEMIES), results.ships_that_are("escaped")
        return cls(Tally.of(wins), Tally.of(results.details.orders_by_ship), Tally.of(fled))

    def __add__(self, other: Habits) -> Habits:
        return Habits(self.wins + other.wins, self.orders + other.orders, self.fled + other.fled)

    def uses(self, ruleset: Ruleset, ship: int, style: str) -> Rate:
        """Of the order that marks a style, in a battle."""
        kinds = {name: kind for kind, name in order_kinds(ruleset).items()}
        return self.orders.mean(ship, kinds[tactics_of(ruleset)["styles"][style]["counts"]])

    def stands_out(self, drilled: Habits, ruleset: Ruleset, ship: int, style: str, margin: float = 1.0) -> bool:
        """At least twice as often as `drilled`, and once more in every four battles, at the ends of both intervals."""
        usual = drilled.uses(ruleset, ship, style).high
        return self.uses(ruleset, ship, style).low >= margin * max(2 * usual, usual + 0.25)
