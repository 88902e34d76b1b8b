"""Shields, Hardness, conditions, ion damage, and what reaching 0 HP does to those aboard."""

import pytest

from tests.rulesets.starship.scenes import (
    ADJACENT,
    ON_RAIDER,
    PERSONAL,
    REELING,
    STUNNED,
    armed,
    deal,
    duel,
    exact,
    raider,
    saves,
    told,
    turn_of,
)
from tests.scenes import AT_RAIDER, bonus, lost, of_crew, preview, refusal, rolls


@pytest.mark.rule("STR-10", "STR-12", "STR-38")
@pytest.mark.parametrize(
    ("damage", "hull", "rating"), [(19, 0, 20), (20, 0, 20), (21, 0, 15), (25, 0, 15), (26, 1, 15)]
)
def test_shields_and_then_hardness_reduce_a_hit(damage, hull, rating):
    battle = duel(exact(), "strike_fighter")
    deal(battle, damage)
    assert (lost(battle), raider(battle)["shields"]) == (hull, rating)


@pytest.mark.rule("STR-11")
def test_shields_at_0_stop_nothing():
    battle = duel(exact(), {"shields": 5})
    deal(battle, 20)
    deal(battle, 20)
    assert (lost(battle), raider(battle)["shields"]) == (10 + 15, 0)


@pytest.mark.rule("STR-69")
def test_lowered_shields_neither_stop_damage_nor_weaken():
    battle = duel(exact(), "light_freighter")
    assert raider(battle)["shields_up"]
    turn_of(battle, "Raider")
    battle.play("toggle_shields", by="system operator", dice=[])
    assert (of_crew(battle, "has_bonus_action", "Raider")[2], of_crew(battle, "has_action", "Raider")[2]) == (
        False,
        True,
    )
    turn_of(battle, "Wayfarer")
    deal(battle, 40)
    assert (lost(battle), raider(battle)["shields"]) == (30, 25)
    turn_of(battle, "Raider")
    battle.play("toggle_shields", by="operator")
    assert raider(battle)["shields_up"]


@pytest.mark.rule("STR-12")
def test_a_save_and_resistance_come_before_shields_and_hardness():
    battle = duel(armed("rocket"), {"base": "strike_fighter", "at": [16, 10]})
    battle.play("fire_area", weapon=0, square=[16, 10], dice=[15, 90, 20])
    assert lost(battle) == (90 * 2 + 3) // 2 // 2 - 20 - 5


@pytest.mark.rule("STR-13", "STR-14", "STR-16")
def test_each_hit_that_reaches_the_threshold_worsens_the_condition_for_good():
    battle = duel(exact())
    seen = []
    for damage in (33, 34, 33):
        deal(battle, damage)
        seen.append(raider(battle)["condition"])
    turn_of(battle, "Wayfarer")
    assert [*seen, raider(battle)["condition"]] == ["normal", "reeling", "reeling", "reeling"]
    deal(battle, 34)
    for _ in range(3):
        turn_of(battle, "Wayfarer")
    assert raider(battle)["condition"] == "stunned"


@pytest.mark.rule("STR-13")
@pytest.mark.parametrize(
    ("verb", "parameters", "usual"), [("fire", AT_RAIDER, 7), ("dodge", {}, 7), ("jury_rig", {}, 5), ("scan", {}, 7)]
)
def test_reeling_takes_2_off_the_crews_rolls(verb, parameters, usual):
    assert bonus(preview(duel(), verb, **parameters)) == usual
    assert bonus(preview(duel(REELING), verb, **parameters)) == usual - 2


@pytest.mark.rule("STR-14")
@pytest.mark.parametrize(("verb", "parameters", "usual"), [("fire", AT_RAIDER, 7), ("jury_rig", {}, 5)])
def test_being_stunned_gives_disadvantage_instead(verb, parameters, usual):
    roll = preview(duel(STUNNED), verb, **parameters)
    assert (bonus(roll), roll.edge) == (usual, "disadvantage")


@pytest.mark.rule("STR-14", "STR-15")
def test_a_stunned_vehicle_neither_moves_nor_attempts_control_checks():
    battle = duel(STUNNED | {"traits": ["stealth"]})
    assert [refusal(battle, "step", dir="n"), refusal(battle, "ram", ship="Raider")] == ["STR-14"] * 2
    assert {refusal(battle, verb) for verb in ("dash", "dodge", "increase_speed", "hide")} == {"STR-15"}


@pytest.mark.rule("STR-15")
def test_a_stunned_vehicle_is_easy_to_hit_and_fails_saves_and_contests():
    battle = duel(armed("laser", "missile", "tractor"), STUNNED)
    assert preview(battle, "fire", **AT_RAIDER).edge == "advantage"
    assert not saves(battle.play("fire_area", **ON_RAIDER | {"weapon": 1}, dice=[15, 10]))
    assert lost(battle) == 23 - 5
    assert "Raider cannot contest it." in told(battle.play("tractor", weapon=2, ship="Raider", dice=[]))
    assert "held" in raider(battle)["effects"]


@pytest.mark.rule("STR-15")
def test_a_stunned_vehicle_is_not_offered_the_avoiding_of_a_ram():
    battle = duel(foe=ADJACENT | STUNNED)
    battle.play("ram", ship="Raider", dice=[20, 10, 20, 20])
    assert (lost(battle), battle.view()["prompt"]["verb"]) == (5, "push")


@pytest.mark.rule("STR-17", "STR-18")
@pytest.mark.parametrize(
    ("traits", "damage", "hull", "condition"),
    [
        ([], 19, 14, "normal"),
        ([], 20, 15, "reeling"),
        (["ion_vulnerable"], 19, 28, "normal"),
        (["ion_vulnerable"], 20, 30, "reeling"),
        (["ion_resistant"], 33, 28, "normal"),
        (["ion_resistant"], 34, 29, "reeling"),
    ],
)
def test_ion_damage_against_the_threshold(traits, damage, hull, condition):
    battle = duel(exact("ion"), {"traits": traits})
    deal(battle, damage)
    assert (lost(battle), raider(battle)["ion_damage"], raider(battle)["condition"]) == (hull, hull, condition)


@pytest.mark.rule("STR-17", "STR-22")
def test_ion_damage_does_not_count_double_for_destruction():
    battle = duel(exact("ion"), {"current_hp": 10})
    deal(battle, 33)
    assert raider(battle)["status"] == "disabled"


@pytest.mark.rule("STR-20", "STR-22")
@pytest.mark.parametrize(("damage", "dice", "status", "crew"), [(33, [], "disabled", 30), (34, [1], "destroyed", 16)])
def test_0_hp_disables_unless_the_hit_reaches_the_threshold(damage, dice, status, crew):
    battle = duel(exact(), {"current_hp": 10})
    deal(battle, damage, *dice)
    assert (raider(battle)["status"], of_crew(battle, "hp", "Raider"), battle.winner) == (status, [crew], "players")


@pytest.mark.rule("STR-23", "STR-25")
@pytest.mark.parametrize(("traits", "taken"), [([], [21, 10]), (["open"], [42, 21])])
def test_destruction_harms_occupants_by_their_cover(traits, taken):
    battle = duel(exact(), {"current_hp": 10, "tier": "elite", "traits": traits, "crew": ["operator", "passenger"]})
    deal(battle, 47, 5, 6)
    assert [80 - hp for hp in of_crew(battle, "hp", "Raider")] == taken


@pytest.mark.rule("STR-24", "STR-25")
@pytest.mark.parametrize(
    ("hp", "damage", "dice", "taken"), [(10, 25, [9], 10), (10, 25, [10], 5), (21, 25, [], 0), (10, 45, [9], 20)]
)
def test_a_critical_hit_that_leaves_0_hp_harms_occupants_once(hp, damage, dice, taken):
    battle = duel(exact(), {"current_hp": hp})
    deal(battle, damage, *dice, d20=20)
    assert of_crew(battle, "hp", "Raider") == [30 - taken]


@pytest.mark.rule("STR-25")
def test_an_occupant_uses_the_better_of_athletics_and_acrobatics():
    crew = [{"role": "operator", "skills": {"athletics": 1, "acrobatics": 3}}]
    check = rolls(deal(duel(exact(), {"current_hp": 1, "crew": crew}, **PERSONAL), 40, 12))[-1]
    assert (bonus(check), check.against) == (3, 15)
