"""Locks, follow-ups, and avoiding missiles. Raider is a corvette (AC 14, control -1) unless a test says otherwise."""

import pytest

from tests.rulesets.starship.scenes import armed, craft, duel, raider, saves, shape, told, turn_of
from tests.scenes import AT_RAIDER, asked, bonus, lost, of_crew, preview, refusal, rolls, ship

PARTIAL, FULL = 11, 12


def locked(d20, launchers=1, foe="corvette", weapon="missile", **keys):
    battle = duel(armed(*[weapon] * launchers), foe, **keys)
    for index in range(launchers):
        battle.play("lock", weapon=index, ship="Raider", dice=[d20])
    turn_of(battle, "Wayfarer")
    return battle


@pytest.mark.rule("STR-53", "STR-54")
@pytest.mark.parametrize(
    ("d20", "rule", "edge"), [(6, "STR-52", None), (7, None, None), (11, None, None), (12, None, "advantage")]
)
def test_a_lock_allows_fire_and_a_full_one_gives_advantage(d20, rule, edge):
    battle = locked(d20)
    assert refusal(battle, "fire", **AT_RAIDER) == rule
    assert rule or preview(battle, "fire", **AT_RAIDER).edge == edge


@pytest.mark.rule("STR-53")
def test_a_lock_is_computer_use_with_the_modifiers_of_an_attack():
    battle = duel(armed("photon torpedo", crew=[{"role": "operator", "skills": {"use_computer": 9}}]))
    roll = preview(battle, "lock", **AT_RAIDER)
    assert (bonus(roll), roll.edge, roll.against) == (9 + 2, "disadvantage", 16 + 5)
    assert refusal(duel(), "lock", **AT_RAIDER) == "STR-53"


@pytest.mark.rule("STR-52", "STR-54")
def test_a_lock_serves_its_maker_against_its_target_next_turn_only():
    battle = duel(armed("missile", "laser"), "corvette", enemies=[craft("Escort", [12, 11])])
    battle.play("lock", by="gunner", **AT_RAIDER, dice=[FULL])
    assert refusal(battle, "fire", by="operator", **AT_RAIDER) == "STR-52"
    turn_of(battle, "Wayfarer")
    assert [refusal(battle, "fire", by=role, **AT_RAIDER) for role in ("operator", "gunner")] == ["STR-52", None]
    assert refusal(battle, "fire", by="gunner", weapon=0, ship="Escort") == "STR-52"
    turn_of(battle, "Wayfarer")
    assert refusal(battle, "fire", by="gunner", **AT_RAIDER) == "STR-52"


@pytest.mark.rule("STR-54")
def test_a_guided_hit_harms_only_its_target():
    battle = locked(FULL, enemies=[craft("Escort", [12, 10])])
    battle.play("fire", **AT_RAIDER, dice=[10])
    battle.play("pass", dice=[40])
    assert (lost(battle), lost(battle, "Escort"), ship(battle)["weapons"][0]["shots"]) == (83 - 55, 0, 2)


@pytest.mark.rule("STR-55")
def test_a_full_lock_miss_follows_up_as_a_bonus_action_that_costs_no_shot():
    battle = locked(FULL)
    battle.play("fire", **AT_RAIDER, dice=[2])
    assert refusal(battle, "follow_up", weapon=0) == "STR-55"
    turn_of(battle, "Wayfarer")
    battle.play("fire_area", weapon=0, square=[20, 20], dice=[10])
    assert rolls(battle.play("follow_up", weapon=0, dice=[10]))[0].edge is None
    battle.play("pass", dice=[40])
    assert (lost(battle), ship(battle)["weapons"][0]["shots"], of_crew(battle, "has_bonus_action")) == (28, 1, [False])


@pytest.mark.rule("STR-55")
def test_an_unused_follow_up_is_forfeited():
    battle = locked(FULL)
    battle.play("fire", **AT_RAIDER, dice=[2])
    turn_of(battle, "Wayfarer")
    turn_of(battle, "Wayfarer")
    assert refusal(battle, "follow_up", weapon=0) == "STR-55"


@pytest.mark.rule("STR-56")
@pytest.mark.parametrize("follows_up", [False, True])
def test_a_missed_follow_up_or_partial_lock_explodes_on_the_targets_square(follows_up):
    battle = locked(FULL if follows_up else PARTIAL, enemies=[craft("Escort", [13, 11])])
    if follows_up:
        battle.play("fire", **AT_RAIDER, dice=[2])
        turn_of(battle, "Wayfarer")
    verb, parameters = ("follow_up", {"weapon": 0}) if follows_up else ("fire", AT_RAIDER)
    events = battle.play(verb, **parameters, dice=[2, 30, 2, 20])
    assert [save.edge for save in saves(events)] == ["advantage"] * 2
    assert (lost(battle), lost(battle, "Escort")) == (63 - 55, 31 - 5)
    turn_of(battle, "Wayfarer")
    assert refusal(battle, "follow_up", weapon=0) == "STR-55"


@pytest.mark.rule("STR-57")
@pytest.mark.parametrize("weapon", ["missile", "rocket", "photon torpedo"])
def test_beating_the_attack_total_avoids_ordnance(weapon):
    battle = locked(FULL, weapon=weapon)
    battle.play("fire", **AT_RAIDER, dice=[8])
    assert asked(battle) == ("avoid_missile", "Raider", "Operator")
    assert "can follow up" in told(battle.play("avoid_missile", dice=[17]))
    assert (lost(battle), of_crew(battle, "has_reaction", "Raider")[0]) == (0, False)


@pytest.mark.rule("STR-57", "STR-64")
def test_a_tie_avoids_nothing_and_is_a_failed_maneuver():
    battle = locked(FULL)
    battle.play("fire", **AT_RAIDER, dice=[8])
    strain = rolls(battle.play("avoid_missile", dice=[16, 9, 40]))[1]
    assert (shape(strain), lost(battle)) == ("6d6", 83 - 55)  # the shields stop the 9


@pytest.mark.rule("STR-56", "STR-57")
def test_an_avoided_partial_lock_still_explodes():
    battle = locked(PARTIAL)
    battle.play("fire", **AT_RAIDER, dice=[8])
    assert saves(battle.play("avoid_missile", dice=[20, 40, 1]))[0].edge == "advantage"
    assert lost(battle) == 83 - 55


@pytest.mark.rule("STR-57")
def test_guns_and_area_fire_cannot_be_avoided():
    battle = duel(armed("laser", "missile"), "corvette")
    battle.play("fire", **AT_RAIDER, dice=[15, 10])
    battle.play("fire_area", weapon=1, square=[12, 10], dice=[15, 40, 1])
    assert (asked(battle), lost(battle)) == (None, 28)


@pytest.mark.rule("STR-58")
@pytest.mark.parametrize(("total", "avoided"), [(19, 1), (20, 2), (24, 2), (25, 3)])
def test_one_total_avoids_each_further_hit_of_a_barrage_by_5_more(total, avoided):
    battle = locked(FULL, 3, {"base": "corvette", "dexterity": 12})  # control +9
    battle.play("fire", **AT_RAIDER, dice=[8])
    battle.play("avoid_missile", dice=[total - 9])
    for index in (1, 2):
        battle.play("fire", weapon=index, ship="Raider", dice=[8] if index < avoided else [8, 8])
    assert told(battle.log).count("Raider avoids the missile.") == avoided
    assert raider(battle)["hp"] == 900


@pytest.mark.rule("STR-58", "STR-115")
def test_a_droid_may_avoid_what_the_operator_passes_and_the_barrage_counts_from_there():
    battle = locked(20, 2, "strike_fighter")
    battle.play("fire", **AT_RAIDER, dice=[8])
    battle.play("pass")
    assert asked(battle) == ("avoid_missile", "Raider", "Droid")
    battle.play("pass", dice=[8])
    battle.play("fire", weapon=1, ship="Raider", dice=[8])
    assert "avoids the missile" in told(battle.play("avoid_missile", dice=[11]))
