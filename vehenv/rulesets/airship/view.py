"""An airship as plain data."""

from __future__ import annotations

from typing import Any

from vehenv.engine.codes import NONE
from vehenv.rulesets.airship.modules import own_cover, shielding_left, weapon_of
from vehenv.rulesets.airship.state import Condition, Hardpoint, Role, Ship, Slot, State
from vehenv.rulesets.ruleset import Manifest, Part
from vehenv.rulesets.weapons import attack_skills, in_force, view_weapon


def _weapon(weapon: Hardpoint, part: Part, skills: dict[str, int], sensors: int) -> dict[str, Any]:
    return view_weapon(weapon, part, skills, sensors) | {"mount": part.kind, "state": Condition(weapon.state).id}


def _hardpoint(hardpoint: Hardpoint, part: Part) -> dict[str, Any]:
    return {
        "name": part.name,
        "slot": Slot(hardpoint.slot).id,
        "module": part.kind,
        "state": Condition(hardpoint.state).id,
        "braced": bool(hardpoint.braced),
        "notes": part.notes,
    }


def view_ship(battle: State, ship: Ship, manifest: Manifest) -> dict[str, Any]:
    skills = attack_skills((each for each in ship.crew[: ship.crew_count] if each.role == Role.GUNNER), manifest.crew)
    return {
        "ac": int(ship.ac + own_cover(battle, ship)),
        "plating": int(ship.plating),
        "shielding": int(shielding_left(ship)),
        "effects": in_force(
            take_cover=ship.in_cover,
            evade=ship.evading,
            attack_run=ship.on_attack_run,
            redline=ship.redlined,
            suppressed=ship.suppressed,
            target_lock=ship.locked_on != NONE,
            rally=ship.rallied,
            emergency_orders=ship.orders_pending,
        ),
        "crew": [
            {
                "temporary_hp": int(member.temporary_hp),
                "effects": in_force(command=member.commanded, boost=member.boosted, shaken=member.shaken),
            }
            for member in ship.crew[: ship.crew_count]
        ],
        "weapons": [
            _weapon(weapon_of(ship, index), part, skills, ship.sensors) for index, part in enumerate(manifest.weapons)
        ],
        "hardpoints": [
            _hardpoint(hardpoint, part) for hardpoint, part in zip(ship.hardpoints, manifest.hardpoints, strict=False)
        ],
    }
