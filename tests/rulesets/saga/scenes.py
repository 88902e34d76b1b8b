"""Small saga encounters for rule tests. The ways to read a battle are those of `tests.scenes`.

The plain vehicle is Huge: 200 HP, AC 15, no shields, speed 4, Strength +6, Dexterity +2 and two lasers (4d10, range
4/8). Each role has its own regular member (+5, 30 HP). In a `duel` Wayfarer goes first, with Raider three squares to
its east; in a `contact` Raider is in the next square.
"""

from tests.scenes import begin, encounter, next_round, of_crew, ship

CREW = ["pilot", "copilot", "commander", "system_operator", "chief_engineer", "gunner", "gunner", "other_crew"]
MISS = [1]
"""The dice of an attack that misses."""
RAMS, GLANCES = 20, 19
"""The least d20 with which the plain pilot rams the plain vehicle, and the greatest that fails."""
ACE = {"roles": ["pilot", "gunner"], "tier": "veteran"}
"""A pilot who has Extra Attack and runs the first gun."""


def vehicle(name, at=None, **keys):
    plain = {"hp": 200, "ac": 15, "speed": 4, "strength": 6, "dexterity": 2, "weapons": ["laser"] * 2, "crew": CREW}
    return {"name": name, "at": at, **plain, **keys}


def crewed(role, **keys):
    """A `crew` key: the plain crew, with these keys on the first member in `role`."""
    first = CREW.index(role)
    return {"crew": [{"role": each, **(keys if index == first else {})} for index, each in enumerate(CREW)]}


def fleets(players, enemies, **keys):
    return begin(encounter(players, enemies, ruleset="saga", **keys))


def duel(own=None, foe=None, **keys):
    """`own` and `foe` replace keys of Wayfarer and Raider. The other arguments are the encounter's."""
    return fleets([vehicle("Wayfarer", [10, 10]) | (own or {})], [vehicle("Raider", [13, 10]) | (foe or {})], **keys)


def contact(own=None, foe=None, **keys):
    return duel(own, {"at": [11, 10]} | (foe or {}), **keys)


def two_raiders(own=None, **keys):
    """A `contact` with a second enemy, Corsair, two squares south of Wayfarer."""
    enemies = [vehicle("Raider", [11, 10]), vehicle("Corsair", [10, 12])]
    return fleets([vehicle("Wayfarer", [10, 10]) | (own or {})], enemies, **keys)


def stock_duel(own, foe, gap=3, **keys):
    players, enemies = [{"name": "Wayfarer", "base": own, "at": [10, 10]}], [{"name": "Raider", "base": foe}]
    return fleets(players, [enemies[0] | {"at": [10 + gap, 10]}], **keys)


def ram(battle, d20, total, avoid=None):
    """Ram eastward. The target's pilot passes, or rolls `avoid`; the collision's dice come to `total`."""
    events = battle.play("ram", dir="e", dice=[d20])
    if avoid is None:
        return events + battle.play("pass", dice=[total])
    return events + battle.play("avoid_collision", dice=[avoid, total])


def run_all_out(battle, verb="all_out"):
    """Go one square south at this pace, and play on to the vehicle's next turn."""
    battle.play(verb, dir="s")
    battle.play("step", dir="s")
    next_round(battle)


def finish(battle):
    """End the battle in the players' favour, so that downtime can begin."""
    battle.improvise(ship="Raider", damage=ship(battle, "Raider")["hp"])
    return battle


def figures(battle, *keys, name="Wayfarer"):
    return tuple(ship(battle, name)[key] for key in keys)


def wounds(battle, name="Wayfarer"):
    """The different amounts of HP that the members of a crew are missing."""
    return {most - hp for most, hp in zip(of_crew(battle, "max_hp", name), of_crew(battle, "hp", name), strict=True)}
