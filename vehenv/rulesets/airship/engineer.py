"""The Engineer's actions."""

from __future__ import annotations

from vehenv.engine.compiler import rule
from vehenv.engine.harm import heal_hull
from vehenv.engine.journal import note
from vehenv.engine.rolls import roll_dice
from vehenv.engine.state import Order
from vehenv.rulesets.airship.modules import refit
from vehenv.rulesets.airship.options import BoostScope
from vehenv.rulesets.airship.state import Condition, Hardpoint, Member, Ship, State
from vehenv.rulesets.airship.vocabulary import Event, Label, Verb


@rule
def _repair(battle: State, ship: Ship, hardpoint: Hardpoint) -> None:
    """AIR-26: one step, effective at once."""
    hardpoint.state -= 1
    refit(battle, ship)
    event = Event.REPAIRED if hardpoint.state == Condition.HEALTHY else Event.PARTLY_REPAIRED
    note(battle, event, ship.index, hardpoint=hardpoint.index)


@rule
def _boost(battle: State, ship: Ship, chosen: Member) -> None:
    """AIR-28."""
    whole_role = battle.options.boost_scope == BoostScope.ROLE
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if index == chosen.index or (whole_role and member.role == chosen.role and member.hp > 0):
            member.boosted = True
            note(battle, Event.BOOSTED, ship.index, index, battle.options.boost_bonus)


@rule
def engineer_succeeds(battle: State, ship: Ship, engineer: Member, order: Order) -> None:
    if order.verb == Verb.REPAIR:
        _repair(battle, ship, ship.hardpoints[order.hardpoint])
    elif order.verb == Verb.BOOST:
        _boost(battle, ship, ship.crew[order.crew])
    else:  # AIR-29
        dice = battle.options.emergency_repair_dice
        heal_hull(battle, ship, roll_dice(battle, ship, engineer.index, Label.HULL_REPAIRED, dice))
