"""The system operator's repairs."""

from __future__ import annotations

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import modifier, note
from vehenv.engine.options import Dice
from vehenv.engine.orders import has_role
from vehenv.engine.prompts import ask_member
from vehenv.engine.rolls import roll_dice
from vehenv.engine.shields import restore
from vehenv.engine.state import Skill
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.state import Condition, Haste, Member, Role, Ship, State, Trigger
from vehenv.rulesets.starship.vehicles.checks import check
from vehenv.rulesets.starship.vehicles.damage import mend, set_condition, strain
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal, Verb


@rule
def runs_systems(ship: Ship, member: Member) -> bool:
    """STR-01, STR-115."""
    stands_in = has_role(member, Role.OPERATOR) and not ship.has_system_operator
    return stands_in or has_role(member, Role.SYSTEM_OPERATOR) or has_role(member, Role.DROID)


@rule
def refuse_task(ship: Ship, verb: int) -> int:
    """STR-101, STR-103, STR-104."""
    if verb != Verb.RESTORE_SHIELDS and verb != Verb.REPAIR_SHIELDS:
        return LEGAL
    if ship.shields.maximum == 0 or ship.shields_ruined:
        return Refusal.SHIELDS_RUINED if ship.shields_ruined else Refusal.NO_SHIELDS
    if verb == Verb.RESTORE_SHIELDS:
        return LEGAL if ship.shields.rating else Refusal.SHIELDS_FAILED
    return Refusal.SHIELDS_WORKING if ship.shields.rating else LEGAL


@rule
def is_under_way(member: Member, verb: int, haste: int) -> bool:
    return member.task == verb and member.haste == haste


@rule
def rounds_for(ship: Ship, member: Member, verb: int, haste: int) -> int:
    """STR-97: turns of work that a task still needs, this one included."""
    if is_under_way(member, verb, haste):
        return member.rounds_left
    return max(1, ship.size_modifier // 2 if haste == Haste.RUSHED else ship.size_modifier)


@rule
def task_dc(battle: State, verb: int, haste: int) -> int:
    options = battle.options
    if haste == Haste.RUSHED:
        return options.rushed_dc
    if verb == Verb.REROUTE or verb == Verb.PATCH:
        return options.reroute_dc if verb == Verb.REROUTE else options.patch_dc
    return options.restore_shields_dc if verb == Verb.RESTORE_SHIELDS else options.repair_shields_dc


@rule
def _finish_reroute(battle: State, ship: Ship, success: bool, rushed: bool) -> None:
    """STR-16, STR-98 to STR-100."""
    if success and ship.condition != Condition.NORMAL:
        set_condition(battle, ship, ship.condition - 1)
    elif not success and rushed and ship.condition == Condition.STUNNED:
        strain(battle, ship)
    elif not success and rushed and ship.condition == Condition.REELING:
        set_condition(battle, ship, Condition.STUNNED)
        ship.brief_stun = True
        note(battle, Event.BRIEF_STUN, ship.index)


@rule
def _finish(battle: State, ship: Ship, member: Member) -> None:
    """STR-97: the last turn of a task."""
    verb, rushed = member.task, member.haste == Haste.RUSHED
    member.task = NONE
    if verb == Verb.RESTORE_SHIELDS:  # STR-101
        restore(battle, ship, ship.shields, member.shield_gain)
        return
    success = (
        check(battle, ship, member.index, Label.MECHANICS, Skill.MECHANICS, task_dc(battle, verb, member.haste)) >= 0
    )
    if verb == Verb.REROUTE:
        _finish_reroute(battle, ship, success, rushed)
    elif verb == Verb.PATCH:  # STR-107
        if success:
            ship.air = 0
            note(battle, Event.PATCHED, ship.index)
    elif success:  # STR-103
        restore(battle, ship, ship.shields, battle.options.repair_shields_bonus)
    elif rushed:  # STR-104
        ship.shields_ruined = True
        note(battle, Event.SHIELDS_RUINED, ship.index)


@rule
def _put_in_a_turn(battle: State, ship: Ship, member: Member) -> None:
    member.rounds_left -= 1
    if member.rounds_left:
        note(battle, Event.WORKING, ship.index, member.index, member.rounds_left)
    else:
        _finish(battle, ship, member)


@rule
def most_rounds_saved(battle: State, member: Member) -> int:
    """STR-102."""
    return min(battle.margins, member.rounds_left - 1)


@rule
def shield_gain(battle: State, rounds_saved: int) -> int:
    """STR-101, STR-102."""
    return battle.options.restore_shields_bonus * (1 + battle.margins - rounds_saved)


@rule
def allocate(battle: State, ship: Ship, member: Member, rounds_saved: int) -> None:
    """STR-102."""
    member.shield_gain = shield_gain(battle, rounds_saved)
    member.rounds_left -= rounds_saved
    _put_in_a_turn(battle, ship, member)


@rule
def work(battle: State, ship: Ship, member: Member, verb: int, haste: int) -> None:
    """STR-97, STR-101, STR-102: one turn on a task."""
    is_new = not is_under_way(member, verb, haste)
    member.rounds_left = rounds_for(ship, member, verb, haste)
    member.task, member.haste, member.worked = verb, haste, True
    if not (is_new and verb == Verb.RESTORE_SHIELDS):
        _put_in_a_turn(battle, ship, member)
        return
    margin = check(battle, ship, member.index, Label.MECHANICS, Skill.MECHANICS, task_dc(battle, verb, haste))
    if margin < 0:
        member.task = NONE
        return
    battle.margins = min(100, margin // battle.options.restore_shields_margin)
    ask_member(battle, Trigger.MARGIN, ship, member.index, ship, True)


@rule
def repair_hull(battle: State, ship: Ship, member: Member, dc: int, dice: Dice) -> int:
    """STR-19, STR-105, STR-108. Returns the HP restored other than from ion damage."""
    if check(battle, ship, member.index, Label.MECHANICS, Skill.MECHANICS, dc) < 0:
        return 0
    extra = modifier(battle, Label.PROFICIENCY, member.skill - member.ability)
    return mend(battle, ship, roll_dice(battle, ship, member.index, Label.HULL_REPAIRED, dice, extra))


@rule
def jury_rig(battle: State, ship: Ship, member: Member) -> None:
    """STR-105, STR-106."""
    ship.rigged += repair_hull(battle, ship, member, battle.options.jury_rig_dc, battle.options.jury_rig_dice)
