"""COM-28 to COM-31: ships that are out, objectives and the round limit."""

import gymnasium
import pytest

from tests.scenes import AT_RAIDER, duel, fleets, frigate, next_round, refusal, ship, sky
from vehenv import InputError

FRAIL = {"current_hp": 1}


def convoy(players="destroy", enemies="destroy", **keys):
    """Two frail ships a side, each on its home edge and in range of the others."""
    own = [frigate("Wayfarer", [0, 0], **FRAIL), frigate("Consort", [0, 1], **FRAIL)]
    foes = [frigate("Raider", [4, 0], **FRAIL), frigate("Corsair", [4, 1], **FRAIL)]
    return fleets(
        {"ships": own, "objective": players}, {"ships": foes, "objective": enemies}, map={"size": [5, 2]}, **keys
    )


def sink(battle, name, weapon=0):
    battle.play("fire", weapon=weapon, ship=name, dice=[15, 5])


def rounds_until_the_end(battle):
    turns = 0
    while not battle.winner:
        battle.play("end_turn")
        turns += 1
    return turns / len(battle.encounter.ships)


@pytest.mark.rule("COM-28")
@pytest.mark.parametrize("status", ["destroyed", "disabled", "escaped"])
def test_an_inactive_ship_blocks_nothing_is_no_target_and_takes_no_turn(status):
    own = frigate("Wayfarer", [30, 10], utility=["standard", "boarding_tools"])
    raider = frigate("Raider", [31, 10], crew=[{"role": "pilot", "hp": 1}], **FRAIL)
    battle = fleets([own], [raider, frigate("Corsair", [31, 20])])
    if status == "destroyed":
        sink(battle, "Raider")
    elif status == "disabled":
        battle.play("board", hardpoint="boarding tools", ship="Raider", dice=[20, 1, 1, 4])
    battle.play("end_turn")
    if status == "escaped":
        battle.play("escape")
    for name in ("Corsair", "Wayfarer", "Corsair"):
        assert battle.deciding == name
        battle.play("end_turn")
    assert (ship(battle, "Raider")["status"], battle.winner) == (status, None)
    assert refusal(battle, "fire", **AT_RAIDER) == refusal(battle, "target_lock", ship="Raider") == "COM-28"
    assert refusal(battle, "step", dir="e") is None


@pytest.mark.rule("COM-28")
def test_a_ship_that_is_lost_in_its_own_turn_ends_it():
    players = [frigate("Wayfarer", [10, 10], **FRAIL), frigate("Consort")]
    battle = fleets(players, [frigate("Raider")], map=sky({(11, 10): "!"}))
    battle.play("step", dir="e", dice=[2])
    assert battle.deciding == "Consort"


@pytest.mark.rule("COM-29", "COM-30")
def test_destroy_is_met_as_soon_as_the_last_enemy_is_lost():
    battle = convoy()
    sink(battle, "Raider")
    assert battle.winner is None
    sink(battle, "Corsair", weapon=1)
    assert (battle.winner, battle.view()["winner"], battle.orders()) == ("players", "players", [])
    assert refusal(battle, "end_turn") == "COM-29"


@pytest.mark.rule("COM-29", "COM-30")
@pytest.mark.parametrize("objective", ["destroy", {"survive": 1}])
def test_a_side_that_flees_the_map_has_lost(objective):
    battle = convoy(players=objective)
    battle.play("escape")
    assert battle.winner is None
    battle.play("escape")
    assert battle.winner == "enemies"


@pytest.mark.rule("COM-29")
@pytest.mark.parametrize("objective", [{"escape": "Wayfarer"}, {"survive": 9}])
def test_a_side_with_no_active_ship_loses_whatever_the_others_objective(objective):
    battle = convoy(players=objective)
    sink(battle, "Raider")
    sink(battle, "Corsair", weapon=1)
    assert battle.winner == "players"


@pytest.mark.rule("COM-29", "COM-30")
def test_the_named_ships_escape_wins_though_it_leaves_no_active_ship():
    battle = convoy(players={"escape": "Consort"})
    battle.play("escape")
    assert battle.winner is None
    battle.play("escape")
    assert battle.winner == "players"


@pytest.mark.rule("COM-30")
@pytest.mark.parametrize(("sunk", "winner"), [("Raider", "players"), ("Corsair", None)])
def test_losing_the_named_ship_loses(sunk, winner):
    battle = convoy(enemies={"escape": "Raider"})
    sink(battle, sunk)
    assert battle.winner == winner


@pytest.mark.rule("COM-30")
def test_the_ship_that_must_escape_is_one_of_the_sides_own():
    with pytest.raises(InputError, match="Raider"):
        convoy(players={"escape": "Raider"})


@pytest.mark.rule("COM-30")
@pytest.mark.parametrize("side", ["players", "enemies"])
def test_survive_is_met_when_round_n_ends(side):
    battle = convoy(**{side: {"survive": 3}})
    assert (rounds_until_the_end(battle), battle.winner) == (3, side)


@pytest.mark.rule("COM-30")
def test_one_active_ship_is_enough_to_survive():
    battle = convoy(enemies={"survive": 2})
    sink(battle, "Corsair")
    next_round(battle)
    for _ in range(3):
        assert battle.winner is None
        battle.play("end_turn")
    assert battle.winner == "enemies"


@pytest.mark.rule("COM-29")
def test_sides_that_win_together_draw():
    battle = convoy({"survive": 2}, {"survive": 2})
    assert (rounds_until_the_end(battle), battle.winner) == (2, "draw")


@pytest.mark.rule("COM-31")
@pytest.mark.parametrize(
    ("keys", "rounds", "winner"),
    [
        ({}, 30, "draw"),
        ({"round_limit": 2}, 2, "draw"),
        ({"players": {"survive": 30}}, 30, "players"),
        ({"enemies": {"survive": 33}}, 33, "enemies"),
    ],
)
def test_no_winner_by_the_round_limit_is_a_draw(keys, rounds, winner):
    battle = convoy(**keys)
    assert (rounds_until_the_end(battle), battle.winner) == (rounds, winner)


@pytest.mark.rule("COM-31")
@pytest.mark.parametrize(("objective", "truncates"), [("destroy", True), ({"survive": 1}, False)])
def test_only_the_round_limits_draw_is_a_truncation(objective, truncates):
    document = duel({"hp": 9999}, {"hp": 9999}, round_limit=1).encounter.document
    document = document | {side: document[side] | {"objective": objective} for side in ("players", "enemies")}
    env = gymnasium.make("vehenv/Airship-v0", encounter=document, actions="menu")
    env.reset(seed=0)
    terminated = truncated = False
    while not (terminated or truncated):
        _, _, terminated, truncated, info = env.step(0)
    assert (terminated, truncated, info["winner"]) == (not truncates, truncates, "draw")
