"""Stories for generated encounters. They have dice of their own, so a seed's fleets and map stay as they are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Final

Keys = dict[str, Any]

_STORIES_EACH: Final = 2


@dataclass(frozen=True)
class _Cast:
    """The side that a story is about, and the other."""

    random: Random
    own: Keys
    other: Keys
    can_hide: bool

    def name_from(self, side: Keys) -> str:
        return str(side["ships"][0]["name"])

    def aim_for(self, objective: Keys) -> None:
        """Half of the time, beating the other side will do as well."""
        self.own["objective"] = self.random.choice([objective, ["destroy", objective]])


def _hunt(cast: _Cast) -> None:
    cast.aim_for({"destroy": cast.name_from(cast.other)})


def _protect(cast: _Cast) -> None:
    cast.own["objective"] = {"protect": cast.name_from(cast.own), "rounds": cast.random.randint(3, 6)}


def _capture(cast: _Cast) -> None:
    cast.own["objective"] = {"capture": cast.name_from(cast.other)}


def _reach(cast: _Cast) -> None:
    """The square is one that an enemy starts in, since there is a way to it."""
    ship = {"ship": cast.name_from(cast.own)} if cast.random.random() < 0.5 else {}
    cast.aim_for({"reach": cast.other["ships"][0]["at"], "rounds": cast.random.randint(1, 3)} | ship)


def _waves(cast: _Cast) -> None:
    ships, arrives = cast.own["ships"], cast.random.randint(2, 3)
    for ship in ships[cast.random.randint(1, len(ships)) :] or ships[1:]:
        ship["arrives"] = arrives


def _ambush(cast: _Cast) -> None:
    if cast.can_hide and cast.random.random() < 0.5:
        cast.own["ships"][-1]["hidden"] = "yes"
    else:
        cast.other["surprised"] = "yes"


def _crippled(cast: _Cast) -> None:
    for ship in cast.own["ships"]:
        ship["speed"] = cast.random.randint(1, 3)


def _motives(cast: _Cast) -> None:
    random, leader = cast.random, cast.name_from(cast.own)
    for ship in cast.own["ships"]:
        motives: list[Keys] = [
            {"flees_at": f"{random.randint(2, 5)}0%"},
            {"surrenders_at": f"{random.randint(1, 3)}0%"},
            {"targets": [random.choice(cast.other["ships"])["name"]]},
            {} if ship["name"] == leader else {"flees_without": leader},
        ]
        ship |= random.choice(motives)


_WRITERS: Final[dict[str, Callable[[_Cast], None]]] = {
    "none": lambda cast: None,
    "hunt": _hunt,
    "protect": _protect,
    "capture": _capture,
    "reach": _reach,
    "waves": _waves,
    "ambush": _ambush,
    "motives": _motives,
    "crippled": _crippled,
}


def add_story(random: Random, document: Keys, stories: Sequence[str], can_hide: bool) -> None:
    """Change a generated encounter, whose ships all have a `name`."""
    for story in random.choices(stories, k=_STORIES_EACH):
        own, other = random.sample([document["players"], document["enemies"]], 2)
        _WRITERS[story](_Cast(random, own, other, can_hide))
