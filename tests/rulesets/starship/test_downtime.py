"""Systems and wrecks once the battle is over. Mechanics is +5."""

import pytest

from tests.rulesets.starship.scenes import PERSONAL, REELING, STUNNED, duel, raider, told
from tests.scenes import of_crew, ship
from vehenv import Battle, IllegalOrder


def won(own=None, foe=None, **keys):
    """The players have won, and Raider is a wreck."""
    battle = duel(own, {"current_hp": 1, **(foe or {})}, **keys)
    battle.improvise(ship="Raider", damage=1)
    return battle


def refusal(battle, task, name):
    with pytest.raises(IllegalOrder) as caught:
        battle.downtime(task, ship=name)
    return caught.value.rule


@pytest.mark.rule("STR-98", "STR-123")
def test_rerouting_lifts_a_condition_a_step_at_a_time():
    battle, conditions = won(STUNNED), []
    for d20 in (10, 11, 12):  # Reeling takes 2 off
        battle.downtime("reroute", ship="Wayfarer", dice=[d20])
        conditions.append(ship(battle)["condition"])
    assert conditions == ["reeling", "reeling", "normal"]
    assert (refusal(battle, "reroute", "Wayfarer"), refusal(won(foe=REELING), "reroute", "Raider")) == (
        "STR-123",
        "STR-108",
    )


@pytest.mark.rule("STR-101", "STR-102", "STR-103", "STR-123")
def test_shields_are_repaired_and_then_restored_with_every_margin():
    battle, ratings = won({"shields": 22, "current_shields": 0}), []
    assert refusal(battle, "restore_shields", "Wayfarer") == "STR-103"
    for task, d20 in (("repair", 9), ("repair", 10), ("restore", 9), ("restore", 15), ("restore", 20)):
        battle.downtime(f"{task}_shields", ship="Wayfarer", dice=[d20])
        ratings.append(ship(battle)["shields"])
    assert (ratings, refusal(battle, "restore_shields", "Wayfarer")) == ([0, 5, 5, 15, 22], "STR-123")


@pytest.mark.rule("STR-21", "STR-118", "STR-124")
def test_the_last_wreck_vents_on_those_who_stay_and_the_winner_stands(tmp_path):
    battle = won(foe={"crew": ["operator", "gunner"]})
    assert "Raider's crew are still in danger" in battle.log[-1].text
    battle.downtime("end_turn", ship="Raider")
    battle.downtime("abandon", ship="Raider", by="gunner")
    assert (raider(battle)["air"], of_crew(battle, "hp", "Raider")) == (1, [30, 30])
    battle.downtime("end_turn", ship="Raider")
    assert (of_crew(battle, "hp", "Raider"), battle.winner, battle.orders()) == ([0, 30], "players", [])
    assert refusal(battle, "abandon", "Wayfarer") == "STR-118"
    battle.save(tmp_path / "battle.json")
    assert Battle.load(tmp_path / "battle.json").log == battle.log


@pytest.mark.rule("STR-107", "STR-124")
def test_a_patch_takes_its_turns():
    battle = won()
    battle.downtime("patch", ship="Raider", dice=[])
    assert refusal(battle, "patch", "Raider") == "STR-124"
    battle.downtime("end_turn", ship="Raider")
    assert "patch on Raider holds" in told(battle.downtime("patch", ship="Raider", dice=[10]))
    assert (raider(battle)["air"], refusal(battle, "end_turn", "Raider")) == (None, "STR-124")


@pytest.mark.rule("STR-29", "STR-30", "STR-124")
def test_the_last_wreck_falls_to_the_ground():
    battle = won(**PERSONAL)
    assert "Raider crashes" in told(battle.downtime("end_turn", ship="Raider", dice=[41]))
    assert (of_crew(battle, "hp", "Raider"), refusal(battle, "end_turn", "Raider")) == ([30 - 20], "STR-124")


@pytest.mark.rule("STR-106", "STR-124")
def test_a_vehicle_that_its_jury_rig_fails_vents_too():
    battle = duel({"current_hp": 1}, {"current_hp": 1})
    battle.play("jury_rig", dice=[20, 8])
    battle.improvise(ship="Wayfarer", damage=5)
    battle.improvise(ship="Raider", damage=1)
    assert (battle.winner, ship(battle)["status"], ship(battle)["air"]) == ("players", "disabled", 2)
