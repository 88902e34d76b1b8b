"""COM-35: `move(square)`, against an independent search."""

import random

import pytest

from tests.scenes import best_paths, duel, fleets, frigate, lost, random_sky, refusal, rolls, ship

pytestmark = pytest.mark.rule("COM-35")


@pytest.mark.parametrize("signs", ["...!!#", "..!##", "..!~", "."])
@pytest.mark.parametrize("seed", range(4))
def test_a_move_takes_a_shortest_path_with_the_fewest_hazards(signs, seed):
    rng = random.Random(seed)
    chart, (start, *others) = random_sky(rng, 11, signs, 8)
    enemies = [frigate(f"Raider {index}", at) for index, at in enumerate(others)]
    battle = fleets([frigate("Wayfarer", start, hp=1000)], enemies, map=chart)
    best = {square: path for square, path in best_paths(chart["rows"], start, others).items() if 0 < path[0] <= 7}

    assert {order.square for order in battle.orders() if order.verb == "move"} == set(best)
    for square, (steps, hazards) in best.items():
        events = battle.copy().play("move", square=square)
        assert sum(event.amount for event in events if event.kind == "move") == steps
        assert len(rolls(events)) == hazards
    square = rng.choice(sorted(best))
    battle.play("move", square=square)
    assert (tuple(ship(battle)["at"]), ship(battle)["movement_left"]) == (square, 7 - best[square][0])


def test_a_move_goes_through_a_hazard_rather_than_the_long_way_round():
    battle = duel({"at": [0, 0]}, {"at": [3, 2]}, map={"rows": [".!..", ".#..", "...."]})
    battle.play("move", square=[2, 0], dice=[7])
    assert (lost(battle, "Wayfarer"), ship(battle)["movement_left"]) == (7, 5)


def test_a_move_must_be_to_another_square_of_the_map(battle):
    assert refusal(battle, "move", square=[10, 10]) == "COM-35"
    assert refusal(duel({"at": [0, 0]}), "move", square=[-1, 0]) == "COM-14"


def test_a_ship_that_is_destroyed_on_the_way_stops_there():
    battle = duel({"at": [0, 0], "current_hp": 5}, {"at": [5, 0]}, map={"rows": [".!!!.."]})
    battle.play("move", square=[4, 0], dice=[2, 3])
    assert (ship(battle)["at"], ship(battle)["status"]) == ([2, 0], "destroyed")
