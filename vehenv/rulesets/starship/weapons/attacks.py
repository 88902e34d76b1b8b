"""What every attack has in common. Facts call the same functions for their bonus, edge and dice."""

from __future__ import annotations

from vehenv.engine import vocabulary as common
from vehenv.engine.abilities.effects import effect_bonus, effect_damage, effect_edge
from vehenv.engine.attacks import refuse_shot
from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge, edge_if, modifier, note
from vehenv.engine.map.grid import distance
from vehenv.engine.options import Dice
from vehenv.engine.primitives import overwrite
from vehenv.engine.state import Skill
from vehenv.engine.supplies import draw_on, has_fired
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.hiding import reveal
from vehenv.rulesets.starship.flying.wings import attack_bonus_of_wing, spend_wing_attack
from vehenv.rulesets.starship.options import AutofireExposes, DamageBonus
from vehenv.rulesets.starship.state import Ship, Size, State, Weapon
from vehenv.rulesets.starship.vehicles.checks import condition_bonus, crew_edge
from vehenv.rulesets.starship.vehicles.stats import is_loaded, muster
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal, Verb


@rule
def is_autofire(verb: int) -> bool:
    return verb == Verb.AUTOFIRE or verb == Verb.AUTOFIRE_AREA


@rule
def _refuse_mode(weapon: Weapon, verb: int) -> int:
    """STR-47, STR-48, STR-53, STR-77."""
    if verb == Verb.FIRE:
        return LEGAL if weapon.direct else Refusal.NOT_DIRECT
    if verb == Verb.FIRE_AREA:
        return LEGAL if weapon.bursts else Refusal.NOT_AREA
    if is_autofire(verb):
        has_area = verb == Verb.AUTOFIRE or weapon.area > 0
        return Refusal.NOT_AUTOFIRE if not weapon.autofire else LEGAL if has_area else Refusal.NOT_AREA
    if verb == Verb.ATTACK_RUN:
        return LEGAL if weapon.autofire or weapon.ordnance else Refusal.NO_ATTACK_RUN
    return LEGAL if weapon.ordnance else Refusal.NOT_ORDNANCE


@rule
def refuse_weapon(battle: State, ship: Ship, member: int, weapon: Weapon, verb: int, shots: int = 1) -> int:
    """COM-24, STR-34, STR-42, STR-55, STR-95: why a weapon cannot be used in this way on anything."""
    refusal = _refuse_mode(weapon, verb) if weapon.usable else Refusal.UNUSABLE
    if refusal != LEGAL:
        return refusal
    if verb != Verb.LOCK and ship.silenced_round == battle.round_number:
        return Refusal.WING_HAS_ATTACKED
    if verb == Verb.FOLLOW_UP:
        return LEGAL
    if has_fired(weapon, ship.crew[member]) and verb != Verb.LOCK and battle.active == ship.index:
        return common.Refusal.WEAPON_USED
    if weapon.supply.drained:
        return common.Refusal.NOT_RECHARGED
    return LEGAL if is_loaded(weapon, shots) else Refusal.NO_SHOTS


@rule
def refuse_reach(battle: State, ship: Ship, weapon: Weapon, x: int, y: int) -> int:
    """COM-16, STR-35, STR-36."""
    if distance(ship.x, ship.y, x, y) < weapon.least_range:
        return Refusal.FAR_TOO_CLOSE if weapon.ponderous else Refusal.TOO_CLOSE
    return refuse_shot(battle, ship, weapon, x, y)


@rule
def attack_bonus(battle: State, ship: Ship, member: int, weapon: Weapon, verb: int) -> int:
    """STR-40, STR-41, STR-48, STR-49, STR-53, STR-96."""
    options, skill = battle.options, Skill.USE_COMPUTER if verb == Verb.LOCK else Skill.ATTACK
    is_printed = weapon.ignores_skill and verb != Verb.LOCK  # COM-46: a lock is no attack
    bonus = modifier(battle, common.Label.SKILL, 0 if is_printed else ship.crew[member].skills[skill])
    bonus += modifier(battle, Label.INTELLIGENCE, ship.intelligence)
    bonus += modifier(battle, common.Label.WEAPON, 0 if weapon.ignores_skill and verb == Verb.LOCK else weapon.to_hit)
    bonus += condition_bonus(battle, ship) + (0 if verb == Verb.LOCK else effect_bonus(battle, ship, member))
    if is_autofire(verb):
        bonus += modifier(battle, Label.AUTOFIRE, options.brace_bonus if ship.braced else options.autofire_bonus)
    return bonus + modifier(battle, Label.WING, attack_bonus_of_wing(battle, ship))


@rule
def firer_edge(battle: State, ship: Ship, member: int) -> int:
    """STR-60, STR-71: whatever the target."""
    held = edge_if(battle, ship.holders > 0, Label.HELD, Edge.DISADVANTAGE)
    held |= effect_edge(battle, ship, member)
    return held | edge_if(battle, ship.hidden, Label.HIDDEN, Edge.ADVANTAGE) | crew_edge(battle, ship, member)


@rule
def is_too_small(weapon: Weapon, target: Ship) -> bool:
    """STR-35."""
    return weapon.clumsy and target.size_class <= Size.COLOSSAL


@rule
def cover_from(battle: State, weapon: Weapon, target: Ship) -> int:
    """STR-36."""
    return battle.options.three_quarters_cover_bonus if weapon.ponderous and target.size_class <= Size.GARGANTUAN else 0


@rule
def extra_dice(battle: State, ship: Ship, verb: int) -> int:
    """STR-50, STR-96."""
    return attack_bonus_of_wing(battle, ship) + (battle.options.autofire_dice if verb == Verb.AUTOFIRE else 0)


@rule
def set_damage(dice: Dice, weapon: Weapon, extra: int) -> None:
    """COM-01: make `dice` those of an ordinary hit, without the firer's ability."""
    overwrite(dice, weapon.damage)
    dice.count += extra if dice.count else 0


@rule
def damage_bonus(battle: State, ship: Ship, member: int, weapon: Weapon) -> int:
    """STR-40."""
    times = weapon.damage.multiplier if battle.options.damage_bonus == DamageBonus.BEFORE_MULTIPLIER else 1
    return modifier(battle, common.Label.ABILITY, ship.crew[member].ability * times) + effect_damage(
        battle, ship, member
    )


@rule
def discharge(battle: State, ship: Ship, member: int, weapon: Weapon, verb: int, shots: int = 1) -> None:
    """COM-24, STR-42, STR-49, STR-71, STR-95: what an attack uses up, once its roll is made."""
    if verb != Verb.FOLLOW_UP:
        weapon.used, weapon.user = True, member
        draw_on(weapon.supply, shots)
        if weapon.supply.limited:
            muster(battle, ship)
    if is_autofire(verb) and battle.options.autofire_exposes == AutofireExposes.ALWAYS:
        ship.exposed = True
        note(battle, Event.EXPOSED, ship.index)
    spend_wing_attack(battle, ship)
    reveal(battle, ship)
