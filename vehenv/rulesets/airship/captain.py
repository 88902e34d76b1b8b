"""The Captain's actions."""

from __future__ import annotations

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.rolls import roll_dice
from vehenv.engine.state import Order
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.airship.options import OrdersTiming
from vehenv.rulesets.airship.state import Member, RallyMode, Ship, State
from vehenv.rulesets.airship.vocabulary import Event, Label, Refusal, Verb


@rule
def refuse_emergency_orders(battle: State) -> int:
    """AIR-17, as an action."""
    return LEGAL if battle.options.orders_timing == OrdersTiming.ACTION else Refusal.ORDERS_ARE_A_REACTION


@rule
def _rally(battle: State, ship: Ship, captain: Member, mode: int) -> None:
    """AIR-16."""
    if mode == RallyMode.MORALE:
        ship.rallied = True
        note(battle, Event.RALLIED, ship.index)
        return
    gain = roll_dice(battle, ship, captain.index, Label.TEMPORARY_HP, battle.options.rally_dice)
    note(battle, Event.TEMPORARY_HP, ship.index, NONE, gain)
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if member.hp > 0:
            member.temporary_hp = max(member.temporary_hp, gain)


@rule
def captain_succeeds(battle: State, ship: Ship, captain: Member, order: Order) -> None:
    if order.verb == Verb.COMMAND:  # AIR-14
        ship.crew[order.crew].commanded = True
        note(battle, Event.COMMANDED, ship.index, order.crew)
    elif order.verb == Verb.TARGET_LOCK:  # AIR-15
        ship.locked_on = order.ship
        note(battle, Event.LOCKED, ship.index, detail=order.ship)
    elif order.verb == Verb.RALLY:
        _rally(battle, ship, captain, order.mode)
    else:  # AIR-17
        ship.orders_pending = True
        note(battle, Event.ORDERS_READY, ship.index)
