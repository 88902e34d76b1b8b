"""Who may answer each trigger, and what follows it."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.compiler import implements, rule
from vehenv.engine.map.grid import DIRECTIONS
from vehenv.engine.offers import reset_order
from vehenv.engine.orders import new_order
from vehenv.engine.sets import has, indices_in, intersection, only, without
from vehenv.engine.state import MAX_SHIPS, Order, Prompt
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.actions import do_deed, refuse_deed
from vehenv.rulesets.saga.checks import attempt
from vehenv.rulesets.saga.collisions import can_avoid, finish_ram, hit_hazard
from vehenv.rulesets.saga.roles import use_post, verbs_of
from vehenv.rulesets.saga.state import POWERS, Role, State, Trigger
from vehenv.rulesets.saga.vocabulary import ACTION_VERBS, ALL_OUT_VERBS, Refusal, Verb


@rule
def answers_to(battle: State, prompt: Prompt) -> int:
    """SAG-24, SAG-34, SAG-46: a set of verbs."""
    if prompt.kind == Trigger.COORDINATED:
        return intersection(verbs_of(battle.ships[prompt.ship].crew[prompt.member]), ACTION_VERBS)
    return ALL_OUT_VERBS if prompt.kind == Trigger.HURTLING else only(Verb.AVOID_COLLISION)


@implements(hooks.can_answer, State)
def can_answer(battle: State, prompt: Prompt) -> bool:
    ship = battle.ships[prompt.ship]
    if prompt.kind == Trigger.RAMMED or prompt.kind == Trigger.HAZARD:
        return can_avoid(battle, ship)
    order = new_order()
    for verb in indices_in(without(answers_to(battle, prompt), battle.options.banned)):
        reset_order(order, verb, prompt.member, 0)
        order.weapon = max(0, ship.crew[prompt.member].gun)
        for choice in range(MAX_SHIPS):  # no verb's parameters have more values than this between them
            order.ship, order.crew, order.dir = (
                choice % battle.ship_count,
                choice % ship.crew_count,
                choice % DIRECTIONS,
            )
            order.source, order.to = choice % POWERS, choice // POWERS % POWERS
            if refuse_deed(battle, ship, order, True) == LEGAL:
                return True
    return False


@implements(hooks.refuse_answer, State)
def refuse_answer(battle: State, prompt: Prompt, order: Order) -> int:
    if not has(answers_to(battle, prompt), order.verb):
        is_action = prompt.kind == Trigger.COORDINATED and has(ACTION_VERBS, order.verb)
        return Refusal.WRONG_ROLE if is_action else common.Refusal.PROMPT_PENDING
    return LEGAL if order.verb == Verb.AVOID_COLLISION else refuse_deed(battle, battle.ships[prompt.ship], order, True)


@implements(hooks.answer, State)
def answer(battle: State, prompt: Prompt, order: Order) -> None:
    ship = battle.ships[prompt.ship]
    member = ship.crew[order.by]
    if order.verb == Verb.AVOID_COLLISION:  # SAG-34
        member.has_reaction = False
        use_post(battle, ship, order.by, Role.PILOT)
        battle.avoided = attempt(battle, ship, member, order.verb) >= 0
        return
    if prompt.kind == Trigger.HURTLING:  # SAG-24
        member.has_action, ship.must_step = False, True
    do_deed(battle, ship, order)


@implements(hooks.conclude, State)
def conclude(battle: State, prompt: Prompt) -> None:
    if prompt.kind == Trigger.RAMMED:
        finish_ram(battle, battle.ships[prompt.target], battle.ships[prompt.ship])
    elif prompt.kind == Trigger.HAZARD:
        hit_hazard(battle, battle.ships[prompt.ship])
