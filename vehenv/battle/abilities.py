"""A ship's abilities, and the effects that are on it, as plain JSON data and in words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from vehenv.encounters.encounter import Encounter
from vehenv.engine.codes import NONE
from vehenv.engine.journal import Edge
from vehenv.engine.state import Ability, Affects, Aim, Changes, Cost, Effect, Ship
from vehenv.files.values import RangeSpec
from vehenv.rulesets.ruleset import Manifest, Part
from vehenv.rulesets.weapons import dice_of, view_supply

View = dict[str, Any]

_ON_ATTACKS: Final = {"attack", "damage", "advantage", "disadvantage"}


def _changes(changes: Changes) -> View:
    """As an `effect` is typed."""
    typed: View = {key: int(getattr(changes, key)) for key in ("attack", "damage", "ac", "speed")}
    typed |= {
        Edge(changes.edge).id: bool(changes.edge),
        "against": changes.edge_against and Edge(changes.edge_against).id,
    }
    return {key: value for key, value in typed.items() if value}


def changes_in_words(changes: Mapping[str, Any]) -> str:
    words = {"attack": "{:+} to hit", "damage": "{:+} damage", "ac": "{:+} AC", "speed": "{:+} speed"}
    words |= {"advantage": "advantage", "disadvantage": "disadvantage", "against": "attacks on it have {}"}
    return ", ".join(words[key].format(value) for key, value in changes.items())


def recharge_in_words(least: int) -> str:
    return f"recharge {least}" + "-6" * (least != 6)


def _in_words(ability: View) -> str:
    whom = {"hull": "", "crew": " to the crew", "user": " to the user"}[ability["affects"]]
    lasting = f" for {ability['rounds']} round{'s' * (ability['rounds'] != 1)}" if ability["rounds"] else ""
    lasting = lasting or (" on the next attack" if set(ability["effect"]) <= _ON_ATTACKS else " until the next turn")
    uses = f"{ability['uses_left']} of {ability['uses']} use{'s' * (ability['uses'] != 1)} left"
    figures = {
        "cost": ability["cost"].replace("_", " "),
        "range": f"{ability['target']} within {ability['range']}",
        "area": f"radius {ability['area']}",
        "check": f"DC {ability['check']} check",
        "attack": f"{ability['attack'] or 0:+} to hit",
        "save": f"DC {ability['save']} save",
        "damage": f"{ability['damage']} damage{whom}",
        "piercing": f"piercing {ability['piercing']}",
        "heal": f"heals {ability['heal']}{whom}",
        "effect": changes_in_words(ability["effect"]) + lasting,
        "grants": "grants another action",
        "uses": uses,
        "recharge": recharge_in_words(ability["recharge"]),
        "recharging": "not yet recharged",
        "banned": "banned",
    }
    return ", ".join(text for key, text in figures.items() if ability[key] or (key, ability[key]) == ("attack", 0))


def _range(ability: Ability) -> str:
    normal, long = int(ability.range.normal), int(ability.range.long)
    return str(normal if normal == long else RangeSpec(normal, long))


def _ability(ability: Ability, part: Part, manifest: Manifest) -> View:
    dice = str(dice_of(ability.dice))
    seen = {
        "name": part.name,
        "member": None if ability.member == NONE else manifest.crew[ability.member].name,
        "cost": Cost(ability.cost).id,
        "uses": max(int(ability.supply.most), int(ability.supply.left)) if ability.supply.limited else None,
        **view_supply(ability.supply, "uses_left"),
        "target": Aim(ability.aim).id,
        "range": None if ability.aim == Aim.OWN else _range(ability),
        "area": int(ability.area),
        "attack": int(ability.attack) if ability.rolls_attack else None,
        "save": int(ability.save) or None,
        "check": int(ability.check) or None,
        "damage": dice if ability.harms else None,
        "heal": dice if ability.heals else None,
        "affects": Affects(ability.affects).id,
        "piercing": int(ability.piercing),
        "effect": _changes(ability.changes),
        "rounds": int(ability.rounds) or None,
        "grants": "action" if ability.grants_action else None,
        "banned": bool(ability.banned),
        "notes": part.notes,
    }
    return seen | {"text": _in_words(seen)}


def abilities_of(ship: Ship, manifest: Manifest) -> list[View]:
    """All but a creature's weapons."""
    pairs = zip(ship.abilities, manifest.abilities, strict=False)
    return [_ability(ability, part, manifest) for ability, part in pairs if ability.cost != Cost.ATTACK]


def natural_weapons_of(creature: Ship, manifest: Manifest) -> list[View]:
    """With the keys that every weapon has."""
    return [
        {
            "name": part.name,
            "damage": str(dice_of(weapon.dice)),
            "range": str(RangeSpec(int(weapon.range.normal), int(weapon.range.long))),
            "to_hit": int(weapon.attack),
            "attack": int(weapon.attack),
            "attack_by": {},
            "piercing": int(weapon.piercing),
            **view_supply(weapon.supply, "shots"),
            "fired": bool(weapon.used),
            "notes": part.notes,
        }
        for weapon, part in zip(creature.abilities, manifest.abilities, strict=False)
        if weapon.cost == Cost.ATTACK
    ]


def _effect(encounter: Encounter, effect: Effect, manifest: Manifest, is_creature: bool) -> View:
    source, changes = encounter.ships[effect.source], _changes(effect.changes)
    member = None if effect.member == NONE or is_creature else manifest.crew[effect.member].name
    whose = f"{member}'s" if member else "the"
    lasting = f"until {source.name}'s turn in round {effect.ends}" if effect.ends else f"for {whose} next attack"
    return {
        "name": source.manifest.abilities[effect.ability].name,
        "source": source.name,
        "member": member,
        "changes": changes,
        "ends": int(effect.ends) or None,
        "text": f"{changes_in_words(changes)} {lasting}",
    }


def effects_on(encounter: Encounter, ship: Ship, manifest: Manifest) -> list[View]:
    return [_effect(encounter, effect, manifest, ship.creature) for effect in ship.effects[: ship.effect_count]]
