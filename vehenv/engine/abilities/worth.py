"""Estimates, in HP, of what actions and effects are worth, by which stock lines spend abilities."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.abilities.effects import is_same
from vehenv.engine.abilities.using import refuse_user
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.estimates import best_volley, danger_at
from vehenv.engine.map.grid import apart, nearest_enemy
from vehenv.engine.map.movement import movement_left
from vehenv.engine.rolls import hit_chance, mean_of
from vehenv.engine.sets import has
from vehenv.engine.state import Ability, Aim, Cost, Duty, Member, Ship, State
from vehenv.engine.vocabulary import LEGAL

_SUPPORT_SHARE: Final = 0.35  # of a gunner's mean damage, that any other member's action is worth
_TYPICAL_SHARE: Final = 0.65  # of an ability's mean damage, that gets past rolls and protection
_ROUNDS_FORESEEN: Final = 3
_RUNNING_SHARE: Final = 0.2  # of its hull, that twice the speed for a turn saves a ship on the run
_CLOSING_SHARE: Final = 0.3  # of its firepower, that the same gains one that is out of reach
_BONUS_SHARE: Final = 0.5  # of an action, that a bonus action is worth on the run
_MISS_COST: Final = 1.1  # a hit often does more than its damage, so trading accuracy away must gain this much
_HERO: Final = 3.0  # such actions, that a member who comes round or goes down is worth


@rule
def is_attacker(battle: State, ship: Ship, member: Member) -> bool:
    return member.hp > 0 and (ship.creature or hooks.is_gunner(battle, ship, member))


@rule
def _attacks_a_turn(battle: State, ship: Ship, to_come: bool) -> int:
    count = 0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if is_attacker(battle, ship, member):
            count += max(1, member.attacks) if member.has_action or not to_come else member.attacks_left
    return count


@rule
def _is_before_moving(battle: State, seat: int) -> bool:
    for index in range(max(seat, battle.seat), battle.seat_count):
        if battle.seats[index].duty == Duty.FIRST_MOVE:
            return True
    return False


@rule
def _shot_worth(battle: State, ship: Ship, seat: int) -> float:
    """One of the attacks that are still to come this turn."""
    closing = movement_left(ship) if _is_before_moving(battle, seat) else 0
    return best_volley(battle, ship, ship.x, ship.y, closing) / max(1, _attacks_a_turn(battle, ship, True))


@rule
def support_worth(battle: State, ship: Ship) -> float:
    return _SUPPORT_SHARE * float(ship.firepower) / max(1, _attacks_a_turn(battle, ship, False))


@rule
def member_worth(battle: State, ship: Ship) -> float:
    return _HERO * support_worth(battle, ship)


@rule
def _is_on_the_run(battle: State, ship: Ship) -> bool:
    fleet = battle.fleets[ship.side]
    return ship.fleeing or has(fleet.runners | fleet.seekers, ship)


@rule
def surge_worth(battle: State, ship: Ship, member: Member) -> float:
    """Of a further action, once the ship has moved."""
    is_gunner = is_attacker(battle, ship, member)
    return max(1, member.attacks) * _shot_worth(battle, ship, battle.seat_count) if is_gunner else 0.0


@rule
def action_worth(battle: State, ship: Ship, member: Member, seat: int) -> float:
    """What the member's action would otherwise do. On the run, all but the gunners work for speed."""
    worth, attacks = support_worth(battle, ship), is_attacker(battle, ship, member)
    if attacks:
        worth = max(worth, max(1, member.attacks) * _shot_worth(battle, ship, seat))
    if _is_on_the_run(battle, ship) and not ship.creature and (member.index == ship.pilot or not attacks):
        worth = max(worth, _RUNNING_SHARE * ship.max_hp * (2 if member.index == ship.pilot else 1))
    return worth


@rule
def cost_worth(battle: State, ship: Ship, member: Member, ability: Ability, seat: int) -> float:
    if ability.cost == Cost.BONUS_ACTION and _is_on_the_run(battle, ship):
        return _BONUS_SHARE * action_worth(battle, ship, member, seat)
    return action_worth(battle, ship, member, seat) if ability.cost == Cost.ACTION else 0.0


@rule
def _offence_worth(battle: State, ship: Ship, user: Member, ability: Ability, target: Ship, foe: Ship) -> float:
    changes, each_turn = ability.changes, _attacks_a_turn(battle, target, False)
    if target.index == ship.index and not ability.rounds:
        can_attack = is_attacker(battle, ship, user) and (user.has_action or user.attacks_left > 0)
        attacks = 1 if can_attack and best_volley(battle, ship, ship.x, ship.y, 0) > 0 else 0
    else:
        is_engaged = apart(target, foe) <= target.long_range + target.speed
        attacks = max(1, each_turn * min(ability.rounds, _ROUNDS_FORESEEN)) if is_engaged else 0
        if target.index == ship.index and ability.cost == Cost.ACTION and is_attacker(battle, ship, user):
            attacks = max(0, attacks - max(1, user.attacks))
    is_gamble = changes.attack < 0 < changes.damage  # which protection flatters, since hits wear it down
    stopped = 0 if is_gamble else hooks.protection(battle, foe, 0)
    blow = max(0.0, float(target.firepower) / max(1, each_turn) - stopped)
    before = hit_chance(target.to_hit, 0, foe.ac) * blow
    after = hit_chance(target.to_hit + changes.attack, changes.edge, foe.ac) * max(0.0, blow + changes.damage)
    return attacks * (after - before * (_MISS_COST if is_gamble else 1.0))


@rule
def _speed_worth(battle: State, ability: Ability, target: Ship, foe: Ship) -> float:
    share = min(1.0, max(-1.0, ability.changes.speed / max(1, target.speed)))
    if _is_on_the_run(battle, target):
        return share * _RUNNING_SHARE * target.hp
    gap = apart(target, foe) - target.close_range
    return share * _CLOSING_SHARE * float(target.firepower) if target.speed < gap <= 2 * target.speed else 0.0


@rule
def effect_worth(battle: State, ship: Ship, user: Member, ability: Ability, target: Ship) -> float:
    """To the user's side, of an effect that lands on one ship. One that is there already is worth nothing."""
    nearest = nearest_enemy(battle, target, target.x, target.y)
    for index in range(target.effect_count):
        if is_same(battle, target.effects[index], ability, user.index):
            return 0.0
    if nearest == NONE:
        return 0.0
    foe, changes, turns = battle.ships[nearest], ability.changes, max(1, min(ability.rounds, _ROUNDS_FORESEEN))
    spared = 1.0 - hit_chance(foe.to_hit, changes.edge_against, target.ac + changes.ac) / hit_chance(
        foe.to_hit, 0, target.ac
    )
    each_turn = spared * danger_at(battle, target, target.x, target.y) + _speed_worth(battle, ability, target, foe)
    worth = turns * each_turn + _offence_worth(battle, ship, user, ability, target, foe)
    return worth if target.side == ship.side else -worth


@rule
def spare_hand(battle: State, ship: Ship, ability: Ability, attacker: bool) -> int:
    """For a ship's ability: the last able member who is, or is not, an attacker. The pilot comes after all others."""
    found = NONE
    for index in range(ship.crew_count):
        member = ship.crew[index]
        is_able = is_attacker(battle, ship, member) == attacker and refuse_user(ship, member, ability) == LEGAL
        found = index if is_able and (found == NONE or index != ship.pilot) else found
    return found


@rule
def _is_a_blow(ability: Ability) -> bool:
    return ability.harms and ability.aim == Aim.ENEMY and ability.cost != Cost.ATTACK and not ability.banned


@rule
def range_to_close_to(battle: State, ship: Ship) -> int:
    """As the turn starts: the range of the heaviest blow that is ready, if it is worth some closing; or 0."""
    squares, most = 0, support_worth(battle, ship)
    for index in range(0 if _is_on_the_run(battle, ship) else ship.ability_count):
        ability = ship.abilities[index]
        has_user = spare_hand(battle, ship, ability, False) != NONE or spare_hand(battle, ship, ability, True) != NONE
        is_near_enough = 2 * ability.range.normal >= ship.close_range
        if _is_a_blow(ability) and has_user and is_near_enough and _TYPICAL_SHARE * mean_of(ability.dice) > most:
            squares, most = ability.range.normal, _TYPICAL_SHARE * mean_of(ability.dice)
    return squares


@rule
def blow_after_moving(battle: State, ship: Ship, seat: int, member: int) -> float:
    """What a member would gain by keeping the action for an ability that the coming move brings in range."""
    if not ship.ability_count or member == NONE or seat == NONE or not _is_before_moving(battle, seat):
        return 0.0
    nearest = nearest_enemy(battle, ship, ship.x, ship.y)
    if nearest == NONE:
        return 0.0
    foe, best = battle.ships[nearest], 0.0
    for index in range(ship.ability_count):
        ability = ship.abilities[index]
        is_theirs = ability.cost == Cost.ACTION and spare_hand(battle, ship, ability, False) == member
        if _is_a_blow(ability) and is_theirs and 0 < apart(ship, foe) - ability.range.long <= movement_left(ship):
            blow = _TYPICAL_SHARE * (mean_of(ability.dice) - hooks.protection(battle, foe, ability.piercing))
            best = max(best, blow - action_worth(battle, ship, ship.crew[member], seat))
    return best
