"""The airship options: those of the rules page, and every number that a rule fixes (COM-38)."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated

from vehenv.engine import options as common
from vehenv.engine.codes import Code
from vehenv.engine.options import Dice, Range, option
from vehenv.engine.records import Int16

Grades = Annotated[MutableSequence[Int16], 3]
"""A module's effect when healthy, damaged and destroyed."""
ByClass = Annotated[MutableSequence[Int16], 6]


class OrdersTiming(Code):
    ACTION = 0
    REACTION = 1


class HullDamage(Code):
    NONE = 0
    FULL = 1


class OverloadDamage(Code):
    PLUS_TWO_DICE = 0
    NORMAL = 1
    DOUBLE_DICE = 2


class OverloadDamaged(Code):
    DESTROYS = 0
    ILLEGAL = 1
    STAYS_DAMAGED = 2


class BoostScope(Code):
    MEMBER = 0
    ROLE = 1


class RedlineSpeed(Code):
    ON_SUCCESS = 0
    ALWAYS = 1


class DamagedWeapon(Code):
    HALF_DAMAGE = 0
    DISADVANTAGE = 1
    UNUSABLE = 2


class Options(common.Options):
    flat_checks_add_skill: bool = option(False, "AIR-13", '"d20 vs 11" rolls add the member\'s skill')
    orders_timing: OrdersTiming = option("action", "AIR-17", "Emergency Orders is an action, or a reaction to a check")
    suppress_damage: HullDamage = option("none", "AIR-20", "hull damage from Suppressive Fire")
    called_shot_damage: HullDamage = option("none", "AIR-21", "hull damage from a Called Shot")
    overload_damage: OverloadDamage = option("plus_two_dice", "AIR-22", "an Overload Shot's dice")
    overload_damaged_weapon: OverloadDamaged = option("destroys", "AIR-24", "overloading a Damaged weapon")
    boost_scope: BoostScope = option("member", "AIR-28", "Boost helps one member, or everyone in that role")
    attack_run_lifts: bool = option(
        True, "AIR-31", "Attack Run lifts a Called Shot's disadvantage, and does not just cancel it", in_format_1=False
    )
    take_cover_stacks: bool = option(True, "AIR-32", "Position for Cover adds to terrain's cover", in_format_1=False)
    redline_speed: RedlineSpeed = option("on_success", "AIR-33", "when Redline gives its Speed")
    mount_matchups: bool = option(False, "AIR-35", "light mounts hit small hulls better, and heavy mounts big ones")
    mount_limits: bool = option(True, "AIR-36", "a hull's class limits its mounts")
    damaged_weapon: DamagedWeapon = option("half_damage", "AIR-39", "what being Damaged does to a weapon")
    morale: bool = option(True, "AIR-43", "crews make Morale saves")

    class_hp: ByClass = option((150, 250, 350, 450, 600, 900), "AIR-01", "HP, Scout Skiff to Sky Fortress", 1, 30_000)
    class_ac: ByClass = option((15, 16, 17, 18, 19, 20), "AIR-01", "AC of the same classes", 0)
    class_speed: ByClass = option((8, 7, 7, 6, 5, 4), "AIR-01", "their Speed", 0, 64)
    class_hull_slots: ByClass = option((1, 1, 2, 2, 3, 4), "AIR-01", "their hull slots", 1, 4)
    class_engine_slots: ByClass = option((1, 1, 1, 2, 2, 2), "AIR-01", "their engine slots", 1, 4)
    class_utility_slots: ByClass = option((1, 2, 2, 2, 3, 4), "AIR-01", "their utility slots", 1, 4)
    hardpoint_check_dc: Int16 = option(11, "AIR-04", "the d20 from which a Hardpoint Check worsens the hardpoint")
    engines_out_speed_percent: Int16 = option(50, "AIR-08", "Speed left with every engine Destroyed", 0)
    hazard_dice: Dice = option("2d10", "AIR-09", "damage for entering a hazard")
    command_dc: Int16 = option(12, "AIR-14", "DC of Command")
    target_lock_dc: Int16 = option(12, "AIR-15", "DC of Target Lock")
    rally_dc: Int16 = option(12, "AIR-16", "DC of Rally Crew")
    rally_dice: Dice = option("1d4", "AIR-16", "temporary HP from Rally Crew")
    emergency_orders_dc: Int16 = option(11, "AIR-17", "DC of Emergency Orders")
    overload_dice: Int16 = option(2, "AIR-22", "dice that an Overload Shot adds under `plus_two_dice`", 0)
    repair_dc: Int16 = option(11, "AIR-26", "DC of Repair System")
    brace_dc: Int16 = option(11, "AIR-27", "DC of Brace System")
    boost_dc: Int16 = option(11, "AIR-28", "DC of Boost System")
    boost_bonus: Int16 = option(2, "AIR-28", "what Boost adds to rolls")
    emergency_repair_dc: Int16 = option(11, "AIR-29", "DC of Emergency Repair")
    emergency_repair_dice: Dice = option("1d8", "AIR-29", "HP from Emergency Repair")
    evade_dc: Int16 = option(12, "AIR-30", "DC of Evasive Maneuver")
    attack_run_dc: Int16 = option(12, "AIR-31", "DC of Attack Run")
    take_cover_dc: Int16 = option(11, "AIR-32", "DC of Position for Cover")
    take_cover_bonus: Int16 = option(2, "AIR-32", "AC from Position for Cover", 0)
    redline_dc: Int16 = option(11, "AIR-33", "DC of Redline Engine")
    redline_bonus: Int16 = option(2, "AIR-33", "Speed from Redline Engine", 0)
    mount_matchup_bonus: Int16 = option(2, "AIR-35", "to hit, under `mount_matchups`")
    light_dice: Dice = option("4d8+2", "AIR-35", "damage of a light mount")
    standard_dice: Dice = option("5d10+5", "AIR-35", "damage of a standard mount")
    heavy_dice: Dice = option("6d10+10", "AIR-35", "damage of a heavy mount")
    siege_dice: Dice = option("8d10+15", "AIR-35", "damage of a siege mount")
    light_range: Range = option("4/8", "AIR-35", "range of a light mount")
    standard_range: Range = option("6/12", "AIR-35", "range of a standard mount")
    heavy_range: Range = option("8/16", "AIR-35", "range of a heavy mount")
    siege_range: Range = option("10/20", "AIR-35", "range of a siege mount")
    siege_limit: Int16 = option(1, "AIR-36", "siege mounts that one ship may carry without a warning", 0)
    armor_effect: Grades = option((1, 0, -1), "AIR-41", "AC from armor: healthy, damaged, destroyed")
    plating_effect: Grades = option((3, 1, 0), "AIR-41", "damage that plating removes from each hit", 0, 250)
    shielding_effect: Grades = option((6, 3, 0), "AIR-41", "damage that shielding absorbs between own turns", 0, 250)
    thrusters_effect: Grades = option((2, 1, 0), "AIR-41", "Speed from thrusters")
    fins_effect: Grades = option((2, 1, 0), "AIR-41", "what fins add to Pilot actions")
    propulsion_effect: Grades = option((1, 0, 0), "AIR-41", "Speed from propulsion")
    propulsion_redline_effect: Grades = option((4, 2, 0), "AIR-41", "what propulsion adds to Redline rolls")
    sensors_effect: Grades = option((2, 1, 0), "AIR-41", "what sensors add to attacks and Target Lock")
    support_system_effect: Grades = option((2, 1, 0), "AIR-41", "what a support system adds to Engineer rolls")
    board_dice: Dice = option("4d6", "AIR-41", "damage of `board` with Healthy tools")
    board_damaged_dice: Dice = option("2d6", "AIR-41", "damage of `board` with Damaged tools")
    board_range: Int16 = option(1, "AIR-42", "distance from which a ship can board", 1)
    morale_dc: Int16 = option(10, "AIR-43", "DC of a Morale save")
    morale_hp_percent: Int16 = option(50, "AIR-43", "share of the hull at which the crew first saves", 0)
