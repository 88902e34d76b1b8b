"""Stances: the moves that agents are offered do what their names say."""

import math
import random

import pytest

from tests.scenes import (
    AT_RAIDER,
    best_paths,
    destroyed,
    distance,
    duel,
    fleets,
    frigate,
    line_of_fire,
    next_round,
    preview,
    random_sky,
    rolls,
    ship,
    sky,
)

BEARINGS = [(1, 0), (0, -1), (-1, 1), (-1, -0.4), (0.6, 1)]
WALL = {(15, y): "#" for y in range(1, 32)}
POCKET = {(14, y): "#" for y in range(4, 17)} | {(x, y): "#" for x in range(4, 15) for y in (4, 16)}
"""A U round [10, 10], open to the west."""
MIRRORED_POCKET = {(20 - x, y): sign for (x, y), sign in POCKET.items()}


def gap(battle, name="Raider"):
    ships = battle.view()["ships"]
    return distance(ships["Wayfarer"]["at"], ships[name]["at"])


def apart(squares, bearing, own=None, foe=None, terrain=None):
    """A duel in the middle of a large map."""
    at = [30 + round(squares * each) for each in bearing]
    return duel({"at": [30, 30], **(own or {})}, {"at": at, **(foe or {})}, map=sky(terrain or {}, 60, 60))


def fly(battle, turns, verb, **stance):
    for _ in range(turns - 1):
        battle.play(verb, **stance)
        next_round(battle)
    battle.play(verb, **stance)


def turns_to_reach(chart, start, ships, is_goal, extra=0):
    steps = min(steps for square, (steps, _) in best_paths(chart["rows"], start, ships).items() if is_goal(square))
    return max(1, math.ceil((steps + extra) / 7))


@pytest.mark.parametrize("terrain", [{}, {(0, 0): "#"}], ids=["open sky", "surveyed"])
@pytest.mark.parametrize(
    ("stance", "before", "after"),
    [
        ("close", 20, 13),
        ("close", 10, 6),
        ("close", 3, 3),
        ("contact", 20, 13),
        ("contact", 5, 1),
        ("standoff", 20, 13),
        ("standoff", 12, 9),
        ("standoff", 9, 9),
        ("standoff", 3, 9),
        ("standoff", 1, 8),
        ("withdraw", 5, 12),
        ("hold", 5, 5),
    ],
)
def test_a_stance_gains_a_square_a_step_and_stops_at_its_distance(stance, before, after, terrain):
    """Wayfarer's normal range is 6, and Raider's 8."""
    for bearing in BEARINGS:
        battle = apart(before, bearing, foe={"utility": ["heavy", "light"]}, terrain=terrain)
        battle.play("move", stance=stance, ship=None if stance in ("withdraw", "hold") else "Raider")
        assert (gap(battle), ship(battle)["movement_left"]) == (after, 7 - abs(after - before))


@pytest.mark.parametrize(("utility", "after"), [(["heavy", "light"], 4), (["heavy", destroyed("light")], 8)])
def test_close_brings_every_working_weapon_into_normal_range(utility, after):
    battle = apart(10, (1, 0), {"utility": utility})
    battle.play("move", stance="close", ship="Raider")
    assert gap(battle) == after


@pytest.mark.parametrize(("stance", "after"), [("close", 6), ("standoff", 7), ("contact", 1)])
def test_a_stance_goes_for_the_ship_that_it_names_past_a_screen(stance, after):
    screen = [frigate(f"Screen {y}", [11, y]) for y in range(8, 13)]
    battle = fleets([frigate("Wayfarer", [10, 10])], [*screen, frigate("Raider", [20, 10])])
    fly(battle, 2, "move", stance=stance, ship="Raider")
    assert gap(battle) == after


def test_withdraw_keeps_away_from_every_enemy():
    battle = fleets([frigate("Wayfarer", [15, 15])], [frigate("Raider", [17, 15]), frigate("Corsair", [12, 15])])
    battle.play("move", stance="withdraw")
    assert min(gap(battle), gap(battle, "Corsair")) == 7


def test_withdraw_slides_along_the_edge_and_stays_on_the_map():
    battle = duel({"at": [0, 10]}, {"at": [2, 10]})
    battle.play("move", stance="withdraw")
    assert (gap(battle), ship(battle)["status"]) == (7, "active")


@pytest.mark.parametrize("terrain", [{(6, 5): "~"}, {(6, 5): "~", (10, 11): "!"}, {(11, y): "#" for y in (4, 5, 6)}])
def test_cover_finds_shelter_and_takes_no_damage_for_it(terrain):
    battle = duel(foe={"at": [16, 10]}, map=sky(terrain))
    battle.play("move", stance="cover", dice=[])
    at = tuple(ship(battle)["at"])
    assert any(square in terrain for square in [at, *line_of_fire([16, 10], at)])


@pytest.mark.parametrize("terrain", [{}, {(30, 30): "~"}, {(10, 10): "~", (8, 8): "~"}])
def test_cover_stays_put_if_there_is_none_better_in_reach(terrain):
    battle = duel(map=sky(terrain))
    battle.play("move", stance="cover")
    assert ship(battle)["at"] == [10, 10]


def test_close_steps_out_from_behind_an_obstacle():
    battle = duel(map=sky({(11, 10): "#"}))
    battle.play("move", stance="close", ship="Raider")
    assert preview(battle, "fire", **AT_RAIDER).edge is None


def test_a_stance_skirts_a_hazard_when_that_costs_nothing():
    battle = duel(foe={"at": [17, 10]}, map=sky({(13, y): "!" for y in (9, 10, 11)}))
    assert rolls(battle.play("move", stance="contact", ship="Raider")) == []
    assert gap(battle) == 1


@pytest.mark.parametrize("terrain", [WALL, POCKET], ids=["wall", "pocket"])
@pytest.mark.parametrize(("stance", "gaps"), [("close", range(1, 7)), ("standoff", [7]), ("contact", [1])])
def test_a_stance_finds_the_shortest_way_round_to_a_clear_shot(terrain, stance, gaps):
    target, chart = [18, 14], sky(terrain)

    def is_goal(square):
        return distance(square, target) in gaps and not any(each in terrain for each in line_of_fire(square, target))

    battle = duel(foe={"at": target}, map=chart)
    fly(battle, turns_to_reach(chart, [10, 10], [target], is_goal), "move", stance=stance, ship="Raider")
    assert is_goal(ship(battle)["at"])


@pytest.mark.parametrize("home", ["west", "east", "north", "south"])
@pytest.mark.parametrize("terrain", [{}, WALL, MIRRORED_POCKET], ids=["open sky", "wall", "pocket"])
def test_escape_leaves_by_the_home_edge_as_soon_as_it_can(home, terrain):
    axis, edge = {"west": (0, 0), "east": (0, 31), "north": (1, 0), "south": (1, 31)}[home]
    players = {"ships": [frigate("Wayfarer", [10, 10])], "home_edge": home}
    battle = fleets(players, [frigate("Raider", [9, 10])], map=sky(terrain))
    turns = turns_to_reach(sky(terrain), [10, 10], [[9, 10]], lambda square: square[axis] == edge, extra=1)
    fly(battle, turns, "escape", stance="escape")
    assert (ship(battle)["status"], ship(battle)["at"][axis]) == ("escaped", edge)


@pytest.mark.parametrize("seed", range(25))
def test_contact_threads_a_random_maze_as_near_as_it_can_be_threaded(seed):
    chart, (start, target) = random_sky(random.Random(seed), 24, "..~###", 2)
    nearest = min(distance(square, target) for square in best_paths(chart["rows"], start, [target]))
    turns = turns_to_reach(chart, start, [target], lambda square: distance(square, target) == nearest)
    battle = duel({"at": start}, {"at": target}, map=chart)
    fly(battle, turns, "move", stance="contact", ship="Raider")
    assert gap(battle) == nearest


@pytest.mark.parametrize("seed", range(12))
def test_each_move_on_a_menu_has_the_facts_of_the_move_that_is_made(seed):
    rng = random.Random(seed)
    chart, (start, *berths) = random_sky(rng, 20, "." if seed < 3 else "....~!!#", 3)
    players = {"ships": [frigate("Wayfarer", start, hp=1000)], "home_edge": "north"}
    battle = fleets(players, [frigate("Raider", berths[0]), frigate("Corsair", berths[1])], map=chart)
    while battle.menu()[0].verb != "move":
        battle.play(battle.menu()[0])
    assert {"hold", "close", "standoff", "contact", "withdraw", "escape"} <= {order.stance for order in battle.menu()}

    for order in battle.menu():
        facts, after = battle.facts(order), battle.copy()
        events = after.play(order)
        ships = after.view()["ships"]
        x, y = at = ships["Wayfarer"]["at"]
        targets = [order.ship] if order.ship else ["Raider", "Corsair"]
        made = {
            "steps": sum(event.amount for event in events if event.kind == "move"),
            "hazards": len(rolls(events)),
            "distance_after": min(distance(at, ships[name]["at"]) for name in targets),
            "cover_after": {".": 0, "~": 2, "!": 5}[chart["rows"][y][x]],
            "home_after": y,
            "chance": 1,
        }
        assert {name: facts[name] for name in made} == made, order
