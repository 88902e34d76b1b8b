"""Initiative, rounds and turns."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine import hooks
from vehenv.engine.abilities.effects import end_effects
from vehenv.engine.abilities.worth import range_to_close_to
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import rule
from vehenv.engine.dice import D20, roll
from vehenv.engine.journal import note
from vehenv.engine.motives import check_nerves, take_stock
from vehenv.engine.openings import arrive, is_due, is_surprised
from vehenv.engine.options import InitiativeMode
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.prompts import settle_prompts
from vehenv.engine.records import Int8, Int16, Record
from vehenv.engine.sets import indices_in
from vehenv.engine.state import MAX_SHIPS, Duty, Ship, State, Status, Winner
from vehenv.engine.supplies import recharge_abilities
from vehenv.engine.victory import judge
from vehenv.engine.vocabulary import Event, Label

_TURN_DUTIES: Final = bits(Duty.SUPPORT, Duty.HELM, Duty.FIRST_MOVE, Duty.GUNS, Duty.LAST_MOVE)


class _Ranking(Record):
    ahead: Annotated[MutableSequence[Int16], MAX_SHIPS]  # how many ships are known to go before each
    rolling: Annotated[MutableSequence[Int8], MAX_SHIPS]
    total: Annotated[MutableSequence[Int16], MAX_SHIPS]


_new_ranking = scratch_maker(_Ranking)


@rule
def moment(battle: State) -> int:
    """A number that rises with each turn, by `MAX_SHIPS` a round, and is never 0 once the battle has begun."""
    return battle.round_number * MAX_SHIPS + battle.turn


@rule
def takes_turns(battle: State, ship: Ship) -> bool:
    """COM-28."""
    return ship.status == Status.ACTIVE or hooks.lingers(battle, ship)


@rule
def leader_of(battle: State, ship: Ship) -> int:
    """The first active ship of its group, or else the group's first."""
    for index in range(ship.group, battle.ship_count):
        if battle.ships[index].group == ship.group and battle.ships[index].status == Status.ACTIVE:
            return index
    return ship.group


@rule
def _gather_groups(battle: State) -> None:
    """The ships of a group act one after another, in listed order, in their leader's place."""
    rolled = _new_ranking().total
    for place in range(battle.ship_count):
        rolled[place] = battle.turn_order[place]
    filled = 0
    for place in range(battle.ship_count):
        leader = battle.ships[rolled[place]]
        if leader_of(battle, leader) == leader.index:
            for index in range(leader.group, battle.ship_count):
                if battle.ships[index].group == leader.group:
                    battle.turn_order[filled] = index
                    filled += 1


@rule
def _roll_for(battle: State, ship: Ship) -> int:
    bonus, edge = hooks.initiative_bonus(battle, ship), hooks.initiative_edge(battle, ship)
    return roll(battle, ship, NONE, Label.INITIATIVE, 1, D20, edge) + bonus


@rule
def _roll_initiative(battle: State) -> None:
    """COM-20: ships roll in listed order, and those that tie roll again to settle their own places."""
    ranking = _new_ranking()
    ships = battle.ship_count
    place = 0
    for index in range(ships):
        ship = battle.ships[index]
        ranking.rolling[index] = takes_turns(battle, ship) and leader_of(battle, ship) == index
        ranking.ahead[index] = 0 if ranking.rolling[index] else ships - 1 - place
        place += 0 if ranking.rolling[index] else 1
    place, is_first_roll = 0, True
    while place < ships:
        tied = 0
        for index in range(ships):
            ranking.rolling[index] = ranking.ahead[index] == place
            if ranking.rolling[index]:
                battle.turn_order[place] = index
                tied += 1
        if tied == 1:
            place += 1
            continue
        for index in range(ships):
            if ranking.rolling[index]:
                ranking.total[index] = _roll_for(battle, battle.ships[index])
                if is_first_roll:
                    battle.ships[index].initiative = ranking.total[index]
        for index in range(ships):
            for other in range(ships):
                if ranking.rolling[index] and ranking.rolling[other] and ranking.total[other] > ranking.total[index]:
                    ranking.ahead[index] += 1
        is_first_roll = False


@rule
def _join_turn_order(battle: State, ship: Ship) -> None:
    """COM-50: a newcomer rolls, and goes ahead of the first ship with a lower total. Waiting ships come last."""
    ship.initiative = _roll_for(battle, ship)
    place = 0
    while battle.turn_order[place] != ship.index:
        place += 1
    for earlier in range(place):
        other = battle.ships[battle.turn_order[earlier]]
        if other.status == Status.WAITING or (other.group == other.index and other.initiative < ship.initiative):
            for later in range(place, earlier, -1):
                battle.turn_order[later] = battle.turn_order[later - 1]
            battle.turn_order[earlier] = ship.index
            return


@rule
def _bring_waves(battle: State, must_join: bool) -> bool:
    """COM-50: whether any ship arrived."""
    has_come = False
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        if is_due(battle, ship) and arrive(battle, ship):
            has_come = True
            if must_join and ship.group == index:
                _join_turn_order(battle, ship)
    return has_come


@rule
def add_seat(battle: State, duty: int, member: int, waited: bool) -> None:
    seat = battle.seats[battle.seat_count]
    seat.duty, seat.member, seat.waited = duty, member, waited
    seat.plan.verb = NONE
    battle.seat_count += 1


@rule
def _lay_crew_seats(battle: State, ship: Ship) -> None:
    for duty in indices_in(_TURN_DUTIES):
        if duty == Duty.FIRST_MOVE or duty == Duty.LAST_MOVE:
            add_seat(battle, duty, ship.pilot, False)
        elif not ship.creature:
            for index in range(ship.crew_count):
                if ship.crew[index].duty == duty:
                    add_seat(battle, duty, index, False)


@rule
def _insert_ability_seat(battle: State, place: int) -> None:
    add_seat(battle, Duty.ABILITIES, NONE, False)
    for index in range(battle.seat_count - 1, place, -1):
        seat, earlier = battle.seats[index], battle.seats[index - 1]
        seat.duty, seat.member, earlier.duty, earlier.member = earlier.duty, earlier.member, seat.duty, seat.member


@rule
def lay_seats(battle: State, ship: Ship) -> None:
    """The turn's decisions, as agents meet them. Abilities come first, and again after the first move."""
    battle.seat = battle.seat_count = 0
    if ship.creature or not hooks.lay_seats(battle, ship):
        _lay_crew_seats(battle, ship)
    if ship.ability_count:
        for index in range(battle.seat_count):
            if battle.seats[index].duty == Duty.FIRST_MOVE:
                _insert_ability_seat(battle, index + 1)
        _insert_ability_seat(battle, 0)


@rule
def _ready_abilities(battle: State, ship: Ship) -> None:
    """COM-56, COM-60, COM-61."""
    end_effects(battle, ship)
    recharge_abilities(battle, ship)
    for index in range(ship.crew_count):
        ship.crew[index].spare_actions, ship.crew[index].surged = 0, False
    for index in range(ship.ability_count):
        ship.abilities[index].used = False
    ship.ability_range = range_to_close_to(battle, ship) if ship.ability_count else 0


@rule
def _start_turn(battle: State, ship: Ship) -> None:
    """COM-22."""
    battle.active = ship.index
    battle.orders_this_turn = 0
    battle.planned = False
    note(battle, Event.TURN, ship.index)
    ship.moved_last_turn, ship.moved = ship.moved, 0
    ship.extra_movement = 0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        member.has_action = member.has_bonus_action = member.has_reaction = True
        member.attacks_left = 0
    if battle.has_powers:
        _ready_abilities(battle, ship)
    hooks.start_turn(battle, ship)
    if battle.has_story:
        take_stock(battle, ship)
    lay_seats(battle, ship)


@rule
def _start_round(battle: State) -> None:
    battle.round_number += 1
    battle.turn = 0
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        ship.rolls = 0
        for member in range(ship.crew_count):
            ship.crew[member].rolls = 0
    note(battle, Event.ROUND, NONE, NONE, battle.round_number)
    is_new_order = battle.round_number == 1 or battle.options.initiative_mode == InitiativeMode.EACH_ROUND
    has_come = battle.has_story and _bring_waves(battle, not (is_new_order or battle.turn_order_given))
    if is_new_order and (battle.round_number > 1 or not battle.turn_order_given):
        _roll_initiative(battle)
    if is_new_order or has_come:
        _gather_groups(battle)
    hooks.start_round(battle)


@rule
def _next_turn(battle: State) -> None:
    """COM-20, COM-28: start the next ship's turn, or the battle's first."""
    while True:
        battle.turn += 1
        if battle.round_number == 0 or battle.turn == battle.ship_count:
            if battle.round_number:
                judge(battle, True)
            if battle.winner != Winner.UNDECIDED:
                return
            _start_round(battle)
        ship = battle.ships[battle.turn_order[battle.turn]]
        if not takes_turns(battle, ship):
            continue
        if not is_surprised(battle, ship):
            _start_turn(battle, ship)
            return
        note(battle, Event.SURPRISED, ship.index)


@rule
def proceed(battle: State) -> None:
    """COM-23, COM-28, COM-29: settle all that has been set off, until someone must decide or the battle is over.

    A ship that is lost in its own turn ends it.
    """
    while battle.winner == Winner.UNDECIDED:
        settle_prompts(battle)
        if battle.prompt_count:
            return
        if battle.unjudged:
            battle.unjudged = False
            judge(battle, False)
            battle.turn_over = battle.turn_over or not takes_turns(battle, battle.ships[battle.active])
        elif battle.turn_over or battle.round_number == 0:
            battle.turn_over = False
            _next_turn(battle)
        else:
            if battle.has_story:
                check_nerves(battle)
            return
