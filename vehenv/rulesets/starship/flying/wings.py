"""Wings and their formations."""

from __future__ import annotations

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.sets import EMPTY, add, count_of, has, indices_in, remove
from vehenv.engine.state import Skill, Status
from vehenv.engine.turns import leader_of
from vehenv.rulesets.starship.state import Ship, State
from vehenv.rulesets.starship.vehicles.checks import check
from vehenv.rulesets.starship.vehicles.stats import are_together, can_steer, formation_of, is_leading, refit, wing_bonus
from vehenv.rulesets.starship.vocabulary import Event, Label


@rule
def _form_up(battle: State, group: int, formed: int) -> int:
    """Make the set `formed` the group's formation. One ship alone is none."""
    count = count_of(formed)
    for index in range(group, battle.ship_count):
        if battle.ships[index].group == group:
            battle.ships[index].formation = count if count > 1 and has(formed, index) else 0
    for index in range(group, battle.ship_count):
        if battle.ships[index].group == group:
            refit(battle, battle.ships[index])
    return count


@rule
def check_wing(battle: State, leader: Ship) -> None:
    """STR-93, STR-94: as a ship's turn starts, if it leads a wing."""
    active = 0
    for index in range(leader.group, battle.ship_count):
        active += 1 if battle.ships[index].group == leader.group and battle.ships[index].status == Status.ACTIVE else 0
    if active < 2 or leader_of(battle, leader) != leader.index:
        return
    formed = EMPTY
    for index in range(leader.index, battle.ship_count):
        ship = battle.ships[index]
        if ship.group != leader.group or not can_steer(ship) or ship.holders or ship.hidden:
            continue
        ship.wing_attacked = False
        passed = check(battle, ship, ship.pilot, Label.WING_CHECK, Skill.PILOT, battle.options.wing_dc) >= 0
        is_alongside = are_together(leader, ship) and ship.in_dogfight == leader.in_dogfight  # STR-84
        if passed and is_alongside:
            formed = add(formed, ship)
    count = _form_up(battle, leader.group, formed if has(formed, leader) else EMPTY)
    note(battle, Event.FORMED if count > 1 else Event.NOT_FORMED, leader.index, NONE, count)


@rule
def break_formation(battle: State, ship: Ship) -> None:
    """STR-94: without its leader, a formation is over."""
    if not ship.formation:
        return
    note(battle, Event.BREAKS_FORMATION, ship.index)
    others = EMPTY if is_leading(battle, ship) else remove(formation_of(battle, ship), ship)
    if _form_up(battle, ship.group, others) < 2:
        note(battle, Event.FORMATION_OVER, ship.index)


@rule
def attack_bonus_of_wing(battle: State, ship: Ship) -> int:
    """STR-96: to the attack roll and in dice, for the formation's one attack."""
    return 0 if ship.wing_attacked else wing_bonus(battle, ship)


@rule
def spend_wing_attack(battle: State, ship: Ship) -> None:
    """STR-95."""
    if not ship.formation:
        return
    ship.wing_attacked = True
    for index in indices_in(remove(formation_of(battle, ship), ship)):
        battle.ships[index].silenced_round = battle.round_number
