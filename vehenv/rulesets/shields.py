"""Setting up shields and showing them."""

from __future__ import annotations

from typing import Any, Final

from vehenv.engine.records import assign
from vehenv.engine.shields import Shields
from vehenv.files.source import Place
from vehenv.rulesets.ruleset import Setting

SHIELD_SETTINGS: Final = (
    Setting("shields", "shields.rating", range(901), most="shields.maximum"),
    Setting("shields_up", "shields.raised"),
)
SHIELD_LABELS: Final = dict.fromkeys(("sr", "shield_rating", "shield"), "shields")


def fit_shields(shields: Shields, maximum: int, current: int | None, place: Place, raised: bool = True) -> None:
    if current is not None and current > maximum:
        raise place.at("current_shields").error(f"more than the ship's maximum of {maximum}; give `shields` too")
    assign(shields, raised=raised, maximum=maximum, rating=maximum if current is None else current)


def view_shields(shields: Shields) -> dict[str, Any]:
    """`shields` is the rating as it stands now, whether or not they are up."""
    rating = max(0, int(shields.rating) + int(shields.boost))
    return {"shields": rating, "max_shields": int(shields.maximum), "shields_up": bool(shields.raised)}
