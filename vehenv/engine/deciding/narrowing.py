"""COM-54, COM-55: motives and prizes narrow a menu, so that every agent obeys them without being taught to."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE, bits
from vehenv.engine.compiler import rule
from vehenv.engine.estimates import best_volley
from vehenv.engine.facts import Detail, Fact, describe, new_fact_sheet
from vehenv.engine.goals import ACTIVE, among
from vehenv.engine.map.grid import NO_LINE, apart, border_distance, cover_between
from vehenv.engine.map.movement import movement_left, refuse_movement
from vehenv.engine.objectives import is_takeable
from vehenv.engine.offers import Menu
from vehenv.engine.primitives import overwrite
from vehenv.engine.sets import EMPTY, has, indices_in
from vehenv.engine.state import MAX_MAP, Duty, Order, Ship, Stance, State
from vehenv.engine.vocabulary import LEGAL, Verb

_CLOSING: Final = bits(Stance.CLOSE, Stance.CONTACT, Stance.ENGAGE, Stance.KEEP, Stance.BLOCK, Stance.PEEK)
_NEGLIGIBLE: Final = 0.02  # the risk that is still run with a prize that needs no more harm


@rule
def is_bound(battle: State, ship: Ship) -> bool:
    """Whether anything may narrow the ship's menus."""
    return battle.has_story and (
        ship.fleeing or ship.never_flees or (ship.targets | battle.fleets[ship.side].prizes) != EMPTY
    )


@rule
def _has_target_within(battle: State, ship: Ship, squares: int) -> bool:
    for index in indices_in(among(battle, ship.targets, ACTIVE)):
        target = battle.ships[index]
        is_near = apart(ship, target) <= squares and not hooks.is_hidden(battle, target)
        if is_near and cover_between(battle, ship.x, ship.y, target.x, target.y) != NO_LINE:
            return True
    return False


@rule
def _is_hunting(battle: State, ship: Ship) -> bool:
    return not ship.fleeing and among(battle, ship.targets, ACTIVE) != EMPTY


@rule
def must_close(battle: State, ship: Ship) -> bool:
    """Whether the ship has `targets` to close on, and none at normal range."""
    return _is_hunting(battle, ship) and not _has_target_within(battle, ship, max(1, ship.normal_range))


@rule
def nearest_target(battle: State, ship: Ship) -> int:
    nearest, least = NONE, MAX_MAP
    for index in indices_in(among(battle, ship.targets, ACTIVE)):
        if apart(ship, battle.ships[index]) < least:
            nearest, least = index, apart(ship, battle.ships[index])
    return nearest


@rule
def must_hasten(battle: State, ship: Ship) -> bool:
    """Whether a fleeing ship needs more than its movement to leave this turn."""
    squares = border_distance(battle, battle.fleets[ship.side].home, ship.x, ship.y)
    return squares >= movement_left(ship) or refuse_movement(battle, ship) != LEGAL


@rule
def must_run(battle: State, ship: Ship, duty: int) -> bool:
    """Whether a move must make for home. A fleeing ship that has a shot takes it first, and moves after its gunners."""
    return ship.fleeing and (duty == Duty.LAST_MOVE or best_volley(battle, ship, ship.x, ship.y, 0) == 0)


@rule
def _heeds_in_moving(battle: State, ship: Ship, menu: Menu, order: Order) -> bool:
    own = battle.fleets[ship.side]
    if ship.fleeing:
        return order.verb == Verb.ESCAPE and must_run(battle, ship, menu.duty)
    if order.verb == Verb.ESCAPE:
        return has(own.runners, ship) or not (ship.never_flees or _is_hunting(battle, ship))
    if not _is_hunting(battle, ship) or order.stance == Stance.REACH:
        return True
    is_first_row = order.stance == menu.rows[0].stance and order.ship == menu.rows[0].ship
    if is_first_row or (order.ship != NONE and not has(ship.targets, order.ship)):
        return False
    return has(_CLOSING, order.stance) or (menu.duty == Duty.LAST_MOVE and not must_close(battle, ship))


@rule
def _endangers_prize(battle: State, ship: Ship, menu: Menu, order: Order) -> bool:
    """COM-55."""
    facts = new_fact_sheet().facts
    describe(battle, ship, menu, order, facts, Detail.NOTHING, Detail.OUTCOME)
    limit = battle.options.prize_risk_percent / 100
    if is_takeable(battle, battle.ships[order.ship]):
        limit = min(limit, _NEGLIGIBLE)
    kills = facts[Fact.KILL_CHANCE]
    wrecks = float(kills) if battle.ships[order.ship].creature else hooks.wreck_chance(battle, facts, kills)
    return wrecks > limit * (facts[Fact.CHANCE] or 1.0)


@rule
def heeds(battle: State, ship: Ship, menu: Menu, order: Order) -> bool:
    """Whether the crew would give an order at the menu's seat, besides its first row."""
    if order.stance != NONE:
        return _heeds_in_moving(battle, ship, menu, order)
    if ship.fleeing and hooks.haste(battle, ship, order) < 0:
        return False
    if order.ship == NONE or battle.ships[order.ship].side == ship.side:
        return True
    strays = _is_hunting(battle, ship) and not has(ship.targets, order.ship)
    if strays and _has_target_within(battle, ship, ship.long_range):
        return False
    is_at_prize = has(battle.fleets[ship.side].prizes, order.ship) and not menu.planning
    return not (is_at_prize and _endangers_prize(battle, ship, menu, order))


@rule
def narrow(battle: State, ship: Ship, menu: Menu, first: int) -> None:
    """Drop the rows from `first` on that the ship's crew would not give. A compulsory choice is left whole."""
    if menu.duty == Duty.REACTION and battle.prompts[battle.prompt_count - 1].compulsory:
        return
    kept = first
    for index in range(first, menu.count):
        if heeds(battle, ship, menu, menu.rows[index]):
            overwrite(menu.rows[kept], menu.rows[index])
            kept += 1
    menu.count = kept
