"""AIR-42: boarding."""

import pytest

from tests.scenes import (
    bonus,
    crew_with,
    damaged,
    destroyed,
    duel,
    lost,
    needed,
    next_round,
    of_crew,
    refusal,
    rolls,
)

pytestmark = pytest.mark.rule("AIR-42")

BOARD = {"hardpoint": 2, "ship": "Raider"}
WIN = [20, 1]


def alongside(utility=("boarding_tools",), **foe):
    return duel({"utility": list(utility)}, {"at": [11, 11], **foe})


def test_boarding_needs_tools_and_distance_1():
    assert refusal(alongside(), "board", **BOARD) is None
    assert refusal(alongside(at=[12, 11]), "board", **BOARD) == "AIR-42"
    assert refusal(alongside(["standard", "boarding_tools"]), "board", **BOARD) == "AIR-42"


def test_each_module_boards_once_a_turn():
    battle = alongside(["boarding_tools"] * 2)
    battle.play("board", **BOARD, dice=[1, 20])
    assert refusal(battle, "board", **BOARD) == "AIR-42"
    assert refusal(battle, "board", hardpoint=3, ship="Raider") is None
    next_round(battle)
    assert refusal(battle, "board", **BOARD) is None


@pytest.mark.parametrize(
    ("crew", "defence"),
    [(crew_with("captain", tier="elite"), 9), (crew_with("captain", current_hp=0), 0), (["pilot"], 0)],
)
def test_the_contest_is_against_the_captains_skill_and_sensors_do_not_help(crew, defence):
    battle = alongside(["boarding_tools", "sensors"], crew=crew)
    assert [bonus(roll) for roll in rolls(battle.play("board", **BOARD, dice=[1, 20]))] == [5, defence]


def test_a_natural_20_is_not_special():
    battle = alongside(tier="elite")
    battle.play("board", **BOARD, dice=[20, 16])
    assert of_crew(battle, "hp", "Raider") == [80] * 5


@pytest.mark.parametrize(("face", "victim"), [(1, 0), (2, 2), (4, 4)])
def test_the_victim_is_rolled_among_the_conscious(face, victim):
    battle = alongside(crew=crew_with("pilot", current_hp=0), hull=["plating"])
    assert needed(battle, "board", **BOARD, dice=WIN).sides == 4
    expected = [30, 0, 30, 30, 30]
    expected[victim] -= 13
    battle.play("board", **BOARD, dice=[*WIN, face, 13])
    assert (of_crew(battle, "hp", "Raider"), lost(battle)) == (expected, 0)


@pytest.mark.rule("AIR-41")
@pytest.mark.parametrize(("tools", "count"), [("boarding_tools", 4), (damaged("boarding_tools"), 2)])
def test_the_tools_state_sets_the_damage(tools, count):
    battle = alongside([tools])
    battle.play("board", **BOARD, dice=[*WIN, 1, [6] * count])
    assert of_crew(battle, "hp", "Raider")[0] == 30 - 6 * count


@pytest.mark.rule("AIR-41")
def test_destroyed_tools_are_unusable():
    assert refusal(alongside([destroyed("boarding_tools")]), "board", **BOARD) == "AIR-41"


@pytest.mark.parametrize(("damage", "hp", "temporary"), [(3, 30, 1), (10, 24, 0)])
def test_temporary_hp_go_first(damage, hp, temporary):
    battle = alongside([damaged("boarding_tools")])
    battle.play("end_turn")
    battle.play("rally", mode="hp", dice=[20, 4])
    battle.play("end_turn")
    battle.play("board", **BOARD, dice=[*WIN, 2, damage])
    assert of_crew(battle, "hp", "Raider") == [30, hp, 30, 30, 30]
    assert of_crew(battle, "temporary_hp", "Raider") == [4, temporary, 4, 4, 4]
