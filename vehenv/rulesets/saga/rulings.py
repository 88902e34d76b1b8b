"""What a GM may set on a saga vehicle, and what of it lasts beyond the battle."""

from __future__ import annotations

from typing import Any, Final

from vehenv.engine.state import Status
from vehenv.rulesets.ruleset import Setting
from vehenv.rulesets.saga.roles import muster
from vehenv.rulesets.saga.state import CRIPPLED, Ship, State
from vehenv.rulesets.shields import SHIELD_SETTINGS

SETTINGS: Final = (
    Setting("track", "track", range(1, CRIPPLED + 1)),
    *SHIELD_SETTINGS,
    Setting("fight_defensively", "defensive"),
    Setting("full_stop", "stationary"),
)


def settle(battle: State, ship: Ship, moved: bool) -> None:
    ship.inside = ship.inside and not moved
    if ship.status == Status.ACTIVE:
        ship.track = min(ship.track, CRIPPLED)
    muster(battle, ship)


def wear(typed: dict[str, Any], view: dict[str, Any]) -> dict[str, Any]:
    return {"track": min(view["track"], CRIPPLED), "current_shields": min(view["shields"], view["max_shields"])}
