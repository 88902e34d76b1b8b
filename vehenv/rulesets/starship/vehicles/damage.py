"""Harm to vehicles and to those aboard, and mending it."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE, Code, bits
from vehenv.engine.compiler import implements, rule
from vehenv.engine.harm import conscious_crew, destroy, heal_hull, hurt_creature, lose_hull, shrugs_off, take_out, wound
from vehenv.engine.journal import modifier, note
from vehenv.engine.options import Dice
from vehenv.engine.rolls import new_dice, roll_check, roll_dice
from vehenv.engine.sets import has
from vehenv.engine.shields import absorb, stopping_power
from vehenv.engine.state import Skill, Status, Winner
from vehenv.rulesets.starship.options import HeavyDamage, Surroundings, ThresholdBasis
from vehenv.rulesets.starship.state import Condition, Cover, DamageType, Scale, Ship, State, Trait, Weapon
from vehenv.rulesets.starship.vehicles.checks import aid_edge, spend_aid
from vehenv.rulesets.starship.vehicles.stats import has_trait, is_aboard, is_in_control, muster, refit
from vehenv.rulesets.starship.vocabulary import Event, Label


class Harm(Code):
    """Where damage comes from, which decides what reduces it."""

    WEAPON = 0
    ION = 1
    COLLISION = 2
    FALL = 3  # STR-30
    STRAIN = 4  # STR-64
    UNREDUCED = 5  # STR-106


_FROM_WEAPONS: Final = bits(Harm.WEAPON, Harm.ION)
_IGNORING_HARDNESS: Final = bits(Harm.STRAIN, Harm.UNREDUCED)


@rule
def harm_of(weapon: Weapon) -> int:
    return Harm.ION if weapon.damage_type == DamageType.ION else Harm.WEAPON


@rule
def _is_shielded(battle: State, harm: int) -> bool:
    """STR-10."""
    if harm == Harm.FALL or harm == Harm.STRAIN:
        options = battle.options
        return options.shields_stop_fall_damage if harm == Harm.FALL else options.shields_stop_maneuver_damage
    return harm != Harm.UNREDUCED


@rule
def _hardness_against(battle: State, ship: Ship, harm: int) -> int:
    """STR-12, STR-38, STR-64."""
    pierces = has(_FROM_WEAPONS, harm) and battle.options.heavy_damage == HeavyDamage.IGNORES_HARDNESS
    return 0 if pierces or has(_IGNORING_HARDNESS, harm) else ship.hardness


@rule
def protection(battle: State, ship: Ship, harm: int, piercing: int = 0) -> int:
    """What shields and Hardness would take off a hit."""
    shields = stopping_power(ship.shields) if _is_shielded(battle, harm) else 0
    return max(0, shields + _hardness_against(battle, ship, harm) - piercing)


@rule
def hull_factor(battle: State, ship: Ship, harm: int) -> int:
    """STR-18."""
    return battle.options.ion_multiplier if harm == Harm.ION and has_trait(ship, Trait.ION_VULNERABLE) else 1


@rule
def _shock_factor(battle: State, ship: Ship, harm: int) -> int:
    """STR-17, STR-18."""
    return battle.options.ion_multiplier if harm == Harm.ION and not has_trait(ship, Trait.ION_RESISTANT) else 1


@rule
def least_shock(battle: State, ship: Ship, harm: int) -> int:
    """The least hit that would make a vehicle Reeling or Stunned."""
    factor = _shock_factor(battle, ship, harm)
    spared = _hardness_against(battle, ship, harm) if battle.options.threshold_basis != ThresholdBasis.NET else 0
    return protection(battle, ship, harm) - spared + (ship.threshold + factor - 1) // factor


@rule
def hurt_occupants(battle: State, ship: Ship, amount: int, label: int, dc: int) -> None:
    """STR-25, STR-30, STR-32: each saves for half, unless `label` is `NONE`."""
    for index in range(ship.crew_count if amount and not ship.creature else 0):
        member, taken = ship.crew[index], amount
        if not is_aboard(member):
            continue
        if label != NONE:
            is_save = label == Label.COLLISION_SAVE  # STR-114: aid is for checks
            bonus = modifier(battle, common.Label.SKILL, member.skills[Skill.SAVE] if is_save else member.tumble)
            edge = aid_edge(battle, ship, NONE if is_save else index)
            spend_aid(ship, NONE if is_save else index)
            taken //= 2 if roll_check(battle, ship, index, label, bonus, edge, dc) else 1
        wound(battle, ship, member, taken)
    battle.shaken_up = True
    muster(battle, ship)


@rule
def set_condition(battle: State, ship: Ship, condition: int) -> None:
    """STR-13, STR-14, STR-26, STR-29."""
    if condition == Condition.STUNNED:
        ship.slipping = ship.slipping or is_in_control(ship)
        battle.shaken_up = True
    else:
        ship.fallen = ship.skid_rounds = 0
    ship.condition, ship.brief_stun = condition, False
    events = (Event.STEADIED, Event.REELING, Event.STUNNED)
    note(battle, events[condition], ship.index)
    refit(battle, ship)


@rule
def _end_work(ship: Ship) -> None:
    """STR-118: its tasks and locks."""
    for index in range(ship.crew_count):
        ship.crew[index].task = NONE
    for index in range(ship.weapon_count):
        weapon = ship.weapons[index]
        weapon.lock.target = weapon.next_lock.target = weapon.chase.target = weapon.next_chase.target = NONE


@rule
def _past_cover(ship: Ship, amount: int) -> int:
    """STR-23."""
    if ship.cover == Cover.NONE:
        return amount
    return amount // 2 if ship.cover == Cover.FULL else amount * 3 // 4


@rule
def _wreck(battle: State, ship: Ship, amount: int, destroyed: bool, critical: bool) -> None:
    """STR-20 to STR-25."""
    ship.slipping = ship.slipping or is_in_control(ship)
    battle.shaken_up = True
    _end_work(ship)
    if destroyed:
        destroy(battle, ship)
    else:
        take_out(battle, ship, Status.DISABLED, Event.WRECKED)
    if destroyed or critical:
        share = _past_cover(ship, amount) if destroyed else amount // 2
        hurt_occupants(battle, ship, share, Label.ESCAPE_WRECK, battle.options.escape_wreck_dc)
    is_hostile = battle.scale == Scale.SPACE or battle.options.surroundings != Surroundings.NORMAL
    if is_hostile and (battle.winner == Winner.UNDECIDED or battle.options.wreck_aftermath) and conscious_crew(ship):
        ship.air = max(1, ship.size_modifier)
        note(battle, Event.VENTING, ship.index, NONE, ship.air)


@rule
def strike(battle: State, ship: Ship, amount: int, harm: int, critical: bool = False, piercing: int = 0) -> int:
    """STR-10 to STR-18: one hit, after any save and resistance. Returns what passed shields and Hardness."""
    if ship.hp == 0:
        return 0
    if ship.creature:
        is_felt = harm == Harm.UNREDUCED or not shrugs_off(battle, ship, amount)
        if is_felt:
            hurt_creature(battle, ship, amount)
        return 0
    hardness = _hardness_against(battle, ship, harm)  # COM-62: piercing ignores this first
    if _is_shielded(battle, harm):
        amount = absorb(battle, ship, ship.shields, amount, battle.options.shield_loss, max(0, piercing - hardness))
    stopped = min(amount, max(0, hardness - piercing))
    if stopped:
        note(battle, Event.HARDNESS, ship.index, NONE, stopped)
    net, factor = amount - stopped, hull_factor(battle, ship, harm)
    tested = 0 if harm == Harm.STRAIN else net if battle.options.threshold_basis == ThresholdBasis.NET else amount
    if net:
        ship.ion_damage += min(net * factor, ship.hp) if harm == Harm.ION else 0
        lose_hull(battle, ship, net * factor)
    shock = tested * _shock_factor(battle, ship, harm)
    if ship.hp == 0:
        _wreck(battle, ship, net * factor, tested * factor >= ship.threshold and tested > 0, critical)
    elif shock >= ship.threshold and shock > 0:
        if shock > net * factor and harm == Harm.ION:
            note(battle, Event.ION_COUNTS, ship.index, NONE, shock)
        set_condition(battle, ship, min(ship.condition + 1, Condition.STUNNED))
    return net


@implements(hooks.damage_hull, State)
def damage_hull(battle: State, ship: Ship, amount: int) -> None:
    strike(battle, ship, amount, Harm.UNREDUCED)


@implements(hooks.strike, State)
def strike_with_ability(battle: State, ship: Ship, amount: int, piercing: int, critical: bool) -> None:
    strike(battle, ship, amount, Harm.WEAPON, critical, piercing)


@implements(hooks.protection, State)
def protection_from_ability(battle: State, ship: Ship, piercing: int) -> int:
    return protection(battle, ship, Harm.WEAPON, piercing)


@implements(hooks.refit, State)
def refit_after_ability(battle: State, ship: Ship) -> None:
    battle.shaken_up = True
    muster(battle, ship)


@rule
def set_strain(battle: State, dice: Dice, ship: Ship) -> None:
    """STR-64: make `dice` those of a failed maneuver."""
    per_die = battle.options.hit_dice_per_strain_die
    dice.count, dice.sides = (ship.hit_dice + per_die - 1) // per_die, battle.options.strain_die_sides
    dice.multiplier, dice.bonus, dice.second_count, dice.third_count = 1, 0, 0, 0


@rule
def strain(battle: State, ship: Ship) -> None:
    """STR-64, STR-100."""
    dice = new_dice()
    set_strain(battle, dice, ship)
    strike(battle, ship, roll_dice(battle, ship, NONE, Label.STRAIN, dice), Harm.STRAIN)


@rule
def mend(battle: State, ship: Ship, points: int) -> int:
    """STR-19: ion damage first. Returns the other HP that it restored."""
    missing, rate = ship.max_hp - ship.hp, battle.options.ion_repair_multiplier
    ion = min(ship.ion_damage, missing, points * rate)
    other = min(points - (ion + rate - 1) // rate, missing - ion)
    ship.ion_damage = min(ship.ion_damage, missing) - ion
    heal_hull(battle, ship, ion + other)
    return other
