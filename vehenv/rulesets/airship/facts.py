"""The airship facts. Chances and damage come from the functions that resolve the orders."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

from vehenv.engine import facts as common
from vehenv.engine import hooks, situation
from vehenv.engine.abilities.effects import effect_damage
from vehenv.engine.attacks import describe_hit, sign_of
from vehenv.engine.codes import NONE, FactCode
from vehenv.engine.compiler import implements, inlined, rule
from vehenv.engine.journal import Edge
from vehenv.engine.offers import Menu
from vehenv.engine.prompts import top_prompt
from vehenv.engine.rolls import (
    check_chance,
    contest_chance,
    critical_chance,
    hit_chance,
    mean_damage,
    new_dice,
)
from vehenv.engine.situation import fact_set, has_fact
from vehenv.engine.state import Order
from vehenv.engine.supplies import is_ready
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.airship.boarding import boarding_dice, contest_bonus, defender_of
from vehenv.rulesets.airship.checks import attempt_chance, edge_of
from vehenv.rulesets.airship.damage import protection
from vehenv.rulesets.airship.gunner import (
    attack_bonus,
    attack_edge,
    defence,
    harms_hull,
    is_halved,
    overload_harms,
    set_damage,
)
from vehenv.rulesets.airship.modules import refuse_weapon_state, shielding_left, weapon_of, weapon_power
from vehenv.rulesets.airship.state import Condition, Hardpoint, Module, Role, Ship, State
from vehenv.rulesets.airship.vocabulary import Verb

# By module: a rough worth, in damage a round, of one step of its state. It only ranks hardpoints.
_MODULE_STAKES: Final = (0.1, 6.0, 3.0, 3.0, 1.0, 1.0, 1.0, 5.0, 1.0, 1.0)
_TYPICAL_HIT_CHANCE: Final = 0.6


class Fact(FactCode, after=common.Fact):
    ADVANTAGE = 1, "1 if the attack is rolled with advantage, -1 with disadvantage"
    WEAPON_DAMAGE = 50, "mean damage of the order's weapon as it is now"
    WEAPON_DAMAGED = 1, "1 if the order's weapon is Damaged"
    HARDPOINT_STATE = 1, "the order's hardpoint: 0 Healthy, 1 Damaged, 2 Destroyed"
    HARDPOINT_IS_WEAPON = 1, "1 if the order's hardpoint holds a weapon"
    STAKE = 15, "rough damage a round that hangs on the step by which the order would mend or harm a hardpoint"
    CREW_DAMAGE = 10, "mean damage that boarding deals to a crew member, lost contests included"
    CREW_IS_GUNNER = 1, "1 if the member who is helped is a Gunner"
    CREW_IS_PILOT = 1, "1 if the member who is helped is the Pilot"
    CREW_CAN_ACT = 1, "1 if the member who is helped still has an action"
    CREW_PLACE = 2, "how many of the same role are listed before the member who is helped, and still have an action"
    CREW_AIDED = 1, "1 if the member who is helped is already commanded or boosted"
    CREW_SHAKEN = 1, "1 if the member who is helped is shaken"


class Situation(FactCode, after=situation.Situation):
    IS_CAPTAIN = 1, "1 if the deciding member is the Captain"
    IS_PILOT = 1, "1 if the deciding member is the Pilot"
    IS_GUNNER = 1, "1 if the deciding member is a Gunner"
    IS_ENGINEER = 1, "1 if the deciding member is an Engineer"
    COMMANDED = 1, "1 if the deciding member's next roll has advantage from Command"
    SHAKEN = 1, "1 if the deciding member is shaken"
    GUNNERS_LEFT = 3, "Gunners who still have an action"
    ENGINEERS_LEFT = 3, "Engineers who still have an action"
    WEAPONS_HEALTHY = 3, "own Healthy weapons"
    WEAPONS_DAMAGED = 3, "own Damaged weapons"
    WEAPONS_DESTROYED = 3, "own Destroyed weapons"
    WEAPONS_READY = 3, "own working weapons that have not fired this turn"
    EVADING = 1, "1 if the next attack on the ship has disadvantage"
    ON_ATTACK_RUN = 1, "1 if the ship's next attack has advantage"
    SUPPRESSED = 1, "1 if the ship's next attack has disadvantage"
    HAS_LOCK = 1, "1 if the ship holds a Target Lock"
    PROTECTION = 10, "damage that shielding and plating would remove from the next hit"


ESTIMATES: Final = (Fact.STAKE, Fact.CREW_DAMAGE)


@rule
def stake(battle: State, part: Hardpoint, better: int) -> float:
    """What separates a hardpoint's `better` state from the next worse one."""
    if part.module != Module.WEAPON:
        return _MODULE_STAKES[part.module]
    return _TYPICAL_HIT_CHANCE * float(weapon_power(battle, part, better) - weapon_power(battle, part, better + 1))


@rule
def _owner_of_part(battle: State, ship: Ship, order: Order) -> Ship:
    """COM-35."""
    if battle.prompt_count:
        return battle.ships[top_prompt(battle).target]
    return battle.ships[order.ship] if order.verb == Verb.CALLED_SHOT else ship


@rule
def part_of(battle: State, ship: Ship, order: Order) -> Hardpoint:
    """The hardpoint that an order names, or that its prompt is about."""
    index = top_prompt(battle).hardpoint if order.hardpoint == NONE else order.hardpoint
    return _owner_of_part(battle, ship, order).hardpoints[index]


@rule
def _attack_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    gunner, weapon, target = ship.crew[order.by], weapon_of(ship, order.weapon), battle.ships[order.ship]
    edge = attack_edge(battle, ship, gunner, weapon, target, order.verb)
    chance = hit_chance(attack_bonus(battle, ship, gunner, weapon, target), edge, defence(battle, ship, target))
    facts[common.Fact.CHANCE] = chance
    facts[Fact.ADVANTAGE] = sign_of(edge)
    facts[Fact.WEAPON_DAMAGE] = weapon_power(battle, weapon, weapon.state)
    facts[Fact.WEAPON_DAMAGED] = weapon.state == Condition.DAMAGED
    if order.verb == Verb.OVERLOAD and overload_harms(battle, weapon):
        facts[Fact.STAKE] = stake(battle, weapon, weapon.state)
    if not harms_hull(battle, order.verb):
        return
    dice, halved, stopped = new_dice(), is_halved(battle, weapon), protection(battle, target, weapon.piercing)
    set_damage(battle, dice, weapon, order.verb)
    dice.bonus += effect_damage(battle, ship, order.by)
    describe_hit(battle, facts, target, dice, halved, stopped, chance, critical_chance(edge))


@rule
def _crewmate_facts(ship: Ship, crewmate: int, facts: MutableSequence[float]) -> None:
    member = ship.crew[crewmate]
    facts[Fact.CREW_IS_GUNNER] = member.role == Role.GUNNER
    facts[Fact.CREW_IS_PILOT] = member.role == Role.PILOT
    facts[Fact.CREW_CAN_ACT] = member.has_action
    facts[Fact.CREW_AIDED] = member.commanded or member.boosted
    facts[Fact.CREW_SHAKEN] = member.shaken
    for index in range(crewmate):
        other = ship.crew[index]
        facts[Fact.CREW_PLACE] += other.role == member.role and other.has_action and other.hp > 0


@implements(hooks.order_facts, State)
def order_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    member = ship.crew[order.by]
    if order.weapon != NONE:
        _attack_facts(battle, ship, order, facts)
    elif order.verb == Verb.BOARD:
        target = battle.ships[order.ship]
        opposing = contest_bonus(battle, target, defender_of(target))
        chance = contest_chance(contest_bonus(battle, ship, order.by), edge_of(battle, member), opposing)
        facts[common.Fact.CHANCE] = chance
        facts[Fact.CREW_DAMAGE] = chance * mean_damage(
            boarding_dice(battle, ship.hardpoints[order.hardpoint]), False, 0
        )
    elif order.verb == Verb.CRITICAL_CHECK:
        facts[common.Fact.CHANCE] = check_chance(0, Edge.NEITHER, battle.options.hardpoint_check_dc)
    else:
        facts[common.Fact.CHANCE] = attempt_chance(battle, ship, member, order.verb)
    if order.crew != NONE:
        _crewmate_facts(ship, order.crew, facts)
    if order.hardpoint != NONE or battle.prompt_count:
        part = part_of(battle, ship, order)
        facts[Fact.HARDPOINT_STATE] = part.state
        facts[Fact.HARDPOINT_IS_WEAPON] = part.module == Module.WEAPON
        facts[Fact.STAKE] = stake(battle, part, part.state - (1 if order.verb == Verb.REPAIR else 0))


@rule
def _count_ready(ship: Ship, role: int) -> int:
    """Conscious members in a role who still have an action."""
    count = 0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        is_in_role, is_conscious, can_act = member.role == role, member.hp > 0, member.has_action
        count += 1 if is_in_role and is_conscious and can_act else 0
    return count


@rule
def _further_attacks(ship: Ship, this_turn: bool) -> int:
    """COM-64."""
    count = 0
    for index in range(ship.crew_count):
        gunner = ship.crew[index]
        if gunner.role == Role.GUNNER and gunner.hp > 0 and (gunner.has_action or not this_turn):
            count += gunner.attacks - 1
    return count


@implements(hooks.volley, State)
def volley(battle: State, ship: Ship, target: Ship, gap: int, cover: int, this_turn: bool) -> float:
    if gap > ship.long_range:
        return 0.0
    gunners = _count_ready(ship, Role.GUNNER) if this_turn else ship.gunners
    total, shots = 0.0, 0
    for index in range(ship.weapon_count):
        weapon = weapon_of(ship, index)
        ready = not (this_turn and weapon.used) and refuse_weapon_state(battle, weapon) == LEGAL
        if ready and is_ready(weapon.supply) and gap <= weapon.range.long:
            edge = Edge.NEITHER if gap <= weapon.range.normal else Edge.DISADVANTAGE
            bonus = (ship.sensors if weapon.ignores_skill else ship.to_hit) + weapon.to_hit
            chance = hit_chance(bonus, edge, target.ac + cover)
            total += chance * max(0.0, float(weapon_power(battle, weapon, weapon.state)) - target.plating)
            shots += 1
    usual = total if shots <= gunners else total * gunners / shots
    return usual + total / max(shots, 1) * _further_attacks(ship, this_turn) if ship.has_extra_attacks else usual


@implements(hooks.hardpoint_health, State)
def hardpoint_health(battle: State, ship: Ship) -> float:
    steps = 0
    for index in range(ship.hardpoint_count):
        steps += ship.hardpoints[index].state
    return 1.0 - steps / (Condition.DESTROYED * max(1, ship.hardpoint_count))


@rule
def _count_weapons(battle: State, ship: Ship, fact: int) -> int:
    count = 0
    for index in range(ship.weapon_count):
        weapon = weapon_of(ship, index)
        if fact == Situation.WEAPONS_READY:
            count += 1 if not weapon.used and refuse_weapon_state(battle, weapon) == LEGAL else 0
        else:
            count += 1 if weapon.state == fact - Situation.WEAPONS_HEALTHY else 0
    return count


_ROLE_FACTS: Final = fact_set(Situation.IS_CAPTAIN, Situation.IS_PILOT, Situation.IS_GUNNER, Situation.IS_ENGINEER)
_MEMBER_FACTS: Final = _ROLE_FACTS | fact_set(Situation.COMMANDED, Situation.SHAKEN)
_WEAPON_FACTS: Final = fact_set(
    Situation.WEAPONS_HEALTHY, Situation.WEAPONS_DAMAGED, Situation.WEAPONS_DESTROYED, Situation.WEAPONS_READY
)


@implements(hooks.situation_fact, State)
@inlined
def situation_fact(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    if has_fact(_MEMBER_FACTS, fact):
        if menu.member == NONE:
            return 0.0
        member = ship.crew[menu.member]
        if has_fact(_ROLE_FACTS, fact):
            return member.role == fact - Situation.IS_CAPTAIN
        return member.commanded if fact == Situation.COMMANDED else member.shaken
    if fact == Situation.GUNNERS_LEFT or fact == Situation.ENGINEERS_LEFT:
        return _count_ready(ship, Role.GUNNER if fact == Situation.GUNNERS_LEFT else Role.ENGINEER)
    if has_fact(_WEAPON_FACTS, fact):
        return _count_weapons(battle, ship, fact)
    if fact == Situation.EVADING:
        return ship.evading
    if fact == Situation.ON_ATTACK_RUN:
        return ship.on_attack_run
    if fact == Situation.SUPPRESSED:
        return ship.suppressed
    return ship.locked_on != NONE if fact == Situation.HAS_LOCK else shielding_left(ship) + ship.plating
