"""Collisions, hazards, and being moved by force."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.collisions import CollisionDice, roll_collision
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import note
from vehenv.engine.map.grid import blocker_at
from vehenv.engine.map.movement import enter
from vehenv.engine.options import Dice
from vehenv.engine.primitives import overwrite
from vehenv.engine.rolls import new_dice, roll_dice
from vehenv.engine.state import Status
from vehenv.rulesets.starship.flying.dogfights import drop_out
from vehenv.rulesets.starship.flying.hiding import reveal
from vehenv.rulesets.starship.flying.wings import break_formation
from vehenv.rulesets.starship.state import Cover, Scale, Ship, State
from vehenv.rulesets.starship.vehicles.damage import Harm, hurt_occupants, strike
from vehenv.rulesets.starship.vocabulary import Event, Label


@rule
def set_collision(battle: State, dice: Dice, ship: Ship, squares: int) -> None:
    """STR-31: make `dice` those of a vehicle, when the mover has come so many squares."""
    bands = battle.options.collision_bands if battle.scale == Scale.SPACE else battle.options.personal_collision_bands
    overwrite(dice, ship.collision_dice)
    if squares >= bands[0] or squares >= bands[1]:
        dice.multiplier *= battle.options.collision_multipliers[1 if squares >= bands[1] else 0]


@rule
def suffer_collision(battle: State, ship: Ship, amount: int) -> None:
    """STR-32."""
    amount = strike(battle, ship, amount, Harm.COLLISION)
    share = amount // 2 if ship.cover == Cover.FULL else amount
    hurt_occupants(battle, ship, share, Label.COLLISION_SAVE, battle.options.collision_save_dc)


@rule
def collide(battle: State, ship: Ship, other: Ship, squares: int, halvings: int) -> None:
    """STR-31, STR-73, STR-75, STR-76: two vehicles, which suffer in listed order."""
    dice, other_dice = new_dice(), new_dice()
    set_collision(battle, dice, ship, squares)
    set_collision(battle, other_dice, other, squares)
    taken, dealt = roll_collision(battle, ship, dice, other, other_dice, battle.options.collision_dice)
    for _ in range(halvings):
        taken, dealt = taken // 2, dealt // 2
        if battle.options.collision_dice == CollisionDice.MOVER:
            note(battle, Event.HALVED, ship.index, NONE, dealt)
        else:
            note(battle, Event.SHARE_HALVED, ship.index, NONE, taken)
            note(battle, Event.SHARE_HALVED, other.index, NONE, dealt)
    for index in (min(ship.index, other.index), max(ship.index, other.index)):
        suffer_collision(battle, battle.ships[index], taken if index == ship.index else dealt)


@rule
def collide_alone(battle: State, ship: Ship, squares: int) -> None:
    """STR-31: with an obstacle or a hazard."""
    dice = new_dice()
    set_collision(battle, dice, ship, squares)
    suffer_collision(battle, ship, roll_dice(battle, ship, NONE, common.Label.COLLISION, dice))


@implements(hooks.enter_hazard, State)
def enter_hazard(battle: State, ship: Ship) -> None:
    """STR-33, STR-118."""
    if ship.status == Status.ACTIVE:
        note(battle, Event.HITS_HAZARD, ship.index)
        collide_alone(battle, ship, 0)


@rule
def shift(battle: State, ship: Ship, x: int, y: int) -> None:
    """STR-71, STR-91: push or pull a vehicle into a square, unless a hidden one turns out to be in the way."""
    blocker = blocker_at(battle, ship, x, y)
    if blocker != NONE:
        reveal(battle, battle.ships[blocker])
        return
    drop_out(battle, ship)
    break_formation(battle, ship)
    battle.shaken_up = True
    enter(battle, ship, x, y)
