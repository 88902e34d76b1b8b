"""Setting up weapons and showing them, as far as all rulesets do it alike."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, cast

from vehenv.engine.options import Dice
from vehenv.engine.records import assign
from vehenv.engine.rolls import mean_damage
from vehenv.engine.state import MAX_WEAPONS, Member, Skill, Supply, Weapon
from vehenv.files.encounter import WeaponSpec
from vehenv.files.playbook import tag_of
from vehenv.files.source import Place
from vehenv.files.values import DiceSpec, RangeSpec
from vehenv.rulesets.crew import distinct_names
from vehenv.rulesets.ruleset import Part

HOMEBREW_RANGE: Final = RangeSpec(6, 12)  # COM-40


def stock_up(supply: Supply, left: int | None, recharge: int | None) -> None:
    """COM-56, COM-62. With no number `left`, there is no limit."""
    assign(supply, limited=left is not None, left=left or 0, recharge=recharge or 0)


def view_supply(supply: Supply, key: str) -> dict[str, Any]:
    """`key` is the name for what is left."""
    left = int(supply.left) if supply.limited else None
    return {key: left, "recharge": int(supply.recharge) or None, "recharging": bool(supply.drained)}


def carry_shots(typed: Sequence[dict[str, Any]], view: Mapping[str, Any]) -> bool:
    """Put the shots that are left into a ship's weapons as they were typed, and say whether any has a limit."""
    limited = [(each, seen) for each, seen in zip(typed, view["weapons"], strict=True) if seen["shots"] is not None]
    for weapon, seen in limited:
        weapon["shots"] = seen["shots"]
    return bool(limited)


def arm(
    weapon: Weapon, spec: WeaponSpec, damage: object, reach: object, names: tuple[str, str], ship_bonus: int = 0
) -> None:
    """`damage` and `reach` are the base's, which the typed ones replace. A playbook may call it by either name.

    COM-46: `ship_bonus` is what the undamaged ship adds to every attack, which a typed `attack` already includes.
    """
    assign(weapon, range=spec.range or reach, damage=spec.damage or damage, ignores_skill=spec.attack is not None)
    weapon.to_hit = spec.to_hit if spec.attack is None else spec.attack - ship_bonus
    assign(weapon, mean_damage=mean_damage(weapon.damage, 0, 0), tags=tuple(map(tag_of, names)))
    weapon.piercing = spec.piercing
    stock_up(weapon.supply, spec.shots, spec.recharge)


def name_weapons(specs: Sequence[WeaponSpec], kinds: Sequence[str], place: Place) -> tuple[Part, ...]:
    """COM-40. Two guns of one make share a name as readily as two stock ones do."""
    if len(specs) > MAX_WEAPONS:
        raise place.error(f"a ship has at most {MAX_WEAPONS} weapons (COM-34)")
    typed = [spec.name for spec in specs]
    given = [name if typed.count(name) == 1 else None for name in typed]
    defaults = [name or kind.replace("_", " ") for name, kind in zip(typed, kinds, strict=True)]
    names = distinct_names(given, defaults, [place.at(index) for index in range(len(specs))])
    return tuple(Part(name, kind, spec.notes) for name, kind, spec in zip(names, kinds, specs, strict=True))


def find_twins(weapons: Sequence[Weapon], specs: Sequence[WeaponSpec]) -> None:
    builds = [{**vars(spec), "notes": None} for spec in specs]
    for index, (weapon, build) in enumerate(zip(weapons, builds, strict=False)):
        assign(weapon, index=index, twin=builds.index(build))


def dice_of(dice: Dice) -> DiceSpec:
    return DiceSpec(*cast(Any, dice).tolist())


def attack_skills(gunners: Iterable[Member], crew: Sequence[Part]) -> dict[str, int]:
    """Of those who are conscious, by name."""
    return {crew[each.index].name: int(each.skills[Skill.ATTACK]) for each in gunners if each.hp > 0}


def view_weapon(
    weapon: Weapon, part: Part, skills: Mapping[str, int] | None = None, ship_bonus: int = 0
) -> dict[str, Any]:
    """`skills` are those of whoever may fire it, and `ship_bonus` is what the ship adds to every attack just now."""
    bonus, ignores_skill = int(weapon.to_hit) + int(ship_bonus), bool(weapon.ignores_skill)
    totals = {name: bonus + (0 if ignores_skill else skill) for name, skill in (skills or {}).items()}
    return {
        "name": part.name,
        "damage": str(dice_of(weapon.damage)),
        "range": str(RangeSpec(int(weapon.range.normal), int(weapon.range.long))),
        "to_hit": int(weapon.to_hit),
        "attack": bonus if ignores_skill else max(totals.values(), default=None),
        "attack_by": totals,
        "piercing": int(weapon.piercing),
        **view_supply(weapon.supply, "shots"),
        "fired": bool(weapon.used),
        "notes": part.notes,
    }


def in_force(**effects: object) -> list[str]:
    """The names of the effects that are set."""
    return [name for name, active in effects.items() if active]
