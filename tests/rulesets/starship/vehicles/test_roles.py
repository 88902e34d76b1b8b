"""Taking a role, by an order or by the GM's ruling."""

import pytest

from tests.rulesets.starship.scenes import duel, turn_of
from tests.scenes import AT_RAIDER, bonus, of_crew, preview, refusal, ship
from vehenv import InputError

CREW = {"crew": ["operator", {"role": "gunner", "skills": {"pilot": 9}}, "passenger"]}


@pytest.mark.rule("STR-119", "STR-122")
@pytest.mark.parametrize("role", ["operator", "pilot"])
def test_with_the_operator_out_another_member_takes_the_controls_for_free(role):
    battle = duel(CREW)
    battle.overrule("Wayfarer", member="operator", hp=0)
    assert (refusal(battle, "step", dir="n"), ship(battle)["ac"]) == ("STR-119", 13)
    battle.play("take_role", by="gunner", role=role, dice=[])
    assert of_crew(battle, "roles") == [["passenger"], ["operator", "gunner"], ["passenger"]]
    assert (refusal(battle, "step", dir="n"), ship(battle)["ac"], bonus(preview(battle, "dodge"))) == (
        None,
        16,
        9 + 4 - 2,
    )


@pytest.mark.rule("STR-122")
@pytest.mark.parametrize(("verb", "given"), [("step", {"dir": "n"}), ("fire", AT_RAIDER), ("toggle_shields", {})])
def test_controls_that_have_been_used_change_hands_only_in_the_next_turn(verb, given):
    battle = duel(CREW)
    battle.play(verb, **given)
    assert refusal(battle, "take_role", by="gunner", role="operator") == "STR-122"
    turn_of(battle, "Wayfarer")
    assert refusal(battle, "take_role", by="gunner", role="operator") is None


@pytest.mark.rule("STR-122", "COM-42")
def test_a_passenger_may_take_a_gun_and_one_role_a_turn():
    battle = duel(CREW)
    battle.play("take_role", by="Passenger", role="gunner")
    assert of_crew(battle, "roles") == [["operator"], ["gunner"], ["gunner"]]
    assert refusal(battle, "fire", by="Passenger", **AT_RAIDER) is None
    assert refusal(battle, "take_role", by="Passenger", role="system_operator") == "COM-42"


@pytest.mark.rule("STR-119", "STR-122")
def test_the_gm_may_set_a_role_but_not_leave_a_vehicle_without_an_operator():
    battle = duel(foe=CREW)
    battle.overrule("Raider", member="Gunner", role="operator")
    battle.overrule("Raider", member="Operator", role="droid")
    assert of_crew(battle, "roles", "Raider") == [["droid"], ["operator"], ["passenger"]]
    with pytest.raises(InputError, match="exactly one operator"):
        battle.overrule("Raider", member="Gunner", role="gunner")
    turn_of(battle, "Raider")
    assert bonus(preview(battle, "dodge", by="Gunner")) == 9 + 4 - 2
