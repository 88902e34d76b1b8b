"""What a member can see from their own station. All else in their observation is zero."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.spaces import AnySpaces, Spaces
from vehenv.errors import InputError
from vehenv.rulesets.ruleset import Ruleset

FLEET_NAMES: Final = ("own", "ally", "enemy")


def refuse_no_stations(ruleset: Ruleset) -> None:
    if not ruleset.stations["roles"]:
        raise InputError(f"{ruleset.name} does not say what its stations show: it has no stations.yaml")


@cache
def _topics_of(ruleset: Ruleset, column: str) -> frozenset[str]:
    """Empty if every station has it. The numbers of ships, hardpoints and members in its name do not matter."""
    name, stations = re.sub(r"\d+\.", ".", column), ruleset.stations
    if name.startswith("row.") or any(fnmatchcase(name, each) for each in stations["everywhere"]):
        return frozenset()
    return frozenset(
        topic for topic, patterns in stations["topics"].items() if any(fnmatchcase(name, each) for each in patterns)
    )


def shown(ruleset: Ruleset, roles: Collection[str], columns: Iterable[str]) -> NDArray[np.bool_]:
    """Which columns a member with these roles sees."""
    seen = {topic for role in roles for topic in ruleset.stations["roles"].get(role, ())}
    return np.array([not (topics := _topics_of(ruleset, each)) or bool(topics & seen) for each in columns], bool)


def shown_of_ships(spaces: AnySpaces, roles: Collection[str]) -> NDArray[np.bool_]:
    """For a v1 observation's `ships`: a row for each of `FLEET_NAMES`."""
    columns = spaces.observation_names["ships"]
    return np.array([shown(spaces.ruleset, roles, (f"{fleet}.{each}" for each in columns)) for fleet in FLEET_NAMES])


def from_station(spaces: AnySpaces, observation: Any, roles: Collection[str], member: int) -> Any:
    """One observation, as the member in that place of the crew sees it. They always see themselves and their menu."""
    ruleset, names = spaces.ruleset, spaces.observation_names
    if isinstance(spaces, Spaces):
        return observation * (shown(ruleset, roles, names) | np.char.startswith(names, f"own.crew{member}."))
    ships, crew = observation["ships"], observation["crew"]
    is_own, is_enemy = (ships[:, names["ships"].index(each)].astype(int) for each in ("is_own", "is_enemy"))
    masks = {
        "situation": shown(ruleset, roles, names["situation"]),
        "ships": shown_of_ships(spaces, roles)[1 - is_own + is_enemy],
        "crew": shown(ruleset, roles, (f"own.crew.{each}" for each in names["crew"]))
        | (np.arange(len(crew)) == member)[:, None],
        "hardpoints": shown(ruleset, roles, (f"own.hardpoint.{each}" for each in names["hardpoints"])),
        "map": shown(ruleset, roles, ["map"]),
    }
    return observation | {key: observation[key] * mask for key, mask in masks.items()}
