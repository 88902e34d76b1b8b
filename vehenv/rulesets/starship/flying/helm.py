"""Initiative, steps and maneuvers."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import Edge, modifier, note
from vehenv.engine.map.grid import DX, DY, blocker_at, is_on_map, terrain_at
from vehenv.engine.map.movement import movement_left, place
from vehenv.engine.sets import EMPTY, add, has, indices_in, overlaps, remove, span
from vehenv.engine.state import Skill, Terrain
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.collisions import enter_hazard
from vehenv.rulesets.starship.flying.dogfights import drop_out, offer_dogfights
from vehenv.rulesets.starship.flying.hiding import reveal
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.options import DashHinders, Spared
from vehenv.rulesets.starship.state import Condition, Ship, State
from vehenv.rulesets.starship.vehicles.checks import check, condition_bonus, crew_edge
from vehenv.rulesets.starship.vehicles.damage import strain
from vehenv.rulesets.starship.vehicles.stats import dogfight_of, formation_of, is_leading, refit, share_formation
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal, Verb


@implements(hooks.initiative_bonus, State)
def initiative_bonus(battle: State, ship: Ship) -> int:
    """STR-03, STR-13."""
    ability = 0 if ship.pilot == NONE else ship.crew[ship.pilot].skills[Skill.INITIATIVE]
    bonus = modifier(battle, common.Label.ABILITY, ability) + modifier(battle, Label.SIZE, -ship.size_modifier)
    return bonus + (condition_bonus(battle, ship) if battle.options.conditions_hinder_initiative else 0)


@implements(hooks.initiative_edge, State)
def initiative_edge(battle: State, ship: Ship) -> int:
    """STR-13, STR-14."""
    return crew_edge(battle, ship, NONE) if battle.options.conditions_hinder_initiative else Edge.NEITHER


@implements(hooks.refuse_piloting, State)
def refuse_piloting(battle: State, ship: Ship) -> int:
    """STR-14, STR-60, STR-74, STR-86, STR-118, STR-119."""
    if ship.hp == 0 or ship.pilot == NONE:
        return Refusal.WRECKED if ship.hp == 0 else Refusal.NO_PILOT
    if ship.condition == Condition.STUNNED:
        return Refusal.STUNNED
    if ship.holders or ship.halted:
        return Refusal.HELD if ship.holders else Refusal.HALTED
    return Refusal.IN_DOGFIGHT if ship.in_dogfight and movement_left(ship) == 0 else LEGAL


@rule
def _company(battle: State, ship: Ship) -> int:
    """STR-86, STR-87, STR-94: the set of other vehicles that its step takes along."""
    company = dogfight_of(battle, ship) if ship.in_dogfight else EMPTY
    if ship.formation and is_leading(battle, ship):
        company |= formation_of(battle, ship)
    return remove(company, ship)


@implements(hooks.intercept_step, State)
def intercept_step(battle: State, ship: Ship, direction: int) -> bool:
    """STR-71, STR-86, STR-94. A path cannot allow for a hidden vehicle, or for one that is taken along."""
    x, y = ship.x + DX[direction], ship.y + DY[direction]
    blocker = blocker_at(battle, ship, x, y) if battle.hidden_ships or ship.in_dogfight else NONE
    if blocker != NONE:
        ship.moved += 1
        note(battle, Event.BLOCKED, ship.index)
        reveal(battle, battle.ships[blocker])
        return True
    if not ship.in_dogfight and not is_leading(battle, ship):
        break_formation(battle, ship)
    battle.arrivals = _company(battle, ship)
    return False


@rule
def _has_room(battle: State, ship: Ship, x: int, y: int) -> bool:
    is_open = is_on_map(battle, x, y) and terrain_at(battle, x, y) != Terrain.OBSTACLE
    return is_open and blocker_at(battle, ship, x, y) == NONE


@implements(hooks.after_step, State)
def after_step(battle: State, ship: Ship) -> None:
    """STR-62, STR-71, STR-81, STR-86, STR-94."""
    ship.stalled = False
    carried = EMPTY
    for index in indices_in(battle.arrivals):  # `intercept_step` has left its company there
        other = battle.ships[index]
        x, y = other.x + DX[ship.heading], other.y + DY[ship.heading]
        if not _has_room(battle, other, x, y):
            drop_out(battle, other)
            continue
        carried = add(carried, other)
        place(battle, other, x, y)
        if other.index > ship.index and share_formation(ship, other):
            other.heading = ship.heading
            other.followed += 1
    for index in indices_in(carried):
        other = battle.ships[index]
        if terrain_at(battle, other.x, other.y) == Terrain.HAZARD:
            enter_hazard(battle, other)
    if battle.hidden_ships or battle.has_tractored:
        battle.shaken_up = True
    hooks.aftermath(battle)
    offer_dogfights(battle, ship, add(carried, ship))


@rule
def _hindered_by(battle: State, ship: Ship, member: int) -> int:
    """STR-67: the set of members whom one member's Dash or Dodge hinders."""
    others = remove(span(0, ship.crew_count), member)
    spares_operator = battle.options.maneuver_penalty_spares == Spared.ACTOR_AND_OPERATOR
    return remove(others, ship.operator) if spares_operator else others


@rule
def _hinders_all_turn(battle: State, verb: int) -> bool:
    """STR-67."""
    return verb == Verb.DODGE or battle.options.dash_hinders == DashHinders.ALL_TURN


@rule
def refuse_maneuver(battle: State, ship: Ship, member: int, verb: int) -> int:
    """COM-27, STR-15, STR-67, STR-68, STR-115."""
    if ship.condition == Condition.STUNNED:
        return Refusal.NO_CONTROL
    if has(ship.maneuvers, verb):
        return Refusal.MANEUVER_TRIED
    if verb == Verb.INCREASE_SPEED:
        return Refusal.SPEED_AFTER_STEP if ship.moved else LEGAL
    is_late = battle.options.declare_first and overlaps(ship.rollers, _hindered_by(battle, ship, member))
    return common.Refusal.DECLARED_LATE if is_late and _hinders_all_turn(battle, verb) else LEGAL


@rule
def maneuver_terms(battle: State, verb: int) -> tuple[int, int]:
    """Its label and DC."""
    if verb == Verb.INCREASE_SPEED:
        return Label.INCREASE_SPEED, battle.options.increase_speed_dc
    if verb == Verb.DASH:
        return Label.DASH, battle.options.dash_dc
    return Label.DODGE, battle.options.dodge_dc


@rule
def maneuver(battle: State, ship: Ship, member: int, verb: int) -> None:
    """STR-64 to STR-68."""
    ship.maneuvers = add(ship.maneuvers, verb)
    label, dc = maneuver_terms(battle, verb)
    margin = check(battle, ship, member, label, Skill.PILOT, dc)
    if verb == Verb.INCREASE_SPEED:
        grade = 0 if margin < 0 else 2 if dc + margin >= battle.options.increase_speed_double_dc else 1
        ship.speed_percent = battle.options.increase_speed_percents[grade]
        refit(battle, ship)
        note(battle, Event.SPEED, ship.index, NONE, ship.speed)
    elif margin >= 0:
        if _hinders_all_turn(battle, verb):
            ship.jolted |= _hindered_by(battle, ship, member)
        else:
            ship.jolted_while_moving = _hindered_by(battle, ship, member)
        ship.dashed, ship.dodging = ship.dashed or verb == Verb.DASH, ship.dodging or verb == Verb.DODGE
        refit(battle, ship)
        note(battle, Event.DASHED if verb == Verb.DASH else Event.DODGING, ship.index, NONE, movement_left(ship))
    if margin < 0:
        strain(battle, ship)


@rule
def refuse_brace(battle: State, ship: Ship) -> int:
    """COM-42, STR-49."""
    if ship.braced:
        return common.Refusal.ONCE_A_TURN
    too_far = ship.moved > ship.speed * battle.options.brace_speed_percent // 100
    return Refusal.BRACE_AFTER_MOVING if too_far else LEGAL


@rule
def brace(battle: State, ship: Ship) -> None:
    """STR-49."""
    ship.braced = ship.exposed = True
    refit(battle, ship)
    note(battle, Event.BRACED, ship.index, NONE, ship.speed)
