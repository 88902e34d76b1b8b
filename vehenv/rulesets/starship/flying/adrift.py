"""Vehicles that are out of control: drift, skids, falls and wrecks."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.harm import take_out, wound
from vehenv.engine.journal import Edge, edge_if, note
from vehenv.engine.map.grid import DX, DY, blocker_at, is_on_map, terrain_at
from vehenv.engine.map.movement import enter
from vehenv.engine.primitives import overwrite
from vehenv.engine.rolls import new_dice, roll_dice
from vehenv.engine.state import Skill, Status, Terrain
from vehenv.rulesets.starship.flying.collisions import collide, collide_alone
from vehenv.rulesets.starship.flying.dogfights import drop_out, end_lone_dogfights
from vehenv.rulesets.starship.flying.hiding import reveal, reveal_the_exposed
from vehenv.rulesets.starship.flying.tractors import end_broken_holds
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.options import Surroundings
from vehenv.rulesets.starship.state import Scale, Ship, State, Trait
from vehenv.rulesets.starship.vehicles.checks import check
from vehenv.rulesets.starship.vehicles.damage import Harm, hurt_occupants, strike
from vehenv.rulesets.starship.vehicles.stats import has_trait, is_aboard, is_immobile, is_in_control, muster
from vehenv.rulesets.starship.vocabulary import Event, Label


@implements(hooks.lingers, State)
def lingers(battle: State, ship: Ship) -> bool:
    """STR-118."""
    for index in range(ship.crew_count if ship.hp == 0 else 0):
        if is_aboard(ship.crew[index]):
            return True
    return False


@rule
def _crash(battle: State, ship: Ship, feet: int) -> None:
    """STR-30."""
    note(battle, Event.CRASHES, ship.index)
    dice = new_dice()
    overwrite(dice, battle.options.fall_dice)
    dice.count = min(dice.count, feet // battle.options.fall_feet_per_die)
    amount = roll_dice(battle, ship, NONE, Label.FALL, dice)
    strike(battle, ship, amount, Harm.FALL)
    hurt_occupants(battle, ship, amount // 2, NONE, 0)


@rule
def is_falling(battle: State, ship: Ship) -> bool:
    """STR-29."""
    has_weight = battle.scale != Scale.SPACE and battle.options.surroundings != Surroundings.UNDERWATER
    return has_weight and not (has_trait(ship, Trait.GROUND) or ship.grounded or is_in_control(ship))


@rule
def fall(battle: State, ship: Ship, feet: int) -> None:
    """STR-29, STR-30."""
    if not is_falling(battle, ship):
        return
    ship.fallen += feet
    if ship.fallen < battle.options.altitude:
        note(battle, Event.FALLS, ship.index, NONE, battle.options.altitude - ship.fallen)
        return
    ship.grounded = True
    _crash(battle, ship, battle.options.altitude)
    if ship.status == Status.ACTIVE:
        take_out(battle, ship, Status.DISABLED, Event.GROUNDED)


@rule
def _spin_out(battle: State, ship: Ship) -> None:
    """STR-27, STR-28."""
    if ship.pilot != NONE:
        edge = edge_if(battle, True, Label.CRASH, Edge.DISADVANTAGE)
        if check(battle, ship, ship.pilot, Label.CRASH, Skill.PILOT, battle.options.crash_dc, edge) >= 0:
            ship.skid_rounds = min(100, roll_dice(battle, ship, NONE, Label.SKID, battle.options.skid_dice))
            return
    has_yet_to_move = battle.active == ship.index and ship.moved == 0
    squares = ship.moved_last_turn if has_yet_to_move else ship.moved
    _crash(battle, ship, 0 if is_immobile(battle, ship) else battle.options.mph_per_square * squares)


@implements(hooks.aftermath, State)
def aftermath(battle: State) -> None:
    """STR-27, STR-29, STR-62, STR-71, STR-91, STR-118: what follows from lost control, and from forced moves."""
    battle.shaken_up = battle.shaken_up or battle.unjudged  # a ship may have escaped
    while battle.shaken_up:
        battle.shaken_up = False
        for index in range(battle.ship_count):
            ship = battle.ships[index]
            end_broken_holds(battle, ship)
            if ship.pilot == NONE or not is_in_control(ship):
                break_formation(battle, ship)
            if not is_in_control(ship):
                drop_out(battle, ship)
            if ship.slipping:
                ship.slipping = False
                if has_trait(ship, Trait.GROUND):
                    _spin_out(battle, ship)
                else:
                    ship.fall_round = battle.round_number
                    fall(battle, ship, battle.options.fall_feet[0])
        end_lone_dogfights(battle)
        reveal_the_exposed(battle)


@rule
def _drift_distance(battle: State, ship: Ship) -> int:
    """STR-26, STR-28, STR-60."""
    if ship.stalled or ship.grounded or ship.holders or is_immobile(battle, ship) or has_trait(ship, Trait.AIRCRAFT):
        return 0
    if not has_trait(ship, Trait.GROUND):
        return ship.moved_last_turn
    squares = ship.moved_last_turn // 2 if ship.skid_rounds else 0
    ship.skid_rounds = max(0, ship.skid_rounds - 1)
    return squares


@rule
def drift(battle: State, ship: Ship) -> None:
    """COM-14, STR-26, STR-118: as its turn starts. A collision counts the square that is blocked."""
    squares = 0 if is_in_control(ship) else _drift_distance(battle, ship)
    ship.stalled = False
    if squares:
        note(battle, Event.DRIFTS, ship.index)
    for _ in range(squares):
        x, y = ship.x + DX[ship.heading], ship.y + DY[ship.heading]
        is_whole, battle.shaken_up, ship.stalled = ship.status == Status.ACTIVE, True, True
        if not is_on_map(battle, x, y):
            return
        blocker = blocker_at(battle, ship, x, y) if is_whole else NONE
        if blocker != NONE:
            reveal(battle, battle.ships[blocker])
            note(battle, Event.COLLIDES, ship.index, detail=blocker)
            collide(battle, ship, battle.ships[blocker], ship.moved + 1, 0)
            return
        if terrain_at(battle, x, y) == Terrain.OBSTACLE:
            if is_whole:
                note(battle, Event.HITS_OBSTACLE, ship.index)
                collide_alone(battle, ship, ship.moved + 1)
            return
        ship.moved += 1
        ship.stalled = False
        enter(battle, ship, x, y)


@rule
def vent(battle: State, ship: Ship) -> None:
    """STR-21: as a turn ends that the vehicle began as a wreck."""
    if not (ship.air and ship.breathing and lingers(battle, ship)):
        return
    ship.air -= 1
    note(battle, Event.VENTING if ship.air else Event.VENTED, ship.index, NONE, ship.air)
    for index in range(0 if ship.air else ship.crew_count):
        if is_aboard(ship.crew[index]):
            wound(battle, ship, ship.crew[index], ship.crew[index].hp)
    muster(battle, ship)
