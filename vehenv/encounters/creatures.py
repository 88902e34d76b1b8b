"""COM-65: a creature's record. The ruleset outfits its body, and its weapons become abilities."""

from __future__ import annotations

from statistics import fmean
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.records import assign
from vehenv.engine.rolls import mean_of
from vehenv.engine.state import MAX_ATTACKS, Aim, Cost, Ship, Skill, State
from vehenv.files.creature import CreatureSpec
from vehenv.files.playbook import tag_of
from vehenv.files.source import Fields, Place, located_at
from vehenv.files.validation import validate
from vehenv.files.values import RangeSpec
from vehenv.rulesets.ruleset import Manifest, Part, Ruleset
from vehenv.rulesets.weapons import name_weapons, stock_up

CREATURE: Final = "creature"
_REACH: Final = RangeSpec(1, 1)


def _embody(ruleset: Ruleset, battle: State, ship: Ship, spec: CreatureSpec, place: Place) -> None:
    if ruleset.creature is None:
        raise place.at(CREATURE).error(f"the {ruleset.name} rules have no creatures")
    keys = {**ruleset.creature, "tier": spec.tier, "hp": spec.hp, "ac": spec.ac, "speed": spec.speed}
    body = located_at(keys, place.at(CREATURE))
    if spec.size and "size" in keys:
        body = {key: value for key, value in body.items() if key != "size"} | located_at(
            {"size": spec.size}, place.at("size")
        )
    typed = place.holding(Fields(body))
    ruleset.outfit(battle, ship, validate(ruleset.ship_spec, typed), typed)
    assign(ship, creature=True, weapon_count=0, hardpoint_count=0)
    hooks.refit(battle, ship)


def outfit_creature(ruleset: Ruleset, battle: State, ship: Ship, spec: CreatureSpec, place: Place) -> Manifest:
    _embody(ruleset, battle, ship, spec, place)
    beast = ship.crew[0]
    beast.attacks = spec.attacks or min(max(1, len(spec.weapons)), MAX_ATTACKS)
    for skill, total in spec.skills.items():
        beast.skills[skill] = total
    named = name_weapons(spec.weapons, ["attack"] * len(spec.weapons), place.at("weapons"))
    parts = tuple(
        Part(part.name, typed.name or part.kind, part.notes) for part, typed in zip(named, spec.weapons, strict=True)
    )
    for weapon, typed, part in zip(ship.abilities, spec.weapons, parts, strict=False):
        assign(weapon, cost=Cost.ATTACK, aim=Aim.ENEMY, rolls_attack=True, harms=True, piercing=typed.piercing)
        assign(weapon, dice=typed.damage, range=typed.range or _REACH, tags=(tag_of(part.name), tag_of(part.kind)))
        weapon.attack = beast.skills[Skill.ATTACK] + typed.to_hit if typed.attack is None else typed.attack
        stock_up(weapon.supply, typed.shots, typed.recharge)
    ship.ability_count = len(parts)
    harmless = not parts and not any(each.damage for each in spec.abilities)
    warnings = (place.problem("the creature has no weapon; list one under `weapons`"),) * harmless
    return Manifest(CREATURE, (Part(CREATURE, CREATURE),), (), (), warnings, abilities=parts)


def rate_creature(creature: Ship) -> None:
    """The figures by which agents move and judge it: those of its weapons, or without any, of its harmful abilities."""
    blows = [each for each in creature.abilities[: creature.ability_count] if each.harms and each.aim == Aim.ENEMY]
    weapons = [each for each in blows if each.cost == Cost.ATTACK]
    if used := weapons or blows:
        normal = [each.range.normal for each in used]
        assign(
            creature,
            close_range=min(normal),
            normal_range=max(normal),
            long_range=max(each.range.long for each in used),
        )
        creature.to_hit = round(fmean(each.attack for each in used))
        creature.firepower = max(0.0, fmean(mean_of(each.dice) for each in used)) * (
            creature.crew[0].attacks if weapons else 1
        )
