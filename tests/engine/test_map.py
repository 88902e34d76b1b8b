"""COM-10 to COM-17: the grid, lines of fire and terrain."""

import random

import pytest

from tests.scenes import (
    AT_RAIDER,
    DIRECTIONS,
    distance,
    duel,
    fleets,
    frigate,
    line_of_fire,
    lost,
    next_round,
    preview,
    random_sky,
    refusal,
    ship,
    sky,
)


def homes(battle):
    return [side["home_edge"] for side in battle.view()["sides"].values()]


@pytest.mark.rule("COM-10", "COM-13")
def test_the_default_map_is_32_squares_of_open_sky():
    battle = duel({"at": [0, 0], "speed": 64}, {"at": [31, 0]})
    assert battle.view()["map"] == [32, 32]
    assert len([order for order in battle.orders() if order.verb == "move"]) == 32 * 32 - 2
    battle.play("move", square=[31, 31], dice=[])


@pytest.mark.rule("COM-10")
@pytest.mark.parametrize(("at", "expected"), [([15, 15], 5), ([12, 3], 7), ([2, 13], 8), ([9, 9], 1)])
def test_distance_is_the_longer_axis(at, expected):
    assert duel(foe={"at": at}).facts("fire", **AT_RAIDER)["distance"] == expected


@pytest.mark.rule("COM-10", "COM-12", "COM-35")
@pytest.mark.parametrize(("direction", "offset"), DIRECTIONS.items())
def test_a_step_moves_one_square_for_one_point_and_sets_the_heading(battle, direction, offset):
    battle.play("step", dir=direction, dice=[])
    seen = ship(battle)
    assert (seen["at"], seen["heading"], seen["movement_left"]) == ([10 + offset[0], 10 + offset[1]], direction, 6)


@pytest.mark.rule("COM-11", "COM-17")
def test_obstacles_and_ships_of_either_side_block_a_square():
    players = [frigate("Wayfarer", [10, 10]), frigate("Consort", [9, 10])]
    battle = fleets(players, [frigate("Raider", [11, 10])], map=sky({(10, 9): "#"}))
    for direction, square in (("w", [9, 10]), ("e", [11, 10]), ("n", [10, 9])):
        assert refusal(battle, "step", dir=direction) == refusal(battle, "move", square=square) == "COM-11"
    assert {order.dir for order in battle.orders() if order.verb == "step"} == {"ne", "se", "s", "sw", "nw"}


@pytest.mark.rule("COM-12")
def test_movement_comes_before_between_and_after_actions_up_to_speed(battle):
    battle.play("move", square=[10, 13])
    battle.play("fire", **AT_RAIDER, dice=[2])
    battle.play("move", square=[10, 10])
    battle.play("evade", dice=[2])
    assert refusal(battle, "move", square=[10, 8]) == "COM-12"
    battle.play("step", dir="n")
    assert refusal(battle, "step", dir="n") == "COM-12"


@pytest.mark.rule("COM-12")
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_there_are_no_firing_arcs(battle, direction):
    battle.play("step", dir=direction)
    roll = preview(battle, "fire", **AT_RAIDER)
    assert (roll.edge, roll.against) == (None, 16)


@pytest.mark.rule("COM-12")
def test_a_speed_change_counts_at_once(battle):
    battle.play("move", square=[3, 10])
    battle.play("redline", dice=[11])
    battle.play("move", square=[1, 10])
    assert refusal(battle, "step", dir="w") == "COM-12"


@pytest.mark.rule("COM-12", "AIR-08")
def test_speed_changes_add_and_then_multiply():
    own = {"engine": [{"base": "fins", "state": "damaged"}], "crew": ["pilot"]}
    battle = duel(own, options={"redline_speed": "always"})
    battle.play("move", square=[10, 5])
    battle.play("redline", dice=[1, 11, 20])
    assert (ship(battle)["speed"], ship(battle)["movement_left"]) == ((7 + 2) // 2, 0)


@pytest.mark.rule("COM-13", "COM-14")
@pytest.mark.parametrize(("home", "heading"), [("west", "e"), ("east", "w"), ("north", "s"), ("south", "n")])
def test_ships_start_heading_away_from_home_with_all_their_movement(home, heading):
    """No airship rule reads the one square that a ship counts as having moved."""
    battle = fleets({"ships": [frigate("Wayfarer")], "home_edge": home}, [frigate("Raider")])
    assert (ship(battle)["heading"], ship(battle)["movement_left"]) == (heading, 7)


@pytest.mark.rule("COM-14")
@pytest.mark.parametrize(("x", "expected"), [(11, ["west", "east"]), (10, ["west", "east"]), (9, ["east", "west"])])
def test_home_is_west_for_the_side_whose_first_ship_starts_further_west(x, expected):
    players = [frigate("Wayfarer", [10, 10]), frigate("Consort", [30, 0])]
    assert homes(fleets(players, [frigate("Raider", [x, 20]), frigate("Corsair", [0, 0])])) == expected


@pytest.mark.rule("COM-14")
@pytest.mark.parametrize("home", ["west", "east", "north", "south"])
def test_only_escape_leaves_the_map_and_only_by_the_home_edge(home):
    for edge, at in {"west": [0, 5], "east": [11, 5], "north": [5, 0], "south": [5, 8]}.items():
        players = {"ships": [frigate("Wayfarer", at)], "home_edge": home}
        battle = fleets(players, [frigate("Raider", [5, 5])], map={"size": [12, 9]})
        assert refusal(battle, "step", dir=edge[0]) == "COM-14"
        assert refusal(battle, "escape") == (None if edge == home else "COM-14")


@pytest.mark.rule("COM-14")
def test_escape_is_a_step_and_needs_a_point_of_movement():
    battle = duel({"at": [7, 10]})
    battle.play("move", square=[0, 10])
    assert refusal(battle, "escape") == "COM-12"
    next_round(battle)
    battle.play("escape", dice=[])
    assert ship(battle)["status"] == "escaped"


@pytest.mark.rule("COM-15")
def test_halves_round_toward_the_south_east_from_either_end():
    for own, foe in (([10, 10], [12, 11]), ([12, 11], [10, 10])):
        for obstacle, expected in (((11, 11), "COM-16"), ((11, 10), None)):
            battle = duel({"at": own}, {"at": foe}, map=sky({obstacle: "#"}))
            assert refusal(battle, "fire", **AT_RAIDER) == expected


@pytest.mark.rule("COM-15", "COM-16", "COM-17")
@pytest.mark.parametrize("seed", range(20))
def test_lines_of_fire_and_cover_follow_the_formula_on_random_maps(seed):
    chart, (start, *berths) = random_sky(random.Random(seed), 13, "." * 15 + "~~~!#", 16)
    enemies = [frigate(f"Raider {index}", at) for index, at in enumerate(berths)]
    battle = fleets([frigate("Wayfarer", start)], enemies, map=chart)
    for enemy in enemies:
        signs = {chart["rows"][y][x] for x, y in line_of_fire(start, enemy["at"])}
        shot = {"weapon": 0, "ship": enemy["name"]}
        if "#" in signs:
            assert refusal(battle, "fire", **shot) == "COM-16"
        else:
            roll = preview(battle, "fire", **shot)
            assert roll.against == 16 + (5 if "!" in signs else 2 if "~" in signs else 0)
            assert roll.edge == ("disadvantage" if distance(start, enemy["at"]) > 6 else None)


@pytest.mark.rule("COM-15")
def test_ships_never_block_a_line_of_fire():
    players = [frigate("Wayfarer", [10, 10]), frigate("Consort", [11, 10])]
    battle = fleets(players, [frigate("Corsair", [12, 10]), frigate("Raider", [13, 10])])
    assert preview(battle, "fire", **AT_RAIDER).against == 16


@pytest.mark.rule("COM-16")
@pytest.mark.parametrize(("gap", "edge"), [(1, None), (6, None), (7, "disadvantage"), (12, "disadvantage")])
def test_long_range_gives_disadvantage(gap, edge):
    assert preview(duel(foe={"at": [10 + gap, 10]}), "fire", **AT_RAIDER).edge == edge


@pytest.mark.rule("COM-16")
@pytest.mark.parametrize("verb", ["fire", "suppress", "overload", "called_shot"])
def test_every_attack_needs_range_and_a_line_of_fire(verb):
    shot = AT_RAIDER | ({"hardpoint": 0} if verb == "called_shot" else {})
    assert refusal(duel(foe={"at": [23, 10]}), verb, **shot) == "COM-16"
    assert refusal(duel(map=sky({(11, 10): "#"})), verb, **shot) == "COM-16"


@pytest.mark.rule("COM-17")
@pytest.mark.parametrize(
    ("row", "cover"),
    [(".~..", 2), ("...~", 2), ("..!.", 5), ("...!", 5), ("~...", 0), ("!...", 0), (".~~~", 2), (".!~~", 5)],
)
def test_the_best_cover_on_the_line_or_in_the_targets_square_counts(row, cover):
    battle = duel({"at": [0, 0]}, {"at": [3, 0]}, map={"rows": [row]})
    assert preview(battle, "fire", **AT_RAIDER).against == 16 + cover
    assert ship(battle, "Raider")["ac"] == 16


@pytest.mark.rule("COM-17")
@pytest.mark.parametrize(("sign", "dice", "damage"), [(".", [], 0), ("~", [], 0), ("!", [9], 9)])
def test_entering_terrain_costs_one_point_and_only_hazards_harm(sign, dice, damage):
    battle = duel(map=sky({(11, 10): sign}))
    battle.play("step", dir="e", dice=dice)
    assert (ship(battle)["movement_left"], lost(battle, "Wayfarer")) == (6, damage)
