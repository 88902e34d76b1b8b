"""Setting up crews and names, as far as all rulesets do it alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final

from vehenv.engine.codes import Code
from vehenv.engine.records import assign
from vehenv.engine.state import MAX_CREW, Member, Skill, State
from vehenv.errors import InputError, Problem
from vehenv.files.encounter import TIERS, MemberSpec
from vehenv.files.source import Place, as_id
from vehenv.rulesets.ruleset import Part

_FROM_ABILITY: Final = (Skill.CHARISMA, Skill.MORALE, Skill.INITIATIVE)
_SKILLS: Final = tuple(Skill)


def title_of(identifier: str) -> str:
    return identifier.replace("_", " ").title()


def repeated_names(given: Sequence[str | None], places: Sequence[Place]) -> list[Problem]:
    ids = [as_id(name or "") for name in given]
    return [
        places[index].at("name").problem(f"the name {name!r} is used twice")
        for index, name in enumerate(given)
        if name and ids[index] in ids[:index]
    ]


def distinct_names(given: Sequence[str | None], defaults: Sequence[str], places: Sequence[Place]) -> list[str]:
    """COM-40: the unnamed are called by their default, numbered from 1 if repeated. Given names must differ."""
    if problems := repeated_names(given, places):
        raise InputError(*problems)
    taken = {as_id(name) for name in given if name}
    repeats = Counter(default for name, default in zip(given, defaults, strict=True) if name is None)
    names = []
    for name, default in zip(given, defaults, strict=True):
        number = 0 if repeats[default] == 1 else 1
        while name is None:
            candidate = f"{default} {number}" if number else default
            name = None if as_id(candidate) in taken else candidate
            number += 1
        taken.add(as_id(name))
        names.append(name)
    return names


def check_crew(crew: Sequence[MemberSpec], place: Place) -> None:
    if len(crew) > MAX_CREW:
        raise place.error(f"a ship has at most {MAX_CREW} acting crew (COM-34)")
    if all(member.current_hp == 0 for member in crew):
        raise place.error("nobody aboard is conscious (COM-19)")


def name_crew(crew: Sequence[MemberSpec], roles: Sequence[Code], place: Place) -> tuple[Part, ...]:
    """COM-40: `roles` holds each member's first."""
    places = [place.at(index) for index in range(len(crew))]
    names = distinct_names([member.name for member in crew], [title_of(role.id) for role in roles], places)
    return tuple(Part(name, role.id, member.notes) for name, role, member in zip(names, roles, crew, strict=True))


def enlist(battle: State, member: Member, index: int, spec: MemberSpec, ship_tier: str, place: Place) -> int:
    """COM-18, COM-43: fill in a member from the tier and whatever overrides it. Returns the member's skill."""
    options, tier = battle.options, TIERS.index(spec.tier or ship_tier)
    ability = int(options.tier_abilities[tier]) if spec.ability is None else spec.ability
    skill = ability + (int(options.tier_proficiencies[tier]) if spec.proficiency is None else spec.proficiency)
    max_hp = spec.hp or int(options.tier_hp[tier])
    hp = max_hp if spec.current_hp is None else spec.current_hp
    if hp > max_hp:
        raise place.at("current_hp").error(f"more than the member's maximum of {max_hp}; give `hp` too")
    skills = [spec.skills.get(each, ability if each in _FROM_ABILITY else skill) for each in _SKILLS]
    assign(member, index=index, ability=ability, skill=skill, skills=skills, hp=hp, max_hp=max_hp)
    member.level = options.tier_levels[tier] if spec.level is None else spec.level
    member.attacks = spec.attacks or 1  # COM-64
    assign(member, has_action=True, has_bonus_action=True, has_reaction=True)  # COM-22
    return skill
