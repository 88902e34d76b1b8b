"""Dogfights."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import Edge, edge_if, note
from vehenv.engine.prompts import ask_member, push_prompt
from vehenv.engine.rolls import roll_dice, wins_contest
from vehenv.engine.sets import EMPTY, has, indices_in, overlaps
from vehenv.engine.turns import moment
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.hiding import reveal
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.state import Ship, Size, State, Trait, Trigger
from vehenv.rulesets.starship.vehicles.checks import Effort, contest, flying_skill, forfeits, roll_effort
from vehenv.rulesets.starship.vehicles.stats import (
    are_in_contact,
    dogfight_of,
    enemies_of,
    formation_of,
    has_trait,
    is_in_control,
    refit,
    share_dogfight,
)
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal

_NO_PILOT_SKILL: Final = -1000  # below any pilot's


@rule
def can_dogfight(battle: State, ship: Ship) -> bool:
    """STR-62, STR-81, STR-89, STR-91."""
    is_free = not ship.holders and ship.left_moment != moment(battle)
    return is_free and is_in_control(ship) and not has_trait(ship, Trait.GROUND)


@rule
def refuse_dogfight(battle: State, ship: Ship, target: Ship) -> int:
    """STR-81. A hidden vehicle may have left where it was seen."""
    if target.hidden:
        return common.Refusal.TARGET_HIDDEN
    if target.creature or ship.creature:
        return common.Refusal.NOT_A_VEHICLE
    if target.side == ship.side or not are_in_contact(battle, ship, target) or share_dogfight(battle, ship, target):
        return Refusal.CANNOT_ENGAGE
    return LEGAL if can_dogfight(battle, ship) and can_dogfight(battle, target) else Refusal.CANNOT_ENGAGE


@rule
def touches_enemy(battle: State, ship: Ship) -> bool:
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        if are_in_contact(battle, ship, battle.ships[index]):
            return True
    return False


@rule
def refuse_meeting(battle: State, ship: Ship, target: Ship) -> int:
    """STR-81: as the answer to a prompt, the last step must have brought the two together."""
    refusal, have_met = (
        refuse_dogfight(battle, ship, target),
        has(battle.arrivals, ship) != has(battle.arrivals, target),
    )
    return Refusal.CANNOT_ENGAGE if refusal == LEGAL and (ship.hidden or not have_met) else refusal


@rule
def offer_dogfights(battle: State, mover: Ship, arrivals: int) -> None:
    """COM-23, STR-81: ask the operators in contact with the mover, in listed order."""
    battle.arrivals = arrivals
    if not touches_enemy(battle, mover):
        return
    for index in range(battle.ship_count - 1, -1, -1):  # the last to be asked here is the first to answer
        ship = battle.ships[index]
        if are_in_contact(battle, mover, ship) and first_opponent(battle, ship) != NONE:
            ask_member(battle, Trigger.ENEMIES_MEET, ship, ship.operator, battle.ships[first_opponent(battle, ship)])


@rule
def first_opponent(battle: State, ship: Ship) -> int:
    """The first enemy that a vehicle has just met and could engage, or `NONE`."""
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        if refuse_meeting(battle, ship, battle.ships[index]) == LEGAL:
            return index
    return NONE


@rule
def begin_dogfight(battle: State, ship: Ship, target: Ship, forced: bool) -> None:
    """STR-83, STR-84: each brings its formation."""
    aggressors, defenders = formation_of(battle, ship), formation_of(battle, target)
    for index in indices_in(aggressors | defenders):
        other = battle.ships[index]
        if not other.in_dogfight:
            other.in_dogfight = True
            note(battle, Event.JOINS_DOGFIGHT, index)
        if forced and has(defenders, other):
            other.forced_by |= aggressors
            note(battle, Event.FORCED, index, detail=ship.index)
    for index in indices_in(dogfight_of(battle, ship)):
        refit(battle, battle.ships[index])


@rule
def challenge(battle: State, ship: Ship, target: Ship) -> None:
    """STR-81, STR-82: a target that is already in a dogfight has no say."""
    reveal(battle, ship)
    if target.in_dogfight:
        begin_dogfight(battle, ship, target, False)
    else:
        ask_member(battle, Trigger.CHALLENGED, target, target.pilot, ship)


@rule
def force_dogfight(battle: State, ship: Ship, target: Ship) -> None:
    """STR-82."""
    if forfeits(battle, target, Effort.FLYING):
        note(battle, Event.NO_CONTEST, target.index)
    else:
        total = roll_effort(battle, ship, ship.pilot, Effort.FLYING)
        total -= roll_dice(battle, ship, ship.pilot, Label.AGGRESSOR, battle.options.dogfight_dice)
        if not wins_contest(battle, ship, ship.pilot, total, roll_effort(battle, target, target.pilot, Effort.FLYING)):
            return
    begin_dogfight(battle, ship, target, True)


@rule
def champion(battle: State, ship: Ship, side: int) -> Ship:
    """STR-85: a side's best modifier in a vehicle's dogfight; the first of equals."""
    fleet, best, highest = battle.fleets[side], NONE, 0
    for index in range(fleet.first, fleet.end):
        other = battle.ships[index]
        if share_dogfight(battle, ship, other):
            skill = _NO_PILOT_SKILL if other.pilot == NONE else flying_skill(battle, other)
            if best == NONE or skill > highest:
                best, highest = index, skill
    assert best != NONE
    return battle.ships[best]


@rule
def _outfly(battle: State, one: Ship, other: Ship) -> int:
    """STR-85: 1, 0 or -1 for the first."""
    if one.pilot == NONE or other.pilot == NONE:
        return (1 if other.pilot == NONE else 0) - (1 if one.pilot == NONE else 0)
    total = roll_effort(battle, one, one.pilot, Effort.FLYING)
    opposing = roll_effort(battle, other, other.pilot, Effort.FLYING)
    return 1 if total > opposing else -1 if total < opposing else 0


@implements(hooks.start_round, State)
def start_round(battle: State) -> None:
    """STR-83, STR-85."""
    settled = EMPTY
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        if not ship.in_dogfight or has(settled, ship):
            continue
        one, other = champion(battle, ship, ship.side), champion(battle, ship, 1 - ship.side)
        lead = _outfly(battle, one, other)
        note(battle, Event.UPPER_HAND if lead else Event.EVEN, one.index if lead >= 0 else other.index)
        fighters = dogfight_of(battle, ship)
        for each in indices_in(fighters):
            fighter = battle.ships[each]
            fighter.edge_in_dogfight = lead if fighter.side == ship.side else -lead
            fighter.forced_by = EMPTY
        settled |= fighters


@rule
def dogfight_edge(battle: State, ship: Ship, target: Ship) -> int:
    """STR-83, STR-85, STR-92."""
    if not share_dogfight(battle, ship, target):
        is_in_the_thick = target.in_dogfight and target.size_class < Size.MASSIVE
        return edge_if(battle, is_in_the_thick, Label.OUTSIDER, Edge.DISADVANTAGE)
    outflown = ship.edge_in_dogfight < 0 < target.edge_in_dogfight or has(ship.forced_by, target)
    return edge_if(battle, outflown, Label.OUTFLOWN, Edge.DISADVANTAGE)


@rule
def drop_out(battle: State, ship: Ship) -> None:
    """STR-91. `end_lone_dogfights` deals with those who are left."""
    if ship.in_dogfight:
        ship.in_dogfight, ship.edge_in_dogfight, ship.forced_by = False, 0, EMPTY
        battle.shaken_up = True
        note(battle, Event.OUT_OF_DOGFIGHT, ship.index)
        refit(battle, ship)


@rule
def end_lone_dogfights(battle: State) -> None:
    """STR-91."""
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        if not ship.in_dogfight:
            continue
        if overlaps(dogfight_of(battle, ship), enemies_of(battle, ship)):
            refit(battle, ship)
        else:
            drop_out(battle, ship)


@rule
def get_away(battle: State, ship: Ship) -> None:
    """STR-84, STR-89: with its formation."""
    for index in indices_in(formation_of(battle, ship)):
        battle.ships[index].left_moment = moment(battle)
        drop_out(battle, battle.ships[index])


@rule
def disengage(battle: State, ship: Ship, member: int) -> None:
    """STR-88, STR-89."""
    if contest(battle, ship, member, Effort.FLYING, champion(battle, ship, 1 - ship.side), Effort.FLYING):
        get_away(battle, ship)
    else:
        ask_member(battle, Trigger.PINNED, ship, member, ship)


@rule
def leave(battle: State, ship: Ship) -> None:
    """STR-89, STR-90: alone, once each enemy has had its shot."""
    break_formation(battle, ship)
    ask_member(battle, Trigger.LEAVING, ship, NONE, ship)
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.end - 1, enemies.first - 1, -1):
        if share_dogfight(battle, ship, battle.ships[index]):
            push_prompt(battle, Trigger.OPENING, battle.ships[index], ship)
