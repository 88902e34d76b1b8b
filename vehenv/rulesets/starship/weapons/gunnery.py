"""Direct fire, missile locks, and avoiding missiles."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.abilities.effects import effect_edge_against, spend_effects
from vehenv.engine.attacks import defence_against, long_range_edge
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import Edge, Result, edge_if, note
from vehenv.engine.map.grid import apart
from vehenv.engine.orders import has_role, refuse_target
from vehenv.engine.prompts import push_prompt
from vehenv.engine.rolls import new_dice, roll_dice, roll_margin, roll_to_hit, set_critical
from vehenv.engine.state import Order, Skill, Status
from vehenv.engine.turns import moment
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.dogfights import dogfight_edge
from vehenv.rulesets.starship.flying.hiding import reveal
from vehenv.rulesets.starship.state import Condition, Member, Role, Ship, State, Trigger, Weapon
from vehenv.rulesets.starship.vehicles.checks import aid_edge, check, spend_aid
from vehenv.rulesets.starship.vehicles.damage import harm_of, strain, strike
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal, Verb
from vehenv.rulesets.starship.weapons.areas import bombard, caught_in_area
from vehenv.rulesets.starship.weapons.attacks import (
    attack_bonus,
    cover_from,
    damage_bonus,
    discharge,
    extra_dice,
    firer_edge,
    is_too_small,
    refuse_reach,
    refuse_weapon,
    set_damage,
)


@rule
def target_of(ship: Ship, order: Order) -> int:
    """STR-55: a follow-up keeps its target."""
    return ship.weapons[order.weapon].chase.target if order.verb == Verb.FOLLOW_UP else order.ship


@rule
def refuse_mark(battle: State, ship: Ship, member: int, weapon: Weapon, verb: int, target: int) -> int:
    """COM-16, STR-52 to STR-55: why a weapon that is ready cannot be used on one target."""
    if verb == Verb.FOLLOW_UP and (target == NONE or weapon.chase.member != member):
        return Refusal.NO_CHASE
    refusal = refuse_target(battle, ship, target)
    if refusal != LEGAL:
        return refusal
    needs_lock = weapon.ordnance and verb != Verb.LOCK and verb != Verb.FOLLOW_UP
    if needs_lock and (weapon.lock.target != target or weapon.lock.member != member):
        return Refusal.NO_LOCK
    return refuse_reach(battle, ship, weapon, battle.ships[target].x, battle.ships[target].y)


@rule
def refuse_direct(battle: State, ship: Ship, order: Order) -> int:
    weapon = ship.weapons[order.weapon]
    refusal = refuse_weapon(battle, ship, order.by, weapon, order.verb)
    return (
        refuse_mark(battle, ship, order.by, weapon, order.verb, target_of(ship, order)) if refusal == LEGAL else refusal
    )


@rule
def has_full_lock(weapon: Weapon, verb: int) -> bool:
    return weapon.ordnance and weapon.lock.full and verb != Verb.LOCK and verb != Verb.FOLLOW_UP


@rule
def _target_edge(battle: State, target: Ship) -> int:
    """STR-15, STR-49, STR-60, STR-66: whoever attacks it."""
    helpless = target.condition == Condition.STUNNED and battle.options.stunned_helpless
    return (
        edge_if(battle, helpless, Label.TARGET_STUNNED, Edge.ADVANTAGE)
        | edge_if(battle, target.exposed, Label.EXPOSED, Edge.ADVANTAGE)
        | edge_if(battle, target.holders > 0, Label.TARGET_HELD, Edge.ADVANTAGE)
        | edge_if(battle, target.dodging, Label.DODGE, Edge.DISADVANTAGE)
    )


@implements(hooks.guard, State)
def guard(battle: State, ship: Ship, cover: int) -> tuple[int, int]:
    return cover, _target_edge(battle, ship)


@implements(hooks.after_assault, State)
def after_assault(battle: State, ship: Ship, target: Ship, was_attack: bool) -> None:
    """STR-71."""
    reveal(battle, ship)


@implements(hooks.is_gunner, State)
def is_gunner(battle: State, ship: Ship, member: Member) -> bool:
    """STR-40."""
    return has_role(member, Role.OPERATOR) or has_role(member, Role.GUNNER)


@rule
def direct_edge(battle: State, ship: Ship, member: int, weapon: Weapon, verb: int, target: Ship) -> int:
    """COM-16, STR-15, STR-35, STR-49, STR-53, STR-54, STR-60, STR-66, STR-77."""
    return (
        firer_edge(battle, ship, member)
        | (aid_edge(battle, ship, member) if verb == Verb.LOCK else Edge.NEITHER)
        | edge_if(battle, has_full_lock(weapon, verb), Label.FULL_LOCK, Edge.ADVANTAGE)
        | _target_edge(battle, target)
        | edge_if(battle, is_too_small(weapon, target), Label.SMALL_TARGET, Edge.DISADVANTAGE)
        | long_range_edge(battle, ship, weapon, target)
        | dogfight_edge(battle, ship, target)
        | effect_edge_against(battle, target)
    )


@rule
def direct_terms(
    battle: State, ship: Ship, member: int, weapon: Weapon, verb: int, target: Ship
) -> tuple[int, int, int]:
    """The bonus, edge and AC of an attack or a lock."""
    bonus, edge = (
        attack_bonus(battle, ship, member, weapon, verb),
        direct_edge(battle, ship, member, weapon, verb, target),
    )
    return bonus, edge, defence_against(battle, ship, target, cover_from(battle, weapon, target))


@rule
def lock(battle: State, ship: Ship, member: int, weapon: Weapon, target: Ship) -> None:
    """STR-53, STR-54."""
    bonus, edge, ac = direct_terms(battle, ship, member, weapon, Verb.LOCK, target)
    spend_aid(ship, member)
    margin = roll_margin(battle, ship, member, Label.LOCK, bonus, edge, ac)
    if margin >= 0:
        held = weapon.next_lock
        held.target, held.member, held.full = target.index, member, margin >= battle.options.full_lock_margin
        note(battle, Event.FULL_LOCK if held.full else Event.PARTIAL_LOCK, ship.index, member, detail=target.index)


@rule
def land_shot(battle: State) -> None:
    """STR-40, STR-54 to STR-56: once the target has had any chance to react."""
    shot = battle.shot
    ship, target = battle.ships[shot.ship], battle.ships[shot.target]
    weapon = ship.weapons[shot.weapon]
    if shot.result != Result.MISS:
        if target.status == Status.ACTIVE:
            dice, critical = new_dice(), shot.result == Result.CRITICAL
            set_damage(dice, weapon, shot.extra_dice)
            if critical:
                set_critical(battle, dice, dice)
            extra = damage_bonus(battle, ship, shot.member, weapon)
            amount = roll_dice(battle, ship, shot.member, common.Label.DAMAGE, dice, extra)
            strike(battle, target, amount, harm_of(weapon), critical, weapon.piercing)
    elif shot.chases:
        weapon.next_chase.target, weapon.next_chase.member = shot.target, shot.member
        note(battle, Event.CHASING, ship.index, detail=target.index)
    elif weapon.ordnance and weapon.area:
        note(battle, Event.EXPLODES, ship.index, detail=target.index)
        caught, far = (
            caught_in_area(battle, ship, weapon, target.x, target.y),
            apart(ship, target) > weapon.range.normal,
        )
        bombard(battle, ship, shot.member, weapon, shot.extra_dice, caught, Edge.ADVANTAGE, far)
    spend_effects(ship, shot.member)


@rule
def _try_evasion(battle: State, target: Ship) -> None:
    """STR-57, STR-58."""
    lead = target.evasion_total - battle.shot.total
    if lead > 0 and lead >= battle.options.barrage_margin * target.evasion_hits:
        battle.shot.result = Result.MISS
        note(battle, Event.MISSILE_AVOIDED, target.index)
    target.evasion_hits += 1


@rule
def avoid_missile(battle: State, ship: Ship, member: int) -> None:
    """STR-57, STR-64."""
    dc = battle.shot.total + 1
    margin = check(battle, ship, member, Label.AVOID_MISSILE, Skill.PILOT, dc)
    ship.evasion_moment, ship.evasion_total, ship.evasion_hits = moment(battle), dc + margin, 0
    _try_evasion(battle, ship)
    if margin < 0:
        strain(battle, ship)


@rule
def fire(battle: State, ship: Ship, order: Order) -> None:
    """STR-40, STR-50, STR-54, STR-55, STR-58."""
    weapon, target, verb, shot = (
        ship.weapons[order.weapon],
        battle.ships[target_of(ship, order)],
        order.verb,
        battle.shot,
    )
    shot.ship, shot.member, shot.weapon, shot.target = ship.index, order.by, order.weapon, target.index
    shot.extra_dice, shot.chases = extra_dice(battle, ship, verb), has_full_lock(weapon, verb)
    bonus, edge, ac = direct_terms(battle, ship, order.by, weapon, verb, target)
    shot.result, shot.total = roll_to_hit(battle, ship, order.by, bonus, edge, ac)
    (weapon.chase if verb == Verb.FOLLOW_UP else weapon.lock).target = NONE
    discharge(battle, ship, order.by, weapon, verb)
    if weapon.ordnance and shot.result != Result.MISS:
        if target.evasion_moment != moment(battle):
            push_prompt(battle, Trigger.MISSILE_HIT, target, ship)
            return
        _try_evasion(battle, target)
    land_shot(battle)
