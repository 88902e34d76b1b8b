"""SAG-49 to SAG-53: shields and the system operator."""

import pytest

from tests.rulesets.saga.scenes import crewed, duel, figures
from tests.scenes import AT_RAIDER, AT_WAYFARER, lost, next_round, refusal, ship


@pytest.mark.rule("SAG-49", "SAG-50", "SAG-52")
def test_shields_start_up_and_when_lowered_neither_stop_damage_nor_wear():
    battle = duel({"shields": 15})
    assert ship(battle)["shields_up"]
    battle.play("toggle_shields")
    assert refusal(battle, "recharge", by="System Operator") == "COM-22"
    battle.play("end_turn")
    battle.play("attack", **AT_WAYFARER, dice=[10, 20])
    assert figures(battle, "hp", "shields", "shields_up") == (180, 15, False)
    battle.play("end_turn")
    battle.play("toggle_shields")
    battle.play("end_turn")
    battle.play("attack", **AT_WAYFARER, dice=[10, 20])
    assert figures(battle, "hp", "shields", "shields_up") == (175, 10, True)


@pytest.mark.rule("SAG-51")
@pytest.mark.parametrize(("before", "d20", "after"), [(5, 11, 5), (5, 12, 10), (0, 12, 5), (12, 12, 15), (15, 20, 15)])
def test_recharge_adds_5_up_to_the_maximum(before, d20, after):
    own = {"shields": 15, "current_shields": before} | crewed("system_operator", skills={"use_computer": 8})
    battle = duel(own)
    battle.play("recharge", dice=[d20])
    next_round(battle)
    assert ship(battle)["shields"] == after


@pytest.mark.rule("SAG-52", "SAG-53", "SAG-60")
@pytest.mark.parametrize(
    ("rating", "damage", "after"),
    [(15, 14, (0, 15, 1)), (15, 15, (0, 15, 1)), (15, 16, (1, 10, 2)), (15, 40, (25, 10, 2)), (3, 10, (7, 0, 2))],
)
def test_damage_above_the_rating_reaches_the_hull_and_wears_the_shields(rating, damage, after):
    battle = duel(foe={"shields": rating})
    battle.play("attack", **AT_RAIDER, dice=[10, damage])
    assert (lost(battle), *figures(battle, "shields", "track", name="Raider")) == after


@pytest.mark.rule("SAG-53")
@pytest.mark.parametrize(
    ("bleed", "d20", "after"), [("none", 15, (200, 5)), ("hull", 15, (195, 5)), ("hull", 14, (200, 0))]
)
def test_a_recharge_may_cost_hp_but_no_step(bleed, d20, after):
    battle = duel({"shields": 15, "current_shields": 0}, options={"recharge_bleed": bleed})
    battle.play("recharge", dice=[d20])
    assert figures(battle, "hp", "shields", "track") == (*after, 1)


@pytest.mark.rule("SAG-53", "SAG-62")
def test_a_recharge_that_costs_the_last_hp_disables_the_vehicle():
    battle = duel({"shields": 15, "current_hp": 5}, options={"recharge_bleed": "hull"})
    battle.play("recharge", dice=[15])
    assert (ship(battle)["status"], battle.winner) == ("disabled", "enemies")


@pytest.mark.rule("SAG-49", "SAG-51")
def test_lowered_shields_can_be_recharged_and_stay_down():
    battle = duel({"shields": 15, "current_shields": 5})
    battle.play("toggle_shields")
    next_round(battle)
    battle.play("recharge", dice=[15])
    assert figures(battle, "shields", "shields_up") == (10, False)
