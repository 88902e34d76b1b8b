"""COM-34, COM-39 and COM-40: limits, placement and names."""

import random

import pytest

from tests.scenes import distance, duel, fleets, frigate, of_crew, random_sky, ship, sky
from vehenv import InputError


def squares(battle):
    return [each["at"] for each in battle.view()["ships"].values()]


def skiffs(count=1, **keys):
    return {"base": "scout_skiff", "count": count, **keys}


@pytest.mark.rule("COM-34")
@pytest.mark.parametrize(
    ("build", "measure", "limit"),
    [
        (lambda n: duel(map={"size": [n, 20]}), lambda view: view["map"][0], 64),
        (lambda n: duel(map={"size": [20, n]}), lambda view: view["map"][1], 64),
        (lambda n: duel(map=sky({}, n, 20)), lambda view: view["map"][0], 64),
        (lambda n: fleets([skiffs(8)], [skiffs(n - 8)]), lambda view: len(view["ships"]), 16),
        (lambda n: duel({"crew": ["gunner"] * n}), lambda view: len(view["ships"]["Wayfarer"]["crew"]), 16),
        (lambda n: duel(round_limit=n), lambda view: view["round_limit"], 1000),
        (
            lambda n: duel({"utility": [{"damage": f"{n}d6"}]}),
            lambda view: int(view["ships"]["Wayfarer"]["weapons"][0]["damage"].split("d")[0]),
            200,
        ),
    ],
    ids=["width", "height", "rows", "ships", "crew", "rounds", "dice"],
)
def test_a_set_up_may_reach_each_maximum_but_not_pass_it(build, measure, limit):
    """An airship's class keeps it under the limits on weapons and hardpoints."""
    assert measure(build(limit).view()) == limit
    with pytest.raises(InputError):
        build(limit + 1)


@pytest.mark.rule("COM-39", "COM-13")
@pytest.mark.parametrize(
    ("size", "expected"),
    [(None, [[11, 16], [21, 16]]), ([21, 9], [[5, 4], [15, 4]]), ([6, 3], [[0, 1], [5, 1]])],
)
def test_the_default_anchors_are_five_squares_either_side_of_the_centre(size, expected):
    assert squares(fleets([skiffs()], [skiffs()], map={"size": size})) == expected


@pytest.mark.rule("COM-39")
def test_ties_go_to_least_dx_then_lowest_y_then_lowest_x():
    ring = [[11, 16], [11, 15], [11, 17], [10, 15], [12, 15], [10, 16], [12, 16], [10, 17], [12, 17], [11, 14]]
    assert squares(fleets([skiffs(10)], [skiffs()]))[:10] == ring


@pytest.mark.rule("COM-39")
def test_ships_with_a_square_are_placed_first_and_the_first_is_the_anchor():
    battle = fleets([skiffs(), skiffs(at=[3, 3]), skiffs(at=[3, 2])], [skiffs(), skiffs(at=[3, 4])])
    assert squares(battle) == [[2, 2], [3, 3], [3, 2], [3, 5], [3, 4]]


@pytest.mark.rule("COM-39")
def test_copies_anchor_on_their_own_square():
    battle = fleets([skiffs(at=[3, 3]), skiffs(3, at=[20, 20])], [skiffs()])
    assert squares(battle)[:4] == [[3, 3], [20, 20], [20, 19], [20, 21]]


@pytest.mark.rule("COM-39")
@pytest.mark.parametrize("seed", range(5))
def test_ships_take_the_nearest_free_open_or_cloud_square(seed):
    chart, _ = random_sky(random.Random(seed), 12, ".~!#", 0)
    free = [[x, y] for y, row in enumerate(chart["rows"]) for x, sign in enumerate(row) if sign in ".~"]
    expected = []
    for anchor in [[1, 6]] * 8 + [[11, 6]] * 8:
        ranks = [(distance(at, anchor), abs(at[0] - anchor[0]), at[1], at[0]) for at in free]
        expected.append(free.pop(ranks.index(min(ranks))))
    assert squares(fleets([skiffs(8)], [skiffs(8)], map=chart)) == expected


@pytest.mark.rule("COM-39")
@pytest.mark.parametrize(
    ("at", "cause"), [([1, 0], "obstacle"), ([0, 0], "already"), ([3, 0], "off the map"), (None, "no room")]
)
def test_an_illegal_square_or_no_room_is_refused(at, cause):
    with pytest.raises(InputError, match=cause):
        fleets([frigate("Wayfarer", [0, 0])], [frigate("Raider", at)], map={"rows": [".#!"]})


@pytest.mark.rule("COM-40")
def test_unnamed_ships_and_members_are_called_by_base_or_role_and_numbered_if_repeated():
    battle = fleets([{"base": "War Brigantine"}, skiffs()], [skiffs(), frigate("Raider", count=2)])
    assert list(battle.view()["ships"]) == ["War Brigantine", "Scout Skiff 1", "Scout Skiff 2", "Raider 1", "Raider 2"]
    assert of_crew(battle, "name", "Raider 2") == ["Captain", "Pilot", "Gunner 1", "Gunner 2", "Engineer"]


@pytest.mark.rule("COM-40")
@pytest.mark.parametrize(
    ("weapon", "damage", "reach"),
    [
        ({"damage": "3d12"}, "3d12", "6/12"),
        ({"damage": "3d12", "range": "2/5"}, "3d12", "2/5"),
        ({"name": "Long Tom", "base": "heavy"}, "6d10+10", "8/16"),
        ({"base": "heavy", "damage": "3d12"}, "3d12", "8/16"),
    ],
)
def test_a_homebrew_weapon_takes_its_figures_from_its_base_or_its_keys(weapon, damage, reach):
    (seen,) = ship(duel({"utility": [weapon]}))["weapons"]
    assert (seen["damage"], seen["range"]) == (damage, reach)


@pytest.mark.rule("COM-40")
def test_a_homebrew_weapon_needs_a_base_or_damage():
    with pytest.raises(InputError, match="COM-40"):
        duel({"utility": [{"name": "Long Tom", "range": "2/5"}]})
