"""The starship options: those of the rules page, and every number that a rule fixes (COM-38)."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine import options as common
from vehenv.engine.codes import Code
from vehenv.engine.collisions import CollisionDice
from vehenv.engine.options import Dice, Range, option
from vehenv.engine.records import Int16, Int32

Pair = Annotated[MutableSequence[Int16], 2]
BySize = Annotated[MutableSequence[Int16], 9]
_FAR: Final = 30_000


class MassiveRow(Code):
    INTERPOLATE = 0
    SHIFT = 1


class ThresholdBasis(Code):
    NET = 0
    BEFORE_HARDNESS = 1


class ReelingEffect(Code):
    MINUS_TWO = 0
    DISADVANTAGE = 1


class HeavyDamage(Code):
    NONE = 0
    IGNORES_HARDNESS = 1


class DamageBonus(Code):
    AFTER_MULTIPLIER = 0
    BEFORE_MULTIPLIER = 1


class AreaWeaponModes(Code):
    BOTH = 0
    AREA_ONLY = 1
    DIRECT_ONLY = 2


class AutofireExposes(Code):
    WHEN_BRACED = 0
    ALWAYS = 1


class Spared(Code):
    ACTOR = 0
    ACTOR_AND_OPERATOR = 1


class ThreeShipWing(Code):
    AS_TWO = 0
    AS_FOUR = 1


class Surroundings(Code):
    NORMAL = 0
    UNDERWATER = 1
    TOXIC = 2


class DashHinders(Code):
    WHILE_MOVING = 0
    ALL_TURN = 1


class Options(common.Options):
    massive_row: MassiveRow = option("interpolate", "STR-02", "where Massive gets its threshold and collision dice")
    threshold_basis: ThresholdBasis = option("net", "STR-12", "the damage that is tested against the threshold")
    reeling_effect: ReelingEffect = option("minus_two", "STR-13", "what Reeling does to the crew's rolls")
    stunned_helpless: bool = option(True, "STR-15", "a Stunned vehicle is easy to hit, and fails saves and contests")
    surroundings: Surroundings = option("normal", "STR-21", "where else than in space a wreck's crew cannot breathe")
    collision_dice: CollisionDice = option("mover", "STR-31", "whose roll each party to a collision takes")
    heavy_damage: HeavyDamage = option("none", "STR-38", "what Heavy Damage does between vehicles")
    damage_bonus: DamageBonus = option("after_multiplier", "STR-40", "when the firer's ability is added to damage")
    limited_ammunition: bool = option(True, "STR-42", "ordnance runs out")
    area_weapon_modes: AreaWeaponModes = option("both", "STR-47", "how guns that have an area may fire")
    autofire_exposes: AutofireExposes = option("when_braced", "STR-49", "when attacks on the firer have advantage")
    maneuver_penalty_spares: Spared = option("actor", "STR-67", "who is not hindered by a Dash or a Dodge")
    three_ship_wing: ThreeShipWing = option("as_two", "STR-96", "the bonus of a wing of three")

    conditions_hinder_initiative: bool = option(True, "STR-03", "Reeling and Stunned count for it", in_format_1=False)
    second_fall_waits: bool = option(True, "STR-29", "a flier falls again only in the next round", in_format_1=False)
    shields_stop_fall_damage: bool = option(True, "STR-30", "shields reduce the damage of a fall", in_format_1=False)
    tractors_hold_wrecks: bool = option(True, "STR-59", "a beam can hold a disabled vehicle", in_format_1=False)
    shields_stop_maneuver_damage: bool = option(
        True, "STR-64", "shields reduce the damage of a failed maneuver", in_format_1=False
    )
    dash_hinders: DashHinders = option("while_moving", "STR-67", "when a Dash hinders the crew", in_format_1="all_turn")
    stunned_resist_pushes: bool = option(True, "STR-74", "a Stunned vehicle rolls against a push", in_format_1=False)
    speed_0_is_stationary: bool = option(True, "STR-79", "speed 0 never counts as moving", in_format_1=False)
    massive_dogfights: bool = option(True, "STR-81", "Massive ships can dogfight each other", in_format_1=False)
    wings_gain_speed: bool = option(True, "STR-94", "a leader's extra speed serves its formation", in_format_1=False)
    wreck_aftermath: bool = option(True, "STR-118", "wrecks vent and fall after the battle too", in_format_1=False)

    size_modifiers: BySize = option((0, 1, 2, 4, 6, 8, 10, 12, 15), "STR-02", "Medium to Dreadnaught", 0, 30)
    threshold_bonuses: BySize = option((5, 10, 15, 20, 30, 40, 50, 75, 100), "STR-02", "the same sizes", 0, 1000)
    titan_size_modifier: Int16 = option(11, "STR-02", "the size modifier of a Titan", 0, 30)
    titan_threshold_bonus: Int16 = option(60, "STR-02", "a Titan's, and a Behemoth's by `massive_row`", 0, 1000)
    medium_collision_dice: Dice = option("2d6", "STR-02", "collision damage, Medium")
    large_collision_dice: Dice = option("3d6", "STR-02", "collision damage, Large")
    huge_collision_dice: Dice = option("4d8", "STR-02", "collision damage, Huge")
    gargantuan_collision_dice: Dice = option("5d10", "STR-02", "collision damage, Gargantuan")
    colossal_collision_dice: Dice = option("7d10", "STR-02", "collision damage, Colossal")
    massive_collision_dice: Dice = option("8d10", "STR-02", "collision damage, Massive")
    behemoth_collision_dice: Dice = option("10d10", "STR-02", "collision damage, Behemoth")
    titan_collision_dice: Dice = option("12d12", "STR-02", "collision damage, Titan")
    leviathan_collision_dice: Dice = option("12d20", "STR-02", "collision damage, Leviathan")
    dreadnaught_collision_dice: Dice = option("20d20", "STR-02", "collision damage, Dreadnaught")
    base_ac: Int16 = option(10, "STR-04", "AC before size, armor and agility")
    base_threshold: Int16 = option(10, "STR-05", "threshold before Strength and size")
    altitude: Int32 = option(1000, "STR-09", "feet above the ground at personal scale", 0, 1_000_000)
    feet_per_square: Int16 = option(50, "STR-09", "at personal scale", 25, 1000)
    shield_loss: Int16 = option(5, "STR-10", "shield rating lost to a hit that exceeds it", 0)
    reeling_penalty: Int16 = option(2, "STR-13", "what Reeling takes off rolls", 0)
    ion_multiplier: Int16 = option(2, "STR-17", "what ion damage counts for", 1, 10)
    ion_repair_multiplier: Int16 = option(3, "STR-19", "ion damage healed by each point of repair", 1, 10)
    escape_wreck_dc: Int16 = option(15, "STR-25", "DC for an occupant to resist a vehicle's destruction")
    crash_dc: Int16 = option(15, "STR-27", "DC for a ground vehicle not to crash")
    mph_per_square: Int16 = option(5, "STR-27", "feet of fall for each square that it last moved", 0)
    skid_dice: Dice = option("1d4", "STR-28", "rounds that it skids")
    fall_feet: Pair = option((500, 2000), "STR-29", "feet fallen at once, and then each round", 0, _FAR)
    fall_dice: Dice = option("20d6", "STR-30", "the most damage that a fall deals")
    fall_feet_per_die: Int16 = option(10, "STR-30", "feet of fall for each of those dice", 1, 1000)
    collision_bands: Pair = option((3, 6), "STR-31", "squares moved that double and triple a collision in space", 1)
    personal_collision_bands: Pair = option((2, 5), "STR-31", "the same at personal scale", 1)
    collision_multipliers: Pair = option((2, 3), "STR-31", "what those two bands multiply a collision by", 1, 10)
    collision_save_dc: Int16 = option(18, "STR-32", "DC for an occupant to halve collision damage")
    medium_blaster_dice: Dice = option("3d10 x2", "STR-34", "medium blaster: damage")
    medium_blaster_feet: Pair = option((1000, 4000), "STR-34", "medium blaster: range in feet", 50, _FAR)
    medium_blaster_range: Range = option("2/8", "STR-34", "medium blaster: range in space")
    medium_blaster_area: Pair = option((20, 1), "STR-34", "medium blaster: area in feet and in space", 0, 400)
    ion_cannon_dice: Dice = option("3d12 x2", "STR-34", "ion cannon: damage")
    ion_cannon_feet: Pair = option((1800, 12000), "STR-34", "ion cannon: range in feet", 50, _FAR)
    ion_cannon_range: Range = option("4/20", "STR-34", "ion cannon: range in space")
    laser_cannon_dice: Dice = option("4d10 x2", "STR-34", "laser cannon: damage")
    laser_cannon_feet: Pair = option((1000, 5000), "STR-34", "laser cannon: range in feet", 50, _FAR)
    laser_cannon_range: Range = option("2/10", "STR-34", "laser cannon: range in space")
    heavy_laser_dice: Dice = option("6d12 x2", "STR-34", "heavy laser: damage")
    heavy_laser_feet: Pair = option((1500, 8000), "STR-34", "heavy laser: range in feet", 50, _FAR)
    heavy_laser_range: Range = option("3/15", "STR-34", "heavy laser: range in space")
    heavy_laser_area: Pair = option((10, 0), "STR-34", "heavy laser: area in feet and in space", 0, 400)
    grenade_launcher_dice: Dice = option("5d6", "STR-34", "grenade launcher: damage")
    grenade_launcher_feet: Pair = option((300, 1200), "STR-34", "grenade launcher: range in feet", 50, _FAR)
    grenade_launcher_area: Pair = option((30, 0), "STR-34", "grenade launcher: area in feet and in space", 0, 400)
    missile_launcher_dice: Dice = option("8d10 x2", "STR-34", "missile launcher: damage")
    missile_launcher_feet: Pair = option((2000, 10000), "STR-34", "missile launcher: range in feet", 50, _FAR)
    missile_launcher_range: Range = option("6/30", "STR-34", "missile launcher: range in space")
    missile_launcher_area: Pair = option((60, 2), "STR-34", "missile launcher: area in feet and in space", 0, 400)
    rocket_launcher_dice: Dice = option("8d12 x2", "STR-34", "rocket launcher: damage")
    rocket_launcher_feet: Pair = option((2000, 10000), "STR-34", "rocket launcher: range in feet", 50, _FAR)
    rocket_launcher_range: Range = option("5/25", "STR-34", "rocket launcher: range in space")
    rocket_launcher_area: Pair = option((60, 2), "STR-34", "rocket launcher: area in feet and in space", 0, 400)
    photon_torpedo_dice: Dice = option("10d10 x3", "STR-34", "photon torpedo: damage")
    photon_torpedo_feet: Pair = option((2000, 10000), "STR-34", "photon torpedo: range in feet", 50, _FAR)
    photon_torpedo_range: Range = option("6/30", "STR-34", "photon torpedo: range in space")
    photon_torpedo_area: Pair = option((30, 1), "STR-34", "photon torpedo: area in feet and in space", 0, 400)
    tractor_beam_feet: Pair = option((1500, 10000), "STR-34", "tractor beam: range in feet", 50, _FAR)
    tractor_beam_range: Range = option("5/25", "STR-34", "tractor beam: range in space")
    turboblaster_dice: Dice = option("5d8 x4", "STR-34", "turboblaster: damage")
    turboblaster_feet: Pair = option((1000, 4000), "STR-34", "turboblaster: range in feet", 50, _FAR)
    turboblaster_range: Range = option("2/10", "STR-34", "turboblaster: range in space")
    turboblaster_area: Pair = option((60, 2), "STR-34", "turboblaster: area in feet and in space", 0, 400)
    turboion_dice: Dice = option("5d10 x4", "STR-34", "turboion: damage")
    turboion_feet: Pair = option((2000, 10000), "STR-34", "turboion: range in feet", 50, _FAR)
    turboion_range: Range = option("5/25", "STR-34", "turboion: range in space")
    turboion_area: Pair = option((15, 1), "STR-34", "turboion: area in feet and in space", 0, 400)
    turbolaser_dice: Dice = option("6d12 x4", "STR-34", "turbolaser: damage")
    turbolaser_feet: Pair = option((3000, 15000), "STR-34", "turbolaser: range in feet", 50, _FAR)
    turbolaser_range: Range = option("8/40", "STR-34", "turbolaser: range in space")
    turbolaser_area: Pair = option((20, 1), "STR-34", "turbolaser: area in feet and in space", 0, 400)
    note_a_minimum: Pair = option((500, 1), "STR-35", "minimum range in feet and in space", 0, _FAR)
    note_b_minimum: Pair = option((1000, 2), "STR-36", "minimum range in feet and in space", 0, _FAR)
    linked_dice: Pair = option((1, 2), "STR-39", "dice that twin and quad linking add", 0, 20)
    fire_area_dc: Int16 = option(10, "STR-43", "the AC of a square")
    area_save_dc: Int16 = option(8, "STR-44", "DC of an area save, before the firer's modifiers")
    autofire_bonus: Int16 = option(-5, "STR-48", "what Autofire adds to the attack")
    brace_bonus: Int16 = option(-2, "STR-49", "the same when braced")
    brace_speed_percent: Int16 = option(50, "STR-49", "speed left when braced", 0)
    autofire_dice: Int16 = option(2, "STR-50", "dice that Autofire adds against one target", 0, 20)
    autofire_area_dc: Int16 = option(10, "STR-51", "the total from which Autofire affects an area")
    full_lock_margin: Int16 = option(5, "STR-54", "success by this much is a full lock", 0)
    barrage_margin: Int16 = option(5, "STR-58", "margin that avoids each further missile", 0)
    hit_dice_per_strain_die: Int16 = option(4, "STR-64", "hit dice for each die that a failed maneuver deals", 1)
    strain_die_sides: Int16 = option(6, "STR-64", "sides of those dice", 1)
    dash_dc: Int16 = option(12, "STR-65", "DC of Dash")
    dodge_dc: Int16 = option(15, "STR-66", "DC of Dodge")
    increase_speed_dc: Int16 = option(15, "STR-68", "DC of Increase Speed")
    increase_speed_double_dc: Int16 = option(20, "STR-68", "the total from which it gives the most")
    increase_speed_percents: Annotated[MutableSequence[Int16], 3] = option(
        (50, 150, 200), "STR-68", "speed after a failure, a success and the best success", 0, 400
    )
    ram_size_gap: Int16 = option(2, "STR-72", "sizes by which a ram's target may be smaller", 0)
    push_size_gap: Int16 = option(1, "STR-74", "sizes by which a pushed vehicle may be larger", 0, in_format_1=8)
    attack_run_feet: Pair = option((25, 75), "STR-78", "width and length of a gun run, in feet", 1, 1000)
    attack_run_squares: Pair = option((1, 3), "STR-78", "the same in space", 1, 64)
    spotter_dc: Int16 = option(18, "STR-80", "DC of the Insight check with a spotter")
    dogfight_dice: Dice = option("1d6", "STR-82", "what the aggressor takes off the contest")
    dogfight_bonus: Int16 = option(1, "STR-84", "to dogfight contests, for each further fighter of a wing")
    dogfight_speed_percent: Int16 = option(50, "STR-86", "share of its base speed that a winner moves the group", 0)
    wing_dc: Int16 = option(12, "STR-94", "DC of the wing check")
    wing_bonuses: Pair = option((1, 2), "STR-96", "AC, attack and dice of two fighters, and of four", 0, 20)
    rushed_dc: Int16 = option(20, "STR-97", "DC of a rushed task")
    reroute_dc: Int16 = option(15, "STR-98", "DC of rerouting")
    restore_shields_dc: Int16 = option(15, "STR-101", "DC of restoring shields")
    restore_shields_bonus: Int16 = option(5, "STR-101", "shield rating restored, and bought by each margin", 0)
    restore_shields_margin: Int16 = option(5, "STR-102", "the size of those margins", 1)
    repair_shields_dc: Int16 = option(15, "STR-103", "DC of repairing shields that are at 0")
    repair_shields_bonus: Int16 = option(5, "STR-103", "shield rating that this restores", 0)
    jury_rig_dc: Int16 = option(20, "STR-105", "DC of a jury-rig")
    jury_rig_dice: Dice = option("1d8", "STR-105", "HP from a jury-rig, before proficiency")
    patch_dc: Int16 = option(15, "STR-107", "DC of a patch")
    repair_dc: Int16 = option(15, "STR-108", "DC of an hour's repair between battles")
    repair_dice: Dice = option("1d8", "STR-108", "HP from that repair, before proficiency")
    limp_dc: Int16 = option(20, "STR-109", "DC of getting a disabled vehicle to limp")
    scan_bonus: Int16 = option(5, "STR-113", "what scanning adds to the enemy's Senses")
    ordnance_shots: Int16 = option(3, "STR-121", "shots of stock ordnance, unless typed", 0, in_format_1=2)
