"""What else could have been done, in place of an order that was given."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

from vehenv import Agent, Battle, Order, VehenvError, propose
from vehenv.battle.batch import Orders, stack
from vehenv.battle.spaces import AIMED_STANCES
from vehenv_agents.study.battles.advice import next_order

_OF_A_VERB: Final = 3


class Alternatives(NamedTuple):
    given: Orders
    usual: Orders
    """The yardstick's order, or none if that was the one given."""
    others: Orders


def _moves(battle: Battle) -> list[Order]:
    """By the stances that need no range, and about the enemies that the ship knows to be in the battle."""
    ships = battle.view()["ships"]
    stances = [stance for stance in battle.encounter.ruleset.terms.stances if stance.in_v0 or stance.id == "reach"]
    present = {name: ship for name, ship in ships.items() if ship["status"] == "active" and not ship["unseen"]}
    foes = [name for name, ship in present.items() if ship["side"] != ships[battle.deciding]["side"]]
    return [
        Order("escape" if stance.id == "escape" else "move", stance=stance.id, ship=ship)
        for stance in stances
        for ship in (foes[: 2 * _OF_A_VERB] if stance in AIMED_STANCES else [None])
    ]


def _of_member(battle: Battle, member: str | None) -> list[Order]:
    by_verb: dict[str, list[Order]] = {}
    choices = [(order, facts) for order, facts in battle.choices(member) if facts]  # a creature's moves have none
    for order, _ in sorted(choices, key=lambda each: (-each[1]["expected_damage"], -each[1]["chance"])):
        by_verb.setdefault(order.verb, []).append(order)
    return [order for orders in by_verb.values() for order in orders[:_OF_A_VERB]]


def _effect(order: Order) -> object:
    """Orders with the same effect are tried once."""
    return (
        order.square
        if order.verb == "move" and order.square
        else replace(order, seat=None, square=None if order.ship else order.square)
    )


def alternatives_to(battle: Battle, order: Order, yardstick: Agent) -> Alternatives:
    """An agent's are the rest of its menu. A person's are the member's other orders, or the ship's other moves."""
    order = replace(order, square=(order.square[0], order.square[1])) if order.square else order
    menu, usual = battle.menu(), propose(yardstick, battle)
    if (order.seat is not None and order.seat == menu[0].seat and not order.ability) or order == menu[0]:
        others = [*menu, usual]
    else:
        own = (
            _moves(battle)
            if order.verb in ("move", "step", "escape")
            else _of_member(battle, order.by)
            if order.by or order.ability
            else []
        )
        others = [next_order(yardstick, battle)[0], *(replace(each, seat=order.seat) for each in own)]
    distinct = {_effect(each): each for each in reversed(others) if _effect(each) != _effect(order)}
    given, packed = battle.as_record(order), []
    for each in distinct.values():
        with suppress(VehenvError):
            packed.append(battle.as_record(each))
    is_usual = replace(usual, square=None) == replace(order, square=None) and (
        order.stance or _effect(usual) == _effect(order)
    )
    return Alternatives(given, given[:0] if is_usual else battle.as_record(usual), stack([given[:0], *packed]))
