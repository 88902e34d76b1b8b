"""Seats and menus: the narrower door through which agents give orders.

Each verb has its own quota of rows, so that a playbook can list one verb and get just the rows that a whole menu holds.
A seat may have further verbs, which playbooks ask for and `whole_menus.py` lists. The v0 envs never show them.
A motive may narrow a menu, or leave the crew only one order, which is then given without asking anyone.
"""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.abilities.using import refuse_aim, refuse_user
from vehenv.engine.abilities.worth import spare_hand
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import rule
from vehenv.engine.deciding.narrowing import is_bound, must_close, must_hasten, must_run, narrow, nearest_target
from vehenv.engine.estimates import appeal_of, is_singled_out
from vehenv.engine.map.grid import apart
from vehenv.engine.map.movement import refuse_movement
from vehenv.engine.offers import MENU_ROWS, Menu, keep_best, offer
from vehenv.engine.orders import is_banned, is_move_seat
from vehenv.engine.primitives import overwrite
from vehenv.engine.prompts import decider, top_prompt
from vehenv.engine.sets import EMPTY, add, has, indices_in, only, remove, without
from vehenv.engine.state import MAX_MAP, Duty, Ship, Stance, State, Status, Winner
from vehenv.engine.vocabulary import COMMON_VERBS, LEGAL, Verb

_TARGETS_PER_STANCE: Final = (
    (Stance.CLOSE.value, 8),
    (Stance.STANDOFF.value, 4),
    (Stance.CONTACT.value, 4),
    (Stance.ENGAGE.value, 4),
)
_ASKED_ROWS: Final = 8
_TARGETS_PER_ABILITY: Final = 4
ASKED_STANCES: Final = bits(Stance.KEEP, Stance.SKIRT, Stance.BLOCK, Stance.BREAK_SIGHT, Stance.PEEK)
"""Those that are on no v0 menu, and that a playbook gets rows for by naming them."""
MOVE_VERBS: Final = bits(Verb.MOVE, Verb.ESCAPE)


@rule
def offer_approaches(battle: State, ship: Ship, menu: Menu, stance: int, quota: int) -> None:
    """The nearest enemies, after any that must escape or that a story points at."""
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status == Status.ACTIVE and (stance != Stance.ENGAGE or hooks.can_share(battle, ship, enemy)):
            priority = MAX_MAP if index == enemies.runner else -apart(ship, enemy)
            priority += 3 * MAX_MAP if battle.has_story and is_singled_out(battle, ship, enemy) else 0
            order = offer(menu, Verb.MOVE, float(priority))
            order.stance, order.ship = stance, index
    keep_best(menu, first, quota)


@rule
def _offer_stances(battle: State, ship: Ship, menu: Menu) -> None:
    for stance, quota in _TARGETS_PER_STANCE:
        offer_approaches(battle, ship, menu, stance, quota)
    if not battle.open_sky:
        offer(menu, Verb.MOVE).stance = Stance.COVER
    offer(menu, Verb.MOVE).stance = Stance.WITHDRAW
    if has(battle.fleets[ship.side].seekers, ship):
        offer(menu, Verb.MOVE).stance = Stance.REACH


@rule
def offer_asked(battle: State, ship: Ship, menu: Menu, stance: int, squares: int) -> None:
    """The rows of one of the `ASKED_STANCES`, for the one line of a playbook that names it and any range."""
    first = menu.count
    if stance == Stance.BREAK_SIGHT:
        offer(menu, Verb.MOVE).stance = stance
    else:
        offer_approaches(battle, ship, menu, stance, _ASKED_ROWS)
    for index in range(first, menu.count):
        menu.rows[index].range = squares
    if is_bound(battle, ship):
        narrow(battle, ship, menu, first)


@rule
def _offer_use(battle: State, ship: Ship, menu: Menu, number: int, member: int) -> None:
    """An ability's best few targets."""
    first, ability = menu.count, ship.abilities[number]
    if member == NONE or refuse_user(ship, ship.crew[member], ability) != LEGAL:
        return
    for index in range(battle.ship_count):
        target = battle.ships[index]
        if refuse_aim(battle, ship, ability, target) == LEGAL:
            order = offer(
                menu,
                Verb.USE,
                1.0 - target.hp / target.max_hp if target.side == ship.side else appeal_of(battle, target),
            )
            order.by, order.ability, order.ship = member, number, index
    keep_best(menu, first, _TARGETS_PER_ABILITY)
    for row in range(first, menu.count):
        menu.priority[row] = first - row  # so that every ability keeps a target when the seat's quota is full


@rule
def _offer_uses(battle: State, ship: Ship, menu: Menu) -> None:
    """A ship's own ability is offered to one member who has a gun, and to one who has none."""
    first = menu.count
    for number in range(ship.ability_count):
        ability = ship.abilities[number]
        if ability.member != NONE:
            _offer_use(battle, ship, menu, number, ability.member)
        else:
            for is_attacker in (False, True):
                _offer_use(battle, ship, menu, number, spare_hand(battle, ship, ability, is_attacker))
    keep_best(menu, first, MENU_ROWS - 1)


@rule
def _can_wait(battle: State, menu: Menu) -> bool:
    if menu.seat == NONE or menu.planning or is_move_seat(menu.duty):
        return False
    return not battle.seats[menu.seat].waited and not is_banned(battle, Verb.WAIT)


@rule
def list_verb(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    """Add the rows of one of the seat's verbs, or of `wait`, unless they are there."""
    if has(menu.listed, verb):
        return
    menu.listed = add(menu.listed, verb)
    menu.starts[verb] = menu.count
    if not has(COMMON_VERBS, verb):
        hooks.offer_orders(battle, ship, menu, verb)
    elif verb == Verb.MOVE:
        _offer_stances(battle, ship, menu)
    elif verb == Verb.ESCAPE:
        offer(menu, Verb.ESCAPE).stance = Stance.ESCAPE
    elif verb == Verb.USE:
        _offer_uses(battle, ship, menu)
    elif verb == Verb.WAIT and _can_wait(battle, menu):
        offer(menu, Verb.WAIT)
    if is_bound(battle, ship):
        narrow(battle, ship, menu, menu.starts[verb])
    menu.ends[verb] = menu.count


@rule
def unlist_verb(menu: Menu, verb: int) -> None:
    """Take off the rows of the verb that was listed last."""
    menu.count, menu.listed = menu.starts[verb], remove(menu.listed, verb)


@rule
def _list_verbs(battle: State, ship: Ship, menu: Menu, enough: int) -> None:
    for verb in indices_in(without(menu.verbs, menu.listed)):
        if menu.count >= enough:
            return
        list_verb(battle, ship, menu, verb)


@rule
def open_menu(battle: State, menu: Menu, seat: int, duty: int, member: int) -> None:
    """Start a menu. Its first row is the seat's way of doing nothing, unless a prompt or a motive allows none.

    With no `duty` its one row is `end_turn`, or the step that must come first.
    """
    menu.seat, menu.duty, menu.member = seat, duty, NONE if duty == Duty.ABILITIES else member
    menu.count, menu.verbs, menu.playbook_verbs, menu.listed = 0, EMPTY, EMPTY, EMPTY
    menu.has_choice = menu.survey.started = False
    menu.threats.weighed, menu.spots.count = EMPTY, 0
    ship = decider(battle)
    if duty == NONE:
        if battle.winner == Winner.UNDECIDED and hooks.refuse_end_turn(battle, ship) != LEGAL:
            offer(menu, Verb.STEP).dir = hooks.course(battle, ship)
        else:
            offer(menu, Verb.END_TURN)
        return
    if is_move_seat(duty):
        idle = offer(menu, Verb.MOVE)
        idle.stance = Stance.HOLD
        verbs = MOVE_VERBS if menu.planning or refuse_movement(battle, ship) == LEGAL else EMPTY
        if ship.targets and verbs and not (menu.planning or is_banned(battle, Verb.MOVE)) and must_close(battle, ship):
            idle.stance, idle.ship = Stance.CLOSE, nearest_target(battle, ship)
    else:
        if duty != Duty.REACTION or not top_prompt(battle).compulsory:
            offer(menu, Verb.PASS)
        verbs = EMPTY if menu.member == NONE else hooks.member_verbs(battle, ship, menu)
    menu.verbs = without(verbs, battle.options.banned)


@rule
def _playbook_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    if menu.duty == Duty.ABILITIES:
        return only(Verb.USE)
    return EMPTY if ship.creature else hooks.playbook_verbs(battle, ship, menu)


@rule
def _compel(menu: Menu, row: int) -> None:
    overwrite(menu.rows[0], menu.rows[row])
    menu.count, menu.verbs, menu.listed = 1, EMPTY, EMPTY


@rule
def _compel_flight(battle: State, ship: Ship, menu: Menu) -> bool:
    """COM-54: leave a fleeing ship only the order that takes it home soonest, if the seat has one, and say so."""
    if is_move_seat(menu.duty):
        runs = has(menu.verbs, Verb.ESCAPE) and must_run(battle, ship, menu.duty)
        menu.verbs = EMPTY
        if runs:
            menu.rows[0].verb, menu.rows[0].stance = Verb.ESCAPE, Stance.ESCAPE
        return runs
    if not must_hasten(battle, ship):
        return False
    _list_verbs(battle, ship, menu, len(menu.rows))
    best, most = NONE, 0
    for row in range(menu.count):
        haste = hooks.haste(battle, ship, menu.rows[row])
        if haste > most:
            best, most = row, haste
    if best != NONE:
        _compel(menu, best)
    return best != NONE


@rule
def find_seat_from(battle: State, menu: Menu, first: int, for_playbook: bool) -> bool:
    """`find_seat`, among the seats from `first` on. A playbook also stops wherever it has verbs of its own."""
    menu.planning = False
    if battle.winner == Winner.UNDECIDED:
        if battle.prompt_count:
            open_menu(battle, menu, NONE, Duty.REACTION, top_prompt(battle).member)
            _list_verbs(battle, decider(battle), menu, 1)
            menu.has_choice = True
            return True
        ship = battle.ships[battle.active]
        if ship.yielding and not is_banned(battle, Verb.SURRENDER):
            open_menu(battle, menu, NONE, NONE, NONE)
            menu.rows[0].verb, menu.rows[0].dir = Verb.SURRENDER, NONE
            return False
        for index in range(first, battle.seat_count):
            seat = battle.seats[index]
            open_menu(battle, menu, index, seat.duty, seat.member)
            if ship.fleeing and ship.status == Status.ACTIVE and _compel_flight(battle, ship, menu):
                return False
            if is_move_seat(seat.duty):
                menu.has_choice = menu.verbs != EMPTY
            else:
                _list_verbs(battle, ship, menu, 2)
                menu.has_choice = menu.count > 1
            if for_playbook:
                menu.playbook_verbs = without(_playbook_verbs(battle, ship, menu), battle.options.banned)
            if menu.has_choice or menu.playbook_verbs != EMPTY:
                return True
    open_menu(battle, menu, NONE, NONE, NONE)
    return False


@rule
def find_seat(battle: State, menu: Menu) -> bool:
    """Open the menu of the pending reaction, or of the next seat that has a choice. False if there is neither.

    The menu's one row is then the order that must be given.
    """
    return find_seat_from(battle, menu, battle.seat, False)


@rule
def list_further_verbs(battle: State, menu: Menu) -> bool:
    """Add the rows of the verbs that v0 lacks, and say whether there were any."""
    first = menu.count
    for verb in indices_in(menu.playbook_verbs):
        list_verb(battle, decider(battle), menu, verb)
    return menu.count > first


@rule
def fill_menu(battle: State, menu: Menu) -> None:
    """List the rest of an open menu."""
    _list_verbs(battle, decider(battle), menu, len(menu.rows))
    if menu.count > 1:
        list_verb(battle, decider(battle), menu, Verb.WAIT)
