"""Attacks. Facts call the same functions for their bonus, edge and dice."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.abilities.effects import effect_bonus, effect_damage, effect_edge, effect_edge_against, spend_effects
from vehenv.engine.attacks import defence_against, long_range_edge, refuse_shot
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import Edge, Result, edge_if, modifier, note
from vehenv.engine.map.grid import apart
from vehenv.engine.orders import refuse_target
from vehenv.engine.primitives import overwrite
from vehenv.engine.rolls import new_dice, roll_dice, roll_to_hit, set_critical
from vehenv.engine.sets import add, has, remove
from vehenv.engine.state import Order, Skill, Status
from vehenv.engine.supplies import discharge, is_ready, refuse_supply
from vehenv.engine.victory import active_ships
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.damage import strike
from vehenv.rulesets.saga.state import Member, Pace, Power, Ship, State
from vehenv.rulesets.saga.vehicle import power_of, track_penalty
from vehenv.rulesets.saga.vocabulary import FULL_ATTACK_VERBS, Event, Label, Refusal, Verb


@rule
def is_paid_for(gunner: Member, verb: int) -> bool:
    """SAG-43: whether an order only makes the attacks that are left of a Full Attack."""
    return gunner.attacks_left > 0 and has(FULL_ATTACK_VERBS, verb)


@rule
def attacks_in(gunner: Member, verb: int) -> int:
    """SAG-41, SAG-43."""
    return (gunner.attacks_left or gunner.attacks) if verb == Verb.FULL_ATTACK else 1


@rule
def refuse_firing(battle: State, ship: Ship, gunner: Member, verb: int, coordinated: bool) -> int:
    """COM-24, SAG-08, SAG-22, SAG-43, SAG-44, SAG-46: why a member's own gun cannot be used on anything."""
    if verb == Verb.AIM:
        return LEGAL
    if ship.pace != Pace.NORMAL:
        return Refusal.GUNS_SILENT
    if verb == Verb.SPLIT_ATTACK and not battle.options.full_attack_splits:
        return Refusal.ONE_TARGET
    if refuse_supply(ship.weapons[gunner.gun]) != LEGAL or is_paid_for(gunner, verb):
        return refuse_supply(ship.weapons[gunner.gun])
    if (
        ship.weapons[gunner.gun].used
        and not gunner.surged
        and not (coordinated and battle.options.coordination_refires)
    ):
        return common.Refusal.WEAPON_USED
    if verb == Verb.ATTACK:
        return LEGAL
    if gunner.index == ship.pilot and not ship.stationary:
        return Refusal.BUSY_PILOTING
    return LEGAL if gunner.has_move_action else Refusal.MOVE_ACTION_SPENT


@rule
def refuse_mark(battle: State, ship: Ship, gunner: Member, verb: int, target: int) -> int:
    """COM-16, SAG-42."""
    weapon, other, refusal = ship.weapons[gunner.gun], battle.ships[target], refuse_target(battle, ship, target)
    if refusal != LEGAL:
        return refusal
    if verb == Verb.AIM:
        return LEGAL if apart(ship, other) <= weapon.range.long else common.Refusal.OUT_OF_RANGE
    return refuse_shot(battle, ship, weapon, other.x, other.y)


@rule
def refuse_gunnery(battle: State, ship: Ship, gunner: Member, order: Order, coordinated: bool) -> int:
    """SAG-40, SAG-41."""
    if order.weapon != gunner.gun:
        return Refusal.NOT_THEIR_GUN
    refusal = refuse_firing(battle, ship, gunner, order.verb, coordinated)
    return refuse_mark(battle, ship, gunner, order.verb, order.ship) if refusal == LEGAL else refusal


@rule
def attack_bonus(battle: State, ship: Ship, gunner: Member, target: Ship, first: bool) -> int:
    """SAG-41, SAG-47, SAG-61. What a next attack spends counts only for the `first`."""
    exposed = first and has(ship.weak_points, target)
    weapon = ship.weapons[gunner.gun]
    bonus = modifier(battle, common.Label.SKILL, 0 if weapon.ignores_skill else gunner.skills[Skill.ATTACK])  # COM-46
    bonus += modifier(battle, common.Label.WEAPON, weapon.to_hit)
    bonus += modifier(battle, Label.TRACK, track_penalty(battle, ship))
    bonus += effect_bonus(battle, ship, gunner.index, first)
    return bonus + modifier(battle, Label.EVALUATE, battle.options.evaluate_bonus if exposed else 0)


@rule
def attack_edge(battle: State, ship: Ship, gunner: Member, target: Ship, first: bool) -> int:
    """COM-16, SAG-17, SAG-42, SAG-45."""
    foreseen = first and has(ship.read_by, target)
    return (
        edge_if(battle, first and gunner.aimed_at == target.index, Label.AIM, Edge.ADVANTAGE)
        | long_range_edge(battle, ship, ship.weapons[gunner.gun], target)
        | edge_if(battle, ship.defensive, Label.DEFENSIVE, Edge.DISADVANTAGE)
        | edge_if(battle, target.defensive, Label.TARGET_DEFENSIVE, Edge.DISADVANTAGE)
        | edge_if(battle, foreseen, Label.ANALYZE, Edge.DISADVANTAGE)
        | effect_edge(battle, ship, gunner.index, first)
        | effect_edge_against(battle, target)
    )


@rule
def damage_bonus(battle: State, ship: Ship) -> int:
    """SAG-54, SAG-59."""
    bonus = modifier(battle, Label.POWER, power_of(ship, Power.GUNS) * battle.options.reroute_damage)
    penalty = track_penalty(battle, ship) if battle.options.track_penalises_damage else 0
    return bonus + modifier(battle, Label.TRACK, penalty)


@rule
def _attack(battle: State, ship: Ship, gunner: Member, target: Ship) -> None:
    """SAG-41."""
    weapon = ship.weapons[gunner.gun]
    bonus, edge = attack_bonus(battle, ship, gunner, target, True), attack_edge(battle, ship, gunner, target, True)
    result, _ = roll_to_hit(battle, ship, gunner.index, bonus, edge, defence_against(battle, ship, target, 0))
    ship.attackers = add(ship.attackers, gunner)
    ship.read_by = remove(ship.read_by, target)
    ship.weak_points = remove(ship.weak_points, target)
    if gunner.aimed_at == target.index:
        gunner.aimed_at = NONE
    if result != Result.MISS:
        dice = new_dice()
        overwrite(dice, weapon.damage)
        if result == Result.CRITICAL:
            set_critical(battle, dice, dice)
        extra = damage_bonus(battle, ship) + effect_damage(battle, ship, gunner.index)
        amount = roll_dice(battle, ship, gunner.index, common.Label.DAMAGE, dice, extra)
        strike(battle, target, amount, True, weapon.piercing)
    spend_effects(ship, gunner.index)
    discharge(battle, ship, gunner, weapon, gunner.gun)


@rule
def use_gun(battle: State, ship: Ship, gunner: Member, verb: int, target: Ship) -> None:
    """SAG-41 to SAG-43."""
    if verb == Verb.AIM:
        gunner.aimed_at = target.index
        note(battle, Event.AIMED, ship.index, gunner.index, detail=target.index)
        return
    if verb == Verb.ATTACK:
        _attack(battle, ship, gunner, target)
        return
    gunner.has_move_action = False
    left, weapon = gunner.attacks_left or gunner.attacks, ship.weapons[gunner.gun]
    for _ in range(attacks_in(gunner, verb)):
        if target.status == Status.ACTIVE and is_ready(weapon.supply):
            _attack(battle, ship, gunner, target)
            left -= 1
    has_others = active_ships(battle, battle.fleets[target.side]) > 0 and is_ready(weapon.supply)
    gunner.attacks_left = left if battle.options.full_attack_splits and has_others else 0
    if gunner.attacks_left:
        note(battle, Event.ATTACKS_LEFT, ship.index, gunner.index, left)


@implements(hooks.guard, State)
def guard(battle: State, ship: Ship, cover: int) -> tuple[int, int]:
    """SAG-17."""
    return cover, edge_if(battle, ship.defensive, Label.TARGET_DEFENSIVE, Edge.DISADVANTAGE)


@implements(hooks.is_gunner, State)
def is_gunner(battle: State, ship: Ship, member: Member) -> bool:
    return member.gun != NONE
