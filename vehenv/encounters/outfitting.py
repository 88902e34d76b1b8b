"""From a ship or a creature as it was typed to its record."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Final, cast

import numpy as np

from vehenv.encounters.abilities import HouseAbilities, equip
from vehenv.encounters.creatures import outfit_creature, rate_creature
from vehenv.encounters.roster import Listing
from vehenv.engine.primitives import overwrite
from vehenv.engine.state import Ship, State
from vehenv.files.creature import CreatureSpec
from vehenv.files.source import as_id
from vehenv.files.story import Motives
from vehenv.rulesets.ruleset import Manifest, Ruleset

_MOST_KEPT: Final = 4096
_NOT_OUTFIT: Final = ("name", "at", "count", "agent", "token", "arrives", "hidden", *Motives.model_fields)
_KEPT: dict[tuple[Ruleset, int, bytes, str], tuple[Ship, Manifest]] = {}


def _outfit_vehicle(ruleset: Ruleset, battle: State, ship: Ship, listing: Listing) -> Manifest:
    """Generated fleets repeat their ships, and the rules are slow uncompiled, so each build is remembered."""
    build = {key: value for key, value in listing.place.node.items() if as_id(key) not in _NOT_OUTFIT}
    key = (ruleset, int(battle.scale), cast(Any, battle.options).tobytes(), repr(build))
    if known := _KEPT.get(key):
        overwrite(ship, known[0])
        return known[1]
    manifest = ruleset.outfit(battle, ship, listing.spec, listing.place)
    if not manifest.warnings:  # they point at lines of one file
        if len(_KEPT) == _MOST_KEPT:
            _KEPT.clear()
        _KEPT[key] = (cast(Ship, np.frombuffer(cast(Any, ship).tobytes(), cast(Any, ship).dtype)[0]), manifest)
    return manifest


def outfit(ruleset: Ruleset, battle: State, ship: Ship, listing: Listing, house: HouseAbilities) -> Manifest:
    """Fill in a blank ship's record."""
    spec, place = listing.spec, listing.place
    if isinstance(spec, CreatureSpec):
        manifest = outfit_creature(ruleset, battle, ship, spec, place)
    else:
        manifest = _outfit_vehicle(ruleset, battle, ship, listing)
    if abilities := equip(ship, spec, place, house):
        manifest = replace(manifest, abilities=manifest.abilities + abilities)
    if ship.creature:
        rate_creature(ship)
    if spec.damage_threshold and (ship.creature or not ruleset.has_own_threshold):
        ship.least_hit = spec.damage_threshold
    battle.has_powers = battle.has_powers or ship.creature or ship.ability_count > 0
    return manifest
