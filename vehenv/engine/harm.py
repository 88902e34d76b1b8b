"""Losing and regaining HP, once a ruleset has worked out how much."""

from __future__ import annotations

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.state import Member, Ship, State, Status
from vehenv.engine.vocabulary import Event


@rule
def lose_hull(battle: State, ship: Ship, amount: int) -> None:
    """COM-02."""
    ship.hp = max(0, ship.hp - amount)
    note(battle, Event.HULL_DAMAGE, ship.index, NONE, amount, ship.hp)


@rule
def heal_hull(battle: State, ship: Ship, amount: int) -> None:
    """COM-02."""
    amount = min(amount, ship.max_hp - ship.hp)
    ship.hp += amount
    note(battle, Event.HULL_HEALED, ship.index, NONE, amount, ship.hp)


@rule
def take_out(battle: State, ship: Ship, status: Status, event: int) -> None:
    """COM-28: the one way in which a ship becomes inactive."""
    ship.status = status
    battle.unjudged = True
    note(battle, event, ship.index)


@rule
def destroy(battle: State, ship: Ship) -> None:
    take_out(battle, ship, Status.DESTROYED, Event.DESTROYED)


@rule
def shrugs_off(battle: State, ship: Ship, amount: int) -> bool:
    """COM-63: whether a hit, before any protection, is too small to do anything."""
    if amount < ship.least_hit:
        note(battle, Event.SHRUGS_OFF, ship.index, NONE, amount, ship.least_hit)
    return amount < ship.least_hit


@rule
def hurt_creature(battle: State, creature: Ship, amount: int) -> None:
    """COM-65: nothing follows from a wound, until the last."""
    lose_hull(battle, creature, amount)
    if creature.hp == 0:
        creature.crew[0].hp = 0
        take_out(battle, creature, Status.DESTROYED, Event.SLAIN)


@rule
def conscious_crew(ship: Ship) -> int:
    count = 0
    for index in range(ship.crew_count):
        count += 1 if ship.crew[index].hp > 0 else 0
    return count


@rule
def wound(battle: State, ship: Ship, member: Member, amount: int) -> None:
    """COM-19."""
    member.hp = max(0, member.hp - amount)
    note(battle, Event.MEMBER_DAMAGE, ship.index, member.index, amount, member.hp)
    if member.hp == 0:
        note(battle, Event.MEMBER_OUT, ship.index, member.index)
        if conscious_crew(ship) == 0 and ship.status == Status.ACTIVE:
            take_out(battle, ship, Status.DISABLED, Event.DISABLED)


@rule
def wound_everyone(battle: State, ship: Ship, amount: int) -> None:
    for index in range(0 if ship.creature else ship.crew_count):
        if ship.crew[index].hp > 0:
            wound(battle, ship, ship.crew[index], amount)
