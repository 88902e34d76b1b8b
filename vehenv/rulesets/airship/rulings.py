"""What a GM may set on an airship, and what of it lasts beyond the battle."""

from __future__ import annotations

from typing import Any, Final

from vehenv.files.values import spelled_out
from vehenv.rulesets.airship.modules import refit
from vehenv.rulesets.airship.state import Condition, Ship, Slot, State
from vehenv.rulesets.ruleset import Setting
from vehenv.rulesets.weapons import carry_shots

SETTINGS: Final = (
    Setting("state", "state", [state.id for state in Condition], of="hardpoints"),
    Setting("take_cover", "in_cover"),
    Setting("evade", "evading"),
    Setting("attack_run", "on_attack_run"),
    Setting("suppressed", "suppressed"),
    Setting("shaken", "shaken", of="crew"),
)


def settle(battle: State, ship: Ship, moved: bool) -> None:
    refit(battle, ship)


def wear(typed: dict[str, Any], view: dict[str, Any]) -> dict[str, Any]:
    slots = {}
    for slot in Slot:
        states = [hardpoint["state"] for hardpoint in view["hardpoints"] if hardpoint["slot"] == slot.id]
        modules = spelled_out(typed.get(slot.id), "base") + [{"base": "empty"}] * len(states)
        slots[slot.id] = [module | {"state": state} for module, state in zip(modules, states, strict=False)]
    utility = [hardpoint["name"] for hardpoint in view["hardpoints"] if hardpoint["slot"] == Slot.UTILITY.id]
    carry_shots([slots[Slot.UTILITY.id][utility.index(weapon["name"])] for weapon in view["weapons"]], view)
    return slots
