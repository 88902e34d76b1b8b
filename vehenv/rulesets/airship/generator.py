"""Varied airship encounters from a seed. With the default settings this is `match`'s generator, and is frozen."""

from __future__ import annotations

from random import Random
from typing import Any, Final

from vehenv.files.options import options_record
from vehenv.files.source import Place
from vehenv.rulesets.airship.options import Options
from vehenv.rulesets.airship.schema import CLASSES, SLOT_MODULES, class_figure
from vehenv.rulesets.airship.state import Module, Mount, Slot
from vehenv.rulesets.generator import GeneratorSettings, face_off

_STOCK_SHARE: Final = 0.5
_WEAPON_SHARE: Final = 0.75  # of utility slots after the first, which always holds a weapon
_ROUNDS_TO_SURVIVE: Final = ((9, 12), (12, 15), (15, 18), (18, 21))  # about as long as such fleets fight


def _refit(random: Random, hull_class: str) -> dict[str, Any]:
    hull, as_written = CLASSES[hull_class], options_record(Options, (), Place({}))[0]
    slots = {slot: class_figure(as_written, hull_class, f"{slot.id}_slots") for slot in Slot}
    ship: dict[str, Any] = {"class": hull_class}
    for slot in (Slot.HULL, Slot.ENGINE):
        ship[slot.id] = [random.choice(SLOT_MODULES[slot]).id for _ in range(slots[slot])]
    utility: list[str] = []
    for index in range(slots[Slot.UTILITY]):
        if index == 0 or random.random() < _WEAPON_SHARE:
            heaviest = Mount.HEAVY if Mount.SIEGE.id in utility else hull.heaviest
            utility.append(random.choice([mount for mount in Mount if heaviest - 2 <= mount <= heaviest]).id)
        else:
            utility.append(random.choice((Module.SENSORS, Module.BOARDING_TOOLS, Module.SUPPORT_SYSTEM)).id)
    return ship | {"utility": utility}


def _fleet(random: Random, settings: GeneratorSettings, size: int) -> list[dict[str, Any]]:
    hulls = settings.hulls_among(list(CLASSES))
    ships = []
    for _ in range(size):
        hull_class = random.choice(hulls)
        ship = {"base": hull_class} if random.random() < _STOCK_SHARE else _refit(random, hull_class)
        ships.append(ship | {"tier": random.choice(settings.tiers)})
    return ships


def generate(random: Random, settings: GeneratorSettings) -> dict[str, Any]:
    return face_off(random, settings, lambda size: _fleet(random, settings, size), _ROUNDS_TO_SURVIVE)
