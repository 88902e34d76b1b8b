"""What a GM may set on a starship vehicle, and what of it lasts beyond the battle."""

from __future__ import annotations

from typing import Any, Final

from vehenv.engine.codes import NONE
from vehenv.engine.sets import first_of, only
from vehenv.engine.state import Status
from vehenv.files.values import Misfit, spelled_out
from vehenv.rulesets.ruleset import Setting
from vehenv.rulesets.shields import SHIELD_SETTINGS
from vehenv.rulesets.starship.flying.dogfights import drop_out
from vehenv.rulesets.starship.flying.hiding import conceal, hide_dc, refuse_cover, reveal
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.state import Condition, Member, Role, Ship, State
from vehenv.rulesets.starship.vehicles.damage import set_condition
from vehenv.rulesets.starship.vehicles.roles import hand_over_controls
from vehenv.rulesets.starship.vehicles.stats import muster
from vehenv.rulesets.starship.vocabulary import Refusal
from vehenv.rulesets.weapons import carry_shots


def _set_hidden(battle: State, ship: Ship, hidden: int) -> None:
    if not hidden:
        reveal(battle, ship)
        return
    for refusal in Refusal:
        if refusal == refuse_cover(battle, ship):
            raise Misfit(f"it would be seen at once: {refusal.text} ({refusal.rule})")
    conceal(battle, ship, hide_dc(battle, ship))


def _set_role(battle: State, ship: Ship, member: Member, role: int) -> None:
    """STR-119, STR-122: it becomes the member's only role."""
    if member.index == ship.operator and role != Role.OPERATOR:
        raise Misfit("a vehicle has exactly one operator, so give that role to another member first (STR-119)")
    if member.index != ship.operator and role == Role.OPERATOR:
        hand_over_controls(battle, ship, member)
    member.roles, member.task = only(role), NONE


SETTINGS: Final = (
    Setting("condition", "condition", [condition.id for condition in Condition], apply=set_condition),
    *SHIELD_SETTINGS,
    Setting("hidden", "hidden", apply=_set_hidden),
    Setting("dodge", "dodging"),
    Setting("exposed", "exposed"),
    Setting(
        "role", "roles", [role.id for role in Role], "crew", apply=_set_role, read=lambda each: first_of(each.roles)
    ),
)


def settle(battle: State, ship: Ship, moved: bool) -> None:
    """STR-91."""
    if moved:
        drop_out(battle, ship)
        break_formation(battle, ship)
    if ship.status == Status.ACTIVE:
        ship.air, ship.grounded = 0, False
    battle.shaken_up = True
    muster(battle, ship)


def wear(typed: dict[str, Any], view: dict[str, Any]) -> dict[str, Any]:
    weapons = spelled_out(typed.get("weapons"), "base")
    carry_shots(weapons, view)
    ruined = {"shields": 0} if "shields_destroyed" in view["effects"] else {}
    return {"condition": view["condition"], "current_shields": view["shields"], "weapons": weapons, **ruined}
