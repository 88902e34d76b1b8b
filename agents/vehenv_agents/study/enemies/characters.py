"""A crew's character: its signature tactic and its habit, as playbook lines, and its nerve, as a motive."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Final

from vehenv import Encounter
from vehenv.battle.view import view_of
from vehenv_agents.playbooks.scripts import Keys
from vehenv_agents.playbooks.wording import tactics_of

HOW_OFTEN: Final = {1.0: "every time", 0.5: "half of the time", 0.25: "one time in four"}
"""The odds that a habit can have, and their words."""
_LEAVING: Final = ("flees_at", "flees_without", "surrenders_at")


@dataclass(frozen=True)
class Post:
    """What an encounter asks of one enemy ship, which no character may undo."""

    name: str
    second_round: int
    """The second in which it takes a turn."""
    has_errand: bool
    """It must get somewhere or be kept safe, so a style has no say in its moves."""
    is_captor: bool
    may_leave: bool
    """No objective names it, and the GM has not said when it flees or surrenders."""
    leader: str | None
    """The ally with most hull, if that has more than this ship."""

    @classmethod
    def of(cls, encounter: Encounter, ship: int) -> Post:
        view, name, side = view_of(encounter), encounter.ships[ship].name, encounter.document["enemies"]
        own, typed = view["ships"][name], next(each for each in side["ships"] if each["name"] == name)
        aims = [each for each in view["objectives"]["enemies"] if isinstance(each["objective"], Mapping)]
        has_errand = any(name in each["ships"] or ("reach" in each["objective"] and not each["ships"]) for each in aims)
        is_named = any(name in each["ships"] for each in view["objectives"]["players"])
        is_decided = any(part.get(key) is not None for part in (side, typed) for key in _LEAVING)
        hulls = {each["name"]: view["ships"][each["name"]]["max_hp"] for each in side["ships"]}
        leader = max(hulls, key=hulls.__getitem__)
        return cls(
            name=name,
            second_round=max(own["arrives"] or 1, 1 + ("enemies" in view["surprised"])) + 1,
            has_errand=has_errand,
            is_captor=any("capture" in each["objective"] for each in aims),
            may_leave=not (has_errand or is_named or is_decided),
            leader=leader if hulls[leader] > hulls[name] else None,
        )


def _also(line: Keys, *tests: str) -> Keys:
    own = line.get("if", [])
    return line | {"if": [*([own] if isinstance(own, str) else own), *tests]} if tests else line


@dataclass(frozen=True)
class Character:
    """`style`, `habit` and `nerve` are keys of tactics.yaml."""

    style: str | None = None
    only_opens: bool = False
    """A costly signature is kept to the ship's first two rounds."""
    habit: str | None = None
    habit_odds: float = 1.0
    nerve: str | None = None

    def _signature(self, style: Mapping[str, Any], post: Post) -> Iterator[Keys]:
        yield from (line | {"notes": "payoff"} for line in style.get("payoff", {}).get("lines", ()))
        for line in style["lines"]:
            tests = [f"round <= {post.second_round}"] * self.only_opens
            if line["do"] != "move":
                yield _also(line, *tests) | {"notes": "signature"}
            elif not post.has_errand:
                yield _also(line, *tests, *["not target_is_takeable"] * post.is_captor) | {"notes": "signature"}

    def lines(self, encounter: Encounter, post: Post) -> list[Keys]:
        words, odds = tactics_of(encounter.ruleset), {"odds": self.habit_odds} if self.habit_odds < 1 else {}
        habit = words["habits"][self.habit]["lines"] if self.habit else []
        signature = self._signature(words["styles"][self.style], post) if self.style else ()
        return [*(line | odds | {"notes": "habit"} for line in habit), *signature]

    def motive(self, encounter: Encounter, post: Post) -> dict[str, str]:
        """As keys of the ship."""
        keys = tactics_of(encounter.ruleset)["nerves"][self.nerve]["motive"] if self.nerve else {}
        return {key: value.format(leader=post.leader) for key, value in keys.items()}


def dithering(odds: float) -> list[Keys]:
    """What weakens a crew that is too strong: now and then a seat does nothing."""
    line = {"do": "pass", "odds": round(odds, 3), "notes": "dithers"}
    return [line] if round(odds, 3) else []
