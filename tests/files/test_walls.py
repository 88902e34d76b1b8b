"""Walls, which are lines, become obstacles, which are squares."""

import random

import numpy as np
import pytest
from scipy import ndimage

from tests.exports import load, ring, universal


def rows_of(*arguments, area=(), **keywords):
    return load({"from": "a.uvtt", **dict(area)}, {"a.uvtt": universal(*arguments, **keywords)}).document["map"]["rows"]


def spaces(rows):
    """By x and y: a number for each set of squares that a ship can fly between, and 0 for an obstacle."""
    return ndimage.label(np.array([list(row) for row in rows]) != "#", np.ones((3, 3)))[0].T


def test_a_room_keeps_every_square_and_is_sealed_but_for_its_door():
    walls = [[(5, 3), (5, 2), (2, 2), (2, 5), (5, 5), (5, 4)]]
    assert rows_of(20, 20, walls, [[(5, 3), (5, 4)]])[:7] == [
        "....................",
        ".#####..............",
        ".#...#..............",
        ".#..................",
        ".#...#..............",
        ".#####..............",
        "....................",
    ]


def test_a_passage_of_one_square_stays_open():
    rows = rows_of(12, 9, [[(4, 0), (4, 4), (8, 4), (8, 0)], [(4, 9), (4, 5), (8, 5), (8, 9)]])
    found = spaces(rows)
    assert rows[4] == "." * 12
    assert found[0, 0] == found[11, 8] != found[6, 1]


@pytest.mark.parametrize("coarsen", [1, 2, 3])
@pytest.mark.parametrize("gap", [(6, 7), (6.49, 7.51), (6.7, 7.3), (7.1, 7.4)])
def test_a_door_is_a_way_through_however_narrow(gap, coarsen):
    walls, door = [[(9, 0), (9, gap[0])], [(9, gap[1]), (9, 13)]], [(9, gap[0]), (9, gap[1])]
    found = spaces(rows_of(19, 13, walls, [door], area={"coarsen": coarsen}))
    assert found[0, 0] == found[-1, -1] != 0
    shut = spaces(rows_of(19, 13, [*walls, door], area={"coarsen": coarsen}))
    assert 0 != shut[0, 0] != shut[-1, -1] != 0


def test_a_closed_door_is_left_open_with_a_warning():
    data = universal(8, 5, [[(4, 0), (4, 2)], [(4, 3), (4, 5)]], [[(4, 2), (4, 3)]])
    data["portals"][0]["closed"] = True
    encounter = load("a.uvtt", {"a.uvtt": data})
    assert encounter.document["map"]["rows"][2] == "........"
    assert ["closed doors (1)" in each.cause for each in encounter.warnings] == [True]


@pytest.mark.parametrize("seed", range(10))
def test_no_diagonal_step_passes_a_slanting_wall(seed):
    draw = random.Random(seed).uniform
    found = spaces(rows_of(20, 15, [[(draw(3, 17), 0), (draw(3, 17), draw(4, 11)), (draw(3, 17), 15)]]))
    assert 0 != found[0, 7] != found[19, 7] != 0


@pytest.mark.parametrize("seed", range(5))
def test_every_room_of_a_warren_can_be_reached(seed):
    """Rooms of 3 by 3, each with a door to the north or the west."""
    pick, walls, doors = random.Random(seed).choice, [], []
    for x in range(0, 18, 3):
        for y in range(0, 15, 3):
            way = pick([(1, 0)] * (y > 0) + [(0, 1)] * (x > 0) or [None])
            for across, down in ((1, 0), (0, 1)):
                steps = [[(x + across * i, y + down * i) for i in (n, n + 1)] for n in range(3)]
                doors += [steps.pop(pick(range(3)))] if way == (across, down) else []
                walls += steps
    found = spaces(rows_of(18, 15, walls, doors))
    assert found.max() == 1
    assert all(found[x : x + 3, y : y + 3].any() for x in range(0, 18, 3) for y in range(0, 15, 3))


def test_a_pillar_fills_only_itself():
    pillar = [[{"x": x, "y": y} for x, y in ring(2, 1, 4, 3)]]
    assert rows_of(6, 4, objects_line_of_sight=pillar) == ["......", "..##..", "..##..", "......"]


def test_a_wall_with_no_room_is_reported():
    encounter = load("a.uvtt", {"a.uvtt": universal(9, 2, [[(1, 1), (9, 1)]])})
    assert spaces(encounter.document["map"]["rows"]).max() == 1
    assert ["walls are left out" in each.cause for each in encounter.warnings] == [True]


def test_the_origin_is_subtracted_and_the_rest_is_clipped():
    walls, doors = [[(4, -9), (4, 2)], [(4, 3), (4, 99)], ring(-30, -30, -20, -20)], [[(4, 2), (4, 3)]]

    def moved(lines):
        return [[(x + 46, y + 41) for x, y in line] for line in lines]

    rows = rows_of(8.0, 5.0, moved(walls), moved(doors), origin=(46, 41))
    assert [row.count("#") for row in rows] == [1, 1, 0, 1, 1]
    assert {row.find("#") for row in rows} <= {-1, 3, 4}


def test_ships_with_no_square_are_not_shut_in():
    document = load("a.uvtt", {"a.uvtt": universal(30, 12, [ring(7, 3, 13, 9)])}).document
    found = spaces(document["map"]["rows"])
    assert [found[*document[side]["ships"][0]["at"]] for side in ("players", "enemies")] == [found[0, 0]] * 2
