"""Asking an agent what it would do in one battle."""

from __future__ import annotations

from vehenv.battle.battle import Battle
from vehenv.battle.orders import Order
from vehenv.crews.agent import Agent, Decisions
from vehenv.crews.checking import ask
from vehenv.crews.playbook import as_scripted
from vehenv.errors import InputError


def propose(agent: Agent, battle: Battle) -> Order:
    """The order that an agent would give now. The battle is unchanged until you `play` it."""
    if not isinstance(agent, Agent):
        raise InputError(f"{agent!r} is not an agent; get one from `load_agent`")
    if battle.winner:
        raise InputError("the battle is over")
    agent.check(battle.encounter)
    batch = battle.as_batch()
    return battle.name_orders(ask(as_scripted(agent, batch.ruleset), Decisions(batch, batch.everyone)))[0]
