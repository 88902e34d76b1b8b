"""Initiative, rounds and turns."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.dice import D20, roll
from vehenv.engine.journal import note
from vehenv.engine.options import InitiativeMode
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.records import Int8, Int16, Record
from vehenv.engine.state import MAX_SHIPS, Duty, Ship, State, Status, Winner
from vehenv.engine.victory import judge
from vehenv.engine.vocabulary import Event, Label


class _Ranking(Record):
    ahead: Annotated[MutableSequence[Int16], MAX_SHIPS]  # how many ships are known to go before each
    rolling: Annotated[MutableSequence[Int8], MAX_SHIPS]
    total: Annotated[MutableSequence[Int16], MAX_SHIPS]


_new_ranking = scratch_maker(_Ranking)


@rule
def _roll_initiative(battle: State) -> None:
    """COM-20: ships roll in listed order, and those that tie roll again to settle their own places."""
    ranking = _new_ranking()
    ships = battle.ship_count
    place = 0
    for index in range(ships):
        ranking.rolling[index] = battle.ships[index].status == Status.ACTIVE
        ranking.ahead[index] = 0 if ranking.rolling[index] else ships - 1 - place
        place += 0 if ranking.rolling[index] else 1
    place = 0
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
                ship = battle.ships[index]
                bonus = hooks.initiative_bonus(battle, ship)
                ranking.total[index] = roll(battle, ship, NONE, Label.INITIATIVE, 1, D20) + bonus
        for index in range(ships):
            for other in range(ships):
                if ranking.rolling[index] and ranking.rolling[other] and ranking.total[other] > ranking.total[index]:
                    ranking.ahead[index] += 1


@rule
def add_seat(battle: State, duty: int, member: int, waited: bool) -> None:
    seat = battle.seats[battle.seat_count]
    seat.duty, seat.member, seat.waited = duty, member, waited
    seat.plan.verb = NONE
    battle.seat_count += 1


@rule
def lay_seats(battle: State, ship: Ship) -> None:
    """The turn's decisions, in the sequence in which agents meet them."""
    battle.seat = battle.seat_count = 0
    for duty in range(Duty.REACTION):
        if duty == Duty.FIRST_MOVE or duty == Duty.LAST_MOVE:
            add_seat(battle, duty, ship.pilot, False)
        else:
            for index in range(ship.crew_count):
                if ship.crew[index].duty == duty:
                    add_seat(battle, duty, index, False)


@rule
def _start_turn(battle: State, ship: Ship) -> None:
    """COM-22."""
    battle.active = ship.index
    battle.orders_this_turn = 0
    battle.planned = False
    note(battle, Event.TURN, ship.index)
    ship.moved_last_turn, ship.moved = ship.moved, 0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        member.has_action = member.has_reaction = True
    hooks.start_turn(battle, ship)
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
    if battle.round_number == 1:
        if not battle.turn_order_given:
            _roll_initiative(battle)
    elif battle.options.initiative_mode == InitiativeMode.EACH_ROUND:
        _roll_initiative(battle)


@rule
def next_turn(battle: State) -> None:
    """COM-20, COM-28: start the next active ship's turn, or the battle's first."""
    while True:
        battle.turn += 1
        if battle.round_number == 0:
            _start_round(battle)
        elif battle.turn == battle.ship_count:
            judge(battle, True)
            if battle.winner != Winner.UNDECIDED:
                return
            _start_round(battle)
        ship = battle.ships[battle.turn_order[battle.turn]]
        if ship.status == Status.ACTIVE:
            _start_turn(battle, ship)
            return
