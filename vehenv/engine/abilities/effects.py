"""COM-60: effects. A ruleset adds the `effect_` functions into its attacks, and then calls `spend_effects`."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge, is_recording, journal_at, new_entry, note
from vehenv.engine.primitives import overwrite
from vehenv.engine.state import MAX_EFFECTS, Ability, Changes, Effect, Ship, State, Status
from vehenv.engine.vocabulary import Event, Label


@rule
def changes_attacks(changes: Changes) -> bool:
    return changes.attack != 0 or changes.damage != 0 or changes.edge != 0


@rule
def changes_ship(changes: Changes) -> bool:
    return changes.ac != 0 or changes.speed != 0 or changes.edge_against != 0


@rule
def _credit(battle: State, effect: Effect, kind: int, amount: int) -> int:
    """Return a modifier or an edge, and record which ability it comes from."""
    if is_recording(battle) and amount:
        new_entry(journal_at(battle.journal), kind, effect.source, NONE, amount, effect.ability).label = Label.EFFECT
    return amount


@rule
def _helps(effect: Effect, member: int, is_next: bool) -> bool:
    return (effect.member == NONE or effect.member == member) and (is_next or effect.ends > 0)


@rule
def effect_bonus(battle: State, ship: Ship, member: int, is_next: bool = True) -> int:
    """To a member's next attack, or else to one after that."""
    bonus = 0
    for index in range(ship.effect_count):
        effect = ship.effects[index]
        bonus += _credit(battle, effect, Event.MODIFIER, effect.changes.attack * _helps(effect, member, is_next))
    return bonus


@rule
def effect_damage(battle: State, ship: Ship, member: int, is_next: bool = True) -> int:
    bonus = 0
    for index in range(ship.effect_count):
        effect = ship.effects[index]
        bonus += _credit(battle, effect, Event.MODIFIER, effect.changes.damage * _helps(effect, member, is_next))
    return bonus


@rule
def effect_edge(battle: State, ship: Ship, member: int, is_next: bool = True) -> int:
    edge = int(Edge.NEITHER)
    for index in range(ship.effect_count):
        effect = ship.effects[index]
        edge |= _credit(battle, effect, Event.EDGE, effect.changes.edge * _helps(effect, member, is_next))
    return edge


@rule
def effect_edge_against(battle: State, target: Ship) -> int:
    edge = int(Edge.NEITHER)
    for index in range(target.effect_count):
        edge |= _credit(battle, target.effects[index], Event.EDGE, target.effects[index].changes.edge_against)
    return edge


@rule
def _remove(ship: Ship, place: int) -> None:
    ship.ac_effect -= ship.effects[place].changes.ac
    ship.speed_effect -= ship.effects[place].changes.speed
    ship.effect_count -= 1
    for index in range(place, ship.effect_count):
        overwrite(ship.effects[index], ship.effects[index + 1])


@rule
def spend_effects(ship: Ship, member: int) -> None:
    """Once a member's attack and its damage have been rolled."""
    for index in range(ship.effect_count - 1, -1, -1):
        if ship.effects[index].ends == 0 and _helps(ship.effects[index], member, True):
            _remove(ship, index)


@rule
def is_same(battle: State, effect: Effect, ability: Ability, member: int) -> bool:
    """COM-26: whether an effect has an ability's name, and is on the same member."""
    is_named_alike = battle.ships[effect.source].abilities[effect.ability].tags[0] == ability.tags[0]
    return is_named_alike and (effect.member == NONE or effect.member == member)


@rule
def _add(ship: Ship, source: Ship, number: int, member: int, ends: int) -> Changes:
    """The oldest effect makes room, if the ship has no more."""
    if ship.effect_count == MAX_EFFECTS:
        _remove(ship, 0)
    effect = ship.effects[ship.effect_count]
    ship.effect_count += 1
    effect.source, effect.ability, effect.member, effect.ends = source.index, number, member, ends
    overwrite(effect.changes, source.abilities[number].changes)
    return effect.changes


@rule
def lay_effect(battle: State, source: Ship, number: int, user: int, ship: Ship) -> None:
    """Without `rounds`, what changes attacks lasts for one attack, and the rest until the source's next turn."""
    ability = source.abilities[number]
    member = user if ship.index == source.index else NONE
    for index in range(ship.effect_count - 1, -1, -1):
        if is_same(battle, ship.effects[index], ability, member):
            _remove(ship, index)
    if ability.rounds or changes_ship(ability.changes):
        lasting = _add(ship, source, number, NONE, battle.round_number + max(1, ability.rounds))
        if not ability.rounds:
            lasting.attack = lasting.damage = lasting.edge = 0
    if changes_attacks(ability.changes) and not ability.rounds:
        passing = _add(ship, source, number, member, 0)
        passing.ac = passing.speed = passing.edge_against = 0
    ship.ac_effect += ability.changes.ac
    ship.speed_effect += ability.changes.speed
    note(battle, Event.EFFECT_STARTS, ship.index, NONE, source.index, number)
    hooks.refit(battle, ship)


@rule
def end_effects(battle: State, active: Ship) -> None:
    """As a ship's turn starts. Those of a source that takes no more turns end with their round."""
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        for place in range(ship.effect_count - 1, -1, -1):
            effect = ship.effects[place]
            if 0 < effect.ends < battle.round_number + (effect.source == active.index):
                if ship.status == Status.ACTIVE:
                    note(battle, Event.EFFECT_ENDS, index, NONE, effect.source, effect.ability)
                _remove(ship, place)
                hooks.refit(battle, ship)
