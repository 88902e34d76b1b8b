"""Harm to hulls, hardpoints and morale."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.dice import D20, roll
from vehenv.engine.harm import destroy, hurt_creature, lose_hull, shrugs_off
from vehenv.engine.journal import Edge, edge_if, modifier, note
from vehenv.engine.prompts import push_prompt
from vehenv.engine.rolls import roll_check, roll_dice
from vehenv.engine.state import Skill
from vehenv.engine.vocabulary import Label as CommonLabel
from vehenv.rulesets.airship.modules import refit, shielding_left
from vehenv.rulesets.airship.state import Condition, Hardpoint, Ship, State, Trigger
from vehenv.rulesets.airship.vocabulary import Event, Label


@rule
def _save_morale(battle: State, ship: Ship) -> None:
    """AIR-43, AIR-44: every member saves, without Command or Boost."""
    if not battle.options.morale:
        return
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if member.hp > 0:
            bonus = modifier(battle, CommonLabel.ABILITY, member.skills[Skill.MORALE])
            edge = edge_if(battle, ship.rallied, Label.RALLY, Edge.ADVANTAGE)
            if not roll_check(battle, ship, index, Label.MORALE, bonus, edge, battle.options.morale_dc):
                member.shaken = True
                note(battle, Event.SHAKEN, ship.index, index)


@implements(hooks.damage_hull, State)
def damage_hull(battle: State, ship: Ship, amount: int) -> None:
    """AIR-05, AIR-43."""
    if ship.creature:
        hurt_creature(battle, ship, amount)
        return
    mark = ship.max_hp * battle.options.morale_hp_percent // 100
    was_above = ship.hp > mark
    lose_hull(battle, ship, amount)
    if ship.hp == 0:
        destroy(battle, ship)
    elif was_above and ship.hp <= mark and not ship.hull_morale_tested:
        ship.hull_morale_tested = True
        _save_morale(battle, ship)


@implements(hooks.protection, State)
def protection(battle: State, ship: Ship, piercing: int) -> int:
    """AIR-40, COM-62."""
    return max(0, shielding_left(ship) + ship.plating - piercing)


@rule
def strike_hull(battle: State, ship: Ship, amount: int, piercing: int) -> None:
    """AIR-40, COM-62, COM-63: shielding, then plating, then the hull. Piercing ignores the plating first."""
    if shrugs_off(battle, ship, amount):
        return
    stopped = min(amount, protection(battle, ship, piercing))
    shielded = min(stopped, shielding_left(ship))
    plated = stopped - shielded
    ship.absorbed += shielded
    if shielded:
        note(battle, Event.SHIELDED, ship.index, NONE, shielded)
    if plated:
        note(battle, Event.PLATED, ship.index, NONE, plated)
    damage_hull(battle, ship, amount - shielded - plated)


@implements(hooks.strike, State)
def strike(battle: State, ship: Ship, amount: int, piercing: int, critical: bool) -> None:
    strike_hull(battle, ship, amount, piercing)


@implements(hooks.enter_hazard, State)
def enter_hazard(battle: State, ship: Ship) -> None:
    """AIR-09."""
    damage_hull(battle, ship, roll_dice(battle, ship, NONE, Label.HAZARD, battle.options.hazard_dice))


@rule
def worsen(battle: State, ship: Ship, hardpoint: Hardpoint) -> None:
    """AIR-04, AIR-43: one step."""
    hardpoint.state += 1
    refit(battle, ship)
    destroyed = hardpoint.state == Condition.DESTROYED
    event = Event.HARDPOINT_DESTROYED if destroyed else Event.HARDPOINT_DAMAGED
    note(battle, event, ship.index, hardpoint=hardpoint.index)
    if destroyed:
        _save_morale(battle, ship)


@rule
def force_check(battle: State, ship: Ship, hardpoint: int) -> None:
    """AIR-04: a Hardpoint Check. It is rolled once the Captain has had the chance to react, if the rules give one."""
    push_prompt(battle, Trigger.CHECK_COMING, ship, ship, hardpoint)


@rule
def roll_hardpoint_check(battle: State, ship: Ship, hardpoint: Hardpoint) -> None:
    """AIR-04, AIR-17, AIR-27."""
    if ship.orders_pending:
        ship.orders_pending = False
        note(battle, Event.CHECK_CANCELLED, ship.index, hardpoint=hardpoint.index)
    elif roll(battle, ship, NONE, Label.HARDPOINT_CHECK, 1, D20) < battle.options.hardpoint_check_dc:
        note(battle, Event.CHECK_PASSED, ship.index, hardpoint=hardpoint.index)
    elif hardpoint.braced:
        note(battle, Event.BRACED, ship.index, hardpoint=hardpoint.index)
    else:
        note(battle, Event.CHECK_FAILED, ship.index, NONE, battle.options.hardpoint_check_dc, hardpoint=hardpoint.index)
        push_prompt(battle, Trigger.CHECK_FAILED, ship, ship, hardpoint.index)
