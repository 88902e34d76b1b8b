"""What a GM may set on a saga vehicle, and what of it lasts beyond the battle."""

from __future__ import annotations

from typing import Any, Final

from vehenv.engine.codes import NONE
from vehenv.engine.sets import first_of
from vehenv.engine.state import Status
from vehenv.files.values import Misfit, spelled_out
from vehenv.rulesets.ruleset import Setting
from vehenv.rulesets.saga.roles import muster, take_role
from vehenv.rulesets.saga.state import CRIPPLED, FIRST_GUN, POST_NAMES, Member, Role, Ship, State
from vehenv.rulesets.shields import SHIELD_SETTINGS
from vehenv.rulesets.weapons import carry_shots


def _post_of(member: Member) -> int:
    """Its first; a passenger shows as other crew."""
    role = first_of(member.roles)
    return FIRST_GUN + member.gun if role == Role.GUNNER and member.gun != NONE else min(role, Role.OTHER_CREW)


def _set_post(battle: State, ship: Ship, member: Member, post: int) -> None:
    """SAG-04, without its limits."""
    if post >= FIRST_GUN + ship.weapon_count:
        raise Misfit("the vehicle has no such gun", POST_NAMES[: FIRST_GUN + ship.weapon_count])
    took_role = member.took_role
    take_role(battle, ship, member, post)
    member.took_role = took_role


SETTINGS: Final = (
    Setting("track", "track", range(1, CRIPPLED + 1)),
    *SHIELD_SETTINGS,
    Setting("fight_defensively", "defensive"),
    Setting("full_stop", "stationary"),
    Setting("role", "roles", POST_NAMES, "crew", apply=_set_post, read=_post_of),
)


def settle(battle: State, ship: Ship, moved: bool) -> None:
    ship.inside = ship.inside and not moved
    if ship.status == Status.ACTIVE:
        ship.track = min(ship.track, CRIPPLED)
    muster(battle, ship)


def wear(typed: dict[str, Any], view: dict[str, Any]) -> dict[str, Any]:
    worn = {"track": min(view["track"], CRIPPLED), "current_shields": min(view["shields"], view["max_shields"])}
    weapons = spelled_out(typed.get("weapons"), "base")
    return worn | ({"weapons": weapons} if carry_shots(weapons, view) else {})
