"""Varied saga encounters from a seed. With the default settings this is `match`'s generator, and is frozen."""

from __future__ import annotations

from random import Random
from typing import Any, Final

from vehenv.rulesets.generator import GeneratorSettings, face_off
from vehenv.rulesets.saga.schema import WEAPONS

# By stock vehicle: its guns, and the lightest and heaviest that a refit gives it.
_MOUNTS: Final = {
    "speeder": (1, "blaster", "laser"),
    "interceptor": (1, "blaster", "heavy_laser"),
    "strike_fighter": (1, "laser", "heavy_laser"),
    "light_freighter": (2, "laser", "heavy_laser"),
    "corvette": (3, "heavy_laser", "battery"),
    "cruiser": (4, "battery", "battery"),
}
_STOCK_SHARE: Final = 0.5
_ROUNDS_TO_SURVIVE: Final = ((4, 7), (5, 8), (6, 9), (6, 10))  # about as long as such fleets fight
_SCALES: Final = ("space", "space", "character")


def _refit(random: Random, hull: str) -> dict[str, Any]:
    guns, lightest, heaviest = _MOUNTS[hull]
    choices = WEAPONS[WEAPONS.index(lightest) : WEAPONS.index(heaviest) + 1]
    refit: dict[str, Any] = {"weapons": [random.choice(choices) for _ in range(guns)]}
    if random.random() < 0.5:  # a party's crew, with someone to spare and a post unfilled
        spare = random.choice(("passenger", "other_crew", "copilot", "commander"))
        refit["crew"] = ["pilot", *["gunner"] * guns, random.choice(("system_operator", "chief_engineer")), spare]
    return refit


def _fleet(random: Random, settings: GeneratorSettings, size: int) -> list[dict[str, Any]]:
    ships = []
    for _ in range(size):
        hull = random.choice(settings.hulls_among(list(_MOUNTS)))
        refit = {} if random.random() < _STOCK_SHARE else _refit(random, hull)
        ships.append({"base": hull, **refit, "tier": random.choice(settings.tiers)})
    return ships


def generate(random: Random, settings: GeneratorSettings) -> dict[str, Any]:
    encounter = face_off(random, settings, lambda size: _fleet(random, settings, size), _ROUNDS_TO_SURVIVE)
    return encounter | {"scale": random.choice(_SCALES)}
