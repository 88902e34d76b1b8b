"""Hiding, scanning, and what gives a vehicle away."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import Edge, edge_if, note
from vehenv.engine.map.grid import NO_LINE, cover_between, terrain_at
from vehenv.engine.primitives import overwrite, scratch_maker
from vehenv.engine.rolls import roll_total
from vehenv.engine.sets import add, indices_in, remove
from vehenv.engine.state import Skill, Status, Terrain
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.state import Ship, State, Trait
from vehenv.rulesets.starship.vehicles.checks import check, check_bonus, check_edge, spend_aid
from vehenv.rulesets.starship.vehicles.stats import are_together, has_trait, meets_enemy, share_dogfight
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal

_TAKING_TEN: Final = 10
_new_ship = scratch_maker(Ship)


@implements(hooks.is_hidden, State)
def is_hidden(battle: State, ship: Ship) -> bool:
    """STR-111: any other ship is detected."""
    return ship.hidden


@implements(hooks.swap_sightings, State)
def swap_sightings(battle: State, side: int) -> None:
    for index in indices_in(battle.hidden_ships):
        if battle.ships[index].side != side:
            held = _new_ship()
            overwrite(held, battle.ships[index])
            overwrite(battle.ships[index], battle.sightings[index])
            overwrite(battle.sightings[index], held)


@implements(hooks.assume_sightings, State)
def assume_sightings(battle: State, side: int) -> None:
    for index in range(battle.ship_count if battle.hidden_ships else 0):
        if battle.ships[index].hidden and battle.ships[index].side != side:
            overwrite(battle.ships[index], battle.sightings[index])


@rule
def refuse_cover(battle: State, ship: Ship) -> int:
    """STR-70, STR-71. Hidden enemies' lines of fire do not count, since that would tell where they are."""
    is_covered = has_trait(ship, Trait.STEALTH) or terrain_at(battle, ship.x, ship.y) == Terrain.CLOUD
    if not is_covered and battle.open_sky:
        return Refusal.NO_COVER
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status != Status.ACTIVE or enemy.hidden:
            continue
        if not is_covered and cover_between(battle, enemy.x, enemy.y, ship.x, ship.y) != NO_LINE:
            return Refusal.NO_COVER
        if are_together(ship, enemy) or share_dogfight(battle, ship, enemy):
            return Refusal.IN_PLAIN_SIGHT
    return Refusal.HELD if ship.holders else LEGAL


@rule
def hide_dc(battle: State, ship: Ship) -> int:
    """STR-70, STR-113: above every enemy's Senses."""
    enemies, keenest = battle.fleets[1 - ship.side], 0
    for index in range(enemies.first, enemies.end):
        if battle.ships[index].status == Status.ACTIVE:
            keenest = max(keenest, battle.ships[index].senses)
    return keenest + 1 + (battle.options.scan_bonus if ship.scanned else 0)


@rule
def hide(battle: State, ship: Ship, member: int) -> None:
    """STR-70."""
    dc = hide_dc(battle, ship)
    margin = check(battle, ship, member, Label.HIDE, Skill.PILOT, dc)
    if margin >= 0:
        conceal(battle, ship, dc + margin)


@rule
def conceal(battle: State, ship: Ship, total: int) -> None:
    ship.hide_total = total
    note(battle, Event.HIDDEN, ship.index, NONE, ship.hide_total)
    if not ship.hidden:
        break_formation(battle, ship)
        ship.hidden = True
        battle.hidden_ships = add(battle.hidden_ships, ship)
        overwrite(battle.sightings[ship.index], ship)


@implements(hooks.start_hidden, State)
def start_hidden(battle: State, ship: Ship) -> None:
    """COM-52: it has had time to hide, so it takes 10 on its check."""
    ship.hide_total = _TAKING_TEN + ship.crew[ship.operator].skills[Skill.PILOT]
    ship.hidden = ship.unseen = battle.shaken_up = True
    battle.hidden_ships = add(battle.hidden_ships, ship)
    sighting = battle.sightings[ship.index]
    overwrite(sighting, ship)
    sighting.status, sighting.arrives = Status.WAITING, 0


@rule
def reveal(battle: State, ship: Ship) -> None:
    if ship.hidden:
        ship.hidden = ship.unseen = False
        battle.hidden_ships = remove(battle.hidden_ships, ship)
        battle.shaken_up = True  # it may have a line of fire to another that is hiding
        note(battle, Event.REVEALED, ship.index, NONE, ship.x, ship.y)


@rule
def reveal_the_exposed(battle: State) -> None:
    """STR-71."""
    for index in range(battle.ship_count if battle.hidden_ships else 0):
        ship = battle.ships[index]
        if not ship.hidden:
            continue
        if ship.status != Status.ACTIVE or refuse_cover(battle, ship) != LEGAL or meets_enemy(battle, ship):
            reveal(battle, ship)


@rule
def scan_edge(battle: State) -> int:
    """STR-112."""
    return edge_if(battle, True, Label.SENSORS, Edge.ADVANTAGE)


@rule
def scan(battle: State, ship: Ship, member: int) -> None:
    """STR-71, STR-112, STR-113."""
    bonus, edge = check_bonus(battle, ship, member, Skill.USE_COMPUTER), scan_edge(battle)
    total = roll_total(battle, ship, member, Label.SCAN, bonus, edge | check_edge(battle, ship, member))
    spend_aid(ship, member)
    ship.scanned = True
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if index == ship.index or (other.side != ship.side and total >= other.hide_total):
            reveal(battle, other)
