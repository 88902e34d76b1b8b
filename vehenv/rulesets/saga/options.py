"""The saga options: those of the rules page, and every number that a rule fixes (COM-38)."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated

from vehenv.engine import options as common
from vehenv.engine.codes import Code
from vehenv.engine.collisions import CollisionDice
from vehenv.engine.options import Dice, Range, option
from vehenv.engine.records import Int16


class Size(Code):
    """SAG-31."""

    LARGE = 0
    HUGE = 1
    GARGANTUAN = 2
    COLOSSAL = 3
    COLOSSAL_FRIGATE = 4
    COLOSSAL_CRUISER = 5
    COLOSSAL_STATION = 6


class RoleHandover(Code):
    NEXT_TURN = 0
    IDLE_TURN = 1


class StopAfterAllOut(Code):
    BARRED = 0
    ALLOWED = 1


class AllOutRam(Code):
    CHECK = 0
    AUTOMATIC = 1


class RechargeBleed(Code):
    NONE = 0
    HULL = 1


class RerouteDuration(Code):
    ONE_ROUND = 0
    UNTIL_CHANGED = 1


class Options(common.Options):
    role_handover: RoleHandover = option("next_turn", "SAG-04", "whether a role must also have been idle last turn")
    pilot_initiative: bool = option(True, "SAG-06", "initiative is the pilot's own check", in_format_1=False)
    stop_after_all_out: StopAfterAllOut = option("barred", "SAG-13", "Full Stop in the turn after going all-out")
    collision_dice: CollisionDice = option("mover", "SAG-31", "whose roll each party to a collision takes")
    all_out_ram: AllOutRam = option("check", "SAG-33", "whether an all-out ram is rolled for")
    hazard_size: Size = option("large", "SAG-35", "the size that a hazard collides as")
    shields_stop_collisions: bool = option(True, "SAG-36", "shields reduce collision damage")
    full_attack_splits: bool = option(True, "SAG-43", "each attack may pick its own target", in_format_1=False)
    evaluate_allies: bool = option(True, "SAG-47", "an ally may be evaluated", in_format_1=False)
    coordination_refires: bool = option(True, "SAG-46", "a coordinated gunner may fire a weapon again")
    recharge_bleed: RechargeBleed = option("none", "SAG-53", "whether recharging shields costs HP")
    reroute_duration: RerouteDuration = option("one_round", "SAG-54", "how long rerouted power lasts")
    reroute_needs_supply: bool = option(True, "SAG-55", "the weakened station must have power to give")
    track_penalises_damage: bool = option(False, "SAG-59", "the track's penalty also applies to weapon damage")
    track_recovery: bool = option(False, "SAG-63", "the chief engineer may `recover` a step in battle")

    size_modifiers: Annotated[MutableSequence[Int16], 4] = option(
        (-1, -2, -5, -10), "SAG-06", "initiative of Large, Huge, Gargantuan and any Colossal"
    )
    extra_attack_count: Int16 = option(2, "SAG-07", "attacks that Extra Attack makes", 1, 8)
    increase_speed_dc: Int16 = option(20, "SAG-15", "DC of Increase Speed")
    increase_speed_bonus: Int16 = option(
        1, "SAG-15", "speed from Increase Speed, and from each step above its DC", 0, 25
    )
    increase_speed_margin: Int16 = option(5, "SAG-15", "the size of those steps", 1)
    increase_speed_penalty: Int16 = option(1, "SAG-16", "speed lost by failing Increase Speed", 0)
    all_out_multiplier: Int16 = option(4, "SAG-18", "times its speed that a vehicle moves all-out", 1, 10)
    ram_bonus: Int16 = option(-10, "SAG-26", "what a ram adds to the Pilot check")
    obstacle_ac: Int16 = option(5, "SAG-26", "AC of an obstacle")
    large_collision_dice: Dice = option("2d6", "SAG-31", "collision damage, Large")
    huge_collision_dice: Dice = option("4d6", "SAG-31", "collision damage, Huge")
    gargantuan_collision_dice: Dice = option("6d6", "SAG-31", "collision damage, Gargantuan")
    colossal_collision_dice: Dice = option("8d6", "SAG-31", "collision damage, Colossal")
    colossal_frigate_collision_dice: Dice = option("10d6", "SAG-31", "collision damage, Colossal (Frigate)")
    colossal_cruiser_collision_dice: Dice = option("15d6", "SAG-31", "collision damage, Colossal (Cruiser)")
    colossal_station_collision_dice: Dice = option("20d6", "SAG-31", "collision damage, Colossal (Station)")
    all_out_collision_multiplier: Int16 = option(2, "SAG-32", "what going all-out multiplies a collision by", 1, 10)
    avoid_collision_dc: Int16 = option(15, "SAG-34", "DC of Avoid Collision")
    analyze_dc: Int16 = option(15, "SAG-45", "DC of Analyze")
    evaluate_dc: Int16 = option(15, "SAG-47", "DC of Evaluate")
    evaluate_bonus: Int16 = option(2, "SAG-47", "what Evaluate adds to an attack or a check")
    recharge_dc: Int16 = option(20, "SAG-51", "DC of recharging shields")
    recharge_bonus: Int16 = option(5, "SAG-51", "shield rating from a recharge", 0)
    shield_loss: Int16 = option(5, "SAG-52", "shield rating lost to a hit that exceeds it", 0)
    recharge_bleed_hp: Int16 = option(5, "SAG-53", "HP that a recharge costs under `recharge_bleed: hull`", 0)
    reroute_speed: Int16 = option(1, "SAG-54", "speed that rerouting gives or takes", 0)
    reroute_shields: Int16 = option(5, "SAG-54", "shield rating that rerouting gives or takes", 0)
    reroute_damage: Int16 = option(5, "SAG-54", "weapon damage that rerouting gives or takes", 0)
    repair_dc: Int16 = option(20, "SAG-56", "DC of an hour's repair between battles")
    repair_dice: Dice = option("1d8", "SAG-56", "HP from an hour's repair")
    track_penalties: Annotated[MutableSequence[Int16], 5] = option(
        (0, -1, -2, -5, -10), "SAG-59", "to AC and d20 rolls, at steps 1 to 5"
    )
    crippled_speed_percent: Int16 = option(50, "SAG-59", "speed left at step 5", 0)
    recover_dc: Int16 = option(20, "SAG-63", "DC of `recover`")
    blaster_dice: Dice = option("3d10", "SAG-64", "damage of a blaster")
    laser_dice: Dice = option("4d10", "SAG-64", "damage of a laser")
    heavy_laser_dice: Dice = option("6d10", "SAG-64", "damage of a heavy laser")
    battery_dice: Dice = option("8d10", "SAG-64", "damage of a battery")
    blaster_range: Range = option("3/6", "SAG-64", "range of a blaster")
    laser_range: Range = option("4/8", "SAG-64", "range of a laser")
    heavy_laser_range: Range = option("6/12", "SAG-64", "range of a heavy laser")
    battery_range: Range = option("8/16", "SAG-64", "range of a battery")
    velocity_per_speed: Int16 = option(6, "SAG-66", "a homebrew vehicle's maximum velocity, times its speed", 1, 15)
