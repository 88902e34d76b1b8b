"""Varied starship encounters from a seed. With the default settings this is `match`'s generator, and is frozen."""

from __future__ import annotations

from random import Random
from typing import Any, Final

from vehenv.rulesets.generator import GeneratorSettings, face_off
from vehenv.rulesets.starship.state import MAX_WING

_LIGHT: Final = ("twin_medium_blaster", "twin_laser_cannon", "quad_laser_cannon", "twin_ion_cannon")
_MEDIUM: Final = ("quad_laser_cannon", "quad_ion_cannon", "heavy_laser", "quad_medium_blaster")
_ORDNANCE: Final = ("missile_launcher", "rocket_launcher", "photon_torpedo")
_HEAVY: Final = ("turboblaster", "turboion", "turbolaser")
# By stock vehicle: what a refit may put on each of its mounts.
_MOUNTS: Final[dict[str, tuple[tuple[str, ...], ...]]] = {
    "speeder": (_LIGHT, ("grenade_launcher", "rocket_launcher")),
    "interceptor": (_LIGHT,),
    "strike_fighter": (_LIGHT, _ORDNANCE),
    "bomber": (_LIGHT, _ORDNANCE, _ORDNANCE),
    "light_freighter": (_MEDIUM, _MEDIUM, (*_ORDNANCE, "tractor_beam")),
    "corvette": (_HEAVY, _HEAVY, _MEDIUM, (*_ORDNANCE, "tractor_beam")),
    "frigate": (_HEAVY, _HEAVY, _HEAVY, _MEDIUM, (*_ORDNANCE, "tractor_beam")),
    "cruiser": (_HEAVY, _HEAVY, _HEAVY, _HEAVY, _MEDIUM, (*_ORDNANCE, "tractor_beam")),
}
_FIGHTERS: Final = ("interceptor", "strike_fighter", "bomber")
_NEAR_THE_GROUND: Final = ("speeder", *_FIGHTERS, "light_freighter")
_TRAITS: Final = ("stealth", "stealth", "spotter", "ion_vulnerable", "ion_resistant")
_STOCK_SHARE: Final = 0.5
_PERSONAL_SHARE: Final = 0.2
_WING_SHARE: Final = 0.3
_ROUNDS_TO_SURVIVE: Final = ((5, 8), (6, 9), (7, 10), (7, 11))  # about as long as such fleets fight


def _ship(random: Random, settings: GeneratorSettings, hull: str) -> dict[str, Any]:
    ship: dict[str, Any] = {"base": hull, "tier": random.choice(settings.tiers)}
    if random.random() >= _STOCK_SHARE:
        ship["weapons"] = [random.choice(choices) for choices in _MOUNTS[hull]]
        if hull != "speeder" and random.random() < 0.5:
            ship["traits"] = [random.choice(_TRAITS)]
    return ship


def _fleet(random: Random, settings: GeneratorSettings, hulls: list[str], size: int) -> list[dict[str, Any]]:
    """Any wing comes last, so that the ship which may have to escape is rarely part of it."""
    fighters = [hull for hull in hulls if hull in _FIGHTERS]
    wing = []
    if size > 1 and fighters and random.random() < _WING_SHARE:
        fighter = _ship(random, settings, random.choice(fighters)) | {"wing": "Wing"}
        wing = [fighter] * random.randint(2, min(size, MAX_WING))
    return [_ship(random, settings, random.choice(hulls)) for _ in range(size - len(wing))] + wing


def generate(random: Random, settings: GeneratorSettings) -> dict[str, Any]:
    allowed = settings.hulls_among(list(_MOUNTS))
    in_space = [hull for hull in allowed if hull != "speeder"]
    low = [hull for hull in allowed if hull in _NEAR_THE_GROUND]
    is_personal = not in_space or (bool(low) and random.random() < _PERSONAL_SHARE)
    hulls = low if is_personal else in_space
    encounter = face_off(random, settings, lambda size: _fleet(random, settings, hulls, size), _ROUNDS_TO_SURVIVE)
    for side in ("players", "enemies"):
        for follower in [ship for ship in encounter[side]["ships"] if "wing" in ship][1:]:
            del follower["at"]
    return encounter | {"scale": "personal" if is_personal else "space"}
