"""What would come of a `use`. Its chance, damage and healing are exact."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.abilities.effects import changes_attacks, changes_ship, effect_damage
from vehenv.engine.abilities.using import (
    attack_terms,
    caught_by,
    check_bonus,
    is_for_hull,
    members_reached,
    must_save,
    save_bonus,
)
from vehenv.engine.abilities.worth import cost_worth, effect_worth, member_worth, surge_worth
from vehenv.engine.compiler import rule
from vehenv.engine.estimates import is_singled_out
from vehenv.engine.journal import Edge
from vehenv.engine.options import Dice
from vehenv.engine.primitives import overwrite, scratch_maker
from vehenv.engine.records import Float64, Record
from vehenv.engine.rolls import (
    chance_of_damage,
    check_chance,
    critical_chance,
    hit_chance,
    mean_damage,
    mean_harm,
    mean_of,
    new_dice,
    set_critical,
)
from vehenv.engine.sets import has, indices_in
from vehenv.engine.state import Ability, Affects, Order, Ship, State

_OWN_HARM: Final = 1.5  # own side's HP, in the enemy's
_OWN_LOSS: Final = 10.0  # whole hulls, that it costs to sink a ship of one's own side
_SINGLED_OUT: Final = 1.5  # the HP of a ship on which the battle turns, in any other's
_CREW_HP: Final = 0.3  # a member's HP, in a hull's
_WASTE: Final = 1.0  # what each HP costs that a limited ability heals beyond the need


class Forecast(Record):
    chance: Float64
    damage: Float64
    kill_chance: Float64
    healing: Float64
    effect_worth: Float64
    allies_caught: Float64
    harm_to_allies: Float64
    action_worth: Float64
    gain: Float64


new_forecast = scratch_maker(Forecast)


@rule
def _add_harm(
    battle: State, ship: Ship, order: Order, target: Ship, dice: Dice, halvings: int, odds: float, out: Forecast
) -> None:
    """One way in which the dice may fall on one ship."""
    ability = ship.abilities[order.ability]
    stopped = 0 if ability.affects == Affects.USER else hooks.protection(battle, target, ability.piercing)
    blow, damage, worth = odds * mean_harm(target, dice, halvings, stopped), 0.0, 0.0
    if is_for_hull(ability, target):
        kills = odds * chance_of_damage(dice, halvings, max(target.hp + stopped, target.least_hit))
        prize = _OWN_LOSS * target.max_hp if target.side == ship.side else float(target.firepower)
        damage, worth = blow, min(blow, odds * target.hp) + kills * prize
        out.kill_chance += kills if target.index == order.ship else 0.0
    else:
        for index in indices_in(members_reached(target, ability, order.by)):
            hp = target.crew[index].hp
            if hp > 0:
                felled = odds * chance_of_damage(dice, halvings, max(hp + stopped, target.least_hit))
                damage += blow
                worth += _CREW_HP * min(blow, odds * hp) + felled * member_worth(battle, target)
    if target.side == ship.side:
        out.harm_to_allies += damage
        out.gain -= _OWN_HARM * worth
    else:
        is_wanted = is_singled_out(battle, ship, target) or has(battle.fleets[target.side].runners, target)
        out.damage += damage
        out.gain += _SINGLED_OUT * worth if is_wanted else worth


@rule
def _restored(ability: Ability, missing: int) -> float:
    return mean_damage(ability.dice, 0, 0) - mean_damage(ability.dice, 0, missing)


@rule
def _add_healing(battle: State, ship: Ship, order: Order, target: Ship, out: Forecast) -> None:
    ability, healing, worth, waste = ship.abilities[order.ability], 0.0, 0.0, 0.0
    if is_for_hull(ability, target):
        healing = worth = _restored(ability, target.max_hp - target.hp)
        waste = mean_of(ability.dice) - healing if ability.supply.limited and target.index == order.ship else 0.0
    else:
        for index in indices_in(members_reached(target, ability, order.by)):
            member = target.crew[index]
            restored = _restored(ability, member.max_hp - member.hp)
            healing += restored
            worth += _CREW_HP * restored + (member_worth(battle, target) if member.hp == 0 else 0.0)
    out.healing += out.chance * healing
    out.gain += out.chance * (worth if target.side == ship.side else -worth) - _WASTE * waste


@rule
def _add_ship(battle: State, ship: Ship, order: Order, target: Ship, critical: float, out: Forecast) -> None:
    ability, dice = ship.abilities[order.ability], new_dice()
    saved = check_chance(save_bonus(battle, ship, target), Edge.NEITHER, ability.save) if must_save(ability) else 0.0
    overwrite(dice, ability.dice)
    dice.bonus += effect_damage(battle, ship, order.by) if ability.rolls_attack else 0
    for odds in (out.chance - critical, critical):
        for halvings in range(2 if ability.harms and odds > 0 else 0):
            share = saved if halvings else 1.0 - saved
            if share > 0:
                _add_harm(battle, ship, order, target, dice, halvings, odds * share, out)
        set_critical(battle, dice, dice)
    if ability.heals:
        _add_healing(battle, ship, order, target, out)
    if changes_attacks(ability.changes) or changes_ship(ability.changes):
        out.effect_worth += out.chance * (1 - saved) * effect_worth(battle, ship, ship.crew[order.by], ability, target)
    out.allies_caught += ability.harms and target.side == ship.side


@rule
def forecast_use(battle: State, ship: Ship, order: Order, out: Forecast) -> None:
    ability, member, target = ship.abilities[order.ability], ship.crew[order.by], battle.ships[order.ship]
    out.damage = out.kill_chance = out.healing = out.effect_worth = 0.0
    out.allies_caught = out.harm_to_allies = out.gain = critical = 0.0
    out.chance = check_chance(check_bonus(battle, member), Edge.NEITHER, ability.check) if ability.check else 1.0
    if ability.rolls_attack:
        bonus, edge, ac = attack_terms(battle, ship, order.by, ability, target)
        out.chance, critical = out.chance * hit_chance(bonus, edge, ac), out.chance * critical_chance(edge)
    for index in indices_in(caught_by(battle, ship, ability, target)):
        caught = battle.ships[index]
        if caught.side == ship.side or not hooks.is_hidden(battle, caught):
            _add_ship(battle, ship, order, caught, critical, out)
    if ability.grants_action:
        out.effect_worth += out.chance * surge_worth(battle, ship, member)
    out.action_worth = cost_worth(battle, ship, member, ability, order.seat)
    out.gain += out.effect_worth - out.action_worth
