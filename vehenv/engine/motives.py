"""COM-53, COM-54: when a crew flees or gives up. `deciding/narrowing.py` makes agents act on it."""

from __future__ import annotations

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.goals import ACTIVE, among
from vehenv.engine.harm import take_out
from vehenv.engine.journal import note
from vehenv.engine.objectives import STANDING
from vehenv.engine.sets import first_of
from vehenv.engine.state import Ship, State, Status
from vehenv.engine.vocabulary import Event


@rule
def check_nerves(battle: State) -> None:
    """After every order. A ship that has begun to flee never stops."""
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        if ship.status != Status.ACTIVE or ship.fleeing:
            continue
        if ship.hp <= ship.flees_at:
            ship.fleeing = True
            note(battle, Event.FLEES, index, NONE, ship.hp)
        elif ship.flees_without and not among(battle, ship.flees_without, STANDING):
            ship.fleeing = True
            note(battle, Event.FLEES_ALONE, index, NONE, 0, first_of(ship.flees_without))


@rule
def take_stock(battle: State, ship: Ship) -> None:
    """As a ship's turn starts."""
    ship.yielding = ship.status == Status.ACTIVE and ship.hp <= ship.surrenders_at
    targets = among(battle, ship.targets, ACTIVE)
    if ship.yielding:
        note(battle, Event.YIELDS, ship.index, NONE, ship.hp)
    elif targets and not (ship.announced or ship.fleeing or battle.ships[first_of(targets)].unseen):
        ship.announced = True
        note(battle, Event.HUNTS, ship.index, NONE, 0, first_of(targets))


@rule
def surrender(battle: State, ship: Ship) -> None:
    """COM-53."""
    ship.yielding = False
    take_out(battle, ship, Status.SURRENDERED, Event.SURRENDERS)
