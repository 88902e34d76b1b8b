"""Setting up weapons and showing them, as far as all rulesets do it alike."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from vehenv.engine.options import Dice
from vehenv.engine.records import assign
from vehenv.engine.rolls import mean_damage
from vehenv.engine.state import MAX_WEAPONS, Member, Skill, Weapon
from vehenv.files.encounter import WeaponSpec
from vehenv.files.playbook import tag_of
from vehenv.files.source import Place
from vehenv.files.values import DiceSpec, RangeSpec
from vehenv.rulesets.crew import distinct_names
from vehenv.rulesets.ruleset import Part

HOMEBREW_RANGE: Final = RangeSpec(6, 12)  # COM-40


def arm(
    weapon: Weapon, spec: WeaponSpec, damage: object, reach: object, names: tuple[str, str], ship_bonus: int = 0
) -> None:
    """`damage` and `reach` are the base's, which the typed ones replace. A playbook may call it by either name.

    COM-46: `ship_bonus` is what the undamaged ship adds to every attack, which a typed `attack` already includes.
    """
    assign(weapon, range=spec.range or reach, damage=spec.damage or damage, ignores_skill=spec.attack is not None)
    weapon.to_hit = spec.to_hit if spec.attack is None else spec.attack - ship_bonus
    assign(weapon, mean_damage=mean_damage(weapon.damage, 0, 0), tags=tuple(map(tag_of, names)))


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
    return DiceSpec(int(dice.count), int(dice.sides), int(dice.multiplier), int(dice.bonus))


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
        "fired": bool(weapon.used),
        "notes": part.notes,
    }


def in_force(**effects: object) -> list[str]:
    """The names of the effects that are set."""
    return [name for name, active in effects.items() if active]
