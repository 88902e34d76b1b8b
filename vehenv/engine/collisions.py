"""Collisions: whose dice harm whom."""

from __future__ import annotations

from vehenv.engine.codes import NONE, Code
from vehenv.engine.compiler import rule
from vehenv.engine.options import Dice
from vehenv.engine.rolls import roll_dice
from vehenv.engine.state import Ship, State
from vehenv.engine.vocabulary import Label


class CollisionDice(Code):
    MOVER = 0
    OTHER_PARTY = 1


@rule
def roll_collision(
    battle: State, mover: Ship, dice: Dice, other: Ship, other_dice: Dice, whose: int
) -> tuple[int, int]:
    """The damage to the mover and to the other party, before anything doubles or halves it."""
    dealt = roll_dice(battle, mover, NONE, Label.COLLISION, dice)
    if whose == CollisionDice.MOVER:
        return dealt, dealt
    return roll_dice(battle, other, NONE, Label.COLLISION, other_dice), dealt
