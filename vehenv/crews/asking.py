"""Asking an agent what it would do in one battle."""

from __future__ import annotations

from vehenv.battle.battle import Battle
from vehenv.battle.orders import Order
from vehenv.crews.agent import Agent, Decisions
from vehenv.crews.checking import ask
from vehenv.crews.playbook import Scripted
from vehenv.errors import InputError


def propose(agent: Agent, battle: Battle) -> Order:
    """The order that an agent would give now. The battle is unchanged until you `play` it."""
    if not isinstance(agent, Agent):
        raise InputError(f"{agent!r} is not an agent; get one from `load_agent`")
    if battle.winner:
        raise InputError("the battle is over")
    batch = battle.as_batch()
    decisions = Decisions(batch, batch.everyone)
    has_choice = isinstance(agent, Scripted) or decisions.observe()[1].sum() > 1  # a playbook has orders off the menu
    return battle.name_orders(ask(agent, decisions) if has_choice else decisions.orders(0))[0]
