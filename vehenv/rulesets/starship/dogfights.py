"""Dogfights."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import Edge, edge_if, note
from vehenv.engine.prompts import ask_member, push_prompt
from vehenv.engine.rolls import roll_dice, wins_contest
from vehenv.engine.turns import moment
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.checks import Effort, contest, flying_skill, forfeits, roll_effort
from vehenv.rulesets.starship.state import Ship, Size, State, Trait, Trigger
from vehenv.rulesets.starship.vehicle import (
    are_together,
    has_trait,
    is_in_control,
    refit,
    share_dogfight,
    share_formation,
)
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal
from vehenv.rulesets.starship.wings import break_formation


@rule
def can_dogfight(battle: State, ship: Ship) -> bool:
    """STR-62, STR-81, STR-89, STR-91."""
    is_free = not ship.holders and ship.left_moment != moment(battle)
    return is_free and is_in_control(ship) and not has_trait(ship, Trait.GROUND)


@rule
def refuse_dogfight(battle: State, ship: Ship, target: Ship) -> int:
    """STR-81: the last step must have brought the two together. A hidden vehicle may have left where it was seen."""
    if target.hidden:
        return common.Refusal.TARGET_HIDDEN
    have_met = (int(battle.arrivals) >> int(ship.index) ^ int(battle.arrivals) >> int(target.index)) & 1 == 1
    is_new = target.side != ship.side and are_together(ship, target) and not share_dogfight(ship, target)
    can_fight = can_dogfight(battle, ship) and can_dogfight(battle, target)
    return LEGAL if have_met and is_new and can_fight else Refusal.CANNOT_ENGAGE


@rule
def offer_dogfights(battle: State, mover: Ship, arrivals: int) -> None:
    """COM-23, STR-81: ask the operators in the mover's square, in listed order."""
    enemies, meets = battle.fleets[1 - mover.side], False
    for index in range(enemies.first, enemies.end):
        meets = meets or are_together(mover, battle.ships[index])
    battle.arrivals = arrivals
    for index in range(battle.ship_count - 1 if meets else -1, -1, -1):
        ship = battle.ships[index]
        if are_together(mover, ship) and first_opponent(battle, ship) != NONE:
            ask_member(battle, Trigger.ENEMIES_MEET, ship, ship.operator, battle.ships[first_opponent(battle, ship)])


@rule
def first_opponent(battle: State, ship: Ship) -> int:
    """The first enemy that a vehicle could engage now, or `NONE`."""
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        if refuse_dogfight(battle, ship, battle.ships[index]) == LEGAL:
            return index
    return NONE


@rule
def _refit_square(battle: State, ship: Ship) -> None:
    for index in range(battle.ship_count):
        if are_together(ship, battle.ships[index]):
            refit(battle, battle.ships[index])


@rule
def begin_dogfight(battle: State, ship: Ship, target: Ship, forced: bool) -> None:
    """STR-83, STR-84: each brings its formation."""
    aggressors = 0
    for index in range(battle.ship_count):
        aggressors |= 1 << index if index == ship.index or share_formation(ship, battle.ships[index]) else 0
    for index in range(battle.ship_count):
        other = battle.ships[index]
        defends = index == target.index or share_formation(target, other)
        if (defends or aggressors >> index & 1) and not other.in_dogfight:
            other.in_dogfight = True
            note(battle, Event.JOINS_DOGFIGHT, index)
        if defends and forced:
            other.forced_by |= aggressors
            note(battle, Event.FORCED, index, detail=ship.index)
    _refit_square(battle, ship)


@rule
def challenge(battle: State, ship: Ship, target: Ship) -> None:
    """STR-81, STR-82: a target that is already in the square's dogfight has no say."""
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
        if share_dogfight(ship, other):
            skill = -1000 if other.pilot == NONE else flying_skill(battle, other)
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
    settled = 0
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        if not ship.in_dogfight or settled >> index & 1:
            continue
        one, other = champion(battle, ship, ship.side), champion(battle, ship, 1 - ship.side)
        lead = _outfly(battle, one, other)
        note(battle, Event.UPPER_HAND if lead else Event.EVEN, one.index if lead >= 0 else other.index)
        for each in range(index, battle.ship_count):
            fighter = battle.ships[each]
            if share_dogfight(ship, fighter):
                fighter.edge_in_dogfight, fighter.forced_by = lead if fighter.side == ship.side else -lead, 0
                settled |= 1 << each


@rule
def dogfight_edge(battle: State, ship: Ship, target: Ship) -> int:
    """STR-83, STR-85, STR-92."""
    if not share_dogfight(ship, target):
        return edge_if(
            battle, target.in_dogfight and target.size_class < Size.MASSIVE, Label.OUTSIDER, Edge.DISADVANTAGE
        )
    outflown = ship.edge_in_dogfight < 0 < target.edge_in_dogfight or int(ship.forced_by) >> int(target.index) & 1 == 1
    return edge_if(battle, outflown, Label.OUTFLOWN, Edge.DISADVANTAGE)


@rule
def drop_out(battle: State, ship: Ship) -> None:
    """STR-91. `end_lone_dogfights` deals with those who are left."""
    if ship.in_dogfight:
        ship.in_dogfight, ship.edge_in_dogfight, ship.forced_by = False, 0, 0
        battle.shaken_up = True
        note(battle, Event.OUT_OF_DOGFIGHT, ship.index)
        refit(battle, ship)


@rule
def end_lone_dogfights(battle: State) -> None:
    """STR-91."""
    for index in range(battle.ship_count):
        ship, opposed = battle.ships[index], False
        if not ship.in_dogfight:
            continue
        enemies = battle.fleets[1 - ship.side]
        for enemy in range(enemies.first, enemies.end):
            opposed = opposed or share_dogfight(ship, battle.ships[enemy])
        if opposed:
            refit(battle, ship)
        else:
            drop_out(battle, ship)


@rule
def get_away(battle: State, ship: Ship) -> None:
    """STR-84, STR-89: with its formation."""
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if index == ship.index or share_formation(ship, other):
            other.left_moment = moment(battle)
            drop_out(battle, other)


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
        if share_dogfight(ship, battle.ships[index]):
            push_prompt(battle, Trigger.OPENING, battle.ships[index], ship)
