"""The Gunner's attacks. Facts call the same functions for their bonus, edge and dice."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.abilities.effects import effect_bonus, effect_damage, effect_edge, effect_edge_against, spend_effects
from vehenv.engine.attacks import defence_against, long_range_edge
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import Edge, Result, edge_if, modifier, note
from vehenv.engine.options import Dice
from vehenv.engine.primitives import overwrite
from vehenv.engine.prompts import ask_member
from vehenv.engine.rolls import double_dice, new_dice, roll_dice, roll_to_hit, set_critical
from vehenv.engine.state import Order, Skill, Status
from vehenv.engine.supplies import discharge, has_fired, refuse_supply
from vehenv.rulesets.airship.checks import boost_of, edge_of, spend_edge
from vehenv.rulesets.airship.damage import force_check, strike_hull, worsen
from vehenv.rulesets.airship.modules import own_cover, refuse_weapon_state, weapon_of
from vehenv.rulesets.airship.options import DamagedWeapon, HullDamage, OverloadDamage, OverloadDamaged
from vehenv.rulesets.airship.state import Condition, Hardpoint, Member, Mount, Ship, State, Trigger
from vehenv.rulesets.airship.vocabulary import Event, Label, Refusal, Verb


@rule
def refuse_weapon(battle: State, gunner: Member, weapon: Hardpoint, verb: int) -> int:
    """COM-24, AIR-24, AIR-39."""
    if has_fired(weapon, gunner):
        return common.Refusal.WEAPON_USED
    if refuse_supply(weapon) != common.LEGAL:
        return refuse_supply(weapon)
    barred = battle.options.overload_damaged_weapon == OverloadDamaged.ILLEGAL
    if verb == Verb.OVERLOAD and weapon.state == Condition.DAMAGED and barred:
        return Refusal.OVERLOAD_DAMAGED
    return refuse_weapon_state(battle, weapon)


@rule
def attack_bonus(battle: State, ship: Ship, gunner: Member, weapon: Hardpoint, target: Ship) -> int:
    """AIR-18, AIR-35, AIR-41."""
    bonus = modifier(battle, common.Label.SKILL, 0 if weapon.ignores_skill else gunner.skills[Skill.ATTACK])  # COM-46
    bonus += modifier(battle, common.Label.WEAPON, weapon.to_hit) + modifier(battle, Label.SENSORS, ship.sensors)
    if battle.options.mount_matchups and weapon.mount == (Mount.LIGHT if target.small else Mount.HEAVY):
        bonus += modifier(battle, Label.MATCHUP, battle.options.mount_matchup_bonus)
    return bonus + boost_of(battle, gunner) + effect_bonus(battle, ship, gunner.index)


@rule
def attack_edge(battle: State, ship: Ship, gunner: Member, weapon: Hardpoint, target: Ship, verb: int) -> int:
    """COM-16, AIR-15, AIR-20 to AIR-22, AIR-30, AIR-31, AIR-39."""
    unlocked_called_shot = verb == Verb.CALLED_SHOT and ship.locked_on != target.index
    is_lifted = unlocked_called_shot and ship.on_attack_run and battle.options.attack_run_lifts
    hampered = weapon.state == Condition.DAMAGED and battle.options.damaged_weapon == DamagedWeapon.DISADVANTAGE
    return (
        edge_of(battle, gunner)
        | edge_if(battle, verb == Verb.OVERLOAD, Label.OVERLOAD, Edge.ADVANTAGE)
        | edge_if(battle, ship.on_attack_run and not is_lifted, Label.ATTACK_RUN, Edge.ADVANTAGE)
        | edge_if(battle, verb == Verb.SUPPRESS, Label.SUPPRESS, Edge.DISADVANTAGE)
        | edge_if(battle, unlocked_called_shot and not is_lifted, Label.CALLED_SHOT, Edge.DISADVANTAGE)
        | long_range_edge(battle, ship, weapon, target)
        | edge_if(battle, ship.suppressed, Label.SUPPRESSED, Edge.DISADVANTAGE)
        | edge_if(battle, target.evading, Label.EVADE, Edge.DISADVANTAGE)
        | edge_if(battle, hampered, Label.DAMAGED_WEAPON, Edge.DISADVANTAGE)
        | effect_edge(battle, ship, gunner.index)
        | effect_edge_against(battle, target)
    )


@rule
def defence(battle: State, ship: Ship, target: Ship) -> int:
    """COM-17, AIR-32: the target's AC against this ship."""
    if battle.options.take_cover_stacks:
        note(battle, common.Event.COVER, target.index, NONE, own_cover(battle, target))
        return defence_against(battle, ship, target, 0) + own_cover(battle, target)
    return defence_against(battle, ship, target, own_cover(battle, target))


@rule
def harms_hull(battle: State, verb: int) -> bool:
    """AIR-19 to AIR-22."""
    if verb == Verb.SUPPRESS:
        return battle.options.suppress_damage == HullDamage.FULL
    return verb != Verb.CALLED_SHOT or battle.options.called_shot_damage == HullDamage.FULL


@rule
def set_damage(battle: State, dice: Dice, weapon: Hardpoint, verb: int) -> None:
    """AIR-22: make `dice` those of an ordinary hit."""
    overwrite(dice, weapon.damage)
    if verb == Verb.OVERLOAD and dice.count:
        if battle.options.overload_damage == OverloadDamage.PLUS_TWO_DICE:
            dice.count += battle.options.overload_dice
        elif battle.options.overload_damage == OverloadDamage.DOUBLE_DICE:
            double_dice(dice)


@rule
def is_halved(battle: State, weapon: Hardpoint) -> bool:
    """AIR-39."""
    return weapon.state == Condition.DAMAGED and battle.options.damaged_weapon == DamagedWeapon.HALF_DAMAGE


@rule
def overload_harms(battle: State, weapon: Hardpoint) -> bool:
    """AIR-23, AIR-24."""
    spared = battle.options.overload_damaged_weapon == OverloadDamaged.STAYS_DAMAGED
    return weapon.state == Condition.HEALTHY or not spared


@rule
def _roll_damage(battle: State, ship: Ship, gunner: Member, weapon: Hardpoint, verb: int, result: int) -> int:
    """AIR-37, AIR-39."""
    dice = new_dice()
    set_damage(battle, dice, weapon, verb)
    if result == Result.CRITICAL:
        set_critical(battle, dice, dice)
    amount = roll_dice(battle, ship, gunner.index, common.Label.DAMAGE, dice, effect_damage(battle, ship, gunner.index))
    if is_halved(battle, weapon):
        amount //= 2
        note(battle, Event.HALVED, ship.index, NONE, amount)
    return amount


@rule
def attack(battle: State, ship: Ship, gunner: Member, order: Order) -> None:
    """AIR-19 to AIR-24, AIR-38."""
    weapon, target, verb = weapon_of(ship, order.weapon), battle.ships[order.ship], order.verb
    bonus = attack_bonus(battle, ship, gunner, weapon, target)
    edge = attack_edge(battle, ship, gunner, weapon, target, verb)
    result, _ = roll_to_hit(battle, ship, gunner.index, bonus, edge, defence(battle, ship, target))

    spend_edge(gunner)
    ship.on_attack_run = ship.suppressed = target.evading = False
    ship.locked_on = NONE

    if result != Result.MISS and harms_hull(battle, verb):
        strike_hull(battle, target, _roll_damage(battle, ship, gunner, weapon, verb, result), weapon.piercing)
    spend_effects(ship, gunner.index)
    discharge(battle, ship, gunner, weapon, order.weapon)
    if verb == Verb.OVERLOAD and overload_harms(battle, weapon):
        worsen(battle, ship, weapon)
    if result == Result.MISS or target.status != Status.ACTIVE:
        return
    if verb == Verb.SUPPRESS:
        target.suppressed = True
        note(battle, Event.SUPPRESSED, target.index)
    if result == Result.CRITICAL:
        ask_member(battle, Trigger.CRITICAL_HIT, ship, gunner.index, target)
    if verb == Verb.CALLED_SHOT:  # pushed last, so that it resolves first
        force_check(battle, target, order.hardpoint)


@implements(hooks.guard, State)
def guard(battle: State, ship: Ship, cover: int) -> tuple[int, int]:
    """AIR-30, AIR-32."""
    own = own_cover(battle, ship)
    edge = edge_if(battle, ship.evading, Label.EVADE, Edge.DISADVANTAGE)
    return cover + own if battle.options.take_cover_stacks else max(cover, own), edge


@implements(hooks.after_assault, State)
def after_assault(battle: State, ship: Ship, target: Ship, was_attack: bool) -> None:
    """AIR-30."""
    target.evading = target.evading and not was_attack
