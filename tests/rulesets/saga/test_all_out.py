"""SAG-18 to SAG-25: All-Out Movement and maximum velocity."""

import pytest

from tests.rulesets.saga.scenes import RAMS, contact, crewed, duel, figures, run_all_out
from tests.scenes import AT_RAIDER, AT_WAYFARER, asked, lost, next_round, preview, refusal, ship, sky, verbs


def hurtling(own=None, **keys):
    """Wayfarer's turn after one at maximum velocity. It has come two squares south."""
    battle = duel(own, scale="character", **keys)
    run_all_out(battle)
    run_all_out(battle, "max_velocity")
    return battle


@pytest.mark.rule("SAG-18")
def test_all_out_spends_all_the_pilots_actions_for_four_times_the_speed():
    battle = duel()
    battle.play("all_out", dir="s")
    pilot = ship(battle)["crew"][0]
    assert [pilot["has_action"], pilot["has_bonus_action"], pilot["has_move_action"]] == [False] * 3
    assert refusal(battle, "move", square=[10, 27]) == "COM-12"
    battle.play("move", square=[10, 26])
    assert figures(battle, "at", "movement_left") == ([10, 26], 0)


@pytest.mark.rule("SAG-18")
def test_all_out_is_a_straight_line():
    battle = duel()
    battle.play("all_out", dir="se")
    assert [order.parameters["dir"] for order in battle.orders() if order.verb == "step"] == ["se"]
    assert refusal(battle, "step", dir="s") == "SAG-18"
    assert refusal(battle, "move", square=[13, 14]) is not None


@pytest.mark.rule("SAG-18")
@pytest.mark.parametrize(
    ("verb", "parameters", "rule"),
    [("step", {"dir": "s"}, "SAG-18"), ("dash", {}, "COM-22"), ("increase_speed", {}, "COM-22")],
)
def test_all_out_needs_the_whole_turn(verb, parameters, rule):
    battle = duel(crewed("pilot", specialist=True))
    battle.play(verb, **parameters)
    assert refusal(battle, "all_out", dir="s") == rule


@pytest.mark.rule("SAG-18", "COM-14")
@pytest.mark.parametrize(("course", "rule"), [("w", None), ("nw", None), ("n", "SAG-18")])
def test_an_all_out_vehicle_escapes_only_on_a_course_that_leaves_the_map(course, rule):
    battle = duel({"at": [0, 10]})
    battle.play("all_out", dir=course)
    assert refusal(battle, "escape") == rule


@pytest.mark.rule("SAG-19", "COM-13")
def test_all_out_needs_a_square_moved_last_turn():
    battle = duel()
    assert refusal(battle, "all_out", dir="s") is None
    next_round(battle)
    assert refusal(battle, "all_out", dir="s") == "SAG-19"
    battle.play("step", dir="n")
    next_round(battle)
    assert refusal(battle, "all_out", dir="s") is None


@pytest.mark.rule("SAG-20", "SAG-32", "SAG-35")
def test_an_all_out_vehicle_cannot_avoid_a_hazard_and_takes_double():
    battle = duel(map=sky({(10, 11): "!"}))
    battle.play("all_out", dir="s")
    battle.play("step", dir="s", dice=[7])
    assert (asked(battle), lost(battle, "Wayfarer")) == (None, 14)


@pytest.mark.rule("SAG-20", "SAG-32")
def test_after_its_run_an_all_out_vehicle_is_rammed_like_any_other():
    battle = contact()
    battle.play("end_turn")
    battle.play("all_out", dir="e")
    battle.play("end_turn")
    battle.play("ram", dir="e", dice=[RAMS])
    battle.play("avoid_collision", dice=[10, 14])
    assert lost(battle) == (14 + 6) // 2


@pytest.mark.rule("SAG-21")
@pytest.mark.parametrize(("dexterity", "ac"), [(3, 12), (0, 15), (-2, 15)])
def test_all_out_loses_a_dexterity_bonus_to_ac_until_the_next_turn(dexterity, ac):
    battle = duel({"dexterity": dexterity})
    battle.play("all_out", dir="s")
    battle.play("end_turn")
    assert preview(battle, "attack", **AT_WAYFARER).against == ac
    battle.play("end_turn")
    assert ship(battle)["ac"] == 15


@pytest.mark.rule("SAG-22")
def test_nobody_aboard_attacks_until_the_next_turn():
    battle = duel()
    battle.play("all_out", dir="s")
    assert [refusal(battle, verb, by="Gunner 1", **AT_RAIDER) for verb in ("attack", "full_attack")] == ["SAG-22"] * 2
    battle.play("coordinate", crew="Gunner 1")
    assert verbs(battle) == {"aim", "pass"}
    battle.play("pass")
    next_round(battle)
    assert refusal(battle, "attack", **AT_RAIDER) is None


@pytest.mark.rule("SAG-23", "SAG-25")
@pytest.mark.parametrize(
    ("keys", "scale", "rule"),
    [({}, "space", "SAG-23"), ({"scale": "space"}, "space", "SAG-23"), ({"scale": "character"}, "character", None)],
)
def test_only_character_scale_has_maximum_velocity(keys, scale, rule):
    battle = duel(**keys)
    assert (battle.view()["scale"], *figures(battle, "speed", "max_velocity")) == (scale, 4, 24)
    run_all_out(battle)
    assert refusal(battle, "max_velocity", dir="s") == rule


@pytest.mark.rule("SAG-23")
def test_maximum_velocity_comes_only_in_the_turn_after_all_out():
    battle = duel(scale="character")
    assert refusal(battle, "max_velocity", dir="s") == "SAG-23"
    run_all_out(battle)
    battle.play("step", dir="s")
    next_round(battle)
    assert refusal(battle, "max_velocity", dir="s") == "SAG-23"


@pytest.mark.rule("SAG-21", "SAG-22", "SAG-23", "SAG-32")
def test_maximum_velocity_is_all_out_movement_of_its_own_length():
    battle = duel({"max_velocity": 19}, scale="character", map=sky({(10, 12): "!"}))
    run_all_out(battle)
    battle.play("max_velocity", dir="s")
    assert figures(battle, "movement_left", "ac") == (19, 13)
    assert refusal(battle, "attack", by="Gunner 1", **AT_RAIDER) == "SAG-22"
    assert refusal(battle, "step", dir="e") == "SAG-18"
    battle.play("step", dir="s", dice=[5])
    assert lost(battle, "Wayfarer") == 10


@pytest.mark.rule("SAG-24")
@pytest.mark.parametrize(("verb", "movement", "compelled"), [("all_out", 16, False), ("max_velocity", 24, True)])
def test_after_maximum_velocity_the_turn_opens_with_a_compulsory_run(verb, movement, compelled):
    battle = hurtling()
    assert (verbs(battle), refusal(battle, "pass")) == ({"all_out", "max_velocity"}, "COM-36")
    battle.play(verb, dir="w")
    assert (ship(battle)["movement_left"], refusal(battle, "end_turn")) == (movement, "SAG-24")
    assert not ship(battle)["crew"][0]["has_action"]
    battle.play("step", dir="w")
    next_round(battle)
    assert (asked(battle) is not None) == compelled


@pytest.mark.rule("SAG-24")
def test_the_compulsory_step_is_waived_at_the_edge_of_the_map():
    battle = hurtling({"at": [10, 29]})
    battle.play("all_out", dir="s")
    assert refusal(battle, "end_turn") is None


@pytest.mark.rule("SAG-19", "SAG-24", "COM-36")
def test_the_compulsory_choice_lapses_if_the_vehicle_did_not_move():
    battle = duel(scale="character")
    run_all_out(battle)
    battle.play("max_velocity", dir="s")
    next_round(battle)
    assert (asked(battle), refusal(battle, "end_turn")) == (None, None)


@pytest.mark.rule("SAG-24", "COM-36")
def test_the_compulsory_choice_lapses_without_a_conscious_pilot():
    battle = duel(crewed("pilot", current_hp=1), scale="character", map=sky({(10, 12): "!"}))
    run_all_out(battle)
    battle.play("max_velocity", dir="s")
    battle.play("step", dir="s", dice=[2])
    next_round(battle)
    assert (asked(battle), refusal(battle, "end_turn")) == (None, None)


@pytest.mark.rule("SAG-11", "SAG-18", "SAG-46", "SAG-54")
def test_all_out_multiplies_rerouted_speed_but_not_a_coordinated_dash():
    battle = duel()
    battle.play("all_out", dir="s")
    battle.play("reroute", source="guns", to="engines")
    battle.play("coordinate", crew="pilot")
    battle.play("dash")
    assert ship(battle)["movement_left"] == 4 * 5 + 5
