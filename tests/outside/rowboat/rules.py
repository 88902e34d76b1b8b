"""The compiled half of the rowboat ruleset.

ROW-01: any rower may `throw` a stone at an enemy in range, as an action. ROW-02: or `bail` 1d6 HP, on a check.
"""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated

from vehenv.engine import hooks, options, state, vocabulary
from vehenv.engine.attacks import defence_against, describe_hit, long_range_edge, refuse_shot
from vehenv.engine.codes import Code, Phrase, VerbCode, bits
from vehenv.engine.compiler import implements, rule
from vehenv.engine.estimates import appeal_of
from vehenv.engine.facts import Fact
from vehenv.engine.harm import heal_hull
from vehenv.engine.journal import Edge, Result, modifier
from vehenv.engine.offers import Menu, keep_best, offer
from vehenv.engine.options import Dice, option
from vehenv.engine.orders import refuse_action, refuse_target
from vehenv.engine.records import Int16
from vehenv.engine.rolls import check_chance, hit_chance, roll_check, roll_dice, roll_to_hit
from vehenv.engine.state import Order, Status, Weapon
from vehenv.engine.vocabulary import LEGAL


class Role(Code):
    ROWER = 0


class Verb(VerbCode, after=vocabulary.Verb):
    THROW = "ROW-01", "ship", "{by} throws a stone at {ship}."
    BAIL = "ROW-02", "", "{by} bails."


class Label(Phrase, after=vocabulary.Label):
    BAILING = "ROW-02", "bailing"


VERBS = bits(*Verb)


class Options(options.Options):
    bail_dc: Int16 = option(12, "ROW-02", "DC of bailing")
    bail_dice: Dice = option("1d6", "ROW-02", "HP that it restores")


class Ship(state.Ship):
    stones: Weapon


class State(state.State):
    options: Options
    ships: Annotated[Sequence[Ship], state.MAX_SHIPS]


@rule
def refuse_throw(battle: State, ship: Ship, index: int) -> int:
    refusal, target = refuse_target(battle, ship, index), battle.ships[index]
    return refuse_shot(battle, ship, ship.stones, target.x, target.y) if refusal == LEGAL else refusal


@rule
def throw_terms(battle: State, ship: Ship, order: Order) -> tuple[int, int, int]:
    """The bonus, edge and AC. The roll and its facts both use them, so the two cannot disagree."""
    target, bonus = battle.ships[order.ship], modifier(battle, vocabulary.Label.SKILL, ship.crew[order.by].skill)
    return bonus, long_range_edge(battle, ship, ship.stones, target), defence_against(battle, ship, target, 0)


@implements(hooks.refuse_order, State)
def refuse_order(battle: State, ship: Ship, order: Order) -> int:
    refusal = refuse_action(ship.crew[order.by])
    return refuse_throw(battle, ship, order.ship) if refusal == LEGAL and order.verb == Verb.THROW else refusal


@implements(hooks.apply_order, State)
def apply_order(battle: State, ship: Ship, order: Order) -> None:
    member = ship.crew[order.by]
    member.has_action = False
    if order.verb == Verb.THROW:
        bonus, edge, ac = throw_terms(battle, ship, order)
        if roll_to_hit(battle, ship, order.by, bonus, edge, ac, False)[0] != Result.MISS:
            damage = roll_dice(battle, ship, order.by, vocabulary.Label.DAMAGE, ship.stones.damage)
            hooks.damage_hull(battle, battle.ships[order.ship], damage)
        return
    bonus = modifier(battle, vocabulary.Label.SKILL, member.skill)
    if roll_check(battle, ship, order.by, Label.BAILING, bonus, Edge.NEITHER, battle.options.bail_dc):
        heal_hull(battle, ship, roll_dice(battle, ship, order.by, Label.BAILING, battle.options.bail_dice))


@implements(hooks.seat_verbs, State)
def seat_verbs(battle: State, ship: Ship, duty: int, member: int) -> int:
    return VERBS


@implements(hooks.member_verbs, State)
def member_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    return VERBS if refuse_action(ship.crew[menu.member]) == LEGAL else 0


@implements(hooks.offer_orders, State)
def offer_orders(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    if verb == Verb.BAIL:
        if ship.hp < ship.max_hp:
            offer(menu, verb)
        return
    first, enemies = menu.count, battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        target = battle.ships[index]
        if refuse_throw(battle, ship, index) == LEGAL or (menu.planning and target.status == Status.ACTIVE):
            offer(menu, verb, appeal_of(battle, target)).ship = index
    keep_best(menu, first, 8)


@implements(hooks.order_facts, State)
def order_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    if order.verb == Verb.BAIL:
        facts[Fact.CHANCE] = check_chance(ship.crew[order.by].skill, Edge.NEITHER, battle.options.bail_dc)
        return
    bonus, edge, ac = throw_terms(battle, ship, order)
    facts[Fact.CHANCE] = hit_chance(bonus, edge, ac)
    describe_hit(battle, facts, battle.ships[order.ship], ship.stones.damage, 0, 0, facts[Fact.CHANCE], 0.0)
