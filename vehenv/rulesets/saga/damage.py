"""Shields, the hull and the condition track."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.harm import hurt_creature, lose_hull, shrugs_off, take_out
from vehenv.engine.journal import note
from vehenv.engine.shields import absorb, stopping_power
from vehenv.engine.state import Status
from vehenv.rulesets.saga.state import HELPLESS, Ship, State
from vehenv.rulesets.saga.vehicle import refit
from vehenv.rulesets.saga.vocabulary import Event


@rule
def harm_hull(battle: State, ship: Ship, amount: int, steps: int) -> None:
    """SAG-59, SAG-62."""
    if ship.creature:
        hurt_creature(battle, ship, amount)
        return
    lose_hull(battle, ship, amount)
    if steps:
        ship.track += steps
        note(battle, Event.TRACK_DOWN, ship.index, NONE, ship.track)
    if ship.hp == 0 or ship.track == HELPLESS:
        take_out(battle, ship, Status.DISABLED, Event.HELPLESS)
    refit(battle, ship)


@implements(hooks.damage_hull, State)
def damage_hull(battle: State, ship: Ship, amount: int) -> None:
    """SAG-60."""
    if amount:
        harm_hull(battle, ship, amount, 1)


@rule
def strike(battle: State, ship: Ship, amount: int, shielded: bool, piercing: int = 0) -> int:
    """SAG-52: one hit or collision. Returns what got through."""
    if shrugs_off(battle, ship, amount):
        return 0
    if shielded:
        amount = absorb(battle, ship, ship.shields, amount, battle.options.shield_loss, piercing)
    damage_hull(battle, ship, amount)
    return amount


@implements(hooks.strike, State)
def strike_with_ability(battle: State, ship: Ship, amount: int, piercing: int, critical: bool) -> None:
    strike(battle, ship, amount, True, piercing)


@implements(hooks.protection, State)
def protection(battle: State, ship: Ship, piercing: int) -> int:
    return max(0, stopping_power(ship.shields) - piercing)


@rule
def climb_track(battle: State, ship: Ship) -> None:
    """SAG-56, SAG-63."""
    if ship.track > 1:
        ship.track -= 1
        note(battle, Event.TRACK_UP, ship.index, NONE, ship.track)
    refit(battle, ship)
