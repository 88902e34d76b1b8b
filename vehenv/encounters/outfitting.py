"""Remembering ships that have been outfitted. Generated fleets repeat them, and the rules are slow uncompiled."""

from __future__ import annotations

from typing import Any, Final, cast

from vehenv.encounters.roster import Listing
from vehenv.engine.primitives import overwrite
from vehenv.engine.state import Ship, State
from vehenv.files.source import as_id
from vehenv.files.story import Motives
from vehenv.rulesets.ruleset import Manifest, Ruleset

_MOST_KEPT: Final = 4096
_NOT_OUTFIT: Final = ("name", "at", "count", "agent", "arrives", "hidden", *Motives.model_fields)
_KEPT: dict[tuple[Ruleset, int, bytes, str], tuple[Ship, Manifest]] = {}


def outfit(ruleset: Ruleset, battle: State, ship: Ship, listing: Listing) -> Manifest:
    """Fill in a blank ship's record."""
    build = {key: value for key, value in listing.place.node.items() if as_id(key) not in _NOT_OUTFIT}
    key = (ruleset, int(battle.scale), cast(Any, battle.options).tobytes(), repr(build))
    if known := _KEPT.get(key):
        overwrite(ship, known[0])
        return known[1]
    manifest = ruleset.outfit(battle, ship, listing.spec, listing.place)
    if not manifest.warnings:  # they point at lines of one file
        if len(_KEPT) == _MOST_KEPT:
            _KEPT.clear()
        _KEPT[key] = (cast(Any, ship).copy(), manifest)
    return manifest
