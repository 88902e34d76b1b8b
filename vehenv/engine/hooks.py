"""What a ruleset supplies to the engine. It marks each body with `@implements(hooks.name, State)`."""

from __future__ import annotations

from collections.abc import MutableSequence

from vehenv.engine.compiler import hook
from vehenv.engine.offers import Menu
from vehenv.engine.state import Order, Prompt, Ship, State

# mypy: disable-error-code="empty-body"

# The rules


@hook
def initiative_bonus(battle: State, ship: Ship) -> int:
    """COM-20: what the ship adds to its d20."""


@hook
def start_turn(battle: State, ship: Ship) -> None:
    """COM-25: end the ship's one-round effects and ready its weapons."""


@hook
def refuse_piloting(battle: State, ship: Ship) -> int:
    """Why the ship cannot be moved, whatever movement it has left, or `LEGAL`."""


@hook
def enter_hazard(battle: State, ship: Ship) -> None:
    """COM-17."""


@hook
def damage_hull(battle: State, ship: Ship, amount: int) -> None:
    """Take HP from a ship, past any protection, with all that follows from the loss."""


@hook
def refuse_order(battle: State, ship: Ship, order: Order) -> int:
    """Why one of the ruleset's verbs is illegal while no reaction is pending, or `LEGAL`."""


@hook
def apply_order(battle: State, ship: Ship, order: Order) -> None:
    """Carry out a legal order with one of the ruleset's verbs."""


# Reactions


@hook
def can_answer(battle: State, prompt: Prompt) -> bool:
    """Whether `prompt.member`, who is conscious, has a legal answer other than `pass`."""


@hook
def refuse_answer(battle: State, prompt: Prompt, order: Order) -> int:
    """Why an order does not answer the prompt, or `LEGAL`."""


@hook
def answer(battle: State, prompt: Prompt, order: Order) -> None:
    """Carry out a legal answer, and set `prompt.answered` if that is the end of the matter."""


@hook
def conclude(battle: State, prompt: Prompt) -> None:
    """Do what follows a trigger that nobody has stopped."""


# Agents


@hook
def member_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    """The verbs that the menu's member might use now, as bits."""


@hook
def offer_orders(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    """Add the legal, useful and distinct orders with one verb, up to that verb's quota."""


@hook
def fits_equipment(battle: State, ship: Ship, order: Order, weapon_tag: int, hardpoint_kind: int) -> bool:
    """Whether the order's weapon has that tag (unless 0) and its hardpoint is of that kind (unless `NONE`)."""


@hook
def volley(battle: State, ship: Ship, target: Ship, gap: int, cover: int, this_turn: bool) -> float:
    """A quick estimate of the damage of a turn's plain fire, or with `this_turn` of the fire that is still to come."""


@hook
def hardpoint_health(battle: State, ship: Ship) -> float:
    """The state of the ship's equipment, from 0 for ruined to 1 for whole."""


@hook
def order_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    """Fill in the facts of an order with one of the ruleset's verbs."""


@hook
def situation_fact(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    """One of the ruleset's own facts about the situation."""


@hook
def observe_ship(battle: State, ship: Ship, hardpoints: int, out: MutableSequence[float], at: int) -> int:
    """Write the ruleset's columns for a ship and that many hardpoints into zeroed `out`; return where they end."""


@hook
def observe_crew(battle: State, ship: Ship, members: int, out: MutableSequence[float], at: int) -> int:
    """Write the ruleset's columns for that many members into zeroed `out`; return where they end."""
