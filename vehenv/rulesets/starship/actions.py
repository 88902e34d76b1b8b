"""A vehicle's turn: which orders are legal, what they cost, and who carries each out."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import note
from vehenv.engine.orders import keep_seat, refuse_action, refuse_bonus_action, refuse_crewmate
from vehenv.engine.primitives import overwrite
from vehenv.engine.sets import EMPTY, add, has
from vehenv.engine.shields import toggle
from vehenv.engine.state import Order
from vehenv.engine.supplies import count_attack, recharge_weapons
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.adrift import drift, fall, vent
from vehenv.rulesets.starship.flying.dogfights import challenge, disengage, leave, refuse_dogfight
from vehenv.rulesets.starship.flying.helm import brace, maneuver, refuse_brace, refuse_maneuver
from vehenv.rulesets.starship.flying.hiding import hide, refuse_cover, scan
from vehenv.rulesets.starship.flying.rams import ram, refuse_ram
from vehenv.rulesets.starship.flying.tractors import break_free, pull, refuse_pull, refuse_tractor, release, tractor
from vehenv.rulesets.starship.flying.wings import break_formation, check_wing
from vehenv.rulesets.starship.state import Condition, Haste, Member, Ship, Size, State
from vehenv.rulesets.starship.vehicles.damage import set_condition
from vehenv.rulesets.starship.vehicles.repairs import jury_rig, refuse_task, runs_systems, work
from vehenv.rulesets.starship.vehicles.roles import refuse_take_role, take_role, verbs_of
from vehenv.rulesets.starship.vehicles.stats import muster, outsizes, refit
from vehenv.rulesets.starship.vocabulary import (
    AREA_VERBS,
    ATTACK_VERBS,
    BONUS_VERBS,
    CONTROL_VERBS,
    DIRECT_VERBS,
    FREE_VERBS,
    MANEUVER_VERBS,
    REACTION_VERBS,
    SYSTEM_VERBS,
    TASK_VERBS,
    WEAPON_VERBS,
    WRECK_VERBS,
    Event,
    Refusal,
    Verb,
)
from vehenv.rulesets.starship.weapons.areas import attack_run, fire_at_area, refuse_area, refuse_run
from vehenv.rulesets.starship.weapons.gunnery import fire, lock, refuse_direct


@implements(hooks.start_turn, State)
def start_turn(battle: State, ship: Ship) -> None:
    """COM-24, COM-25, STR-26, STR-54, STR-55, STR-94, STR-99."""
    recharge_weapons(battle, ship)
    ship.dodging = ship.braced = ship.exposed = ship.scanned = ship.dashed = ship.halted = False
    ship.speed_percent, ship.maneuvers, ship.rollers, ship.breathing = 100, EMPTY, EMPTY, ship.air > 0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        member.aided = member.worked = member.took_role = False
    for index in range(ship.weapon_count):
        weapon = ship.weapons[index]
        weapon.used = weapon.pulled = False
        overwrite(weapon.lock, weapon.next_lock)
        overwrite(weapon.chase, weapon.next_chase)
        weapon.next_lock.target = weapon.next_chase.target = NONE
    if ship.brief_stun and ship.hp:
        set_condition(battle, ship, Condition.REELING)
    if ship.followed:
        ship.moved, ship.followed, ship.stalled = ship.followed, 0, False
    else:
        drift(battle, ship)
    refit(battle, ship)
    check_wing(battle, ship)


@implements(hooks.end_turn, State)
def end_turn(battle: State, ship: Ship) -> None:
    """STR-21, STR-29, STR-67, STR-97."""
    ship.jolted = ship.jolted_while_moving = EMPTY
    for index in range(ship.crew_count):
        if not ship.crew[index].worked:
            ship.crew[index].task = NONE
    if ship.fall_round < battle.round_number or not battle.options.second_fall_waits:
        fall(battle, ship, battle.options.fall_feet[1])
    vent(battle, ship)


@rule
def refuse_helm(battle: State, ship: Ship, member: int, verb: int) -> int:
    """For the operator's verbs that have no parameters."""
    if has(MANEUVER_VERBS, verb):
        return refuse_maneuver(battle, ship, member, verb)
    if verb == Verb.BRACE:
        return refuse_brace(battle, ship)
    if verb == Verb.HIDE:
        return Refusal.NO_CONTROL if ship.condition == Condition.STUNNED else refuse_cover(battle, ship)
    if verb == Verb.BREAK_FREE:
        return LEGAL if ship.holders else Refusal.NOT_HELD
    if verb == Verb.TOGGLE_SHIELDS:
        return LEGAL
    if verb == Verb.LEAVE_FORMATION:
        return LEGAL if ship.formation else Refusal.NO_FORMATION
    if not ship.in_dogfight:
        return Refusal.NO_DOGFIGHT
    is_free_to_go = ship.size_class >= Size.MASSIVE and outsizes(battle, ship, True) > 0  # STR-90
    return Refusal.MUST_DISENGAGE if verb == Verb.LEAVE and not is_free_to_go else LEGAL


@rule
def _refuse_deed(battle: State, ship: Ship, member: Member, order: Order) -> int:
    verb = order.verb
    if verb == Verb.DOGFIGHT:
        return (
            refuse_dogfight(battle, ship, battle.ships[order.ship]) if member.has_reaction else Refusal.REACTION_SPENT
        )
    if has(CONTROL_VERBS, verb):
        return refuse_ram(battle, ship, order.ship) if verb == Verb.RAM else refuse_helm(battle, ship, order.by, verb)
    if has(DIRECT_VERBS, verb):
        return refuse_direct(battle, ship, order)
    if has(AREA_VERBS, verb):
        return refuse_area(battle, ship, order)
    if verb == Verb.ATTACK_RUN:
        return refuse_run(battle, ship, order.by, ship.weapons[order.weapon], order.dir, order.count)
    if verb == Verb.TRACTOR:
        return refuse_tractor(battle, ship, ship.weapons[order.weapon], order.ship)
    if verb == Verb.PULL:
        return refuse_pull(battle, ship, ship.weapons[order.weapon])
    if verb == Verb.RELEASE:
        return Refusal.NOTHING_HELD if ship.weapons[order.weapon].holds == NONE else LEGAL
    if verb == Verb.TAKE_ROLE:
        return refuse_take_role(ship, member, order.role)
    if has(SYSTEM_VERBS, verb):
        return refuse_task(ship, verb) if runs_systems(ship, member) else Refusal.NOT_STANDING_IN
    if verb == Verb.AID:
        return refuse_crewmate(ship, order)
    return Refusal.NOT_A_WRECK if ship.hp else LEGAL


@implements(hooks.refuse_order, State)
def refuse_order(battle: State, ship: Ship, order: Order) -> int:
    """COM-22, STR-20, STR-118, STR-119."""
    verb = order.verb
    if has(REACTION_VERBS, verb):
        return common.Refusal.NO_PROMPT
    member = ship.crew[order.by]
    if not has(verbs_of(member.roles), verb):
        return Refusal.WRONG_ROLE
    if member.gone:
        return Refusal.GONE
    if ship.hp == 0 and not has(WRECK_VERBS, verb) and verb != Verb.TAKE_ROLE:
        return Refusal.WRECKED
    if has(FREE_VERBS, verb) or (verb == Verb.FIRE and member.attacks_left > 0):  # COM-64
        refusal = LEGAL if member.hp > 0 else common.Refusal.MEMBER_OUT
    else:
        refusal = refuse_bonus_action(member) if has(BONUS_VERBS, verb) else refuse_action(member)
    return _refuse_deed(battle, ship, member, order) if refusal == LEGAL else refusal


@rule
def _work_the_helm(battle: State, ship: Ship, order: Order) -> None:
    verb, member = order.verb, order.by
    if has(MANEUVER_VERBS, verb):
        maneuver(battle, ship, member, verb)
    elif verb == Verb.BRACE:
        brace(battle, ship)
    elif verb == Verb.TOGGLE_SHIELDS:  # STR-69
        toggle(battle, ship, ship.shields)
    elif verb == Verb.HIDE:
        hide(battle, ship, member)
    elif verb == Verb.RAM:
        ram(battle, ship, member, battle.ships[order.ship])
    elif verb == Verb.BREAK_FREE:
        break_free(battle, ship, member)
    elif verb == Verb.DISENGAGE:
        disengage(battle, ship, member)
    elif verb == Verb.DOGFIGHT:  # STR-81
        ship.crew[member].has_reaction = False
        challenge(battle, ship, battle.ships[order.ship])
    elif verb == Verb.LEAVE_FORMATION:
        break_formation(battle, ship)
    else:
        leave(battle, ship)


@rule
def _work_a_weapon(battle: State, ship: Ship, order: Order) -> None:
    verb, weapon = order.verb, ship.weapons[order.weapon]
    if verb == Verb.LOCK:
        lock(battle, ship, order.by, weapon, battle.ships[order.ship])
    elif has(DIRECT_VERBS, verb):
        fire(battle, ship, order)
    elif has(AREA_VERBS, verb):
        fire_at_area(battle, ship, order)
    elif verb == Verb.ATTACK_RUN:
        attack_run(battle, ship, order)
    elif verb == Verb.TRACTOR:
        tractor(battle, ship, order.by, weapon, battle.ships[order.ship])
    elif verb == Verb.RELEASE:
        release(battle, ship, weapon)
    else:
        pull(battle, ship, weapon)


@rule
def _work_the_systems(battle: State, ship: Ship, member: Member, order: Order) -> None:
    verb = order.verb
    if has(TASK_VERBS, verb):
        work(battle, ship, member, verb, max(order.mode, Haste.NORMAL))
    elif verb == Verb.JURY_RIG:
        jury_rig(battle, ship, member)
    elif verb == Verb.SCAN:
        scan(battle, ship, member.index)
    elif verb == Verb.AID:  # STR-114
        ship.crew[order.crew].aided = True
        note(battle, Event.AIDED, ship.index, order.crew)
    elif verb == Verb.TAKE_ROLE:
        take_role(battle, ship, member, order.role)
    else:  # STR-118
        member.gone = True
        muster(battle, ship)


@implements(hooks.apply_order, State)
def apply_order(battle: State, ship: Ship, order: Order) -> None:
    verb, member = order.verb, ship.crew[order.by]
    if has(FREE_VERBS, verb):
        keep_seat(battle, order)
    elif has(BONUS_VERBS, verb):
        member.has_bonus_action = False
    else:
        member.has_action = False
    rolls = member.rolls
    if has(CONTROL_VERBS, verb):
        _work_the_helm(battle, ship, order)
    elif has(WEAPON_VERBS, verb):
        _work_a_weapon(battle, ship, order)
        if has(ATTACK_VERBS, verb) and count_attack(member):
            keep_seat(battle, order)
    else:
        _work_the_systems(battle, ship, member, order)
    if member.rolls > rolls and verb != Verb.ATTACK_RUN:  # COM-27: it has no attack roll
        ship.rollers = add(ship.rollers, member)
