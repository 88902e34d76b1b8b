"""Shield ratings: each hit loses the rating, and one that exceeds it wears it down."""

from __future__ import annotations

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.records import Int16, Record
from vehenv.engine.state import Ship, State
from vehenv.engine.vocabulary import Event


class Shields(Record):
    raised: bool
    rating: Int16
    maximum: Int16
    boost: Int16  # a passing change, which may take the rating past its maximum


@rule
def stopping_power(shields: Shields) -> int:
    return max(0, shields.rating + shields.boost) if shields.raised else 0


@rule
def share_left(shields: Shields) -> float:
    """From 0 to 1; a ship without shields has lost none."""
    return shields.rating / shields.maximum if shields.maximum else 1.0


@rule
def absorb(battle: State, ship: Ship, shields: Shields, amount: int, wear: int, piercing: int = 0) -> int:
    """The damage that gets through. If any does, the rating drops by `wear`."""
    stopped = min(amount, max(0, stopping_power(shields) - piercing))
    if stopped:
        note(battle, Event.SHIELDS_STOP, ship.index, NONE, stopped)
    if amount > stopped and shields.raised and shields.rating and wear:
        shields.rating = max(0, shields.rating - wear)
        note(battle, Event.SHIELDS_WEAKEN, ship.index, NONE, shields.rating)
    return amount - stopped


@rule
def restore(battle: State, ship: Ship, shields: Shields, amount: int) -> None:
    shields.rating = min(shields.rating + amount, shields.maximum)
    note(battle, Event.SHIELDS_RESTORED, ship.index, NONE, shields.rating)


@rule
def toggle(battle: State, ship: Ship, shields: Shields) -> None:
    shields.raised = not shields.raised
    note(battle, Event.SHIELDS_RAISED if shields.raised else Event.SHIELDS_LOWERED, ship.index)
