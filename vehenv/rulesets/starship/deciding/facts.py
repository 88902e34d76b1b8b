"""Filling in the facts of an order."""

from __future__ import annotations

from vehenv.engine import facts as common
from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.map.grid import DX, DY, border_distance, terrain_at
from vehenv.engine.prompts import top_prompt
from vehenv.engine.rolls import mean_damage, mean_of, new_dice
from vehenv.engine.sets import has
from vehenv.engine.state import Order, Skill, Terrain
from vehenv.rulesets.starship.deciding.forecasts import (
    Fact,
    Facts,
    forecast_area,
    forecast_lock,
    forecast_ram,
    forecast_run,
    forecast_shot,
    shots_spent,
)
from vehenv.rulesets.starship.flying.dogfights import champion
from vehenv.rulesets.starship.flying.helm import maneuver_terms
from vehenv.rulesets.starship.flying.hiding import hide_dc
from vehenv.rulesets.starship.flying.tractors import grip_of, resists
from vehenv.rulesets.starship.state import Condition, Haste, Ship, State
from vehenv.rulesets.starship.vehicles.checks import Effort, chance_of, contest_odds, flying_skill
from vehenv.rulesets.starship.vehicles.damage import Harm, protection, set_strain
from vehenv.rulesets.starship.vehicles.repairs import is_under_way, rounds_for, shield_gain, task_dc
from vehenv.rulesets.starship.vocabulary import AREA_VERBS, MANEUVER_VERBS, SHOT_VERBS, TASK_VERBS, WEAPON_VERBS, Verb


@rule
def _weapon_facts(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    weapon, verb = ship.weapons[order.weapon], order.verb
    facts[Fact.WEAPON_DAMAGE], facts[Fact.USES_SHOTS] = weapon.mean_damage, shots_spent(battle, weapon, order)
    if verb == Verb.LOCK:
        forecast_lock(battle, ship, order, facts)
    elif has(SHOT_VERBS, verb):
        forecast_shot(battle, ship, order, facts)
    elif has(AREA_VERBS, verb):
        forecast_area(battle, ship, order, facts)
    elif verb == Verb.ATTACK_RUN:
        forecast_run(battle, ship, order, facts)
    elif verb == Verb.TRACTOR and resists(ship, battle.ships[order.ship]):
        target = battle.ships[order.ship]
        grip = grip_of(ship, weapon, target)
        facts[common.Fact.CHANCE] = contest_odds(battle, ship, order.by, grip, target, Effort.STRUGGLING)


@rule
def _maneuver_facts(battle: State, ship: Ship, member: int, dc: int, facts: Facts) -> None:
    """STR-64."""
    chance, dice = chance_of(battle, ship, member, Skill.PILOT, dc), new_dice()
    set_strain(battle, dice, ship)
    facts[common.Fact.CHANCE] = chance
    facts[Fact.SELF_DAMAGE] = (1 - chance) * mean_damage(dice, 0, protection(battle, ship, Harm.STRAIN))


@rule
def _breaking_chance(battle: State, ship: Ship, member: int) -> float:
    """STR-62: of getting free of every beam."""
    chance = 1.0
    for index in range(battle.ship_count):
        holder = battle.ships[index]
        for number in range(holder.weapon_count):
            if holder.weapons[number].holds == ship.index:
                grip = grip_of(holder, holder.weapons[number], ship)
                chance *= contest_odds(battle, ship, member, Effort.STRUGGLING, holder, grip)
    return chance


@rule
def _forcing_chance(battle: State, ship: Ship, member: int, target: Ship) -> float:
    """STR-82: if the target resists. Several dice are taken to be one of the same least and greatest roll."""
    dice, total = battle.options.dogfight_dice, 0.0
    for face in range(1, dice.sides + 1):
        handicap = face * dice.count * dice.multiplier + dice.bonus
        total += contest_odds(battle, ship, member, Effort.FLYING, target, Effort.FLYING, handicap)
    return total / dice.sides


@rule
def _dogfight_facts(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    if order.verb == Verb.DOGFIGHT or order.verb == Verb.ACCEPT:
        other = battle.ships[order.ship if order.verb == Verb.DOGFIGHT else top_prompt(battle).target]
    else:
        other = champion(battle, ship, 1 - ship.side)
    facts[Fact.FLYING_LEAD] = 20 if other.pilot == NONE else flying_skill(battle, ship) - flying_skill(battle, other)
    if order.verb == Verb.DISENGAGE:
        facts[common.Fact.CHANCE] = contest_odds(battle, ship, order.by, Effort.FLYING, other, Effort.FLYING)
    elif order.verb == Verb.DOGFIGHT and not other.in_dogfight:
        facts[common.Fact.CHANCE] = _forcing_chance(battle, ship, order.by, other)


@rule
def _push_facts(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    target = battle.ships[top_prompt(battle).target]
    x, y = target.x + DX[order.dir], target.y + DY[order.dir]
    facts[common.Fact.CHANCE] = contest_odds(battle, ship, order.by, Effort.SHOVING, target, Effort.SHOVING)
    facts[common.Fact.HAZARDS] = terrain_at(battle, x, y) == Terrain.HAZARD
    facts[common.Fact.HOME_AFTER] = border_distance(battle, battle.fleets[target.side].home, x, y)


@rule
def _work_facts(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    member, verb, haste, options = (ship.crew[order.by], order.verb, max(order.mode, Haste.NORMAL), battle.options)
    if verb == Verb.ALLOCATE:
        facts[Fact.TURNS], facts[Fact.GAIN] = member.rounds_left - order.count, shield_gain(battle, order.count)
        return
    dc = options.jury_rig_dc if verb == Verb.JURY_RIG else task_dc(battle, verb, haste)
    facts[common.Fact.CHANCE] = chance_of(battle, ship, order.by, Skill.MECHANICS, dc)
    if verb == Verb.JURY_RIG:
        facts[Fact.TURNS], facts[Fact.GAIN] = 1, mean_of(options.jury_rig_dice) + member.skill - member.ability
        return
    facts[Fact.TURNS], facts[Fact.UNDER_WAY] = rounds_for(ship, member, verb, haste), is_under_way(member, verb, haste)
    if verb == Verb.RESTORE_SHIELDS and is_under_way(member, verb, haste):
        facts[common.Fact.CHANCE], facts[Fact.GAIN] = 1.0, member.shield_gain
    elif verb == Verb.RESTORE_SHIELDS or verb == Verb.REPAIR_SHIELDS:
        facts[Fact.GAIN] = (
            options.restore_shields_bonus if verb == Verb.RESTORE_SHIELDS else options.repair_shields_bonus
        )


@implements(hooks.order_facts, State)
def order_facts(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    verb, member = order.verb, order.by
    if has(WEAPON_VERBS, verb):
        _weapon_facts(battle, ship, order, facts)
    elif has(MANEUVER_VERBS, verb) or verb == Verb.AVOID_MISSILE:
        dc = battle.shot.total + 1 if verb == Verb.AVOID_MISSILE else maneuver_terms(battle, verb)[1]
        _maneuver_facts(battle, ship, member, dc, facts)
    elif verb == Verb.HIDE or verb == Verb.AVOID_RAM:
        dc = hide_dc(battle, ship) if verb == Verb.HIDE else battle.ram.total + 1
        facts[common.Fact.CHANCE] = chance_of(battle, ship, member, Skill.PILOT, dc)
    elif verb == Verb.RAM:
        forecast_ram(battle, ship, order, facts)
    elif verb == Verb.BREAK_FREE:
        facts[common.Fact.CHANCE] = _breaking_chance(battle, ship, member)
    elif verb == Verb.DISENGAGE or verb == Verb.LEAVE or verb == Verb.DOGFIGHT or verb == Verb.ACCEPT:
        _dogfight_facts(battle, ship, order, facts)
    elif verb == Verb.PUSH:
        _push_facts(battle, ship, order, facts)
    elif has(TASK_VERBS, verb) or verb == Verb.JURY_RIG or verb == Verb.ALLOCATE:
        _work_facts(battle, ship, order, facts)
    elif verb == Verb.AID:
        facts[Fact.CREW_IS_OPERATOR] = order.crew == ship.operator


@implements(hooks.target_facts, State)
def target_facts(battle: State, ship: Ship, target: Ship, facts: Facts) -> None:
    facts[Fact.TARGET_CONDITION], facts[Fact.TARGET_PROTECTION] = (
        target.condition,
        protection(battle, target, Harm.WEAPON),
    )
    facts[Fact.TARGET_SIZE] = target.size_class - ship.size_class
    facts[Fact.TARGET_HELD], facts[Fact.TARGET_IN_DOGFIGHT] = target.holders > 0, target.in_dogfight


@implements(hooks.wreck_chance, State)
def wreck_chance(battle: State, facts: Facts, kill_chance: float) -> float:
    """STR-20, STR-21: only a last blow that passes the threshold destroys. No shock is forecast for the Stunned."""
    is_stunned = facts[Fact.TARGET_CONDITION] == Condition.STUNNED
    return kill_chance if is_stunned else min(kill_chance, float(facts[Fact.SHOCK_CHANCE]))
