"""COM-65."""

import pytest

import vehenv
from tests.scenes import AT_RAIDER, beast, fleets, frigate, lost, refusal, ship
from vehenv_agents.study.battles.motives import motive_for

pytestmark = pytest.mark.rule("COM-65")
BITE, CLAW = ({"ability": name, "ship": "Wayfarer"} for name in ("Bite", "Claw"))


def hunt(**keys):
    """It is Wayfarer's turn."""
    return fleets([frigate("Wayfarer", [10, 10])], [beast(**keys)])


def its_turn(**keys):
    battle = hunt(**keys)
    battle.play("end_turn")
    return battle


def test_it_attacks_once_with_each_weapon():
    battle = its_turn()
    battle.play("use", dice=[9, 11], **BITE)
    assert refusal(battle, "use", **BITE)
    battle.play("use", dice=[8], **CLAW)
    assert lost(battle, "Wayfarer") == 15
    assert refusal(battle, "use", **BITE)


def test_with_more_attacks_than_weapons_it_repeats_one():
    battle = its_turn(attacks=3)
    for attack in (BITE, CLAW, BITE):
        battle.play("use", **attack)
    assert refusal(battle, "use", **CLAW)


@pytest.mark.parametrize("breath_first", [True, False])
def test_its_action_is_an_ability_or_its_attacks(breath_first):
    battle, breath = (
        its_turn(abilities=[{"name": "Breath", "damage": "4d6"}]),
        {"ability": "Breath", "ship": "Wayfarer"},
    )
    first, second = (breath, BITE) if breath_first else (BITE, breath)
    battle.play("use", **first)
    assert refusal(battle, "use", **second)


def test_it_has_no_crew_to_give_orders_to_or_to_aim_at():
    battle = hunt()
    assert ship(battle, "Raider")["crew"] == []
    assert refusal(battle, "overload", **AT_RAIDER) is None
    assert refusal(battle, "target_lock", ship="Raider") == "COM-65"
    battle.play("end_turn")
    assert refusal(battle, "emergency_repair") == "COM-65"


def test_it_is_slain():
    battle = hunt(current_hp=5)
    assert "Raider is slain." in [event.text for event in battle.play("fire", dice=[15, 20], **AT_RAIDER)]
    assert battle.winner == "players"


@pytest.mark.parametrize("agent", ["drilled", "ace", "reckless", {"lines": ["move"]}], ids=str)
def test_any_agent_makes_its_attacks(agent):
    battle, agent = its_turn(), vehenv.load_agent(agent, "airship")
    used = []
    while battle.deciding == "Raider":
        order = vehenv.propose(agent, battle)
        used += [order.ability] * (order.verb == "use")
        battle.play(order)
    assert sorted(used) == ["Bite", "Claw"]


def test_it_obeys_a_motive():
    battle, drilled = its_turn(flees_at="50%", current_hp=90), vehenv.load_agent("drilled", "airship")
    while battle.deciding == "Raider":
        battle.play(vehenv.propose(drilled, battle))
    assert ship(battle, "Raider")["at"][0] == 17


def test_a_stock_creature_has_each_copy_of_a_weapon():
    seen = ship(fleets([frigate("Wayfarer")], [{"name": "Raider", "base": "dragon"}]), "Raider")
    assert ([each["name"] for each in seen["weapons"]], seen["attacks"]) == (["Bite", "Claw 1", "Claw 2"], 3)


def test_advice_for_one_that_must_capture():
    battle = fleets([frigate("Wayfarer", [10, 10])], {"objective": {"capture": "Wayfarer"}, "ships": [beast()]})
    battle.play("end_turn")
    order = vehenv.Order("end_turn")
    assert motive_for(battle, order, battle.facts(order)) is None
