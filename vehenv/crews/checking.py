"""Asking an agent that runs in Python for its orders. Nothing that it returns reaches compiled code unchecked."""

from __future__ import annotations

from functools import cache
from typing import Final

import numpy as np

from vehenv.battle.batch import Orders
from vehenv.battle.spaces import AIMED_STANCES
from vehenv.crews.agent import Agent, BadActions, Decisions
from vehenv.engine import state
from vehenv.engine.codes import NONE, VerbCode
from vehenv.engine.prompts import top_prompt
from vehenv.engine.records import Records, as_bytes, as_records, assign, blanks, dtype_of
from vehenv.engine.running.bounds import ORDER_FIELDS, Bounds
from vehenv.engine.vocabulary import LEGAL, Verb
from vehenv.errors import IllegalOrder, InputError
from vehenv.rulesets.ruleset import Ruleset

_OF_ANY_VERB: Final = ("verb", "by", "ship", "x", "y", "seat")


def _values(ruleset: Ruleset, verb: VerbCode, field: str) -> range:
    """What a field may be in any battle. Each battle then limits those that count ships, their parts or squares."""
    if field == "stance":
        return range(len(state.Stance) if verb in (Verb.MOVE, Verb.ESCAPE) else 0)
    if field == "range":
        return range(1, state.MAX_MAP + 1) if verb == Verb.MOVE else range(0)
    if field not in (*verb.parameters, *_OF_ANY_VERB):
        return range(0)
    if field == "count":
        return ruleset.terms.counts[verb]
    if field in ("mode", "role", "source", "to", "dir"):
        return range(len(ruleset.terms.words_for(field)))
    return range(np.iinfo(np.int8).max)


@cache
def _bounds(ruleset: Ruleset) -> Records:
    table = blanks(Bounds, len(ruleset.verbs))
    for verb, bounds in zip(ruleset.verbs, as_records(table, Bounds), strict=True):
        is_aimed, is_a_members = verb in ruleset.aimed_verbs, verb in (*ruleset.own_verbs, Verb.USE)
        required = {*verb.parameters, *["by"] * is_a_members, *["ship"] * is_aimed}
        values = {field: _values(ruleset, verb, field) for field in ORDER_FIELDS}
        assign(
            bounds,
            is_aimed=is_aimed,
            needs_square="square" in required,
            lowest=[each.start if field in required else NONE for field, each in values.items()],
            highest=[each.stop - 1 for each in values.values()],
            stance_needs_ship=[stance in AIMED_STANCES for stance in state.Stance],
        )
    return table


def _as_orders(agent: Agent, answer: object, count: int) -> Orders:
    """A copy, laid out as the kernels expect."""
    dtype = dtype_of(state.Order)
    if not isinstance(answer, np.ndarray) or answer.dtype.descr != dtype.descr:
        kind = f"an array of {answer.dtype.name}" if isinstance(answer, np.ndarray) else type(answer).__name__
        raise InputError(f"{agent.name}'s `choose` must return `decisions.orders(actions)`, and returned {kind}")
    if answer.shape != (count,):
        raise InputError(f"{agent.name} gave orders of the shape {answer.shape} for {count} decisions")
    return np.array(answer, copy=True).view(dtype)


def ask(agent: Agent, decisions: Decisions) -> Orders:
    """A legal order for each decision, or else an error that names the agent."""
    batch, which, ruleset = decisions.batch, decisions.which, decisions.batch.ruleset
    try:
        orders = _as_orders(agent, agent.choose(decisions), len(which))
    except BadActions as error:
        raise InputError(f"{agent.name} {error}") from None
    fields, safe = as_bytes(orders).view(np.int8), np.empty(len(which), np.int64)
    ruleset.kernels.check_bounds(batch.battles, which, orders, fields, _bounds(ruleset), safe)
    if not safe.all():
        faulty = zip(ORDER_FIELDS, fields[safe.argmin()], strict=True)
        spelled = ", ".join(f"{field}={value}" for field, value in faulty if value != NONE)
        raise InputError(f"{agent.name} gave an order with a field that is missing or out of range ({spelled})")
    refusals = batch.check_orders(which, orders)
    if (refusals != LEGAL).any():
        refusal = ruleset.refusals[refusals.max()]
        raise IllegalOrder(f"an order from {agent.name}", refusal.rule, refusal.text)
    for verb in ruleset.reactions.intersection(ruleset.aimed_verbs):  # its hardpoint was checked against its `ship`
        for place in np.flatnonzero(orders["verb"] == int(verb)).tolist():
            if orders["ship"][place] != top_prompt(as_records(batch.battles, state.State)[which[place]]).target:
                raise InputError(f"{agent.name} answered a reaction that is about another ship")
    return orders
