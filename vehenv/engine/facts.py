"""The facts that every ruleset has about an order: numbers that playbooks test and networks score."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine import hooks
from vehenv.engine.abilities.forecasts import forecast_use, new_forecast
from vehenv.engine.codes import NONE, Code, FactCode, bits
from vehenv.engine.compiler import rule
from vehenv.engine.compiling.vectors import LANES
from vehenv.engine.estimates import (
    ally_distance,
    best_volley,
    bite_of,
    danger_at,
    danger_to,
    exposure_at,
    gauntlet,
    opening_at,
    runner_of,
    threat_of,
    toughness_of,
)
from vehenv.engine.goals import charges_of, quarry_of
from vehenv.engine.map.grid import (
    apart,
    border_distance,
    cover_of,
    distance,
    nearest_enemy,
    terrain_at,
)
from vehenv.engine.map.stances import aim
from vehenv.engine.objectives import is_takeable
from vehenv.engine.offers import Menu
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.records import Float32, Int8, Record
from vehenv.engine.sets import has, indices_in
from vehenv.engine.state import MAX_MAP, Cost, Order, Ship, State
from vehenv.engine.survey import MAX_SPOTS, Spot, Spots
from vehenv.engine.vocabulary import COMMON_VERBS, Verb

MAX_ORDER_FACTS: Final = 64
_UNLIMITED: Final = 99


class Fact(FactCode, last_in_v0="GAUNTLET_AFTER"):
    """Facts about one order. Those that do not apply to it are 0."""

    CHANCE = 1, "chance that the order's roll succeeds, or that the attack hits; 1 if it needs no roll"
    EXPECTED_DAMAGE = 50, "mean damage that the order deals, in HP, misses and the target's protection included"
    KILL_CHANCE = 1, "chance that the order destroys its target (normal approximation)"
    DISTANCE = 16, "squares to the target now, or to the nearest enemy if the order has no target"
    TARGET_HP = 1, "the target's hull, as a fraction of its maximum"
    TARGET_HP_LEFT = 500, "the target's hull, in HP"
    TARGET_FIREPOWER = 100, "the target's mean damage a turn if all its shots hit"
    TARGET_THREAT = 0.5, "the target's firepower for each HP that it has left: high for what is best destroyed first"
    TARGET_IS_RUNNER = 1, "1 if the enemy wins by getting the target off the map"
    TARGET_MENACE = 0.25, "target_threat, weighed by how often the target hits and is hit"
    TARGET_EXPOSURE = 150, "estimated damage that own side could deal to the target next round, if it closes"
    THREAT_REMOVED = 20, "expected damage, up to the target's HP, times target_threat"
    STEPS = 8, "squares that a move covers"
    HAZARDS = 2, "hazard squares that a move enters"
    DISTANCE_AFTER = 16, "distance, from where a move ends"
    COVER_AFTER = 5, "AC from the terrain in which a move ends"
    HOME_AFTER = 24, "squares to the home edge, from where a move ends"
    CLEARANCE_AFTER = 16, "squares to the nearest enemy, from where a move ends"
    DAMAGE_AFTER = 50, "estimated damage that weapons yet to fire could deal to one ship, from where a move ends"
    DANGER_AFTER = 100, "estimated damage from all enemies next round, if they close on where a move ends"
    EXPOSURE_AFTER = 100, "the same if they stay where they are, and so need a line of sight"
    OPENING_AFTER = 50, "estimated damage that the ship could deal to one ship next round, from where a move ends"
    ALLY_AFTER = 8, "squares to the nearest ally, from where a move ends"
    RUNNER_AFTER = 12, "squares to the ship that must escape, from where a move ends"
    GAUNTLET_AFTER = 1, "gauntlet, with this ship where a move ends"
    TARGET_IS_QUARRY = 1, "1 if the side must destroy or capture the target, or the enemy must protect or move it"
    TARGET_IS_PRIZE = 1, "1 if the side must capture the target"
    TARGET_IS_TAKEABLE = 1, "1 if, besides, its hull is low enough for a capture"
    TARGET_IS_FLEEING = 1, "1 if the target is fleeing"
    TARGET_TO_CHARGE = 16, "squares from the target to the nearest ally whose loss would settle an objective"
    HEALING = 30, "mean HP that an ability restores, to hulls or to members"
    EFFECT_WORTH = 30, "estimated HP that an ability's effect, or the action that it grants, gains or saves"
    USES_LEFT = 4, "uses that an ability has left before this one; 99 if there is no limit"
    ALLIES_CAUGHT = 2, "ships of own side, this one included, that an ability would harm"
    HARM_TO_ALLIES = 30, "mean damage that an ability deals to them"
    ACTION_WORTH = 30, "estimated HP that the action which an ability costs would otherwise be worth"
    USE_GAIN = 30, "estimated HP that an ability gains: damage, healing and effect_worth, less those two"
    NATURAL_ATTACK = 1, "1 if the order is one of a creature's attacks"


ORDER_ESTIMATES: Final = (
    *(Fact.CHANCE, Fact.EXPECTED_DAMAGE, Fact.KILL_CHANCE, Fact.THREAT_REMOVED),
    *(Fact.TARGET_THREAT, Fact.TARGET_MENACE, Fact.TARGET_EXPOSURE),
    *(Fact.DAMAGE_AFTER, Fact.DANGER_AFTER, Fact.EXPOSURE_AFTER, Fact.OPENING_AFTER, Fact.GAUNTLET_AFTER),
    *(Fact.HEALING, Fact.EFFECT_WORTH, Fact.HARM_TO_ALLIES, Fact.ACTION_WORTH, Fact.USE_GAIN),
)
"""The facts that forecast or weigh something. The rest can be read off the battle."""


class FactSheet(Record):
    detail: Int8  # how much of it is filled in
    facts: Annotated[MutableSequence[Float32], MAX_ORDER_FACTS + LANES]  # the last are only ever read past


new_fact_sheet = scratch_maker(FactSheet)


class Detail(Code):
    """How much is known of an order. Each level costs more, so a playbook line asks for no more than it reads."""

    NOTHING = 0
    TARGET = 1
    OUTCOME = 2
    OUTLOOK = 3
    EVERYTHING = 4


_FACTS_BY_DETAIL: Final = {
    Detail.TARGET: bits(
        Fact.DISTANCE,
        Fact.TARGET_HP,
        Fact.TARGET_HP_LEFT,
        Fact.TARGET_FIREPOWER,
        Fact.TARGET_THREAT,
        Fact.TARGET_IS_RUNNER,
        Fact.TARGET_IS_QUARRY,
        Fact.TARGET_IS_PRIZE,
        Fact.TARGET_IS_TAKEABLE,
        Fact.TARGET_IS_FLEEING,
        Fact.TARGET_TO_CHARGE,
    ),
    Detail.OUTLOOK: bits(
        Fact.TARGET_MENACE, Fact.TARGET_EXPOSURE, Fact.CLEARANCE_AFTER, Fact.DAMAGE_AFTER, Fact.DANGER_AFTER
    ),
    Detail.EVERYTHING: bits(
        Fact.EXPOSURE_AFTER, Fact.OPENING_AFTER, Fact.ALLY_AFTER, Fact.RUNNER_AFTER, Fact.GAUNTLET_AFTER
    ),
}


def detail_for(fact: int) -> Detail:
    """The level that gives an order fact, the engine's or a ruleset's."""
    return next((detail for detail, facts in _FACTS_BY_DETAIL.items() if has(facts, fact)), Detail.OUTCOME)


@rule
def distance_from(battle: State, ship: Ship, target: int, x: int, y: int) -> int:
    """Squares from (x, y) to the target, or if that is `NONE` to the nearest enemy."""
    if target == NONE:
        target = nearest_enemy(battle, ship, x, y)
    return 0 if target == NONE else distance(x, y, battle.ships[target].x, battle.ships[target].y)


@rule
def _story_facts(battle: State, ship: Ship, target: Ship, facts: MutableSequence[float]) -> None:
    is_prize, charges = has(battle.fleets[ship.side].prizes, target), charges_of(battle, ship.side)
    facts[Fact.TARGET_IS_QUARRY] = has(quarry_of(battle, ship.side), target)
    facts[Fact.TARGET_IS_PRIZE], facts[Fact.TARGET_IS_TAKEABLE] = is_prize, is_prize and is_takeable(battle, target)
    facts[Fact.TARGET_IS_FLEEING] = target.fleeing
    nearest = MAX_MAP if charges else 0
    for index in indices_in(charges):
        nearest = min(nearest, apart(target, battle.ships[index]))
    facts[Fact.TARGET_TO_CHARGE] = nearest


@rule
def _target_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    facts[Fact.DISTANCE] = distance_from(battle, ship, order.ship, ship.x, ship.y)
    if order.ship != NONE:
        target = battle.ships[order.ship]
        facts[Fact.TARGET_HP] = target.hp / target.max_hp
        facts[Fact.TARGET_HP_LEFT] = target.hp
        facts[Fact.TARGET_FIREPOWER] = target.firepower
        facts[Fact.TARGET_THREAT] = threat_of(target)
        facts[Fact.TARGET_IS_RUNNER] = has(battle.fleets[target.side].runners, target)
        if battle.has_story:
            _story_facts(battle, ship, target, facts)


@rule
def _ability_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    ability, forecast = ship.abilities[order.ability], new_forecast()
    forecast_use(battle, ship, order, forecast)
    facts[Fact.CHANCE], facts[Fact.KILL_CHANCE] = forecast.chance, forecast.kill_chance
    facts[Fact.EXPECTED_DAMAGE], facts[Fact.HEALING] = forecast.damage, forecast.healing
    facts[Fact.ALLIES_CAUGHT], facts[Fact.HARM_TO_ALLIES] = forecast.allies_caught, forecast.harm_to_allies
    facts[Fact.EFFECT_WORTH], facts[Fact.ACTION_WORTH] = forecast.effect_worth, forecast.action_worth
    facts[Fact.USE_GAIN], facts[Fact.NATURAL_ATTACK] = forecast.gain, ability.cost == Cost.ATTACK
    facts[Fact.USES_LEFT] = ability.supply.left if ability.supply.limited else _UNLIMITED


@rule
def _spot_at(spots: Spots, x: int, y: int) -> Spot:
    """Many stances lead to one square. If there is no room for another, the last is forgotten."""
    for index in range(spots.count):
        if spots.known[index].x == x and spots.known[index].y == y:
            return spots.known[index]
    spots.count = min(spots.count + 1, MAX_SPOTS)
    spot = spots.known[spots.count - 1]
    spot.x, spot.y, spot.detail, spot.steps = x, y, Detail.NOTHING, NONE
    return spot


@rule
def aim_ahead(battle: State, ship: Ship, menu: Menu, order: Order) -> None:
    """Give a row of the menu its square, so that `describe` need not search for it again."""
    steps, hazards = aim(battle, ship, order, menu.survey)
    spot = _spot_at(menu.spots, order.x, order.y)
    spot.steps, spot.hazards = steps, hazards


@rule
def _way_of(battle: State, ship: Ship, menu: Menu, order: Order) -> tuple[int, int]:
    if order.x != NONE:
        spot = _spot_at(menu.spots, order.x, order.y)
        if spot.steps != NONE:
            return spot.steps, spot.hazards
    return aim(battle, ship, order, menu.survey)


@rule
def _outcome_facts(battle: State, ship: Ship, menu: Menu, order: Order, facts: MutableSequence[float]) -> None:
    facts[Fact.CHANCE] = 1.0
    if order.stance == NONE:
        if order.verb == Verb.USE:
            _ability_facts(battle, ship, order, facts)
        elif not has(COMMON_VERBS, order.verb):
            hooks.order_facts(battle, ship, order, facts)
        useful = min(facts[Fact.EXPECTED_DAMAGE], facts[Fact.TARGET_HP_LEFT])
        facts[Fact.THREAT_REMOVED] = useful * facts[Fact.TARGET_THREAT]
    else:
        facts[Fact.STEPS], facts[Fact.HAZARDS] = _way_of(battle, ship, menu, order)
        facts[Fact.DISTANCE_AFTER] = distance_from(battle, ship, order.ship, order.x, order.y)
        facts[Fact.COVER_AFTER] = cover_of(battle, terrain_at(battle, order.x, order.y))
        facts[Fact.HOME_AFTER] = border_distance(battle, battle.fleets[ship.side].home, order.x, order.y)
    if order.ship != NONE:
        hooks.target_facts(battle, ship, battle.ships[order.ship], facts)


@rule
def _weigh_spot(battle: State, ship: Ship, spot: Spot, wanted: int) -> None:
    x, y = spot.x, spot.y
    if spot.detail < Detail.OUTLOOK:
        spot.clearance = distance_from(battle, ship, NONE, x, y)
        spot.damage, spot.danger = best_volley(battle, ship, x, y, 0), danger_at(battle, ship, x, y)
        spot.exposure = spot.opening = spot.ally = spot.gauntlet = spot.runner = 0.0
    if wanted == Detail.EVERYTHING:
        spot.exposure, spot.opening = exposure_at(battle, ship, x, y), opening_at(battle, ship, x, y)
        spot.ally, spot.gauntlet = ally_distance(battle, ship, x, y), gauntlet(battle, ship, x, y)
        runner = runner_of(battle, ship.side)
        if runner != NONE and runner != ship.index:
            spot.runner = distance_from(battle, ship, runner, x, y)
    spot.detail = wanted


@rule
def _outlook_facts(
    battle: State, ship: Ship, menu: Menu, order: Order, facts: MutableSequence[float], wanted: int
) -> None:
    if order.ship != NONE:
        target = battle.ships[order.ship]
        facts[Fact.TARGET_MENACE] = bite_of(target) / toughness_of(target)
        facts[Fact.TARGET_EXPOSURE] = danger_to(battle, menu.threats, target)
    if order.stance != NONE:
        spot = _spot_at(menu.spots, order.x, order.y)
        if spot.detail < wanted:
            _weigh_spot(battle, ship, spot, wanted)
        facts[Fact.CLEARANCE_AFTER], facts[Fact.DAMAGE_AFTER] = spot.clearance, spot.damage
        facts[Fact.DANGER_AFTER], facts[Fact.EXPOSURE_AFTER] = spot.danger, spot.exposure
        facts[Fact.OPENING_AFTER], facts[Fact.ALLY_AFTER] = spot.opening, spot.ally
        facts[Fact.RUNNER_AFTER], facts[Fact.GAUNTLET_AFTER] = spot.runner, spot.gauntlet


@rule
def describe(
    battle: State, ship: Ship, menu: Menu, order: Order, facts: MutableSequence[float], known: int, wanted: int
) -> None:
    """Take an order's facts from one `Detail` to a greater one."""
    if known == Detail.NOTHING:
        for index in range(MAX_ORDER_FACTS):
            facts[index] = 0.0
        _target_facts(battle, ship, order, facts)
    if known < Detail.OUTCOME <= wanted:
        _outcome_facts(battle, ship, menu, order, facts)
    if known < wanted and wanted >= Detail.OUTLOOK:
        _outlook_facts(battle, ship, menu, order, facts, wanted)
