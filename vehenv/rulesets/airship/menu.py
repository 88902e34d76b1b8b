"""The orders that agents are offered. Orders that could change nothing are left off, and twins are merged."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.attacks import is_called, refuse_shot
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.estimates import appeal_of
from vehenv.engine.map.grid import apart
from vehenv.engine.offers import Menu, keep_best, offer
from vehenv.engine.orders import refuse_action
from vehenv.engine.prompts import top_prompt
from vehenv.engine.sets import EMPTY, only
from vehenv.engine.state import Duty, Order, Skill, Status
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.airship.boarding import refuse_crossing, refuse_tools
from vehenv.rulesets.airship.captain import refuse_emergency_orders
from vehenv.rulesets.airship.facts import part_of, stake
from vehenv.rulesets.airship.gunner import refuse_weapon
from vehenv.rulesets.airship.modules import weapon_of, weapon_power
from vehenv.rulesets.airship.pilot import refuse_maneuver
from vehenv.rulesets.airship.reactions import answer_to
from vehenv.rulesets.airship.state import Condition, Hardpoint, Member, RallyMode, Role, Ship, State
from vehenv.rulesets.airship.vocabulary import ROLE_VERBS, Verb

# With `pass` and `wait`, no seat's quotas come to more than 32 rows.
_FIRE_ROWS: Final = 10
_OVERLOAD_ROWS: Final = 8
_CALLED_SHOT_ROWS: Final = 8
_SUPPRESS_ROWS: Final = 2
_BOARD_ROWS: Final = 2
_LOCK_ROWS: Final = 4


@implements(hooks.seat_verbs, State)
def seat_verbs(battle: State, ship: Ship, duty: int, member: int) -> int:
    return ROLE_VERBS[ship.crew[member].role]


@implements(hooks.member_verbs, State)
def member_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    if menu.duty == Duty.REACTION:
        return only(answer_to(top_prompt(battle)))
    member = ship.crew[menu.member]
    if refuse_action(member) == LEGAL:
        return ROLE_VERBS[member.role]
    return only(Verb.FIRE) if member.attacks_left else EMPTY


@rule
def _has_earlier_twin(ship: Ship, menu: Menu, hardpoint: Hardpoint, is_regunned: bool = False) -> bool:
    """For a member who may fire a gun again, it matters who has fired each."""
    if not menu.planning:
        for index in range(hardpoint.twin, hardpoint.index):
            other = ship.hardpoints[index]
            same_state = other.state == hardpoint.state and other.braced == hardpoint.braced
            same_use = other.used == hardpoint.used and not (
                other.used and other.user != hardpoint.user and is_regunned
            )
            same_supply = (
                other.supply.left == hardpoint.supply.left and other.supply.drained == hardpoint.supply.drained
            )
            if other.twin == hardpoint.twin and same_state and same_use and same_supply:
                return True
    return False


@rule
def _are_alike(one: Member, other: Member) -> bool:
    return (
        one.role == other.role
        and one.has_action == other.has_action
        and one.commanded == other.commanded
        and one.boosted == other.boosted
        and one.shaken == other.shaken
        and one.skills[Skill.ATTACK] == other.skills[Skill.ATTACK]
        and one.skills[Skill.MECHANICS] == other.skills[Skill.MECHANICS]
    )


@rule
def _offer_crewmates(ship: Ship, menu: Menu, verb: int) -> None:
    first = menu.count
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if verb == Verb.COMMAND:
            useful = index != menu.member and not member.commanded
        else:
            useful = member.role != Role.ENGINEER and member.has_action and not member.boosted
        if not menu.planning:
            for row in range(first, menu.count):
                useful = useful and not _are_alike(member, ship.crew[menu.rows[row].crew])
        if useful and member.hp > 0:
            offer(menu, verb).crew = index


@rule
def _could_reach(battle: State, ship: Ship, target: Ship, distance: int) -> bool:
    return apart(ship, target) <= distance + ship.speed + battle.options.redline_bonus


@rule
def _offer_parts(battle: State, target: Ship, menu: Menu, verb: int, weapon: int, priority: float) -> None:
    for index in range(target.hardpoint_count):
        part = target.hardpoints[index]
        if part.state != Condition.DESTROYED and not _has_earlier_twin(target, menu, part):
            order = offer(menu, verb, priority * stake(battle, part, part.state))
            order.weapon, order.ship, order.hardpoint = weapon, target.index, index


@rule
def _offer_attacks(battle: State, ship: Ship, menu: Menu, verb: int, quota: int) -> None:
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    for index in range(ship.weapon_count):
        weapon = weapon_of(ship, index)
        if not menu.planning and (
            refuse_weapon(battle, ship.crew[menu.member], weapon, verb) != LEGAL
            or _has_earlier_twin(ship, menu, weapon, True)
        ):
            continue
        # Shots that do no damage are best left to the weakest gun.
        power = 1.0 + weapon_power(battle, weapon, weapon.state)
        fit = power if verb == Verb.FIRE or verb == Verb.OVERLOAD else 1.0 / power
        for enemy in range(enemies.first, enemies.end):
            target = battle.ships[enemy]
            if target.status != Status.ACTIVE:
                continue
            if menu.planning:
                if not _could_reach(battle, ship, target, weapon.range.long):
                    continue
            elif refuse_shot(battle, ship, weapon, target.x, target.y) != LEGAL:
                continue
            priority = fit * appeal_of(battle, target) * (1.0 if apart(ship, target) <= weapon.range.normal else 0.5)
            if verb == Verb.CALLED_SHOT:
                _offer_parts(battle, target, menu, verb, index, priority)
            else:
                order = offer(menu, verb, priority)
                order.weapon, order.ship = index, enemy
    keep_best(menu, first, quota)


@rule
def _offer_boarding(battle: State, ship: Ship, menu: Menu) -> None:
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    for index in range(ship.hardpoint_count):
        tools = ship.hardpoints[index]
        if refuse_tools(tools) != LEGAL or _has_earlier_twin(ship, menu, tools):
            continue
        for enemy in range(enemies.first, enemies.end):
            target = battle.ships[enemy]
            near = menu.planning and _could_reach(battle, ship, target, battle.options.board_range)
            if (
                target.status == Status.ACTIVE
                and not target.creature
                and (near or refuse_crossing(battle, ship, target) == LEGAL)
            ):
                order = offer(menu, Verb.BOARD, appeal_of(battle, target))
                order.hardpoint, order.ship = index, enemy
    keep_best(menu, first, _BOARD_ROWS)


@rule
def _offer_locks(battle: State, ship: Ship, menu: Menu) -> None:
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    for enemy in range(enemies.first, enemies.end):
        if battle.ships[enemy].status == Status.ACTIVE and enemy != ship.locked_on and not battle.ships[enemy].creature:
            offer(menu, Verb.TARGET_LOCK, appeal_of(battle, battle.ships[enemy])).ship = enemy
    keep_best(menu, first, _LOCK_ROWS)


@rule
def _is_worthwhile(battle: State, ship: Ship, menu: Menu, verb: int) -> bool:
    """For the verbs that have no parameters."""
    if menu.duty == Duty.REACTION:
        return True
    if verb == Verb.EMERGENCY_ORDERS:
        return refuse_emergency_orders(battle) == LEGAL
    if verb == Verb.EMERGENCY_REPAIR:
        return ship.hp < ship.max_hp
    in_place = (verb == Verb.EVADE and ship.evading) or (verb == Verb.ATTACK_RUN and ship.on_attack_run)
    return not in_place and refuse_maneuver(ship, verb) == LEGAL


@implements(hooks.offer_orders, State)
def offer_orders(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    if verb == Verb.FIRE or verb == Verb.OVERLOAD:
        _offer_attacks(battle, ship, menu, verb, _FIRE_ROWS if verb == Verb.FIRE else _OVERLOAD_ROWS)
    elif verb == Verb.SUPPRESS or verb == Verb.CALLED_SHOT:
        _offer_attacks(battle, ship, menu, verb, _SUPPRESS_ROWS if verb == Verb.SUPPRESS else _CALLED_SHOT_ROWS)
    elif verb == Verb.COMMAND or verb == Verb.BOOST:
        _offer_crewmates(ship, menu, verb)
    elif verb == Verb.BOARD:
        _offer_boarding(battle, ship, menu)
    elif verb == Verb.TARGET_LOCK:
        _offer_locks(battle, ship, menu)
    elif verb == Verb.CRITICAL_CHECK:
        _offer_parts(battle, battle.ships[top_prompt(battle).target], menu, verb, NONE, 0.0)
    elif verb == Verb.RALLY:
        offer(menu, verb).mode = RallyMode.HP
        if battle.options.morale:
            offer(menu, verb).mode = RallyMode.MORALE
    elif verb == Verb.REPAIR:
        for index in range(ship.hardpoint_count):
            part = ship.hardpoints[index]
            if part.state != Condition.HEALTHY and not _has_earlier_twin(ship, menu, part):
                offer(menu, verb).hardpoint = index
    elif _is_worthwhile(battle, ship, menu, verb):
        offer(menu, verb)


@implements(hooks.haste, State)
def haste(battle: State, ship: Ship, order: Order) -> int:
    return 1 if order.verb == Verb.REDLINE else 0


@implements(hooks.fits_equipment, State)
def fits_equipment(battle: State, ship: Ship, order: Order, weapon_tag: int, hardpoint_kind: int) -> bool:
    if weapon_tag and not is_called(weapon_of(ship, order.weapon), weapon_tag):
        return False
    return hardpoint_kind == NONE or part_of(battle, ship, order).module == hardpoint_kind
