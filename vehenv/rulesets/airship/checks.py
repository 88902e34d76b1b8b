"""The d20 rolls of crew members, other than the attack's own modifiers."""

from __future__ import annotations

from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge, edge_if, modifier
from vehenv.engine.rolls import check_chance, roll_check
from vehenv.engine.state import Skill
from vehenv.engine.vocabulary import Label as CommonLabel
from vehenv.rulesets.airship.state import Member, Role, Ship, State
from vehenv.rulesets.airship.vocabulary import Label, Verb


@rule
def boost_of(battle: State, member: Member) -> int:
    """AIR-28."""
    return modifier(battle, Label.BOOST, battle.options.boost_bonus if member.boosted else 0)


@rule
def edge_of(battle: State, member: Member) -> int:
    """AIR-14, AIR-44: what the member brings to an action or reaction roll."""
    commanded = edge_if(battle, member.commanded, Label.COMMAND, Edge.ADVANTAGE)
    return commanded | edge_if(battle, member.shaken, Label.SHAKEN, Edge.DISADVANTAGE)


@rule
def spend_edge(member: Member) -> None:
    """COM-26."""
    member.commanded = member.shaken = False


@rule
def _terms(battle: State, member: Member, verb: int) -> tuple[int, int, int]:
    """A check's label, DC and skill. AIR-13, AIR-25: a "d20 vs 11" adds no skill."""
    options, skills = battle.options, member.skills
    flat = 1 if options.flat_checks_add_skill else 0
    if verb == Verb.COMMAND:
        return Label.COMMAND, options.command_dc, member.command_skill
    if verb == Verb.TARGET_LOCK:
        return Label.TARGET_LOCK, options.target_lock_dc, skills[Skill.PERCEPTION]
    if verb == Verb.RALLY:
        return Label.RALLY, options.rally_dc, skills[Skill.CHARISMA]
    if verb == Verb.EMERGENCY_ORDERS:
        return Label.EMERGENCY_ORDERS, options.emergency_orders_dc, flat * member.skill
    if verb == Verb.EVADE:
        return Label.EVADE, options.evade_dc, skills[Skill.PILOT]
    if verb == Verb.ATTACK_RUN:
        return Label.ATTACK_RUN, options.attack_run_dc, skills[Skill.PILOT]
    if verb == Verb.TAKE_COVER:
        return Label.TAKE_COVER, options.take_cover_dc, flat * skills[Skill.PILOT]
    if verb == Verb.REDLINE:
        return Label.REDLINE, options.redline_dc, flat * skills[Skill.PILOT]
    if verb == Verb.REPAIR:
        return Label.REPAIR, options.repair_dc, flat * skills[Skill.MECHANICS]
    if verb == Verb.BRACE:
        return Label.BRACE, options.brace_dc, flat * skills[Skill.MECHANICS]
    if verb == Verb.BOOST:
        return Label.BOOST, options.boost_dc, flat * skills[Skill.MECHANICS]
    return Label.EMERGENCY_REPAIR, options.emergency_repair_dc, flat * skills[Skill.MECHANICS]


@rule
def _bonus(battle: State, ship: Ship, member: Member, verb: int, skill: int) -> int:
    """AIR-41: skill, modules and Boost."""
    bonus = modifier(battle, CommonLabel.ABILITY if verb == Verb.RALLY else CommonLabel.SKILL, skill)
    if member.role == Role.PILOT:
        bonus += modifier(battle, Label.FINS, ship.fins)
        bonus += modifier(battle, Label.PROPULSION, ship.propulsion if verb == Verb.REDLINE else 0)
    elif member.role == Role.ENGINEER:
        bonus += modifier(battle, Label.SUPPORT_SYSTEM, ship.support)
    elif verb == Verb.TARGET_LOCK:
        bonus += modifier(battle, Label.SENSORS, ship.sensors)
    return bonus + boost_of(battle, member)


@rule
def attempt(battle: State, ship: Ship, member: Member, verb: int) -> bool:
    """Roll the check of a Captain's, Engineer's or Pilot's verb."""
    label, dc, skill = _terms(battle, member, verb)
    bonus, edge = _bonus(battle, ship, member, verb, skill), edge_of(battle, member)
    spend_edge(member)
    return roll_check(battle, ship, member.index, label, bonus, edge, dc)


@rule
def attempt_chance(battle: State, ship: Ship, member: Member, verb: int) -> float:
    _, dc, skill = _terms(battle, member, verb)
    return check_chance(_bonus(battle, ship, member, verb, skill), edge_of(battle, member), dc)
