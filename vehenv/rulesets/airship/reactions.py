"""Who may answer each trigger, and what follows if nobody stops it."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import note
from vehenv.engine.orders import is_banned
from vehenv.engine.state import Order, Prompt
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.airship.checks import attempt
from vehenv.rulesets.airship.damage import force_check, roll_hardpoint_check, worsen
from vehenv.rulesets.airship.options import OrdersTiming
from vehenv.rulesets.airship.state import Condition, Role, State, Trigger
from vehenv.rulesets.airship.vocabulary import Event, Refusal, Verb


@rule
def answer_to(prompt: Prompt) -> int:
    if prompt.kind == Trigger.CRITICAL_HIT:
        return Verb.CRITICAL_CHECK
    return Verb.BRACE if prompt.kind == Trigger.CHECK_FAILED else Verb.EMERGENCY_ORDERS


@implements(hooks.can_answer, State)
def can_answer(battle: State, prompt: Prompt) -> bool:
    """AIR-17, AIR-27, AIR-38."""
    member, target = battle.ships[prompt.ship].crew[prompt.member], battle.ships[prompt.target]
    if is_banned(battle, answer_to(prompt)):
        return False
    if prompt.kind == Trigger.CHECK_FAILED:
        return member.has_reaction and member.role == Role.ENGINEER
    if prompt.kind == Trigger.CHECK_COMING:
        is_reaction = battle.options.orders_timing == OrdersTiming.REACTION
        return is_reaction and member.has_reaction and member.role == Role.CAPTAIN
    for index in range(target.hardpoint_count):
        if target.hardpoints[index].state != Condition.DESTROYED:
            return True
    return False


@implements(hooks.refuse_answer, State)
def refuse_answer(battle: State, prompt: Prompt, order: Order) -> int:
    if order.verb != answer_to(prompt):
        return common.Refusal.PROMPT_PENDING
    target = battle.ships[prompt.target]
    if order.verb == Verb.CRITICAL_CHECK and target.hardpoints[order.hardpoint].state == Condition.DESTROYED:
        return Refusal.HARDPOINT_DESTROYED
    return LEGAL


@implements(hooks.answer, State)
def answer(battle: State, prompt: Prompt, order: Order) -> None:
    ship = battle.ships[prompt.ship]
    if order.verb == Verb.CRITICAL_CHECK:  # AIR-38: it costs nothing
        prompt.answered = True
        force_check(battle, battle.ships[prompt.target], order.hardpoint)
        return
    member = ship.crew[order.by]
    member.has_reaction = False
    if not attempt(battle, ship, member, order.verb):
        return
    prompt.answered = True
    if order.verb == Verb.BRACE:  # AIR-27
        ship.hardpoints[prompt.hardpoint].braced = True
        note(battle, Event.BRACED, ship.index, hardpoint=prompt.hardpoint)
    else:  # AIR-17
        note(battle, Event.CHECK_CANCELLED, ship.index, hardpoint=prompt.hardpoint)


@implements(hooks.conclude, State)
def conclude(battle: State, prompt: Prompt) -> None:
    ship = battle.ships[prompt.target]
    if prompt.kind == Trigger.CHECK_COMING:
        roll_hardpoint_check(battle, ship, ship.hardpoints[prompt.hardpoint])
    elif prompt.kind == Trigger.CHECK_FAILED:
        worsen(battle, ship, ship.hardpoints[prompt.hardpoint])
