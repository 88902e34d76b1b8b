"""The pilot's actions, and the rules of a step."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import modifier, note
from vehenv.engine.map.grid import DX, DY, is_free, is_on_map, opposite
from vehenv.engine.map.movement import movement_left, refuse_movement
from vehenv.engine.orders import is_banned, refuse_bonus_action
from vehenv.engine.sets import EMPTY, remove
from vehenv.engine.state import Skill
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.options import Size, StopAfterAllOut
from vehenv.rulesets.saga.roles import use_post
from vehenv.rulesets.saga.state import Member, Pace, Role, Scale, Ship, State
from vehenv.rulesets.saga.vehicle import has_pilot, refit, track_penalty
from vehenv.rulesets.saga.vocabulary import Event, Label, Refusal, Verb


@implements(hooks.initiative_bonus, State)
def initiative_bonus(battle: State, ship: Ship) -> int:
    """SAG-06, SAG-59."""
    bonus, size = 0, battle.options.size_modifiers[min(ship.size_class, Size.COLOSSAL)]
    if battle.options.pilot_initiative:
        own = ship.crew[ship.pilot].skills[Skill.INITIATIVE] if has_pilot(ship) else 0
        bonus = modifier(battle, common.Label.SKILL, own) + modifier(battle, Label.TRACK, track_penalty(battle, ship))
    return bonus + modifier(battle, Label.SIZE, size) + modifier(battle, Label.DEXTERITY, ship.dexterity)


@implements(hooks.refuse_piloting, State)
def refuse_piloting(battle: State, ship: Ship) -> int:
    """SAG-04, SAG-08, SAG-14, SAG-29."""
    if not has_pilot(ship):
        return Refusal.NO_PILOT
    if ship.halted or ship.stopping:
        return Refusal.HALTED if ship.halted else Refusal.STOPPING
    return LEGAL if ship.crew[ship.pilot].has_move_action or ship.pace != Pace.NORMAL else Refusal.MOVE_ACTION_SPENT


@implements(hooks.course, State)
def course(battle: State, ship: Ship) -> int:
    """SAG-18."""
    return NONE if ship.pace == Pace.NORMAL else ship.course


@implements(hooks.refuse_step, State)
def refuse_step(battle: State, ship: Ship, direction: int) -> int:
    """SAG-10, SAG-18, SAG-33."""
    if ship.pace == Pace.NORMAL:
        return Refusal.REVERSAL if ship.moved and direction == opposite(ship.heading) else LEGAL
    if direction != ship.course:
        return Refusal.OFF_COURSE
    x, y = ship.x + DX[direction], ship.y + DY[direction]
    if not is_on_map(battle, x, y):
        return common.Refusal.OFF_THE_MAP
    return common.Refusal.BANNED if is_banned(battle, Verb.RAM) and not is_free(battle, ship, x, y) else LEGAL


@implements(hooks.refuse_end_turn, State)
def refuse_end_turn(battle: State, ship: Ship) -> int:
    """SAG-24."""
    if not ship.must_step or ship.moved or is_banned(battle, common.Verb.STEP):
        return LEGAL
    can_step = refuse_movement(battle, ship) == LEGAL and refuse_step(battle, ship, ship.course) == LEGAL
    return Refusal.MUST_STEP if can_step else LEGAL


@rule
def get_under_way(battle: State, ship: Ship) -> None:
    """SAG-04, SAG-14, SAG-29: what any step does first."""
    ship.stationary = False
    use_post(battle, ship, ship.pilot, Role.PILOT)
    if not ship.inside:
        ship.free_x, ship.free_y = ship.x, ship.y
    ship.inside = False


@rule
def _refuse_late(battle: State, ship: Ship, pilot: Member) -> int:
    """COM-27, SAG-17."""
    others_have_attacked = remove(ship.attackers, pilot) != EMPTY
    return common.Refusal.DECLARED_LATE if battle.options.declare_first and others_have_attacked else LEGAL


@rule
def _refuse_all_out(battle: State, ship: Ship, pilot: Member, verb: int) -> int:
    """SAG-18, SAG-19, SAG-23."""
    if verb == Verb.MAX_VELOCITY and battle.scale != Scale.CHARACTER:
        return Refusal.SPACE_SCALE
    if verb == Verb.MAX_VELOCITY and ship.last_pace == Pace.NORMAL:
        return Refusal.NOT_UP_TO_SPEED
    if refuse_bonus_action(pilot) != LEGAL:
        return refuse_bonus_action(pilot)
    if ship.moved or not pilot.has_move_action:
        return Refusal.ALL_OUT_AFTER_STEP if ship.moved else Refusal.MOVE_ACTION_SPENT
    return _refuse_late(battle, ship, pilot) if ship.moved_last_turn else Refusal.STOOD_STILL


@rule
def refuse_maneuver(battle: State, ship: Ship, pilot: Member, verb: int) -> int:
    """The pilot's verbs other than `ram`, apart from the one action or bonus action that each costs."""
    if verb == Verb.FULL_STOP:  # SAG-12, SAG-13
        if ship.moved or ship.dashes:
            return Refusal.STOP_AFTER_MOVING
        barred = ship.last_pace != Pace.NORMAL and battle.options.stop_after_all_out == StopAfterAllOut.BARRED
        return Refusal.STOP_AFTER_ALL_OUT if barred else LEGAL
    if verb == Verb.INCREASE_SPEED:  # SAG-15, SAG-16
        return Refusal.NOT_A_SPECIALIST if not pilot.specialist else Refusal.SPEED_AFTER_STEP if ship.moved else LEGAL
    if verb == Verb.FIGHT_DEFENSIVELY:
        return _refuse_late(battle, ship, pilot)
    return LEGAL if verb == Verb.DASH else _refuse_all_out(battle, ship, pilot, verb)


@rule
def maneuver(battle: State, ship: Ship, pilot: Member, verb: int, direction: int, margin: int) -> None:
    """`margin` is that of the verb's check."""
    options = battle.options
    if verb == Verb.DASH:  # SAG-11
        ship.dashes += 1
    elif verb == Verb.FULL_STOP:  # SAG-12, SAG-14
        ship.stationary = ship.stopping = True
    elif verb == Verb.FIGHT_DEFENSIVELY:  # SAG-17
        ship.defensive = True
        note(battle, Event.DEFENSIVE, ship.index)
    elif verb == Verb.INCREASE_SPEED:  # SAG-15, SAG-16
        gain = options.increase_speed_bonus * (1 + margin // options.increase_speed_margin)
        ship.speed_bonus = gain if margin >= 0 else -options.increase_speed_penalty
    else:  # SAG-18, SAG-23
        pilot.has_bonus_action = pilot.has_move_action = False
        ship.pace, ship.course = Pace.ALL_OUT if verb == Verb.ALL_OUT else Pace.MAX_VELOCITY, direction
    refit(battle, ship)
    if verb == Verb.INCREASE_SPEED:
        note(battle, Event.SPEED, ship.index, NONE, ship.speed)
    elif verb != Verb.FULL_STOP and verb != Verb.FIGHT_DEFENSIVELY:
        note(battle, Event.MOVEMENT, ship.index, NONE, movement_left(ship))
