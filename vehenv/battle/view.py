"""A battle as plain JSON data."""

from __future__ import annotations

from typing import Any

from vehenv.battle.abilities import abilities_of, effects_on, natural_weapons_of
from vehenv.battle.story import ending_of, motives_of, objective_of, objectives_of
from vehenv.encounters.encounter import Encounter, ShipSheet
from vehenv.engine.codes import NONE
from vehenv.engine.map.movement import movement_left
from vehenv.engine.orders import has_role
from vehenv.engine.prompts import top_prompt
from vehenv.engine.records import Records, as_records
from vehenv.engine.state import Border, Direction, Member, Ship, Side, Skill, State, Status, Winner


def _ship(encounter: Encounter, battle: State, ship: Ship, sheet: ShipSheet) -> dict[str, Any]:
    def roles_of(member: Member) -> list[str]:
        return [role.id for role in encounter.ruleset.terms.roles if has_role(member, role)]

    own = encounter.ruleset.view_ship(battle, ship, sheet.manifest)
    crew = [
        {
            "name": part.name,
            "role": next(iter(roles_of(member)), part.kind),
            "roles": roles_of(member),
            "hp": int(member.hp),
            "max_hp": int(member.max_hp),
            "ability": int(member.ability),
            "skill": int(member.skill),
            "skills": {skill.id: int(member.skills[skill]) for skill in Skill},
            "attacks": int(member.attacks),
            "attacks_left": int(member.attacks_left),
            "has_action": bool(member.has_action),
            "has_bonus_action": bool(member.has_bonus_action),
            "has_reaction": bool(member.has_reaction),
            "notes": part.notes,
            **extra,
        }
        for member, part, extra in zip(ship.crew, sheet.manifest.crew, own["crew"], strict=False)
    ]
    is_moving = battle.round_number > 0 and ship.index == battle.active
    seen = {
        "side": sheet.side,
        "class": sheet.manifest.hull,
        "hp": int(ship.hp),
        "max_hp": int(ship.max_hp),
        "ac": int(ship.ac),
        "speed": int(ship.speed),
        "movement_left": int(movement_left(ship)) if is_moving else 0,
        "at": [int(ship.x), int(ship.y)],
        "heading": Direction(ship.heading).id,
        "status": Status(ship.status).id,
        "arrives": int(ship.arrives) if ship.status == Status.WAITING else None,
        "unseen": bool(ship.unseen),
        "motives": motives_of(encounter, ship),
        "fleeing": bool(ship.fleeing),
        "notes": sheet.notes,
        "creature": bool(ship.creature),
        "damage_threshold": int(ship.least_hit),
        "abilities": abilities_of(ship, sheet.manifest),
        "ability_effects": effects_on(encounter, ship, sheet.manifest),
        **own,
        "crew": crew,
    }
    if ship.creature:  # COM-65
        seen |= {key: crew[0][key] for key in ("attacks", "attacks_left", "has_action", "skills")}
        seen |= {"crew": [], "weapons": natural_weapons_of(ship, sheet.manifest)}
    return seen


def _prompt(encounter: Encounter, battle: State) -> dict[str, Any]:
    prompt = top_prompt(battle)
    question = encounter.ruleset.prompts[prompt.kind]
    sheet, target = encounter.ships[prompt.ship], encounter.ships[prompt.target]
    names = {
        "ship": sheet.name,
        "member": sheet.manifest.crew[prompt.member].name,
        "target": target.name,
        "hardpoint": None if prompt.hardpoint == NONE else target.manifest.hardpoints[prompt.hardpoint].name,
    }
    return {
        "verb": question.verbs[0].id,
        "verbs": [verb.id for verb in question.verbs],
        "rule": question.rule or question.verbs[0].rule,
        "compulsory": bool(prompt.compulsory),
        "text": question.text.format(**names),
        **names,
    }


def _side(encounter: Encounter, battle: State, side: Side) -> dict[str, Any]:
    return {"objective": objective_of(encounter, battle, side), "home_edge": Border(battle.fleets[side].home).id}


def view_of(encounter: Encounter, record: Records | None = None) -> dict[str, Any]:
    """The view of a battle's record, or without one of the encounter before initiative is rolled."""
    (battle,) = as_records(encounter.record if record is None else record, State)
    names = [sheet.name for sheet in encounter.ships]
    begun = battle.round_number > 0
    # In a copy for a search, a ship that its side has never seen waits for no round.
    known = [
        index for index, ship in enumerate(battle.ships[: len(names)]) if ship.status != Status.WAITING or ship.arrives
    ]
    return {
        "name": encounter.name,
        "ruleset": encounter.ruleset.name,
        "scale": encounter.ruleset.scales[battle.scale] if encounter.ruleset.scales else None,
        "map": [int(battle.width), int(battle.height)],
        "sides": {side.id: _side(encounter, battle, side) for side in Side},
        "objectives": {side.id: objectives_of(encounter, battle, side) for side in Side},
        "surprised": [side.id for side in Side if battle.fleets[side].surprised],
        "round": int(battle.round_number),
        "round_limit": int(battle.round_limit),
        "turn_order": [names[index] for index in battle.turn_order[: len(names)] if index in known] if begun else [],
        "active": names[battle.active] if begun else None,
        "prompt": _prompt(encounter, battle) if battle.prompt_count else None,
        "winner": None if battle.winner == Winner.UNDECIDED else Winner(battle.winner).id,
        "ending": ending_of(encounter, battle.ending, battle.ending_goal)._asdict() if battle.ending else None,
        "ships": {
            names[index]: _ship(encounter, battle, battle.ships[index], encounter.ships[index]) for index in known
        },
    }
