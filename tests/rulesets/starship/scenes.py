"""Small starship encounters for rule tests. The ways to read a battle are those of `tests.scenes`.

Vehicles are stock ones with regular crew (+5, ability +3, 30 HP). The plain one is an interceptor: 200 HP, AC 16,
threshold 29, Hardness 5, no shields, speed 6, and +7 on attacks and control checks. In a `duel` Wayfarer goes first,
at [10, 10], with Raider two squares to its east.
"""

from tests.scenes import AT_RAIDER, encounter, rolls, ship
from vehenv import Battle

ON_RAIDER = {"weapon": 0, "square": [12, 10]}
PERSONAL = {"scale": "personal"}
ADJACENT = {"at": [11, 10]}
STUNNED = {"condition": "stunned"}
REELING = {"condition": "reeling"}


def craft(name, at=None, base="interceptor", **keys):
    return {"name": name, "at": at, "base": base, **keys}


RESERVE = [craft("Reserve", [30, 30])]
"""A far ship that keeps the battle going when the other on its side is lost."""


def armed(*weapons, **keys):
    """The keys of a vehicle with these weapons, and someone to fire each."""
    return {"weapons": list(weapons), "crew": ["operator", *["gunner"] * (len(weapons) - 1)], **keys}


def exact(damage_type="energy"):
    """The keys of a vehicle that can `deal` three hits a turn."""
    return armed(*[{"damage": "1d500", "type": damage_type}] * 3)


def fleets(players, enemies, dice=None, **keys):
    """The ships take their turns in listed order. `dice` are those that open the first turn."""
    loaded = encounter(players, enemies, ruleset="starship", **keys)
    return Battle(loaded, seed=1, initiative=[sheet.name for sheet in loaded.ships], dice=dice)


def duel(own=None, foe=None, allies=(), enemies=(), **keys):
    """`own` and `foe` are a stock id, or keys, for Wayfarer and Raider. `allies` and `enemies` are further ships."""
    own, foe = ({"base": given} if isinstance(given, str) else given or {} for given in (own, foe))
    return fleets([craft("Wayfarer", [10, 10]) | own, *allies], [craft("Raider", [12, 10]) | foe, *enemies], **keys)


def wing(checks, foe=None, first=None, **keys):
    """Red 1, Red 2 and so on at [10, 10], who have rolled these wing checks. `first` replaces keys of Red 1."""
    fighters = [craft(f"Red {number + 1}", wing="Red") for number in range(len(checks))]
    fighters[0] |= {"at": [10, 10], **(first or {})}
    return fleets(fighters, [craft("Raider", [12, 10]) | (foe or {})], dice=checks, **keys)


def dogfight(own=None, foe=None, **keys):
    """Wayfarer has stepped to Raider's square, [11, 10], and both have agreed to a dogfight."""
    foe = {"base": foe} if isinstance(foe, str) else foe or {}
    battle = duel(own, ADJACENT | foe, **keys)
    engage(battle)
    return battle


def engage(battle):
    battle.play("step", dir="e", dice=[])
    battle.play("dogfight", ship="Raider", dice=[])
    battle.play("accept", dice=[])


def deal(battle, amount, *dice, d20=19):
    """Hit Raider for this much, with the next weapon of `exact`. `dice` are for what follows."""
    weapon = [each["fired"] for each in ship(battle)["weapons"]].index(False)
    return battle.play("fire", **AT_RAIDER | {"weapon": weapon}, dice=[d20, amount - 3, *dice])


def stun(battle, name="Raider", dice=()):
    """By two unreduced hits of the vehicle's threshold. `dice` are for what follows the second."""
    threshold = ship(battle, name)["threshold"]
    battle.improvise(ship=name, damage=threshold, dice=[])
    return battle.improvise(ship=name, damage=threshold, dice=list(dice))


def turn_of(battle, name, dice=()):
    """End turns until a ship's next one, and return the events. `dice` are for the last `end_turn`."""
    events = []
    while True:
        trial = battle.copy()
        trial.play("end_turn")
        if trial.view()["active"] == name:
            return events + battle.play("end_turn", dice=list(dice))
        events += battle.play("end_turn")


def raider(battle):
    return ship(battle, "Raider")


def effects(battle, name="Wayfarer"):
    return ship(battle, name)["effects"]


def shape(roll):
    """The dice of a roll, or of one that is needed."""
    return f"{roll.count}d{roll.sides}"


def saves(events):
    return [roll for roll in rolls(events) if roll.purpose == "area save"]


def told(events):
    return " ".join(event.text for event in events)
