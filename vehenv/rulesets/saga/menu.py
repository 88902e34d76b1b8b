"""The orders that agents are offered. Orders that could change nothing are left off.

A member has one action and two seats, before and after the first move, and keeps the action by passing the first.
"""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.attacks import is_called
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import implements, rule
from vehenv.engine.estimates import appeal_of
from vehenv.engine.map.grid import (
    DIRECTIONS,
    DX,
    DY,
    apart,
    direction_toward,
    is_free,
    is_on_map,
    nearest_enemy,
    opposite,
    terrain_at,
)
from vehenv.engine.map.movement import movement_left
from vehenv.engine.offers import Menu, keep_best, offer
from vehenv.engine.orders import has_role
from vehenv.engine.prompts import top_prompt
from vehenv.engine.sets import EMPTY, add, has, intersection, only, remove, without
from vehenv.engine.state import Duty, Order, Skill, Status, Terrain
from vehenv.engine.turns import add_seat
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.collisions import refuse_ram
from vehenv.rulesets.saga.gunner import refuse_firing, refuse_mark
from vehenv.rulesets.saga.pilot import refuse_maneuver
from vehenv.rulesets.saga.reactions import answers_to
from vehenv.rulesets.saga.roles import is_wanted, refuse_take_role, verbs_of
from vehenv.rulesets.saga.state import FIRST_GUN, POWERS, Member, Pace, Role, Ship, State
from vehenv.rulesets.saga.stations import refuse_evaluate, refuse_reroute
from vehenv.rulesets.saga.vehicle import movement_at
from vehenv.rulesets.saga.vocabulary import (
    ACTION_VERBS,
    ALL_OUT_VERBS,
    BONUS_VERBS,
    FULL_ATTACK_VERBS,
    GUN_VERBS,
    HELM_VERBS,
    Verb,
)

# With `pass`, `wait`, six ways to reroute and three headings, no seat's quotas come to more than 32 rows.
_ATTACK_ROWS: Final = 8
_AIM_ROWS: Final = 3
_RAM_ROWS: Final = 2
_STUDY_ROWS: Final = 2
_COORDINATE_ROWS: Final = 3
_ASSIST_ROWS: Final = 2
_POST_ROWS: Final = 4

_STATION_VERBS: Final = without(ACTION_VERBS, HELM_VERBS | GUN_VERBS)
_LATE_VERBS: Final = remove(GUN_VERBS, Verb.SPLIT_ATTACK) | bits(Verb.RAM, Verb.COORDINATE)


@implements(hooks.lay_seats, State)
def lay_seats(battle: State, ship: Ship) -> bool:
    for index in range(ship.crew_count):
        add_seat(battle, Duty.SUPPORT, index, False)
    for duty in (Duty.BONUS, Duty.HELM, Duty.FIRST_MOVE):
        add_seat(battle, duty, ship.pilot, False)
    for leads in (False, True):  # a gun is fired again, or the vehicle rams, once the gunners are done
        for index in range(ship.crew_count):
            if leads == (index == ship.pilot or has_role(ship.crew[index], Role.COMMANDER)):
                add_seat(battle, Duty.GUNS, index, False)
    add_seat(battle, Duty.LAST_MOVE, ship.pilot, False)
    return True


@implements(hooks.seat_verbs, State)
def seat_verbs(battle: State, ship: Ship, duty: int, member: int) -> int:
    if duty == Duty.SUPPORT:
        return add(_STATION_VERBS, Verb.TAKE_ROLE)
    if duty == Duty.HELM:
        return _STATION_VERBS | HELM_VERBS
    return BONUS_VERBS if duty == Duty.BONUS else _LATE_VERBS


@implements(hooks.member_verbs, State)
def member_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    if menu.duty == Duty.REACTION:
        return answers_to(battle, top_prompt(battle))
    member = ship.crew[menu.member]
    if member.hp <= 0 or ship.inside:
        return EMPTY
    verbs = only(Verb.TAKE_ROLE) if ship.understaffed else EMPTY
    if menu.duty == Duty.BONUS:
        verbs = BONUS_VERBS if member.has_bonus_action else EMPTY
    elif member.has_action and not (menu.duty == Duty.SUPPORT and member.index == ship.pilot):
        verbs |= remove(verbs_of(member), Verb.TAKE_ROLE)
    elif member.attacks_left:
        verbs = add(verbs, Verb.FULL_ATTACK)
    return intersection(verbs, seat_verbs(battle, ship, menu.duty, menu.member))


@implements(hooks.playbook_verbs, State)
def playbook_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    can_split = menu.duty == Duty.GUNS and has(menu.verbs, Verb.FULL_ATTACK)
    return only(Verb.SPLIT_ATTACK) if can_split else EMPTY


@rule
def _offer_posts(battle: State, ship: Ship, member: Member, menu: Menu) -> None:
    first = menu.count
    for post in range(FIRST_GUN + ship.weapon_count):
        if not is_wanted(ship, post) or refuse_take_role(battle, ship, member, post) != LEGAL:
            continue
        gain = 1e6 if post == Role.PILOT else 1.0
        if post >= FIRST_GUN:
            gain = float(ship.weapons[post - FIRST_GUN].mean_damage)
            gain -= 0.0 if member.gun == NONE else float(ship.weapons[member.gun].mean_damage)
        if gain > 0:
            offer(menu, Verb.TAKE_ROLE, gain).role = post
    keep_best(menu, first, _POST_ROWS)


@rule
def _offer_gunnery(battle: State, ship: Ship, gunner: Member, menu: Menu, verb: int) -> None:
    if gunner.gun == NONE or (has(FULL_ATTACK_VERBS, verb) and gunner.attacks < 2):
        return
    if not menu.planning and refuse_firing(battle, ship, gunner, verb, menu.duty == Duty.REACTION) != LEGAL:
        return
    first, enemies, reach = menu.count, battle.fleets[1 - ship.side], ship.weapons[gunner.gun].range
    for index in range(enemies.first, enemies.end):
        target = battle.ships[index]
        if target.status != Status.ACTIVE or (verb == Verb.AIM and gunner.aimed_at == index):
            continue
        soon = menu.planning and apart(ship, target) <= reach.long + 2 * ship.speed
        if soon or refuse_mark(battle, ship, gunner, verb, index) == LEGAL:
            order = offer(menu, verb, appeal_of(battle, target) * (1.0 if apart(ship, target) <= reach.normal else 0.5))
            order.weapon, order.ship = gunner.gun, index
    keep_best(menu, first, _AIM_ROWS if verb == Verb.AIM else _ATTACK_ROWS)


@rule
def _offer_rams(battle: State, ship: Ship, menu: Menu) -> None:
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    if menu.planning:
        for direction in range(DIRECTIONS):
            offer(menu, Verb.RAM).dir = direction
        return
    for index in range(enemies.first, enemies.end):
        target = battle.ships[index]
        if target.status == Status.ACTIVE and apart(ship, target) == 1:
            direction = direction_toward(ship.x, ship.y, target.x, target.y)
            if refuse_ram(battle, ship, direction) == LEGAL:
                order = offer(menu, Verb.RAM, appeal_of(battle, target))
                order.dir, order.ship = direction, index
    keep_best(menu, first, _RAM_ROWS)


@rule
def _bearing(ship: Ship, target: Ship) -> int:
    """The direction whose straight line passes nearest to another vehicle."""
    across, down = abs(target.x - ship.x), abs(target.y - ship.y)
    x, y = ship.x if 3 * across < down else target.x, ship.y if 3 * down < across else target.y
    return direction_toward(ship.x, ship.y, x, y)


@rule
def _offer_headings(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    """For the home edge, at the enemy's runner or else the nearest enemy, and away from the nearest."""
    home, runner = battle.fleets[ship.side].home, battle.fleets[1 - ship.side].runner
    offer(menu, verb).dir = home
    nearest = nearest_enemy(battle, ship, ship.x, ship.y)
    if nearest == NONE:
        return
    quarry = nearest if runner == NONE else runner
    toward, away = _bearing(ship, battle.ships[quarry]), opposite(_bearing(ship, battle.ships[nearest]))
    order = menu.rows[menu.count - 1] if toward == home else offer(menu, verb)
    order.dir, order.ship = toward, quarry
    if away != home and away != toward:
        offer(menu, verb).dir = away


@rule
def _offer_studies(battle: State, ship: Ship, member: Member, menu: Menu, verb: int) -> None:
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        target = battle.ships[index]
        if verb == Verb.ANALYZE:
            useful = target.status == Status.ACTIVE and not has(target.read_by, ship)
        else:
            useful = not has(ship.weak_points, index) and refuse_evaluate(battle, ship, member, index) == LEGAL
        if useful:
            offer(menu, verb, float(-apart(ship, target))).ship = index
    keep_best(menu, first, _STUDY_ROWS)
    if verb == Verb.EVALUATE and member.mechanic and ship.evaluator == NONE and ship.crew_count > 1:
        offer(menu, verb).ship = ship.index


@rule
def _offer_crewmates(ship: Ship, menu: Menu, verb: int) -> None:
    """The best gunner, then whoever else could use the favour."""
    first, best = menu.count, 0.0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if index == menu.member or member.hp <= 0:
            continue
        tends = has_role(member, Role.SYSTEM_OPERATOR) or has_role(member, Role.CHIEF_ENGINEER)
        power = (
            0.0
            if member.gun == NONE
            else float(ship.weapons[member.gun].mean_damage) * (50 + member.skills[Skill.ATTACK])
        )
        if verb == Verb.ASSIST:
            if (tends or has_role(member, Role.COMMANDER)) and not member.assisted:
                offer(menu, verb, 1.0 if has_role(member, Role.SYSTEM_OPERATOR) else 0.0).crew = index
        elif power > best or tends or index == ship.pilot:
            offer(menu, verb, power).crew = index
            best = max(best, power)
    keep_best(menu, first, _ASSIST_ROWS if verb == Verb.ASSIST else _COORDINATE_ROWS)


@rule
def _offer_reroutes(battle: State, ship: Ship, menu: Menu) -> None:
    for source in range(POWERS):
        for to in range(POWERS):
            is_new = source != ship.power_from or to != ship.power_to
            if is_new and refuse_reroute(battle, ship, source, to) == LEGAL:
                order = offer(menu, Verb.REROUTE)
                order.source, order.to = source, to


@rule
def _could_use_help(battle: State, ship: Ship) -> bool:
    """Whether a Pilot check is in prospect."""
    if ship.helped or ship.pilot == NONE:
        return False
    nearest = nearest_enemy(battle, ship, ship.x, ship.y)
    is_near = nearest != NONE and apart(ship, battle.ships[nearest]) <= movement_left(ship)
    return ship.crew[ship.pilot].specialist or is_near


@rule
def _is_worthwhile(battle: State, ship: Ship, member: Member, verb: int) -> bool:
    """For the verbs that have no parameters."""
    if verb == Verb.HELP:
        return member.index != ship.pilot and _could_use_help(battle, ship)
    if verb == Verb.TOGGLE_SHIELDS or verb == Verb.RECHARGE:
        return ship.shields.maximum > (ship.shields.rating if verb == Verb.RECHARGE else 0)
    if verb == Verb.RECOVER:
        return battle.options.track_recovery and ship.track > 1
    if verb == Verb.FULL_STOP and (ship.stationary or member.gun == NONE or member.attacks < 2):
        return False
    if (verb == Verb.FIGHT_DEFENSIVELY and ship.defensive) or (verb == Verb.DASH and (ship.halted or ship.stopping)):
        return False
    return verb == Verb.AVOID_COLLISION or refuse_maneuver(battle, ship, member, verb) == LEGAL


@implements(hooks.offer_orders, State)
def offer_orders(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    member = ship.crew[menu.member]
    if has(GUN_VERBS, verb):
        _offer_gunnery(battle, ship, member, menu, verb)
    elif has(ALL_OUT_VERBS, verb):
        if refuse_maneuver(battle, ship, member, verb) == LEGAL:
            _offer_headings(battle, ship, menu, verb)
    elif verb == Verb.RAM:
        _offer_rams(battle, ship, menu)
    elif verb == Verb.ANALYZE or verb == Verb.EVALUATE:
        _offer_studies(battle, ship, member, menu, verb)
    elif verb == Verb.COORDINATE or verb == Verb.ASSIST:
        _offer_crewmates(ship, menu, verb)
    elif verb == Verb.REROUTE:
        _offer_reroutes(battle, ship, menu)
    elif verb == Verb.TAKE_ROLE:
        _offer_posts(battle, ship, member, menu)
    elif _is_worthwhile(battle, ship, member, verb):
        offer(menu, verb)


@rule
def _clear_run(battle: State, ship: Ship, order: Order) -> int:
    """The squares that going all-out would cover before anything is in the way. Leaving the map is one of them."""
    most = movement_at(battle, ship, Pace.ALL_OUT if order.verb == Verb.ALL_OUT else Pace.MAX_VELOCITY)
    for step in range(1, most + 1):
        x, y = ship.x + DX[order.dir] * step, ship.y + DY[order.dir] * step
        if not is_on_map(battle, x, y):
            return most
        if not is_free(battle, ship, x, y) or terrain_at(battle, x, y) == Terrain.HAZARD:
            return step - 1
    return most


@implements(hooks.haste, State)
def haste(battle: State, ship: Ship, order: Order) -> int:
    """A vehicle that is under way keeps its bonus action for going all-out."""
    if has(ALL_OUT_VERBS, order.verb):
        squares = _clear_run(battle, ship, order) if order.dir == battle.fleets[ship.side].home else 0
        return squares if squares > movement_left(ship) + ship.speed else -1
    if order.verb == Verb.INCREASE_SPEED:
        return -1 if ship.moved_last_turn else 0
    return 1 if order.verb == Verb.DASH else -1 if order.verb == Verb.FULL_STOP or order.verb == Verb.RAM else 0


@implements(hooks.fits_equipment, State)
def fits_equipment(battle: State, ship: Ship, order: Order, weapon_tag: int, hardpoint_kind: int) -> bool:
    return is_called(ship.weapons[order.weapon], weapon_tag)
