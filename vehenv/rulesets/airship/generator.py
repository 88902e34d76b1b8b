"""Varied airship encounters from a seed. With the default settings this is `match`'s generator, and is frozen."""

from __future__ import annotations

from random import Random
from typing import Any, Final

from vehenv.files.values import parse_choice
from vehenv.rulesets.airship.schema import CLASSES, SLOT_MODULES
from vehenv.rulesets.airship.state import Module, Mount, Slot
from vehenv.rulesets.generator import GeneratorSettings, mirrored_rows

_STOCK_SHARE: Final = 0.5
_WEAPON_SHARE: Final = 0.75  # of utility slots after the first, which always holds a weapon
_ROUNDS_TO_SURVIVE: Final = {1: (9, 12), 2: (12, 15), 3: (15, 18), 4: (18, 21)}  # about as long as such fleets fight


def _refit(random: Random, hull_class: str) -> dict[str, Any]:
    hull = CLASSES[hull_class]
    ship: dict[str, Any] = {"class": hull_class}
    for slot in (Slot.HULL, Slot.ENGINE):
        ship[slot.id] = [random.choice(SLOT_MODULES[slot]).id for _ in range(hull.slots[slot])]
    utility: list[str] = []
    for index in range(hull.slots[Slot.UTILITY]):
        if index == 0 or random.random() < _WEAPON_SHARE:
            heaviest = Mount.HEAVY if Mount.SIEGE.id in utility else hull.heaviest
            utility.append(random.choice([mount for mount in Mount if heaviest - 2 <= mount <= heaviest]).id)
        else:
            utility.append(random.choice((Module.SENSORS, Module.BOARDING_TOOLS, Module.SUPPORT_SYSTEM)).id)
    return ship | {"utility": utility}


def _fleet(random: Random, settings: GeneratorSettings, size: int) -> list[dict[str, Any]]:
    hulls = [parse_choice(hull, {name: name for name in CLASSES}, "hull") for hull in settings.hulls] or list(CLASSES)
    ships = []
    for _ in range(size):
        hull_class = random.choice(hulls)
        ship = {"base": hull_class} if random.random() < _STOCK_SHARE else _refit(random, hull_class)
        ships.append(ship | {"tier": random.choice(settings.tiers)})
    return ships


def generate(random: Random, settings: GeneratorSettings) -> dict[str, Any]:
    """Two fleets face each other from the west and the east. If one has an objective of its own, it is the players'."""
    size, sky, objective = map(random.choice, (settings.ships, settings.terrain, settings.objectives))
    assert isinstance(size, int) and isinstance(sky, str)
    width, height = random.randint(26, 40), random.randint(16, 28)
    players = _fleet(random, settings, size)
    enemies = players if settings.mirrored else _fleet(random, settings, size)
    front = (width - 1 - random.randint(10, 20)) // 2
    lanes = random.sample(range(height // 2 - 5, height // 2 + 6), size)
    starts = [(front - random.randint(0, 2), y) for y in lanes]
    rows = mirrored_rows(random, sky, width, height, starts)
    encounter: dict[str, Any] = {
        "ruleset": "airship",
        "map": {"rows": rows} if sky != "open" else {"size": [width, height]},
        "players": {
            "ships": [
                ship | {"name": f"Blue {number}", "at": [x, y]}
                for number, (ship, (x, y)) in enumerate(zip(players, starts, strict=True), 1)
            ]
        },
        "enemies": {
            "ships": [
                ship | {"name": f"Red {number}", "at": [width - 1 - x, y]}
                for number, (ship, (x, y)) in enumerate(zip(enemies, starts, strict=True), 1)
            ]
        },
    }
    if objective == "escape":
        encounter["players"] |= {"objective": {"escape": "Blue 1"}, "home_edge": "east"}
    elif objective == "survive":
        encounter["players"]["objective"] = {"survive": random.randint(*_ROUNDS_TO_SURVIVE[min(size, 4)])}
    return encounter
