"""Who may answer each trigger, and what follows it."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import implements, rule
from vehenv.engine.map.grid import DX
from vehenv.engine.orders import has_role, is_banned
from vehenv.engine.sets import has
from vehenv.engine.state import Order, Prompt, Skill, Status
from vehenv.engine.turns import moment
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.dogfights import (
    begin_dogfight,
    challenge,
    first_opponent,
    force_dogfight,
    get_away,
    leave,
    refuse_meeting,
)
from vehenv.rulesets.starship.flying.rams import come_to_rest, finish_ram, push, refuse_push
from vehenv.rulesets.starship.state import Role, Ship, State, Trigger
from vehenv.rulesets.starship.vehicles.checks import check
from vehenv.rulesets.starship.vehicles.repairs import allocate, most_rounds_saved
from vehenv.rulesets.starship.vehicles.stats import is_in_control
from vehenv.rulesets.starship.vocabulary import PROMPTS, Label, Refusal, Verb
from vehenv.rulesets.starship.weapons.attacks import refuse_weapon
from vehenv.rulesets.starship.weapons.gunnery import avoid_missile, fire, land_shot, refuse_mark

ANSWERS: Final = tuple(int(question.verbs[0]) if question.verbs else int(common.Verb.PASS) for question in PROMPTS)
_CONCLUDED_ANYWAY: Final = bits(Trigger.MISSILE_HIT, Trigger.RAMMED, Trigger.RAM_LANDED)  # answered or not
_COSTING_A_REACTION: Final = bits(Verb.AVOID_MISSILE, Verb.AVOID_RAM, Verb.DOGFIGHT, Verb.FIRE)


@rule
def refuse_opportunity(battle: State, ship: Ship, member: int, weapon: int, target: int) -> int:
    """STR-89."""
    if ship.weapons[weapon].ordnance:
        return Refusal.NOT_THE_LEAVER
    refusal = refuse_weapon(battle, ship, member, ship.weapons[weapon], Verb.FIRE)
    return refuse_mark(battle, ship, member, ship.weapons[weapon], Verb.FIRE, target) if refusal == LEGAL else refusal


@implements(hooks.can_answer, State)
def can_answer(battle: State, prompt: Prompt) -> bool:
    ship, target, kind = battle.ships[prompt.ship], battle.ships[prompt.target], prompt.kind
    member = ship.crew[prompt.member]
    if is_banned(battle, ANSWERS[kind]) or ship.status != Status.ACTIVE:
        return False
    if kind == Trigger.MARGIN:  # STR-102
        return most_rounds_saved(battle, member) > 0
    if kind == Trigger.OPENING:  # STR-89
        can_fire = member.has_reaction and (has_role(member, Role.OPERATOR) or has_role(member, Role.GUNNER))
        for weapon in range(ship.weapon_count if can_fire else 0):
            if refuse_opportunity(battle, ship, member.index, weapon, target.index) == LEGAL:
                return True
        return False
    if not is_in_control(ship):  # STR-15
        return False
    if kind == Trigger.MISSILE_HIT:  # STR-57, STR-115
        flies = has_role(member, Role.OPERATOR) or has_role(member, Role.DROID)
        return flies and member.has_reaction and ship.evasion_moment != moment(battle)
    if kind == Trigger.RAM_LANDED:  # STR-74
        for direction in range(len(DX) if target.status == Status.ACTIVE else 0):
            if refuse_push(battle, ship, target, direction) == LEGAL:
                return True
        return False
    if kind == Trigger.ENEMIES_MEET:  # STR-81
        return member.has_reaction and first_opponent(battle, ship) != NONE
    return member.has_reaction or kind != Trigger.RAMMED


@implements(hooks.refuse_answer, State)
def refuse_answer(battle: State, prompt: Prompt, order: Order) -> int:
    ship, verb = battle.ships[prompt.ship], order.verb
    if verb != ANSWERS[prompt.kind]:
        return common.Refusal.PROMPT_PENDING
    if verb == Verb.FIRE:
        if order.ship != prompt.target:
            return Refusal.NOT_THE_LEAVER
        return refuse_opportunity(battle, ship, order.by, order.weapon, order.ship)
    if verb == Verb.PUSH:
        return refuse_push(battle, ship, battle.ships[prompt.target], order.dir)
    if verb == Verb.DOGFIGHT:
        return refuse_meeting(battle, ship, battle.ships[order.ship])
    is_too_many = verb == Verb.ALLOCATE and order.count > most_rounds_saved(battle, ship.crew[order.by])
    return Refusal.TOO_MANY_ROUNDS if is_too_many else LEGAL


@implements(hooks.answer, State)
def answer(battle: State, prompt: Prompt, order: Order) -> None:
    ship, target, verb = battle.ships[prompt.ship], battle.ships[prompt.target], order.verb
    if has(_COSTING_A_REACTION, verb):
        ship.crew[order.by].has_reaction = False
    prompt.answered = not has(_CONCLUDED_ANYWAY, prompt.kind)
    if verb == Verb.AVOID_MISSILE:
        avoid_missile(battle, ship, order.by)
    elif verb == Verb.AVOID_RAM:  # STR-76
        battle.ram.avoided = check(battle, ship, order.by, Label.AVOID_RAM, Skill.PILOT, battle.ram.total + 1) >= 0
    elif verb == Verb.PUSH:
        push(battle, ship, order.by, target, order.dir)
    elif verb == Verb.DOGFIGHT:
        challenge(battle, ship, battle.ships[order.ship])
    elif verb == Verb.ACCEPT:
        begin_dogfight(battle, target, ship, False)
    elif verb == Verb.LEAVE:
        leave(battle, ship)
    elif verb == Verb.FIRE:
        fire(battle, ship, order)
    else:
        allocate(battle, ship, ship.crew[order.by], order.count)


@implements(hooks.conclude, State)
def conclude(battle: State, prompt: Prompt) -> None:
    ship, target, kind = battle.ships[prompt.ship], battle.ships[prompt.target], prompt.kind
    if kind == Trigger.MISSILE_HIT:
        land_shot(battle)
    elif kind == Trigger.RAMMED:
        finish_ram(battle, target, ship)
    elif kind == Trigger.RAM_LANDED:
        come_to_rest(battle, ship)
    elif kind == Trigger.CHALLENGED:
        force_dogfight(battle, target, ship)
    elif kind == Trigger.LEAVING:
        get_away(battle, ship)
    elif kind == Trigger.MARGIN:
        allocate(battle, ship, ship.crew[prompt.last_member], 0)
