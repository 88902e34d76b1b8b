"""The columns that every ruleset's observations have. The v0 envs show those up to each list's `last_in_v0`."""

from __future__ import annotations

from typing import Final

from vehenv.engine.codes import ColumnCode

LIMIT: Final = 10.0
"""Scaled numbers are clipped to this, either way."""
# What each kind of number is divided by, to bring it near 1.
ROUNDS: Final = 15
NEAR_SQUARES: Final = 8  # speeds and ranges
FAR_SQUARES: Final = 16  # between ships
MAP_SQUARES: Final = 32
HULL: Final = 512
AC: Final = 16
COVER: Final = 4
FIREPOWER: Final = 128
BONUS: Final = 8
DAMAGE: Final = 32
FEW: Final = 4  # uses, attacks, rounds of an effect

MAP_RADIUS: Final = 12
MAP_SIDE: Final = 2 * MAP_RADIUS + 1


class Bearing(ColumnCode):
    """Of another ship, from the deciding one."""

    AHEAD = "squares ahead, over 16"
    ACROSS = "squares across, over 16"
    DISTANCE = "squares away, over 16"
    IN_SIGHT = "1 if there is a line of fire to it"
    COVER = "the AC that terrain gives it against that fire, over 4"


class ShipColumn(ColumnCode, last_in_v0="IS_PROMPTED"):
    ACTIVE = "1 if it is in the battle"
    HP = "its hull, as a fraction of its maximum"
    HP_LEFT = "its hull in HP, over 512"
    AC = "its AC, over 16"
    SPEED = "its speed, over 8"
    RANGE = "the distance within which all its weapons are at normal range, over 8"
    FIREPOWER = "its mean damage a turn if all shots hit, over 128"
    IS_RUNNER = "1 if it must escape"
    IS_PROMPTED = "1 if the pending reaction is about it"
    IS_OWN = "1 for the deciding ship"
    IS_ENEMY = "1 for the other side's"
    IS_CREATURE = "1 for a creature"
    HAS_ESCAPED = "1 if it has left the map"
    ARRIVES_IN = "rounds until an ally that is waiting arrives, over 4"
    ACTS_IN = "turns of other ships until its own, over 8; 0 for the ship whose turn it is"
    IS_SURPRISED = "1 if it loses its turn in this round"
    NORMAL_RANGE = "its longest normal range, over 8"
    LONG_RANGE = "its longest range, over 8"
    LEAST_RANGE = "the distance below which some weapon cannot fire, over 8"
    TO_HIT = "its gunners' mean bonus, over 8"
    DAMAGE_THRESHOLD = "the least hit that harms it, over 32"
    CREW = "its crew's HP, as a fraction of their maximum"
    CONSCIOUS = "members who are above 0 HP, over 8"
    EQUIPMENT = "the state of its equipment, from 0 (ruined) to 1 (whole)"
    TERRAIN_COVER = "the AC from the terrain that it is in, over 4"
    HOME_DISTANCE = "squares to its own home edge, over 32"
    IS_FLEEING = "1 if a motive has made it flee"
    IS_SEEKER = "1 if it must reach a square"
    IS_WARD = "1 if its side must protect it"
    IS_MARK = "1 if the other side must destroy or capture it"
    IS_PRIZE = "1 if the other side must capture it"
    IS_HUNTED = "1 if it is among the deciding ship's `targets`"
    ABILITIES_READY = "its abilities that have a use left and are charged, over 4"
    EFFECT_ATTACK = "what effects add to its attack rolls, over 8"
    EFFECT_DAMAGE = "what they add to its damage, over 32"
    EFFECT_EDGE = "how many give its attacks advantage, less how many give disadvantage"
    EFFECT_EDGE_AGAINST = "the same for attacks against it"


class MemberColumn(ColumnCode, last_in_v0="IS_DECIDING"):
    HP = "HP, as a fraction of the maximum"
    HAS_ACTION = "1 if the action is unspent"
    HAS_REACTION = "1 if the reaction is unspent"
    IS_DECIDING = "1 for the member whose seat it is"
    BONUS_ACTION_LEFT = "1 if the bonus action is unspent"
    HP_LEFT = "HP, over 32"
    ATTACK_SKILL = "the bonus to attack, over 8"
    PILOT_SKILL = "the bonus to pilot, over 8"
    MECHANICS_SKILL = "the bonus to repair, over 8"
    ATTACKS = "attacks for an action, over 4"
    ATTACKS_LEFT = "those that this turn's action has paid for and are yet to be made, over 4"


class WeaponColumn(ColumnCode):
    """Of a hardpoint."""

    IS_WEAPON = "1 if it holds a weapon; if not, the next columns are 0"
    TO_HIT = "the weapon's bonus, over 8"
    NORMAL_RANGE = "over 8"
    LONG_RANGE = "over 8"
    PIERCING = "over 32"
    IS_LIMITED = "1 if its shots can run out"
    SHOTS_LEFT = "over 4"
    IS_RECHARGING = "1 while it waits to recharge"


class AbilityColumn(ColumnCode):
    IS_READY = "1 if it has a use left, is charged and is not banned"
    IS_LIMITED = "1 if its uses can run out"
    USES_LEFT = "over 4"
    RECHARGE = "the chance that it recharges in a turn, or 0"
    COSTS_ACTION = "1 if it takes an action"
    COSTS_BONUS_ACTION = "1 if it takes a bonus action"
    COSTS_ATTACK = "1 if it is one of a creature's attacks"
    AT_ENEMY = "1 if it is used on an enemy"
    AT_ALLY = "1 if it is used on any ship of its side"
    AFFECTS_HULL = "1 if its damage or healing is to a hull, and not to members"
    NORMAL_RANGE = "over 8"
    LONG_RANGE = "over 8"
    AREA = "its radius, over 4"
    ROLLS_ATTACK = "1 if it needs an attack roll"
    ATTACK = "the bonus to that roll, over 8"
    SAVE = "the DC of the target's save, over 16"
    CHECK = "the DC of the user's check, over 16"
    DAMAGE = "the mean of its dice, over 32"
    HEALING = "the same for dice that heal"
    GRANTS_ACTION = "1 if it gives another action"
    ROUNDS = "how long its effect lasts, over 4"
    EFFECT_ATTACK = "what that adds to attack rolls, over 8"
    EFFECT_DAMAGE = "what it adds to damage, over 32"
    EFFECT_EDGE = "1 if it gives attacks advantage, -1 for disadvantage"
    EFFECT_EDGE_AGAINST = "the same for attacks against the ship"
    EFFECT_AC = "what it adds to AC, over 4"
    EFFECT_SPEED = "what it adds to speed, over 8"


class SceneColumn(ColumnCode):
    """Of the situation, beside its facts."""

    EDGE_AHEAD = "squares to the edge of the map that is ahead, over 32"
    EDGE_ACROSS = "squares to the edge that `across` points at, over 32"
    EDGE_OPPOSITE = "squares to the edge opposite that one, over 32"
    GOAL_AHEAD = "squares ahead to the first square that own side must reach, over 16"
    GOAL_ACROSS = "squares across to it, over 16"
    GOAL_ROUNDS = "rounds for which it must still be held, over 4; 0 if there is no such square"
    ENEMY_GOAL_AHEAD = "`goal_ahead`, for the enemy's square"
    ENEMY_GOAL_ACROSS = "`goal_across`, for the enemy's square"
    ENEMY_GOAL_ROUNDS = "`goal_rounds`, for the enemy's square"


class OrderColumn(ColumnCode):
    """Ahead of a row's facts. Those up to `count` are whole numbers, and -1 where the order has none."""

    VERB = "an index into `verb_names`"
    STANCE = "an index into `stance_names`"
    ACTOR = "the row of `crew` for the member who acts"
    TARGET = "the row of `ships` that it is aimed at"
    PART = "the row of `hardpoints` that it fires or works on"
    TARGET_PART = "the place of the hardpoint that it aims at, among the target's"
    CREWMATE = "the row of `crew` for the member who is helped"
    ABILITY = "the row of `abilities` that it uses"
    DESTINATION_ROW = "the row in `map` of the square that it goes to, heads for or covers, if that is in view"
    DESTINATION_COLUMN = "that square's column"
    MODE = "the index of its `mode` among the ruleset's"
    ROLE = "the same for the `role` that it takes"
    SOURCE = "the same for its `source`"
    TO = "the same for its `to`"
    COUNT = "its `count`"
    RANGE = "the distance that `keep` holds, over 16"
    AHEAD = "squares ahead to the destination, over 16"
    ACROSS = "squares across to it, over 16"


class Plane(ColumnCode):
    """Of the map. The first four are by `Terrain`, so a square that is off the map is in none."""

    OPEN = "1 for open space"
    CLOUD = "1 for a cloud"
    HAZARD = "1 for a hazard"
    OBSTACLE = "1 for an obstacle"
    ALLIES = "1 where there is an active ship of own side"
    ENEMIES = "1 where there is an active enemy, or where a hidden one was last seen"
    GOAL = "1 on a square that own side must reach"
    ENEMY_GOAL = "1 on one that the enemy must reach"
