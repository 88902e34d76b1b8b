"""Who holds each post, and changing that."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.harm import conscious_crew
from vehenv.engine.journal import note
from vehenv.engine.orders import has_role
from vehenv.engine.sets import EMPTY, add, has, indices_in, only, remove
from vehenv.engine.state import Duty
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.options import RoleHandover
from vehenv.rulesets.saga.state import FIRST_GUN, POSTS, Member, Role, Ship, State
from vehenv.rulesets.saga.vehicle import has_pilot, is_manned, refit
from vehenv.rulesets.saga.vocabulary import ROLE_VERBS, Event, Refusal


@rule
def verbs_of(member: Member) -> int:
    """SAG-01, SAG-02: the set that its roles allow."""
    verbs = EMPTY
    for role in indices_in(member.roles):
        verbs |= ROLE_VERBS[role]
    return verbs


@rule
def post_for(member: Member, verb: int) -> int:
    """The post that a member uses by giving an order."""
    role = 0
    while not has(ROLE_VERBS[role], verb):
        role += 1
    return FIRST_GUN + member.gun if role == Role.GUNNER else role


@rule
def use_post(battle: State, ship: Ship, member: int, post: int) -> None:
    """SAG-04."""
    ship.users[post] = add(ship.users[post], member)
    if battle.active == ship.index:
        ship.users_in_turn[post] = add(ship.users_in_turn[post], member)


@rule
def free_posts(ship: Ship) -> None:
    """SAG-04: as the vehicle's turn ends."""
    for post in range(POSTS):
        ship.users_last_turn[post] = ship.users_in_turn[post]
        ship.users[post] = ship.users_in_turn[post] = EMPTY


@rule
def is_wanted(ship: Ship, post: int) -> bool:
    """Whether a post has no conscious holder, and one would have something to do there."""
    if post >= FIRST_GUN:
        return not is_manned(ship, ship.weapons[post - FIRST_GUN])
    if post == Role.PILOT:
        return not has_pilot(ship)
    if post == Role.COPILOT or post == Role.OTHER_CREW or conscious_crew(ship) < 2:
        return False
    for index in range(ship.crew_count):
        if ship.crew[index].hp > 0 and has_role(ship.crew[index], post):
            return False
    return post != Role.SYSTEM_OPERATOR or ship.shields.maximum > 0


@implements(hooks.refit, State)
def muster(battle: State, ship: Ship) -> None:
    """Call it after every change to the crew."""
    ship.understaffed = False
    for post in range(FIRST_GUN + ship.weapon_count):
        ship.understaffed = ship.understaffed or is_wanted(ship, post)
    refit(battle, ship)


@rule
def refuse_take_role(battle: State, ship: Ship, member: Member, post: int) -> int:
    """SAG-04."""
    if member.hp <= 0:
        return common.Refusal.MEMBER_OUT
    if post >= FIRST_GUN + ship.weapon_count:
        return Refusal.NO_SUCH_GUN
    if member.took_role:
        return Refusal.ROLE_TAKEN_ALREADY
    users = ship.users[post]
    if battle.options.role_handover == RoleHandover.IDLE_TURN:
        users |= ship.users_last_turn[post]
    return Refusal.ROLE_IN_USE if remove(users, member) != EMPTY else LEGAL


@rule
def _displace(battle: State, ship: Ship, holder: Member, role: int) -> None:
    """SAG-03, SAG-66: a member who is left without a role is a passenger."""
    holder.roles = remove(holder.roles, role) or only(Role.PASSENGER)
    if role == Role.GUNNER:
        holder.gun = NONE
    note(battle, Event.DISPLACED, ship.index, holder.index)


@rule
def take_role(battle: State, ship: Ship, member: Member, post: int) -> None:
    """SAG-03, SAG-04, SAG-39."""
    role = min(post, FIRST_GUN)
    for index in range(ship.crew_count):
        holder = ship.crew[index]
        holds = holder.gun == post - FIRST_GUN if role == Role.GUNNER else has_role(holder, role)
        if holds and index != member.index and role != Role.OTHER_CREW:
            _displace(battle, ship, holder, role)
    member.took_role = True
    member.roles = add(remove(member.roles, Role.PASSENGER), role)
    if role == Role.GUNNER:
        if member.gun != NONE:
            ship.weapons[member.gun].gunner = NONE
        member.gun, member.attacks_left = post - FIRST_GUN, 0
        ship.weapons[member.gun].gunner = member.index
    elif role == Role.PILOT:
        ship.pilot = member.index
        for index in range(battle.seat_count if battle.active == ship.index else 0):
            seat = battle.seats[index]
            if seat.duty != Duty.SUPPORT and seat.duty != Duty.GUNS:
                seat.member = seat.plan.by = member.index
    muster(battle, ship)
