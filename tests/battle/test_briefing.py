"""`brief`, on scripted dice and against whole logs."""

import re
from dataclasses import replace

import pytest

import vehenv
from tests.scenes import fleets, frigate
from tests.shipped import RULESETS
from vehenv import Event, Order, brief

HIT, MISS = [15, 20], [2]  # +5 against AC 16; the damage is 20 + 5


def gulls(**wayfarer):
    return fleets([frigate("Gull", [13, 10], count=2)], [frigate("Wayfarer", [10, 10], **wayfarer)])


def fire(battle, dice):
    weapon = next(each.weapon for each in battle.orders() if each.verb == "fire")
    return battle.play("fire", weapon=weapon, ship="Wayfarer", dice=dice)


def test_a_sides_attacks_on_one_ship_are_one_sentence():
    battle = gulls()
    fire(battle, HIT), fire(battle, MISS), battle.play("end_turn"), fire(battle, HIT)
    told = "Round 1. Gull 1 and 2 attack Wayfarer, and land two hits for 50 damage."
    assert brief(battle.encounter, battle.log) == told


def test_any_slice_can_be_told():
    battle = gulls(current_hp=130, crew=["pilot"])
    assert brief(battle.encounter, battle.log) == brief(battle.encounter, []) == ""
    assert brief(battle.encounter, fire(battle, MISS)) == "Gull 1 attacks Wayfarer, but misses."
    told = "Gull 1 attacks Wayfarer, and lands a hit for 25 damage, leaving it badly hurt."
    assert brief(battle.encounter, fire(battle, [*HIT, 20])) == told
    assert brief(battle.encounter, battle.play("evade")) == "Gull 1 heels over and weaves."
    assert brief(battle.encounter, battle.play("step", dir="s")) == "Gull 1 changes position."


def test_a_loss_follows_its_cause():
    battle = gulls(current_hp=25)
    told = "Gull 1 attacks Wayfarer, and lands a hit for 25 damage. Wayfarer is destroyed. The players win."
    assert brief(battle.encounter, fire(battle, HIT)) == told


def test_a_parting_shot_comes_before_the_parting():
    battle = fleets([frigate("Gull", [0, 10]), frigate("Tern", [5, 5])], [frigate("Wayfarer", [3, 10])])
    events = fire(battle, MISS) + battle.play("escape")
    assert brief(battle.encounter, events) == "Gull attacks Wayfarer, but misses. Gull gets away."


def test_an_order_that_the_glossary_does_not_know_is_told_with_its_harm():
    battle = gulls()
    breath = Event("order", "X", "Gull 1 breathes fire.", "Gull 1", order=Order("breathe", ship="Wayfarer"))
    burn = Event("hull_damage", "COM-02", "", "Wayfarer", amount=30, left=220)
    assert (
        brief(battle.encounter, [breath, burn]) == "Gull 1 breathes fire. Gull 1 attacks Wayfarer, and deals 30 damage."
    )
    assert brief(battle.encounter, [replace(burn, amount=40)]) == "Wayfarer takes 40 damage."


def test_names_are_left_as_they_are():
    battle = fleets([frigate("{0}, and run", [13, 10])], [frigate("{own}, but miss", [10, 10])])
    told = brief(battle.encounter, battle.play("fire", weapon=0, ship="{own}, but miss", dice=MISS))
    assert told == "{0}, and run attacks {own}, but miss, but misses."


@pytest.mark.parametrize("ruleset", RULESETS)
def test_whole_battles_are_short_and_lose_no_ship(ruleset):
    for seed in range(4):
        stories = ["waves", "motives", "capture", "ambush"]
        loaded = vehenv.generate_encounter(ruleset, seed, settings={"ships": 2, "stories": stories})
        battle = vehenv.fight(loaded, "drilled", "reckless", seed)
        told = brief(loaded, battle.log)
        assert len(told) < len(vehenv.transcript(battle.log)) / 3
        assert ("a draw." if battle.winner == "draw" else f"The {battle.winner} win.") in told
        assert not re.search(r"None|[{}]|\[\d", told)
        for name, ship in battle.view()["ships"].items():
            if ship["status"] == "destroyed" and ruleset == "airship":
                assert f"{name} is destroyed" in told or " are destroyed" in told
        assert all(isinstance(brief(loaded, step), str) for step in battle.history)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_glossary_lists_only_what_there_is(ruleset):
    rules = vehenv.load_encounter(f"{ruleset}/duel").ruleset
    listed = dict(rules.glossary["brief"])
    assert set(listed.pop("orders")) <= set(rules.glossary["aloud"])
    assert {kind for kinds in listed.values() for kind in kinds} <= {event.id for event in rules.events}
