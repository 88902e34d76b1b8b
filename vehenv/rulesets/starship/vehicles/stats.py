"""What a vehicle's crew, condition and company add up to."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.attacks import rate_weapon, start_rating
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.map.grid import apart
from vehenv.engine.orders import has_role
from vehenv.engine.sets import EMPTY, add, has, indices_in, only, span
from vehenv.engine.state import Skill, Status
from vehenv.rulesets.starship.options import ThreeShipWing
from vehenv.rulesets.starship.state import MAX_WING, Condition, Member, Role, Ship, Size, State, Weapon

_ORDNANCE_SHARE: Final = 0.25  # of its damage, in firepower: it needs a lock, and runs out


@rule
def has_trait(ship: Ship, trait: int) -> bool:
    return has(ship.traits, trait)


@rule
def is_aboard(member: Member) -> bool:
    """Conscious, and still on the vehicle."""
    return member.hp > 0 and not member.gone


@rule
def is_in_control(ship: Ship) -> bool:
    """STR-26."""
    return ship.status == Status.ACTIVE and ship.condition != Condition.STUNNED


@rule
def can_steer(ship: Ship) -> bool:
    """STR-15, STR-119: whether it can attempt a control check."""
    return is_in_control(ship) and ship.pilot != NONE


@rule
def are_together(ship: Ship, other: Ship) -> bool:
    return ship.x == other.x and ship.y == other.y and other.status == Status.ACTIVE


@rule
def meets_enemy(battle: State, ship: Ship) -> bool:
    """Whether an active enemy is in its square."""
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        if are_together(ship, battle.ships[index]):
            return True
    return False


@rule
def are_in_contact(battle: State, ship: Ship, other: Ship) -> bool:
    """STR-81: in one square, or side by side if they are too large to share one."""
    reach = 1 if battle.options.massive_dogfights and not can_share(battle, ship, other) else 0
    return apart(ship, other) <= reach and other.status == Status.ACTIVE


@rule
def share_dogfight(battle: State, ship: Ship, other: Ship) -> bool:
    """STR-81."""
    if not (ship.in_dogfight and other.in_dogfight):
        return False
    return are_together(ship, other) or has(dogfight_of(battle, ship), other)


@rule
def share_formation(ship: Ship, other: Ship) -> bool:
    return ship.formation > 0 and other.formation > 0 and ship.group == other.group


@rule
def formation_of(battle: State, ship: Ship) -> int:
    """STR-94: the set of a vehicle and those in formation with it."""
    ships = only(ship)
    for index in range(ship.group, battle.ship_count):
        if share_formation(ship, battle.ships[index]):
            ships = add(ships, index)
    return ships


@rule
def dogfight_of(battle: State, ship: Ship) -> int:
    """STR-81: the set of the vehicles of both sides in a vehicle's dogfight, which contact links together."""
    ships, newest = EMPTY, only(ship) if ship.in_dogfight else EMPTY
    while newest:
        linked, newest = newest, EMPTY
        for link in indices_in(linked):
            for index in range(battle.ship_count):
                other = battle.ships[index]
                if other.in_dogfight and not has(ships, other) and are_in_contact(battle, battle.ships[link], other):
                    ships, newest = add(ships, other), add(newest, other)
    return ships


@rule
def enemies_of(battle: State, ship: Ship) -> int:
    """The set of the other side's vehicles, active or not."""
    fleet = battle.fleets[1 - ship.side]
    return span(fleet.first, fleet.end)


@implements(hooks.can_share, State)
def can_share(battle: State, ship: Ship, other: Ship) -> bool:
    """STR-08."""
    return ship.size_class < Size.MASSIVE or other.size_class < Size.MASSIVE


@rule
def wing_bonus(battle: State, ship: Ship) -> int:
    """STR-96."""
    if not ship.formation:
        return 0
    least = MAX_WING - 1 if battle.options.three_ship_wing == ThreeShipWing.AS_FOUR else MAX_WING
    return battle.options.wing_bonuses[1 if ship.formation >= least else 0]


@rule
def agility_bonus(ship: Ship) -> int:
    """STR-04: from whoever is at the controls."""
    return 0 if ship.pilot == NONE or ship.agility == 0 else min(ship.crew[ship.pilot].ability, ship.agility)


@rule
def is_loaded(weapon: Weapon, shots: int) -> bool:
    """STR-42."""
    return not weapon.supply.limited or weapon.supply.left >= shots


@rule
def outsizes(battle: State, ship: Ship, opponents_only: bool) -> int:
    """Sizes by which a vehicle is above the largest other one in its dogfight."""
    largest = 0
    for index in indices_in(dogfight_of(battle, ship)):
        other = battle.ships[index]
        if index != ship.index and not (opponents_only and other.side == ship.side):
            largest = max(largest, other.size_class)
    return ship.size_class - largest


@rule
def is_immobile(battle: State, ship: Ship) -> bool:
    """STR-60, STR-79: at speed 0, whatever it is taken to have moved before."""
    return battle.options.speed_0_is_stationary and (ship.bare_speed == 0 or ship.holders > 0)


@rule
def _movement(battle: State, ship: Ship) -> int:
    """STR-60, STR-63, STR-65, STR-86, STR-87, STR-94: the squares of a whole turn."""
    if ship.halted or ship.holders or not can_steer(ship):
        return 0
    squares = ship.speed + (ship.bare_speed if ship.dashed else 0)
    if ship.in_dogfight and outsizes(battle, ship, True) <= 0:
        leads = ship.edge_in_dogfight > 0 and outsizes(battle, ship, False) >= 0
        squares = min(squares, ship.bare_speed * battle.options.dogfight_speed_percent // 100 if leads else 0)
    return keep_pace(battle, ship, squares)


@rule
def keep_pace(battle: State, ship: Ship, squares: int) -> int:
    """STR-94: as many of these squares as a vehicle can move with those that follow it."""
    if ship.formation and is_leading(battle, ship):
        for index in range(ship.index + 1, battle.ship_count):
            if share_formation(ship, battle.ships[index]):
                pace = battle.ships[index].bare_speed
                boosted = pace * ship.speed_percent // 100 + (pace if ship.dashed else 0)
                squares = min(squares, max(pace, boosted) if battle.options.wings_gain_speed else pace)
    return squares


@rule
def is_leading(battle: State, ship: Ship) -> bool:
    """Whether it is the first of its formation."""
    for index in range(ship.group, ship.index):
        if share_formation(ship, battle.ships[index]):
            return False
    return ship.formation > 0


@rule
def refit(battle: State, ship: Ship) -> None:
    """COM-12, STR-04, STR-49, STR-60, STR-68, STR-96. Call it after every change."""
    ship.ac = ship.bare_ac + ship.ac_effect + agility_bonus(ship) + wing_bonus(battle, ship)
    speed = 0 if ship.holders else max(0, ship.bare_speed + ship.speed_effect) * ship.speed_percent // 100
    ship.speed = speed * battle.options.brace_speed_percent // 100 if ship.braced else speed
    ship.extra_movement = _movement(battle, ship) - ship.speed


@rule
def _rate_weapons(battle: State, ship: Ship) -> None:
    start_rating(ship)
    working = 0.0
    for index in range(ship.weapon_count):
        weapon = ship.weapons[index]
        if weapon.usable and not weapon.tractor and is_loaded(weapon, 1):
            share = _ORDNANCE_SHARE if weapon.ordnance else 1.0
            rate_weapon(ship, weapon, share * float(weapon.mean_damage))
            ship.least_range = max(ship.least_range, weapon.least_range)
            working += share
    ship.firepower = float(ship.firepower) * (
        min(1.0, ship.firers / max(working, 1.0)) + ship.further_attacks / max(working, 1.0)
    )


@rule
def muster(battle: State, ship: Ship) -> None:
    """STR-01, STR-119. Call it after every change to the crew or the ordnance."""
    ship.pilot = ship.operator if is_aboard(ship.crew[ship.operator]) else NONE
    ship.has_system_operator = False
    firers = skill = ship.further_attacks = 0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if not is_aboard(member):
            continue
        if ship.pilot == NONE and has_role(member, Role.DROID):
            ship.pilot = index
        if has_role(member, Role.OPERATOR) or has_role(member, Role.GUNNER):
            firers, skill = firers + 1, skill + member.skills[Skill.ATTACK]
            ship.further_attacks += member.attacks - 1
        ship.has_system_operator = ship.has_system_operator or has_role(member, Role.SYSTEM_OPERATOR)
    if not ship.creature:
        ship.firers, ship.to_hit = firers, skill // max(firers, 1) + ship.intelligence
        _rate_weapons(battle, ship)
    refit(battle, ship)
