"""COM-56 to COM-61, COM-65: the order `use`. Forecasts call the same functions for its targets, terms and dice."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.abilities.effects import (
    changes_attacks,
    changes_ship,
    effect_bonus,
    effect_damage,
    effect_edge,
    effect_edge_against,
    lay_effect,
    spend_effects,
)
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.harm import heal_hull, shrugs_off, wound
from vehenv.engine.journal import Edge, Result, edge_if, modifier, note
from vehenv.engine.map.grid import NO_LINE, apart, cover_between
from vehenv.engine.primitives import overwrite
from vehenv.engine.rolls import new_dice, roll_check, roll_dice, roll_to_hit, set_critical
from vehenv.engine.sets import EMPTY, add, indices_in, only, span
from vehenv.engine.state import Ability, Affects, Aim, Cost, Member, Order, Ship, Skill, State, Status
from vehenv.engine.supplies import count_attack, draw_on, is_empty, is_ready
from vehenv.engine.vocabulary import LEGAL, Event, Label, Refusal


@rule
def _may_repeat(creature: Ship) -> bool:
    """COM-65: a creature with more attacks than weapons uses one again, once it has used them all."""
    for index in range(creature.ability_count):
        weapon = creature.abilities[index]
        if weapon.cost == Cost.ATTACK and not weapon.used and is_ready(weapon.supply):
            return False
    return True


@rule
def _refuse_cost(ship: Ship, member: Member, ability: Ability) -> int:
    if ability.cost == Cost.FREE:
        return Refusal.ONCE_A_TURN if ability.used else LEGAL
    if ability.cost == Cost.BONUS_ACTION:
        return LEGAL if member.has_bonus_action else Refusal.BONUS_ACTION_SPENT
    if not (member.has_action or (ability.cost == Cost.ATTACK and member.attacks_left > 0)):
        return Refusal.ACTION_SPENT
    return Refusal.WEAPON_USED if ability.cost == Cost.ATTACK and ability.used and not _may_repeat(ship) else LEGAL


@rule
def refuse_user(ship: Ship, member: Member, ability: Ability) -> int:
    """COM-56: why a member cannot use an ability on anything."""
    if ability.banned or ship.status != Status.ACTIVE:
        return Refusal.BANNED if ability.banned else Refusal.OUT_OF_THE_BATTLE
    if ability.member != NONE and ability.member != member.index:
        return Refusal.NOT_THEIR_ABILITY
    if member.hp <= 0:
        return Refusal.MEMBER_OUT
    if is_empty(ability.supply):
        return Refusal.NO_SHOTS if ability.cost == Cost.ATTACK else Refusal.NO_USES
    return Refusal.NOT_RECHARGED if ability.supply.drained else _refuse_cost(ship, member, ability)


@rule
def refuse_aim(battle: State, ship: Ship, ability: Ability, target: Ship) -> int:
    """COM-16, COM-57."""
    if ability.aim == Aim.OWN:
        return LEGAL if target.index == ship.index else Refusal.NOT_ITS_OWN
    if (target.side == ship.side) != (ability.aim == Aim.ALLY):
        return Refusal.NOT_AN_ALLY if ability.aim == Aim.ALLY else Refusal.NOT_AN_ENEMY
    if target.status != Status.ACTIVE:
        return Refusal.TARGET_INACTIVE
    if target.side != ship.side and hooks.is_hidden(battle, target):
        return Refusal.TARGET_HIDDEN
    if target.creature and ability.affects == Affects.CREW and ability.harms:
        return Refusal.NOT_A_VEHICLE
    if apart(ship, target) > ability.range.long:
        return Refusal.OUT_OF_RANGE
    return Refusal.NO_LINE_OF_FIRE if cover_between(battle, ship.x, ship.y, target.x, target.y) == NO_LINE else LEGAL


@rule
def refuse_use(battle: State, ship: Ship, order: Order) -> int:
    ability = ship.abilities[order.ability]
    refusal = refuse_user(ship, ship.crew[order.by], ability)
    return refuse_aim(battle, ship, ability, battle.ships[order.ship]) if refusal == LEGAL else refusal


@rule
def caught_by(battle: State, ship: Ship, ability: Ability, target: Ship) -> int:
    """COM-57: the set of ships that an ability reaches. A boon is for allies, and a burst round the user spares it."""
    if not ability.area:
        return only(target)
    is_boon, caught = ability.aim != Aim.ENEMY and not ability.harms, EMPTY
    for index in range(battle.ship_count):
        other = battle.ships[index]
        is_spared = other.side != ship.side if is_boon else ability.aim == Aim.OWN and index == ship.index
        if other.status == Status.ACTIVE and apart(other, target) <= ability.area and not is_spared:
            caught = add(caught, index)
    return caught


@rule
def members_reached(ship: Ship, ability: Ability, user: int) -> int:
    """COM-59: the user; or with an area, everyone; or else the weakest to harm, and the most hurt to heal."""
    if ability.affects == Affects.USER or ability.area:
        return only(user) if ability.affects == Affects.USER else span(0, ship.crew_count)
    best, most = 0, -(2**20)
    for index in range(ship.crew_count):
        member = ship.crew[index]
        need = member.max_hp - member.hp + (2**16 if member.hp == 0 else 0) if ability.heals else -member.hp
        if need > most and (ability.heals or member.hp > 0):
            best, most = index, need
    return only(best)


@rule
def is_for_hull(ability: Ability, ship: Ship) -> bool:
    """COM-65: a creature is its own crew."""
    return ability.affects == Affects.HULL or ship.creature


@rule
def attack_terms(battle: State, ship: Ship, member: int, ability: Ability, target: Ship) -> tuple[int, int, int]:
    """COM-58: the bonus, edge and AC of an ability's attack."""
    bonus = modifier(battle, Label.BONUS, ability.attack) + effect_bonus(battle, ship, member)
    cover, edge = hooks.guard(battle, target, max(0, cover_between(battle, ship.x, ship.y, target.x, target.y)))
    note(battle, Event.COVER, target.index, NONE, cover)
    edge |= edge_if(battle, apart(ship, target) > ability.range.normal, Label.LONG_RANGE, Edge.DISADVANTAGE)
    return bonus, edge | effect_edge(battle, ship, member) | effect_edge_against(battle, target), target.ac + cover


@rule
def must_save(ability: Ability) -> bool:
    """COM-58: nobody resists a boon."""
    return ability.save > 0 and (ability.harms or ability.aim == Aim.ENEMY)


@rule
def save_bonus(battle: State, ship: Ship, target: Ship) -> int:
    """COM-17, COM-58: the pilot's, if there is one, and any cover."""
    has_pilot = target.pilot != NONE and target.crew[target.pilot].hp > 0
    bonus = modifier(battle, Label.SKILL, target.crew[target.pilot].skills[Skill.SAVE] if has_pilot else 0)
    return bonus + modifier(battle, Label.COVER, max(0, cover_between(battle, ship.x, ship.y, target.x, target.y)))


@rule
def check_bonus(battle: State, member: Member) -> int:
    return modifier(battle, Label.SKILL, member.skill)


@rule
def _harm(battle: State, ability: Ability, user: int, target: Ship, amount: int, critical: bool) -> None:
    """COM-59."""
    if is_for_hull(ability, target):
        hooks.strike(battle, target, amount, ability.piercing, critical)
        return
    if ability.affects == Affects.CREW:
        is_stopped = shrugs_off(battle, target, amount)
        amount = 0 if is_stopped else max(0, amount - hooks.protection(battle, target, ability.piercing))
    for index in indices_in(members_reached(target, ability, user)):
        if target.crew[index].hp > 0:
            wound(battle, target, target.crew[index], amount)
    hooks.refit(battle, target)


@rule
def _heal(battle: State, ability: Ability, user: int, target: Ship, amount: int) -> None:
    """COM-02, COM-59: a member who is out comes round."""
    if is_for_hull(ability, target):
        heal_hull(battle, target, amount)
        return
    for index in indices_in(members_reached(target, ability, user)):
        member = target.crew[index]
        gain = min(amount, member.max_hp - member.hp)
        member.hp += gain
        if gain or not ability.area:
            note(battle, Event.MEMBER_HEALED, target.index, index, gain, member.hp)
    hooks.refit(battle, target)


@rule
def _land(battle: State, ship: Ship, order: Order, critical: bool) -> None:
    """COM-09: one roll of the dice, and then each ship's save."""
    ability, dice, rolled = ship.abilities[order.ability], new_dice(), 0
    if ability.harms or ability.heals:
        overwrite(dice, ability.dice)
        if critical and ability.harms:
            set_critical(battle, dice, dice)
        extra = effect_damage(battle, ship, order.by) if ability.rolls_attack and ability.harms else 0
        rolled = roll_dice(battle, ship, order.by, Label.DAMAGE if ability.harms else Label.HEALING, dice, extra)
    if ability.rolls_attack:
        spend_effects(ship, order.by)
    for index in indices_in(caught_by(battle, ship, ability, battle.ships[order.ship])):
        target, saved = battle.ships[index], False
        if must_save(ability):
            bonus = save_bonus(battle, ship, target)
            saved = roll_check(battle, target, target.pilot, Label.SAVE, bonus, Edge.NEITHER, ability.save)
        if saved:
            note(battle, Event.SAVES, index)
        if ability.harms:
            _harm(battle, ability, order.by, target, rolled // 2 if saved else rolled, critical)
        elif ability.heals:
            _heal(battle, ability, order.by, target, rolled)
        has_effect = changes_attacks(ability.changes) or changes_ship(ability.changes)
        if has_effect and not saved and target.status == Status.ACTIVE:
            lay_effect(battle, ship, order.ability, order.by, target)


@rule
def _pay(member: Member, ability: Ability) -> None:
    ability.used = True
    draw_on(ability.supply, 1)
    if ability.cost == Cost.BONUS_ACTION:
        member.has_bonus_action = False
    elif ability.cost != Cost.FREE:
        member.has_action = False
    if ability.cost == Cost.ATTACK:
        count_attack(member)


@rule
def use(battle: State, ship: Ship, order: Order) -> None:
    """COM-58: a failed check or a miss spends the ability all the same."""
    ability, member, target = ship.abilities[order.ability], ship.crew[order.by], battle.ships[order.ship]
    _pay(member, ability)
    if ability.check:
        bonus = check_bonus(battle, member)
        if not roll_check(battle, ship, order.by, Label.CHECK, bonus, Edge.NEITHER, ability.check):
            note(battle, Event.FIZZLES, ship.index)
            return
    result = int(Result.HIT)
    if ability.rolls_attack:
        bonus, edge, ac = attack_terms(battle, ship, order.by, ability, target)
        result, _ = roll_to_hit(battle, ship, order.by, bonus, edge, ac)
    if ability.harms or ability.aim == Aim.ENEMY:
        hooks.after_assault(battle, ship, target, ability.rolls_attack)
    if result == Result.MISS:
        spend_effects(ship, order.by)
        return
    _land(battle, ship, order, result == Result.CRITICAL)
    if ability.grants_action:  # COM-61
        member.spare_actions, member.surged = member.spare_actions + 1, True
        note(battle, Event.ACTION_GRANTED, ship.index, order.by)


@rule
def take_spare_action(member: Member) -> bool:
    """COM-61: whether a granted action takes the place of one that is spent."""
    is_due = member.spare_actions > 0 and not member.has_action and member.attacks_left == 0
    if is_due:
        member.has_action, member.spare_actions = True, member.spare_actions - 1
    return is_due
