"""A saga vehicle as plain data."""

from __future__ import annotations

from typing import Any, Final

from vehenv.engine.codes import NONE
from vehenv.rulesets.ruleset import Manifest, Part
from vehenv.rulesets.saga.options import Size
from vehenv.rulesets.saga.state import FIRST_GUN, POST_NAMES, Pace, Power, Ship, State, Weapon
from vehenv.rulesets.saga.vehicle import track_penalty
from vehenv.rulesets.shields import view_shields
from vehenv.rulesets.weapons import attack_skills, dice_of, in_force, view_weapon

FIGURES: Final = ("shields", "collision", "max_velocity", "gunner", "specialist")


def _weapon(battle: State, ship: Ship, weapon: Weapon, part: Part, manifest: Manifest) -> dict[str, Any]:
    skills = attack_skills([] if weapon.gunner == NONE else [ship.crew[weapon.gunner]], manifest.crew)
    gunner = None if weapon.gunner == NONE else manifest.crew[weapon.gunner].name
    return view_weapon(weapon, part, skills, track_penalty(battle, ship)) | {"gunner": gunner}


def names_of_guns(manifest: Manifest) -> dict[str, str]:
    """SAG-04: orders count the guns from 0, and people from 1."""
    posts = zip(POST_NAMES[FIRST_GUN:], manifest.weapons, strict=False)
    return {post: f"gunner of the {weapon.name}" for post, weapon in posts}


def view_ship(battle: State, ship: Ship, manifest: Manifest) -> dict[str, Any]:
    is_rerouted = ship.power_to != NONE
    return {
        **view_shields(ship.shields),
        "size": Size(ship.size_class).id,
        "track": int(ship.track),
        "states": [
            *[f"track step {ship.track} ({int(track_penalty(battle, ship)):+})"] * bool(ship.track > 1),
            *["shields down"] * bool(ship.shields.maximum and not ship.shields.raised),
        ],
        "strength": int(ship.strength),
        "dexterity": int(ship.dexterity),
        "max_velocity": int(ship.max_velocity),
        "collision": str(dice_of(ship.collision_dice)),
        "reroute": {"source": Power(ship.power_from).id, "to": Power(ship.power_to).id} if is_rerouted else None,
        "effects": in_force(
            full_stop=ship.stationary,
            all_out=ship.pace == Pace.ALL_OUT,
            max_velocity=ship.pace == Pace.MAX_VELOCITY,
            fight_defensively=ship.defensive,
            help=ship.helped,
            reroute=is_rerouted,
            analyzed=ship.read_by,
            evaluate=ship.weak_points or ship.evaluator != NONE,
            inside=ship.inside,
        ),
        "crew": [
            {
                "has_move_action": bool(member.has_move_action),
                "mechanic": bool(member.mechanic),
                "specialist": bool(member.specialist),
                "effects": in_force(aim=member.aimed_at != NONE, assist=member.assisted),
            }
            for member in ship.crew[: ship.crew_count]
        ],
        "weapons": [
            _weapon(battle, ship, weapon, part, manifest)
            for weapon, part in zip(ship.weapons, manifest.weapons, strict=False)
        ],
    }
