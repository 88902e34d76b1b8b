"""Small encounters for rule tests, and short ways to read them.

The plain ship is an Escort Frigate with no modules: 250 HP, AC 16, Speed 7 and a regular crew (+5). Its hardpoints are
an empty hull slot, an empty engine slot and two standard mounts (5d10+5, range 6/12). In a `duel` Wayfarer goes first,
with Raider three squares to its east.
"""

from fractions import Fraction
from heapq import heappop, heappush

import pytest

from vehenv import Battle, IllegalOrder, RollNeeded, load_encounter

CREW = ["captain", "pilot", "gunner", "gunner", "engineer"]
HULL, ENGINE, FIRST_GUN, SECOND_GUN = range(4)
SAVES = [20] * len(CREW)
"""A Morale save that each member of the plain crew makes."""
DIRECTIONS = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
AT_RAIDER = {"weapon": 0, "ship": "Raider"}
AT_WAYFARER = {"weapon": 0, "ship": "Wayfarer"}
TRICK = {"ability": "Trick", "ship": "Raider"}
OWN_TRICK = {"ability": "Trick", "ship": "Wayfarer"}


# Setting up


def frigate(name, at=None, **keys):
    return {"name": name, "at": at, "class": "escort_frigate", "utility": ["standard"] * 2, "crew": CREW, **keys}


def damaged(base):
    return {"base": base, "state": "damaged"}


def destroyed(base):
    return {"base": base, "state": "destroyed"}


def crew_with(role, **keys):
    """The plain crew, with these keys on the first member in `role`."""
    first = CREW.index(role)
    return [{"role": each, **(keys if index == first else {})} for index, each in enumerate(CREW)]


def sky(terrain, width=32, height=32):
    """A `map` that is open apart from `terrain`, a sign for each square."""
    return {"rows": ["".join(terrain.get((x, y), ".") for x in range(width)) for y in range(height)]}


def encounter(players, enemies, **keys):
    """Each side is a list of ships, or a whole side."""
    players, enemies = ({"ships": side} if isinstance(side, list) else side for side in (players, enemies))
    return load_encounter({"ruleset": "airship", "players": players, "enemies": enemies, **keys})


def begin(loaded, seed=1):
    """A battle in which the ships take their turns in listed order."""
    return Battle(loaded, seed=seed, initiative=[sheet.name for sheet in loaded.ships])


def fleets(players, enemies, **keys):
    return begin(encounter(players, enemies, **keys))


def duel(own=None, foe=None, **keys):
    """`own` and `foe` replace keys of Wayfarer and Raider. The other arguments are the encounter's."""
    wayfarer, raider = frigate("Wayfarer", [10, 10]) | (own or {}), frigate("Raider", [13, 10]) | (foe or {})
    return fleets([wayfarer], [raider], **keys)


def with_ability(foe=None, role="engineer", own=None, **ability):
    """A duel in which the first of Wayfarer's members in `role` has one ability, named Trick."""
    return duel({"crew": crew_with(role, abilities=[{"name": "Trick", **ability}]), **(own or {})}, foe)


def beast(name="Raider", at=(11, 10), **keys):
    """A creature with 200 HP and AC 15, whose Bite is +7 for 2d10+4, and whose Claw is +7 for 2d6+4."""
    weapons = [{"name": "Bite", "damage": "2d10+4", "attack": 7}, {"name": "Claw", "damage": "2d6+4", "attack": 7}]
    return {"name": name, "at": list(at), "creature": True, "hp": 200, "ac": 15, "speed": 6, "weapons": weapons, **keys}


def next_round(battle):
    """End turns until the active ship's next one."""
    active = battle.deciding
    battle.play("end_turn")
    while battle.deciding != active:
        battle.play("end_turn")


# Reading


def ship(battle, name="Wayfarer"):
    return battle.view()["ships"][name]


def of_crew(battle, key, name="Wayfarer"):
    return [member[key] for member in ship(battle, name)["crew"]]


def state(battle, hardpoint, name="Wayfarer"):
    return ship(battle, name)["hardpoints"][hardpoint]["state"]


def lost(battle, name="Raider"):
    """The hull HP that a ship is missing."""
    seen = ship(battle, name)
    return seen["max_hp"] - seen["hp"]


def asked(battle):
    """The pending prompt's verb, ship and member, or None."""
    prompt = battle.view()["prompt"]
    return prompt and (prompt["verb"], prompt["ship"], prompt["member"])


def verbs(battle):
    return {order.verb for order in battle.orders()}


def rolls(events):
    return [event.roll for event in events if event.roll]


def bonus(roll):
    return roll.total - roll.natural


# Trying an order without playing it


def preview(battle, order, /, **parameters):
    """The first roll that an order would make, for its edge, bonus and DC or AC."""
    return rolls(battle.copy().play(order, **parameters))[0]


def needed(battle, order, /, dice=(), **parameters):
    """The roll that an order asks for after these dice."""
    with pytest.raises(RollNeeded) as caught:
        battle.play(order, dice=list(dice), **parameters)
    return caught.value


def refusal(battle, order, /, **parameters):
    """The rule that an order breaks, or None if it is legal."""
    try:
        battle.copy().play(order, **parameters)
    except IllegalOrder as error:
        return error.rule
    return None


def outcomes(battle, order, /, dice=(), **parameters):
    """Every battle that an order's d20s can lead to, with its exact chance. Other dice show their lowest faces."""
    after = battle.copy()
    try:
        after.play(order, dice=list(dice), **parameters)
    except RollNeeded as roll:
        faces = _kept_d20(roll.edge) if (roll.count, roll.sides) == (1, 20) else {roll.count: 1}
    else:
        yield Fraction(1), after
        return
    for face, weight in faces.items():
        for chance, after in outcomes(battle, order, dice=[*dice, face], **parameters):
            yield weight * chance, after


def _kept_d20(edge):
    ways = {None: lambda face: 20, "advantage": lambda face: 2 * face - 1, "disadvantage": lambda face: 41 - 2 * face}
    return {face: Fraction(ways[edge](face), 400) for face in range(1, 21)}


# Geometry, from the rules page alone


def distance(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def line_of_fire(start, end):
    """COM-15."""
    n = distance(start, end)
    return [
        tuple(p + (Fraction(i * (q - p), n) + Fraction(1, 2)) // 1 for p, q in zip(start, end, strict=True))
        for i in range(1, n)
    ]


def best_paths(rows, start, ships):
    """COM-35: for each square that can be reached, the least steps, and the fewest hazards in that many steps."""
    best, queue = {}, [(0, 0, tuple(start))]
    while queue:
        steps, hazards, (x, y) = heappop(queue)
        if (x, y) in best:
            continue
        best[x, y] = steps, hazards
        for to_x, to_y in ((x + dx, y + dy) for dx, dy in DIRECTIONS.values()):
            on_map = 0 <= to_y < len(rows) and 0 <= to_x < len(rows[0])
            if on_map and rows[to_y][to_x] != "#" and [to_x, to_y] not in ships:
                heappush(queue, (steps + 1, hazards + (rows[to_y][to_x] == "!"), (to_x, to_y)))
    return best


def random_sky(rng, size, signs, ships):
    """A square map drawn from `signs`, and an open square for each of `ships` ships."""
    squares = [(x, y) for x in range(size) for y in range(size)]
    berths = rng.sample(squares, ships)
    terrain = {square: rng.choice(signs) for square in squares if square not in berths}
    return sky(terrain, size, size), [list(square) for square in berths]
