"""SAG-37 to SAG-44: the copilot and the gunners."""

import pytest

from tests.rulesets.saga.scenes import MISS, contact, crewed, duel, figures, two_raiders, wounds
from tests.scenes import AT_RAIDER, bonus, lost, next_round, preview, refusal, rolls, ship, sky

VETERAN = crewed("gunner", tier="veteran")
AT_CORSAIR = {"weapon": 0, "ship": "Corsair"}


@pytest.mark.rule("SAG-37")
def test_help_gives_the_next_pilot_check_advantage():
    battle = contact(crewed("pilot", specialist=True))
    battle.play("help")
    assert rolls(battle.play("recharge", dice=[2]))[0].edge is None
    assert rolls(battle.play("attack", **AT_RAIDER, dice=MISS))[0].edge is None
    assert preview(battle, "ram", dir="e").edge == "advantage"
    assert rolls(battle.play("increase_speed", dice=[2]))[0].edge == "advantage"
    assert preview(battle, "ram", dir="e").edge is None


@pytest.mark.rule("SAG-34", "SAG-37", "COM-25")
def test_help_lasts_one_round():
    battle = contact()
    battle.play("help")
    battle.play("end_turn")
    rammed = battle.copy()
    rammed.play("ram", dir="w", dice=[2])
    assert preview(rammed, "avoid_collision").edge == "advantage"
    battle.play("end_turn")
    assert preview(battle, "ram", dir="e").edge is None


@pytest.mark.rule("SAG-38")
@pytest.mark.parametrize("size", ["large", "colossal_station"])
def test_whoever_becomes_copilot_can_help_in_any_vehicle(size):
    battle = contact({"size": size, "crew": ["pilot", "passenger"]})
    battle.play("take_role", by="Passenger", role="copilot")
    battle.play("help")
    assert preview(battle, "ram", dir="e").edge == "advantage"


@pytest.mark.rule("SAG-39")
def test_the_copilot_may_run_one_gun_and_fires_it_as_an_action():
    battle = duel()
    battle.play("take_role", by="Copilot", role="gun_1")
    assert refusal(battle, "attack", by="Copilot", **AT_RAIDER) == "SAG-41"
    battle.play("attack", by="Copilot", weapon=1, ship="Raider", dice=[10, 9])
    assert (lost(battle), refusal(battle, "help", by="Copilot")) == (9, "COM-22")


@pytest.mark.rule("SAG-40")
@pytest.mark.parametrize("crew", [["pilot", "copilot"], ["pilot", "copilot", {"role": "gunner", "current_hp": 0}]])
def test_a_weapon_that_nobody_runs_cannot_fire(crew):
    battle = duel({"crew": crew})
    assert refusal(battle, "attack", **AT_RAIDER) is not None
    battle.play("take_role", by="pilot", role="gun_0")
    assert refusal(battle, "attack", **AT_RAIDER) is None


@pytest.mark.rule("SAG-41")
@pytest.mark.parametrize(("dice", "damage"), [([9], 0), ([10, [1, 2, 3, 4]], 10), ([20, [2] * 8], 16)])
def test_an_attack_is_d20_plus_skill_and_its_damage_the_dice_alone(dice, damage):
    battle = duel()
    battle.play("attack", **AT_RAIDER, dice=dice)
    assert (lost(battle), wounds(battle, "Raider")) == (damage, {0})
    assert refusal(battle, "aim", by="Gunner 1", **AT_RAIDER) == "COM-22"


@pytest.mark.rule("SAG-41", "COM-17", "COM-43")
def test_an_attack_counts_the_attack_skill_the_weapons_bonus_and_cover():
    own = crewed("gunner", skills={"attack": 8}) | {"weapons": [{"base": "laser", "to_hit": 1}]}
    roll = preview(duel(own, map=sky({(12, 10): "~"})), "attack", **AT_RAIDER)
    assert (bonus(roll), roll.against) == (9, 17)


@pytest.mark.rule("SAG-42")
def test_aim_waits_for_the_actors_next_attack_on_that_target():
    battle = two_raiders()
    battle.play("aim", **AT_RAIDER)
    assert refusal(battle, "attack", by="Gunner 1", **AT_RAIDER) == "COM-22"
    assert rolls(battle.play("attack", weapon=1, ship="Raider", dice=MISS))[0].edge is None
    edges = []
    for shot in (AT_CORSAIR, AT_RAIDER, AT_RAIDER):
        next_round(battle)
        edges.append(rolls(battle.play("attack", **shot, dice=MISS))[0].edge)
    assert edges == [None, "advantage", None]


@pytest.mark.rule("SAG-42")
def test_a_new_aim_replaces_the_old():
    battle = two_raiders()
    for shot in (AT_RAIDER, AT_CORSAIR):
        battle.play("aim", **shot)
        next_round(battle)
    assert [preview(battle, "attack", **shot).edge for shot in (AT_RAIDER, AT_CORSAIR)] == [None, "advantage"]


@pytest.mark.rule("SAG-42")
@pytest.mark.parametrize(("gap", "rule"), [(8, None), (9, "COM-16")])
def test_aim_needs_range_but_no_line_of_fire(gap, rule):
    battle = duel(foe={"at": [10 + gap, 10]}, map=sky({(11, 10): "#"}))
    assert refusal(battle, "aim", by="Gunner 1", **AT_RAIDER) == rule


@pytest.mark.rule("SAG-43")
def test_extra_attack_works_only_in_a_full_attack():
    battle = duel(VETERAN)
    assert len(rolls(battle.copy().play("attack", **AT_RAIDER, dice=MISS))) == 1
    battle.play("full_attack", **AT_RAIDER, dice=[8, 10, 8, 20])
    gunner = ship(battle)["crew"][5]
    assert (lost(battle), gunner["has_action"], gunner["has_move_action"]) == (30, False, False)
    assert refusal(battle, "step", dir="n") is None


@pytest.mark.rule("SAG-43", "SAG-52", "SAG-60")
def test_each_shot_of_a_full_attack_meets_what_the_last_one_left():
    battle = duel(VETERAN, {"shields": 10})
    events = battle.play("full_attack", **AT_RAIDER, dice=[8, 12, 7, 12])
    assert [roll.against for roll in rolls(events)[::2]] == [15, 14]
    assert (lost(battle), *figures(battle, "shields", "track", name="Raider")) == (2 + 7, 0, 3)


@pytest.mark.rule("SAG-43", "COM-28")
def test_a_full_attack_stops_when_its_target_is_disabled():
    battle = duel(VETERAN, {"current_hp": 4})
    assert len(rolls(battle.play("full_attack", **AT_RAIDER, dice=[8, 4]))) == 2
    assert battle.winner == "players"


@pytest.mark.rule("SAG-43")
def test_each_attack_of_a_full_attack_may_pick_its_own_target():
    battle = two_raiders(crewed("gunner", attacks=3))
    battle.play("split_attack", **AT_RAIDER, dice=[10, 11])
    assert refusal(battle, "attack", by="Gunner 1", **AT_RAIDER) == "COM-22"
    battle.play("full_attack", weapon=0, ship="Corsair", dice=[10, 12, 10, 13])
    assert (lost(battle), lost(battle, "Corsair")) == (11, 25)
    assert refusal(battle, "split_attack", by="Gunner 1", **AT_RAIDER) == "COM-22"


@pytest.mark.rule("SAG-43")
@pytest.mark.parametrize("splits", [True, False])
def test_the_attacks_that_a_disabled_target_leaves_are_offered_against_the_next(splits):
    battle = two_raiders(VETERAN, options={"full_attack_splits": splits})
    battle.overrule("Raider", hp=4)
    battle.play("full_attack", **AT_RAIDER, dice=[8, 4])
    assert refusal(battle, "full_attack", by="Gunner 1", weapon=0, ship="Corsair") == (None if splits else "COM-22")
    next_round(battle)
    assert len(rolls(battle.play("full_attack", weapon=0, ship="Corsair", dice=MISS * 2))) == 2


@pytest.mark.rule("SAG-42", "SAG-43", "SAG-47", "COM-26")
def test_only_the_first_shot_of_a_full_attack_is_aimed_and_evaluated():
    battle = duel(VETERAN)
    battle.play("evaluate", ship="Raider", dice=[10])
    battle.play("aim", **AT_RAIDER)
    next_round(battle)
    shots = rolls(battle.play("full_attack", **AT_RAIDER, dice=MISS * 2))
    assert [(shot.edge, bonus(shot)) for shot in shots] == [("advantage", 9), (None, 7)]
