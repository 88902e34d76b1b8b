"""The stances that v0 lacks. The plain ship has Speed 7 and range 6/12."""

import pytest

import vehenv
from tests.scenes import distance, duel, fleets, frigate, line_of_fire, ship, sky

WALL = {(12, y): "#" for y in range(8, 13)}


def sees(start, end, terrain):
    return not any(terrain.get(tuple(square)) == "#" for square in line_of_fire(start, end))


def after(battle, stance, **target):
    battle.play("move", stance=stance, **target)
    return tuple(ship(battle)["at"])


def test_skirt_stops_one_square_beyond_the_targets_move_and_longest_range():
    battle = duel(foe={"at": [26, 10]})
    assert distance(after(battle, "skirt", ship="Raider"), (26, 10)) == 7 + 12 + 1


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ({"objective": {"escape": "Raider"}, "home_edge": "north"}, (15, 13)),
        ({"objective": {"reach": [25, 14]}}, (16, 14)),
        ({"home_edge": "south"}, (15, 15)),
    ],
)
def test_block_goes_just_ahead_of_the_target_on_its_way(story, expected):
    battle = fleets([frigate("Wayfarer", [10, 10])], {"ships": [frigate("Raider", [15, 14])], **story})
    assert after(battle, "block", ship="Raider") == expected


def test_block_shields_a_ship_that_must_be_protected():
    players = {"ships": [frigate("Wayfarer", [10, 10]), frigate("Barge", [2, 14])], "objective": {"protect": "Barge"}}
    assert after(fleets(players, [frigate("Raider", [15, 14])]), "block", ship="Raider") == (14, 14)


def test_block_makes_for_the_route_of_a_target_that_is_out_of_reach():
    enemies = {"ships": [frigate("Raider", [30, 14])], "objective": {"escape": "Raider"}, "home_edge": "west"}
    assert after(fleets([frigate("Wayfarer", [10, 10])], enemies), "block", ship="Raider") == (17, 14)


def test_break_sight_takes_the_nearest_square_that_no_enemy_sees():
    foes = [(16, 10), (16, 13)]
    enemies = [frigate(f"Raider {number}", list(at)) for number, at in enumerate(foes)]
    battle = fleets([frigate("Wayfarer", [10, 15])], enemies, map=sky(WALL))
    hidden = [(x, y) for x in range(12) for y in range(32) if not any(sees(foe, (x, y), WALL) for foe in foes)]
    end = after(battle, "break_sight")
    assert end in hidden
    assert distance(end, (10, 15)) == min(distance(square, (10, 15)) for square in hidden)


def test_peek_steps_out_to_a_shot_and_leaves_the_movement_to_come_back():
    battle = duel({"at": [11, 11]}, {"at": [16, 10]}, map=sky(WALL))
    assert not sees((11, 11), (16, 10), WALL)
    assert sees(after(battle, "peek", ship="Raider"), (16, 10), WALL)
    battle.play("fire", weapon=0, ship="Raider", dice=[1])
    assert not sees((16, 10), after(battle, "break_sight"), WALL)


def test_peek_stays_put_if_it_could_not_come_back():
    battle = duel({"at": [11, 10], "speed": 3}, {"at": [16, 10]}, map=sky(WALL))
    assert after(battle, "peek", ship="Raider") == (11, 10)


def test_a_playbook_can_fire_from_behind_a_wall():
    lines = [{"do": "move", "stance": "peek", "if": "not last_move"}, {"do": "move", "stance": "break_sight"}, "fire"]
    sniper, battle = (
        vehenv.load_agent({"lines": lines}, "airship"),
        duel({"at": [11, 11]}, {"at": [16, 10]}, map=sky(WALL)),
    )
    while battle.view()["active"] == "Wayfarer":
        battle.play(vehenv.propose(sniper, battle))
    assert sum("fires" in event.text for event in battle.log) == 2
    assert not sees((16, 10), tuple(ship(battle)["at"]), WALL)
