"""SAG-08 to SAG-17: moving, and the pilot's actions."""

import pytest

from tests.rulesets.saga.scenes import ACE, MISS, crewed, duel, figures, run_all_out
from tests.scenes import AT_RAIDER, AT_WAYFARER, next_round, of_crew, preview, refusal, rolls, ship

SPECIALIST = crewed("pilot", specialist=True)


@pytest.mark.rule("SAG-08", "SAG-44")
def test_piloting_takes_the_move_action_unless_the_vehicle_is_stationary():
    battle = duel({"crew": [ACE]})
    assert refusal(battle, "full_attack", **AT_RAIDER) == "SAG-44"
    battle.play("full_stop")
    assert refusal(battle, "full_attack", **AT_RAIDER) is None
    next_round(battle)
    assert refusal(battle, "full_attack", **AT_RAIDER) is None
    battle.play("step", dir="n")
    assert refusal(battle, "full_attack", **AT_RAIDER) == "SAG-44"
    assert refusal(battle, "attack", **AT_RAIDER) is None


@pytest.mark.rule("SAG-08", "SAG-43")
def test_a_pilot_who_has_made_a_full_attack_cannot_step():
    battle = duel({"crew": [ACE]})
    battle.play("full_stop")
    next_round(battle)
    battle.play("full_attack", **AT_RAIDER, dice=MISS * 2)
    assert refusal(battle, "step", dir="n") == "SAG-08"


@pytest.mark.rule("SAG-04", "SAG-08")
def test_a_gunner_cannot_make_a_full_attack_and_then_fly():
    battle = duel()
    battle.play("full_attack", **AT_RAIDER, dice=MISS)
    battle.play("take_role", by="Gunner 1", role="pilot")
    assert refusal(battle, "step", dir="n") == "SAG-08"


@pytest.mark.rule("SAG-09")
def test_a_vehicle_moves_up_to_its_speed_and_keeps_its_actions():
    battle = duel()
    assert refusal(battle, "move", square=[10, 15]) == "COM-12"
    battle.play("move", square=[10, 14])
    assert (ship(battle)["at"], refusal(battle, "step", dir="s")) == ([10, 14], "COM-12")
    assert all(of_crew(battle, "has_action"))


@pytest.mark.rule("SAG-10")
@pytest.mark.parametrize(("out", "back"), [("n", "s"), ("e", "w"), ("se", "nw"), ("sw", "ne")])
def test_a_vehicle_cannot_reverse_within_a_turn(out, back):
    battle = duel()
    battle.play("step", dir=out)
    assert refusal(battle, "step", dir=back) == "SAG-10"
    next_round(battle)
    assert refusal(battle, "step", dir=back) is None


@pytest.mark.rule("SAG-10", "COM-35")
def test_a_move_goes_round_to_the_square_just_left():
    battle = duel()
    battle.play("step", dir="n")
    battle.play("move", square=[10, 10])
    assert figures(battle, "at", "movement_left") == ([10, 10], 1)


@pytest.mark.rule("SAG-11")
def test_dash_adds_the_speed_to_this_turns_movement():
    battle = duel()
    battle.play("step", dir="n")
    battle.play("dash")
    assert (*figures(battle, "speed", "movement_left"), of_crew(battle, "has_action")[0]) == (4, 7, False)
    next_round(battle)
    assert ship(battle)["movement_left"] == 4


@pytest.mark.rule("SAG-12")
@pytest.mark.parametrize(("verb", "parameters"), [("step", {"dir": "n"}), ("dash", {})])
def test_full_stop_is_illegal_after_moving_or_dashing(verb, parameters):
    battle = duel()
    battle.play(verb, **parameters)
    assert refusal(battle, "full_stop") == "SAG-12"
    next_round(battle)
    assert refusal(battle, "full_stop") is None


@pytest.mark.rule("SAG-12", "SAG-14")
def test_a_full_stop_lasts_until_a_step_in_a_later_turn():
    battle = duel()
    assert ship(battle)["effects"] == []
    battle.play("full_stop")
    assert (of_crew(battle, "has_action")[0], of_crew(battle, "has_bonus_action")[0]) == (True, False)
    battle.play("dash")
    assert refusal(battle, "step", dir="n") == "SAG-14"
    next_round(battle)
    assert ship(battle)["effects"] == ["full_stop"]
    battle.play("step", dir="n")
    assert ship(battle)["effects"] == []


@pytest.mark.rule("SAG-13")
@pytest.mark.parametrize(("option", "rule"), [("barred", "SAG-13"), ("allowed", None)])
def test_full_stop_in_the_turn_after_going_all_out(option, rule):
    battle = duel(options={"stop_after_all_out": option})
    run_all_out(battle)
    assert refusal(battle, "full_stop") == rule
    next_round(battle)
    assert refusal(battle, "full_stop") is None


@pytest.mark.rule("SAG-15", "SAG-16")
@pytest.mark.parametrize(("total", "speed"), [(13, 3), (19, 3), (20, 5), (24, 5), (25, 6), (29, 6), (30, 7)])
def test_increase_speed_goes_by_the_margin_and_lasts_until_the_next_turn(total, speed):
    battle = duel(crewed("pilot", specialist=True, skills={"pilot": 12}))
    battle.play("increase_speed", dice=[total - 12])
    assert figures(battle, "speed", "movement_left") == (speed, speed)
    assert (of_crew(battle, "has_action")[0], of_crew(battle, "has_bonus_action")[0]) == (True, False)
    battle.play("end_turn")
    assert ship(battle)["speed"] == speed
    battle.play("end_turn")
    assert ship(battle)["speed"] == 4


@pytest.mark.rule("SAG-16")
def test_increase_speed_comes_before_stepping():
    battle = duel(SPECIALIST)
    battle.play("step", dir="n")
    assert refusal(battle, "increase_speed") == "SAG-16"


@pytest.mark.rule("SAG-11", "SAG-15", "COM-12")
@pytest.mark.parametrize(("d20", "movement"), [(14, 6), (15, 10)])
def test_a_change_of_speed_counts_in_a_dash_already_made(d20, movement):
    battle = duel(SPECIALIST)
    battle.play("dash")
    battle.play("increase_speed", dice=[d20])
    assert ship(battle)["movement_left"] == movement


@pytest.mark.rule("SAG-17")
def test_fighting_defensively_hinders_attacks_both_ways_until_the_next_turn():
    def edges(shot):
        return [rolls(battle.play("attack", **shot | {"weapon": gun}, dice=MISS))[0].edge for gun in (0, 1)]

    battle = duel()
    battle.play("fight_defensively")
    assert edges(AT_RAIDER) == ["disadvantage"] * 2
    assert preview(battle, "recharge").edge is None
    battle.play("end_turn")
    assert edges(AT_WAYFARER) == ["disadvantage"] * 2
    battle.play("end_turn")
    assert edges(AT_RAIDER) == [None] * 2
    battle.play("end_turn")
    assert edges(AT_WAYFARER) == [None] * 2


@pytest.mark.rule("SAG-17", "COM-27")
@pytest.mark.parametrize(("declare_first", "rule"), [(True, "COM-27"), (False, None)])
@pytest.mark.parametrize(("verb", "parameters"), [("fight_defensively", {}), ("all_out", {"dir": "n"})])
def test_what_hinders_the_gunners_must_come_before_their_attacks(verb, parameters, declare_first, rule):
    battle = duel(options={"declare_first": declare_first})
    battle.play("aim", weapon=1, ship="Raider")
    assert refusal(battle, verb, **parameters) is None
    battle.play("attack", **AT_RAIDER, dice=MISS)
    assert refusal(battle, verb, **parameters) == rule


@pytest.mark.rule("SAG-17", "SAG-46", "COM-27")
def test_the_pilots_own_attack_does_not_bar_flying_defensively():
    battle = duel({"crew": [ACE, "commander"]})
    battle.play("attack", **AT_RAIDER, dice=MISS)
    battle.play("coordinate", crew="pilot")
    assert refusal(battle, "fight_defensively") is None
