"""The odds that an ability's facts quote, against icepool's exact figures."""

import pytest
from icepool import d, d20

from tests.scenes import OWN_TRICK, TRICK, crew_with, fleets, frigate, with_ability

DAMAGES = {"8d6": (8 @ d(6), 0), "3d10+2d6": (3 @ d(10) + 2 @ d(6), 0), "2d4+7": (2 @ d(4), 7), "1d8-3": (d(8), -3)}
# The target's keys, the damage that it stops, and the least hit that harms it.
TARGETS = [
    ({}, 0, 0),
    ({"hull": ["plating"]}, 3, 0),
    ({"hull": ["plating"], "damage_threshold": 12}, 3, 12),
]


def exactly(figure):
    return pytest.approx(float(figure), rel=1e-5, abs=1e-6)


def harm(rolled, stopped, least, halved=False):
    hit = rolled.map(lambda total: max(0, total) // (2 if halved else 1))
    return hit.map(lambda total: max(0, total - stopped) if total >= least else 0)


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize(("foe", "stopped", "least"), TARGETS)
def test_an_attack(damage, foe, stopped, least):
    dice, flat = DAMAGES[damage]
    normal, critical = (harm(each + flat, stopped, least) for each in (dice, 2 @ dice))
    dealt = d20.map(lambda face: critical if face == 20 else normal if face + 6 >= 16 else 0)
    facts = with_ability(foe | {"current_hp": 20, "ac": 16}, damage=damage, attack=6).facts("use", **TRICK)
    assert facts["chance"] == exactly(11 / 20)
    assert facts["expected_damage"] == exactly(dealt.mean())
    assert facts["kill_chance"] == exactly((dealt >= 20).mean())


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize(("foe", "stopped", "least"), TARGETS)
def test_a_check_and_then_a_save(damage, foe, stopped, least):
    dice, flat = DAMAGES[damage]
    whole, half = (harm(dice + flat, max(0, stopped - 1), least, halved) for halved in (False, True))
    dealt = (d20 + 5 >= 12).if_else((d20 + 3 >= 17).if_else(half, whole), 0)
    foe = foe | {"crew": crew_with("pilot", skills={"save": 3}), "current_hp": 10}
    facts = with_ability(foe, damage=damage, check=12, save=17, piercing=1).facts("use", **TRICK)
    assert facts["chance"] == exactly(14 / 20)
    assert facts["expected_damage"] == exactly(dealt.mean())
    assert facts["kill_chance"] == exactly((dealt >= 10).mean())


def test_an_area_adds_up_its_enemies_and_counts_its_allies_apart():
    blast = {"name": "Trick", "damage": "4d6", "area": 1, "uses": 3}
    own = [frigate("Wayfarer", [10, 10], abilities=[blast]), frigate("Friend", [12, 10])]
    battle = fleets(own, [frigate("Raider", [13, 10]), frigate("Other", [14, 11], hull=["plating"])])
    facts = battle.facts("use", **TRICK)
    assert facts["expected_damage"] == exactly((4 @ d(6)).mean() + harm(4 @ d(6), 3, 0).mean())
    assert (facts["allies_caught"], facts["harm_to_allies"], facts["uses_left"]) == (1, exactly(14), 3)


@pytest.mark.parametrize("missing", [0, 7, 100])
def test_healing_counts_only_what_is_missing(missing):
    battle = with_ability(own={"current_hp": 250 - missing}, heal="2d8+2")
    restored = (2 @ d(8) + 2).map(lambda total: min(total, missing))
    assert battle.facts("use", **OWN_TRICK)["healing"] == exactly(restored.mean())


def test_an_effect_moves_the_odds_of_a_gun():
    battle = with_ability(role="gunner", cost="free", effect={"attack": -5, "damage": 10, "advantage": True})
    battle.play("use", **OWN_TRICK)
    dealt = d20.highest(2).map(lambda face: 10 @ d(10) + 15 if face == 20 else 5 @ d(10) + 15 if face >= 16 else 0)
    facts = battle.facts("fire", by="Gunner 1", weapon=0, ship="Raider")
    assert facts["expected_damage"] == exactly(dealt.mean())
