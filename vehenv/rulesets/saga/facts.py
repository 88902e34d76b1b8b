"""The saga facts about an order. Chances and damage come from the functions that resolve the orders."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine import facts as common
from vehenv.engine import hooks
from vehenv.engine.abilities.effects import effect_damage
from vehenv.engine.attacks import chance_to_reach, defence_against, reach_chance, rough_damage, sign_of
from vehenv.engine.codes import NONE, FactCode
from vehenv.engine.collisions import CollisionDice
from vehenv.engine.compiler import implements, rule
from vehenv.engine.map.grid import DX, DY, blocker_at, border_distance, distance, is_free, is_on_map, terrain_at
from vehenv.engine.options import Dice
from vehenv.engine.orders import has_role
from vehenv.engine.primitives import overwrite, scratch_maker
from vehenv.engine.records import Float64, Record
from vehenv.engine.rolls import critical_chance, hit_chance, mean_harm, mean_of, new_dice, set_critical
from vehenv.engine.sets import has
from vehenv.engine.shields import stopping_power
from vehenv.engine.state import Order, Terrain
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.checks import attempt_chance
from vehenv.rulesets.saga.collisions import force_of, ram_chance
from vehenv.rulesets.saga.gunner import attack_bonus, attack_edge, attacks_in, damage_bonus, refuse_firing, refuse_mark
from vehenv.rulesets.saga.state import FIRST_GUN, HELPLESS, Member, Pace, Power, Role, Ship, State
from vehenv.rulesets.saga.vehicle import movement_at, track_penalty
from vehenv.rulesets.saga.vocabulary import ALL_OUT_VERBS, GUN_VERBS, Verb


class Fact(FactCode, after=common.Fact):
    ADVANTAGE = 1, "1 if the attack is rolled with advantage, -1 with disadvantage"
    WEAPON_DAMAGE = 50, "mean damage of the order's weapon, or of the gun that `take_role` takes"
    TRACK_STEPS = 1, "steps down the condition track that the order is expected to cost its target"
    PROGRESS = 0.25, "expected share of what is left of the target's hull or track, whichever is more"
    THREAT_CUT = 15, "progress, times the target's firepower"
    TARGET_TRACK = 5, "the target's step on the condition track"
    TARGET_SHIELDS = 30, "damage that the target's shields would stop"
    TARGET_IS_OWN = 1, "1 if the order is about the member's own vehicle"
    SELF_DAMAGE = 30, "mean damage that a ram deals to the rammer, if nobody avoids it"
    CREW_LOSS = 1, "share of the target's crew HP that a ram is expected to take"
    OWN_CREW_LOSS = 1, "the same for the rammer's crew"
    LINED_UP = 1, "1 if an all-out heading runs into an enemy this turn; the ram's facts are then filled in"
    CREW_DAMAGE = 30, "estimated damage of the best attack that the member who is helped could make now"
    CREW_IS_PILOT = 1, "1 if the member who is helped is the pilot, or `take_role` takes that post"
    CREW_IS_SYSTEM_OPERATOR = 1, "the same for the system operator"
    CREW_IS_CHIEF_ENGINEER = 1, "the same for the chief engineer"
    POWER_ENGINES = 1, "1 if `reroute` strengthens the engines, -1 if it weakens them"
    POWER_SHIELDS = 1, "the same for the shields"
    POWER_GUNS = 1, "the same for the guns"


ESTIMATES: Final = (
    *(Fact.TRACK_STEPS, Fact.PROGRESS, Fact.THREAT_CUT),
    *(Fact.SELF_DAMAGE, Fact.CREW_LOSS, Fact.OWN_CREW_LOSS, Fact.CREW_DAMAGE),
)


class _Odds(Record):
    by_steps: Annotated[MutableSequence[Float64], HELPLESS + 1]


_new_odds = scratch_maker(_Odds)


@rule
def _worn_shields(battle: State, target: Ship, hits: int) -> int:
    """SAG-52: what the shields stop once so many more hits have got through."""
    shields = target.shields
    rating = max(0, shields.rating - hits * battle.options.shield_loss)
    return max(0, rating + shields.boost) if shields.raised else 0


@rule
def _attack_facts(battle: State, ship: Ship, gunner: Member, order: Order, facts: MutableSequence[float]) -> None:
    """Each hit that gets through makes the next shot of a full attack easier, so the odds go by steps lost."""
    target, dice, doubled, odds = battle.ships[order.ship], new_dice(), new_dice(), _new_odds().by_steps
    weapon = ship.weapons[gunner.gun]
    unharmed_ac = defence_against(battle, ship, target, 0) - track_penalty(battle, target)
    left, shots = HELPLESS - target.track, attacks_in(gunner, order.verb)
    shots = 1 if weapon.supply.recharge else min(shots, weapon.supply.left) if weapon.supply.limited else shots
    for steps in range(left + 1):
        odds[steps] = 0.0 if steps else 1.0
    damage = lethal = 0.0
    for shot in range(shots):
        bonus = attack_bonus(battle, ship, gunner, target, shot == 0)
        edge = attack_edge(battle, ship, gunner, target, shot == 0)
        overwrite(dice, weapon.damage)
        dice.bonus += damage_bonus(battle, ship) + effect_damage(battle, ship, gunner.index, shot == 0)
        set_critical(battle, doubled, dice)
        for steps in range(min(shot, left - 1), -1, -1):
            ac = unharmed_ac + battle.options.track_penalties[target.track - 1 + steps]
            hit, critical, stopped = (
                hit_chance(bonus, edge, ac),
                critical_chance(edge),
                max(0, _worn_shields(battle, target, steps) - weapon.piercing),
            )
            if shot == 0:
                facts[common.Fact.CHANCE], facts[Fact.ADVANTAGE] = hit, sign_of(edge)
            needed = stopped + max(1, int(target.hp - (steps * damage / max(facts[Fact.TRACK_STEPS], 1e-9))))
            lethal += odds[steps] * reach_chance(battle, dice, 0, needed, hit, critical) * (steps < left - 1)
            mean = (hit - critical) * mean_harm(target, dice, 0, stopped) + critical * mean_harm(
                target, doubled, 0, stopped
            )
            through = odds[steps] * reach_chance(battle, dice, 0, max(stopped + 1, target.least_hit), hit, critical)
            through = 0.0 if target.creature else through  # COM-65: it has no track
            damage += odds[steps] * mean
            facts[Fact.TRACK_STEPS] += through
            odds[steps], odds[steps + 1] = odds[steps] - through, odds[steps + 1] + through
    facts[common.Fact.EXPECTED_DAMAGE], facts[common.Fact.KILL_CHANCE] = damage, min(1.0, odds[left] + lethal)


@rule
def _collision_odds(battle: State, ship: Ship, dice: Dice, force: int, chance: float) -> tuple[float, float, float]:
    """For one party to a ram: the mean damage, the chance of any, and the share of its crew's HP that goes."""
    scaled, stopped = new_dice(), stopping_power(ship.shields) if battle.options.shields_stop_collisions else 0
    overwrite(scaled, dice)
    scaled.multiplier *= force
    scaled.bonus *= force
    square, glancing = mean_harm(ship, scaled, 0, stopped), mean_harm(ship, scaled, 1, stopped)
    through = chance * chance_to_reach(scaled, 0, stopped + 1)
    through += (1 - chance) * chance_to_reach(scaled, 1, stopped + 1)
    lost = whole = 0.0
    for index in range(ship.crew_count):
        hp = float(ship.crew[index].hp)
        lost, whole = lost + chance * min(hp, square) + (1 - chance) * min(hp, glancing), whole + hp
    return chance * square + (1 - chance) * glancing, through, lost / max(whole, 1.0)


@rule
def _ram_facts(battle: State, ship: Ship, index: int, pace: int, facts: MutableSequence[float]) -> None:
    """`index` is the vehicle that is rammed, or `NONE` for an obstacle."""
    chance, force = ram_chance(battle, ship, index, pace), force_of(battle, pace)
    takes_own = index == NONE or battle.options.collision_dice == CollisionDice.MOVER
    target = ship if takes_own else battle.ships[index]
    facts[common.Fact.CHANCE] = chance
    facts[Fact.SELF_DAMAGE], _, facts[Fact.OWN_CREW_LOSS] = _collision_odds(
        battle, ship, target.collision_dice, force, chance
    )
    if index != NONE:
        target = battle.ships[index]
        damage, through, loss = _collision_odds(battle, target, ship.collision_dice, force, chance)
        facts[common.Fact.EXPECTED_DAMAGE], facts[Fact.TRACK_STEPS], facts[Fact.CREW_LOSS] = damage, through, loss
        finished = through if target.track == HELPLESS - 1 else 0.0
        facts[common.Fact.KILL_CHANCE] = max(finished, max(loss, min(1.0, damage / target.hp)) ** 4)


@rule
def _heading_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    """How far a heading is clear. With a target, it is followed only as long as that brings the vehicle nearer."""
    pace = Pace.ALL_OUT if order.verb == Verb.ALL_OUT else Pace.MAX_VELOCITY
    x, y, steps, least = ship.x, ship.y, 0, facts[common.Fact.DISTANCE]
    while steps < movement_at(battle, ship, pace) and is_on_map(battle, x + DX[order.dir], y + DY[order.dir]):
        if not is_free(battle, ship, x + DX[order.dir], y + DY[order.dir]):
            blocker = blocker_at(battle, ship, x + DX[order.dir], y + DY[order.dir])
            is_enemy = blocker != NONE and battle.ships[blocker].side != ship.side
            if is_enemy and (order.ship == NONE or order.ship == blocker):
                facts[Fact.LINED_UP] = 1.0
                _ram_facts(battle, ship, blocker, pace, facts)
            break
        x, y, steps = x + DX[order.dir], y + DY[order.dir], steps + 1
        facts[common.Fact.HAZARDS] += terrain_at(battle, x, y) == Terrain.HAZARD
        if order.ship != NONE:
            least = min(least, distance(x, y, battle.ships[order.ship].x, battle.ships[order.ship].y))
    facts[common.Fact.STEPS] = steps
    facts[common.Fact.HOME_AFTER] = border_distance(battle, battle.fleets[ship.side].home, x, y)
    facts[common.Fact.DISTANCE_AFTER] = common.distance_from(battle, ship, NONE, x, y) if order.ship == NONE else least


@rule
def _best_attack(battle: State, ship: Ship, gunner: Member) -> float:
    if gunner.gun == NONE or refuse_firing(battle, ship, gunner, Verb.ATTACK, True) != LEGAL:
        return 0.0
    best, enemies = 0.0, battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        target = battle.ships[index]
        if refuse_mark(battle, ship, gunner, Verb.ATTACK, index) == LEGAL:
            bonus, edge = (
                attack_bonus(battle, ship, gunner, target, True),
                attack_edge(battle, ship, gunner, target, True),
            )
            damage = rough_damage(
                ship.weapons[gunner.gun].damage, damage_bonus(battle, ship), stopping_power(target.shields)
            )
            best = max(best, hit_chance(bonus, edge, defence_against(battle, ship, target, 0)) * damage)
    return best


@rule
def _crew_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    for fact, role in (
        (Fact.CREW_IS_PILOT, Role.PILOT),
        (Fact.CREW_IS_SYSTEM_OPERATOR, Role.SYSTEM_OPERATOR),
        (Fact.CREW_IS_CHIEF_ENGINEER, Role.CHIEF_ENGINEER),
    ):
        facts[fact] = order.role == role if order.crew == NONE else has_role(ship.crew[order.crew], role)
    if order.crew != NONE:
        facts[Fact.CREW_DAMAGE] = _best_attack(battle, ship, ship.crew[order.crew])
    elif order.role >= FIRST_GUN:
        facts[Fact.WEAPON_DAMAGE] = ship.weapons[order.role - FIRST_GUN].mean_damage


@implements(hooks.order_facts, State)
def order_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    member, verb = ship.crew[order.by], order.verb
    facts[common.Fact.CHANCE] = attempt_chance(battle, ship, member, verb)
    if has(GUN_VERBS, verb):
        facts[Fact.WEAPON_DAMAGE] = mean_of(ship.weapons[member.gun].damage)
        if verb != Verb.AIM:
            _attack_facts(battle, ship, member, order, facts)
    elif verb == Verb.RAM:
        target = blocker_at(battle, ship, ship.x + DX[order.dir], ship.y + DY[order.dir])
        _ram_facts(battle, ship, target, ship.pace, facts)
    elif has(ALL_OUT_VERBS, verb):
        _heading_facts(battle, ship, order, facts)
    elif verb == Verb.REROUTE:
        facts[Fact.POWER_ENGINES + order.source - Power.ENGINES] = -1.0
        facts[Fact.POWER_ENGINES + order.to - Power.ENGINES] = 1.0
    elif order.crew != NONE or order.role != NONE:
        _crew_facts(battle, ship, order, facts)


@implements(hooks.target_facts, State)
def target_facts(battle: State, ship: Ship, target: Ship, facts: MutableSequence[float]) -> None:
    facts[Fact.TARGET_TRACK], facts[Fact.TARGET_SHIELDS] = target.track, stopping_power(target.shields)
    facts[Fact.TARGET_IS_OWN] = target.index == ship.index
    by_track = facts[Fact.TRACK_STEPS] / max(1, HELPLESS - target.track)
    facts[Fact.PROGRESS] = min(1.0, max(by_track, facts[common.Fact.EXPECTED_DAMAGE] / max(1, target.hp)))
    facts[Fact.THREAT_CUT] = facts[Fact.PROGRESS] * target.firepower


@implements(hooks.wreck_chance, State)
def wreck_chance(battle: State, facts: MutableSequence[float], kill_chance: float) -> float:
    """SAG-62: a vehicle is only ever disabled."""
    return 0.0
