"""The seats and orders that agents are offered, apart from those of weapons. What could change nothing is left off.

The operator has one action and two seats, before and after the first move, and keeps the action by passing the first.
"""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.attacks import is_called
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import implements, rule
from vehenv.engine.estimates import appeal_of
from vehenv.engine.goals import ACTIVE, among
from vehenv.engine.map.grid import DX
from vehenv.engine.offers import Menu, keep_best, offer
from vehenv.engine.prompts import top_prompt
from vehenv.engine.sets import EMPTY, add, has, intersection, only, overlaps, without
from vehenv.engine.state import Duty, Order, Skill, Status
from vehenv.engine.turns import add_seat
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.actions import refuse_helm
from vehenv.rulesets.starship.deciding.targeting import offer_weapon_orders
from vehenv.rulesets.starship.flying.dogfights import refuse_dogfight, refuse_meeting, touches_enemy
from vehenv.rulesets.starship.flying.rams import refuse_push, refuse_ram
from vehenv.rulesets.starship.reactions import ANSWERS
from vehenv.rulesets.starship.state import Condition, Haste, Member, Role, Ship, State, Trait
from vehenv.rulesets.starship.vehicles.repairs import most_rounds_saved, refuse_task, runs_systems
from vehenv.rulesets.starship.vehicles.roles import refuse_take_role, verbs_of
from vehenv.rulesets.starship.vehicles.stats import enemies_of, has_trait, is_aboard, keep_pace
from vehenv.rulesets.starship.vocabulary import BONUS_VERBS, HELM_VERBS, SYSTEM_VERBS, WEAPON_VERBS, WRECK_VERBS, Verb

_RAM_ROWS: Final = 1
_DOGFIGHT_ROWS: Final = 8
_AID_ROWS: Final = 3

_EARLY_VERBS: Final = without(HELM_VERBS | SYSTEM_VERBS | bits(Verb.AID, Verb.ABANDON), add(BONUS_VERBS, Verb.RAM))
_LATE_VERBS: Final = without(
    WEAPON_VERBS | bits(Verb.RAM, Verb.HIDE, Verb.DODGE, Verb.ABANDON), add(BONUS_VERBS, Verb.RELEASE)
)
_WAYS_OUT: Final = bits(Verb.BREAK_FREE, Verb.DISENGAGE, Verb.LEAVE)
_HINDRANCES: Final = bits(Verb.DOGFIGHT, Verb.ACCEPT, Verb.TRACTOR, Verb.RAM, Verb.ATTACK_RUN)
_AFTER_THE_ACTION: Final = bits(Verb.PULL, Verb.LEAVE)
_CHECKS_AT_THE_HELM: Final = bits(Role.OPERATOR, Role.DROID, Role.SYSTEM_OPERATOR)


@rule
def _makes_checks(ship: Ship, member: Member) -> bool:
    """A gunner's only check is a lock."""
    roles = member.station_roles
    return overlaps(roles, _CHECKS_AT_THE_HELM) or (ship.has_ordnance and has(roles, Role.GUNNER))


@implements(hooks.lay_seats, State)
def lay_seats(battle: State, ship: Ship) -> bool:
    for station in range(ship.crew_count):
        member = ship.crew[ship.stations[station]]
        if member.index != ship.operator and member.station_roles != only(Role.GUNNER):
            add_seat(battle, Duty.SUPPORT, member.index, False)
    for station in range(ship.crew_count):
        if _makes_checks(ship, ship.crew[ship.stations[station]]):
            add_seat(battle, Duty.BONUS, ship.stations[station], False)
    add_seat(battle, Duty.HELM, ship.operator, False)
    add_seat(battle, Duty.FIRST_MOVE, ship.pilot, False)
    for station in range(ship.crew_count):
        member = ship.crew[ship.stations[station]]
        if member.index != ship.operator and has(member.station_roles, Role.GUNNER):
            add_seat(battle, Duty.GUNS, member.index, False)
    add_seat(battle, Duty.GUNS, ship.operator, False)
    add_seat(battle, Duty.LAST_MOVE, ship.pilot, False)
    return True


@implements(hooks.seat_verbs, State)
def seat_verbs(battle: State, ship: Ship, duty: int, member: int) -> int:
    verbs = BONUS_VERBS if duty == Duty.BONUS else _LATE_VERBS if duty == Duty.GUNS else _EARLY_VERBS
    return intersection(verbs, verbs_of(ship.crew[member].station_roles))


@implements(hooks.member_verbs, State)
def member_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    if menu.duty == Duty.REACTION:
        return only(ANSWERS[top_prompt(battle).kind])
    member = ship.crew[menu.member]
    if not is_aboard(member):
        return EMPTY
    verbs = seat_verbs(battle, ship, menu.duty, menu.member)
    if member.roles != member.station_roles:
        verbs = intersection(verbs, verbs_of(member.roles))
    verbs = without(verbs, WRECK_VERBS) if ship.hp else intersection(verbs, WRECK_VERBS)
    if not (member.has_bonus_action if menu.duty == Duty.BONUS else member.has_action):
        return intersection(verbs, add(_AFTER_THE_ACTION, Verb.FIRE) if member.attacks_left else _AFTER_THE_ACTION)
    return verbs if runs_systems(ship, member) else without(verbs, SYSTEM_VERBS)


@implements(hooks.playbook_verbs, State)
def playbook_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    if ship.hp == 0 or (menu.duty != Duty.HELM and menu.duty != Duty.GUNS):
        return EMPTY
    member = ship.crew[menu.member]
    if menu.duty == Duty.GUNS:
        can_release = battle.has_tractored and is_aboard(member) and has(verbs_of(member.roles), Verb.RELEASE)
        return only(Verb.RELEASE) if can_release else EMPTY
    if not is_aboard(member):
        return only(Verb.TAKE_ROLE)
    verbs = only(Verb.LEAVE_FORMATION) if ship.formation else EMPTY
    return add(verbs, Verb.DOGFIGHT) if member.has_reaction and touches_enemy(battle, ship) else verbs


@rule
def _offer_controls(ship: Ship, menu: Menu) -> None:
    """To the best pilot aboard, at the seat of the operator who is out. Of equals, to one who has an action left."""
    first = menu.count
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if is_aboard(member) and refuse_take_role(ship, member, Role.OPERATOR) == LEGAL:
            order = offer(menu, Verb.TAKE_ROLE, member.skills[Skill.PILOT] + (0.5 if member.has_action else 0.0))
            order.by, order.role = index, Role.OPERATOR
    keep_best(menu, first, 1)


@rule
def _offer_contacts(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    """Enemies to ram, or to engage in a dogfight."""
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        target = battle.ships[index]
        if verb == Verb.RAM:
            refusal = refuse_ram(battle, ship, index)
        elif menu.duty == Duty.REACTION:
            refusal = refuse_meeting(battle, ship, target)
        else:
            refusal = refuse_dogfight(battle, ship, target)
        if refusal == LEGAL or (menu.planning and target.status == Status.ACTIVE and not target.hidden):
            offer(menu, verb, appeal_of(battle, target)).ship = index
    keep_best(menu, first, _RAM_ROWS if verb == Verb.RAM else _DOGFIGHT_ROWS)


@rule
def _offer_answers(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    if verb == Verb.PUSH:
        for direction in range(len(DX)):
            if refuse_push(battle, ship, battle.ships[top_prompt(battle).target], direction) == LEGAL:
                offer(menu, verb).dir = direction
    elif verb == Verb.ALLOCATE:
        for rounds in range(most_rounds_saved(battle, ship.crew[menu.member]) + 1):
            offer(menu, verb).count = rounds
    else:
        offer(menu, verb)


@rule
def _offer_aid(ship: Ship, menu: Menu) -> None:
    """To those who make checks: the operator first."""
    first = menu.count
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if _makes_checks(ship, member) and index != menu.member and is_aboard(member) and not member.aided:
            offer(menu, Verb.AID, 1.0 if index == ship.operator else 0.0).crew = index
    keep_best(menu, first, _AID_ROWS)


@rule
def _needs_work(battle: State, ship: Ship, verb: int) -> bool:
    if verb == Verb.REROUTE:
        return ship.condition != Condition.NORMAL
    if verb == Verb.JURY_RIG or verb == Verb.PATCH:
        return ship.hp < ship.max_hp if verb == Verb.JURY_RIG else ship.air > 0
    if verb == Verb.SCAN:
        return overlaps(among(battle, battle.hidden_ships, ACTIVE), enemies_of(battle, ship))  # as last seen
    return ship.shields.rating < ship.shields.maximum and refuse_task(ship, verb) == LEGAL


@rule
def _has_autofire(ship: Ship) -> bool:
    for index in range(ship.weapon_count):
        if ship.weapons[index].autofire:
            return True
    return False


@rule
def _is_worthwhile(battle: State, ship: Ship, member: Member, menu: Menu, verb: int) -> bool:
    """For the operator's verbs that have no parameters."""
    if verb == Verb.TOGGLE_SHIELDS:  # only the operator is offered the choice of lowering them
        return ship.shields.maximum > 0 and (member.index == ship.operator or not ship.shields.raised)
    if verb == Verb.HIDE and menu.planning:
        return not ship.hidden and (has_trait(ship, Trait.STEALTH) or not battle.open_sky)
    if (verb == Verb.BRACE and not _has_autofire(ship)) or (verb == Verb.HIDE and ship.hidden):
        return False
    if verb == Verb.DASH or verb == Verb.INCREASE_SPEED:
        is_spare = verb == Verb.INCREASE_SPEED and member.index != ship.pilot and ship.crew[ship.pilot].has_bonus_action
        is_held_back = not battle.options.wings_gain_speed and keep_pace(battle, ship, ship.speed + 1) <= ship.speed
        if is_spare or is_held_back or ship.holders or ship.halted or ship.bare_speed == 0:
            return False
    return refuse_helm(battle, ship, member.index, verb) == LEGAL


@implements(hooks.offer_orders, State)
def offer_orders(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    if has(WEAPON_VERBS, verb):
        offer_weapon_orders(battle, ship, menu, verb)
    elif verb == Verb.RAM or verb == Verb.DOGFIGHT:
        _offer_contacts(battle, ship, menu, verb)
    elif menu.duty == Duty.REACTION or verb == Verb.ABANDON:
        _offer_answers(battle, ship, menu, verb)
    elif verb == Verb.AID:
        _offer_aid(ship, menu)
    elif verb == Verb.TAKE_ROLE:
        _offer_controls(ship, menu)
    elif not has(SYSTEM_VERBS, verb):
        if _is_worthwhile(battle, ship, ship.crew[menu.member], menu, verb):
            offer(menu, verb)
    elif _needs_work(battle, ship, verb):
        can_rush = verb == Verb.REROUTE or verb == Verb.REPAIR_SHIELDS
        offer(menu, verb).mode = Haste.NORMAL if can_rush else NONE
        if can_rush:
            offer(menu, verb).mode = Haste.RUSHED


@implements(hooks.haste, State)
def haste(battle: State, ship: Ship, order: Order) -> int:
    """Increase Speed is left to the crew's judgement, since a failure harms a hull that is weak already."""
    if has(_WAYS_OUT, order.verb):
        return 3 if order.verb == Verb.LEAVE else 2
    return -1 if has(_HINDRANCES, order.verb) else 1 if order.verb == Verb.DASH and order.by == ship.operator else 0


@implements(hooks.fits_equipment, State)
def fits_equipment(battle: State, ship: Ship, order: Order, weapon_tag: int, hardpoint_kind: int) -> bool:
    return is_called(ship.weapons[order.weapon], weapon_tag)
