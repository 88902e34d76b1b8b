"""The system operator's tasks, a droid's aid, and repairs between battles. Mechanics is +5."""

import pytest

from tests.rulesets.starship.scenes import REELING, STUNNED, deal, duel, effects, exact, raider, shape, told, turn_of
from tests.scenes import AT_RAIDER, asked, bonus, lost, of_crew, preview, refusal, rolls, ship, sky
from vehenv import IllegalOrder

FREIGHTER = {"base": "light_freighter", "current_shields": 5}
NO_SHIELDS_LEFT = {"shields": 20, "current_shields": 0}


def labour(battle, verb, turns, dice, **parameters):
    """Work for so many turns, rolling only in the last."""
    for _ in range(turns - 1):
        battle.play(verb, **parameters, dice=[])
        turn_of(battle, "Wayfarer")
    return battle.play(verb, **parameters, dice=dice)


def afterwards(own=None, damage=0, dice=()):
    """The battle is over, and Wayfarer has taken this hit in it."""
    battle = duel(own, round_limit=1)
    battle.improvise(ship="Wayfarer", damage=damage, dice=list(dice))
    while not battle.winner:
        battle.play("end_turn")
    return battle


def barred(battle, task, **parameters):
    with pytest.raises(IllegalOrder) as caught:
        battle.downtime(task, ship="Wayfarer", **parameters)
    return caught.value.rule


@pytest.mark.rule("STR-97", "STR-98")
@pytest.mark.parametrize(
    ("size", "mode", "turns", "dc"),
    [
        ("medium", None, 1, 15),
        ("large", "rushed", 1, 20),
        ("gargantuan", "normal", 4, 15),
        ("gargantuan", "rushed", 2, 20),
        ("dreadnaught", "rushed", 7, 20),
    ],
)
def test_rerouting_takes_the_size_modifier_in_turns_or_half_if_rushed(size, mode, turns, dc):
    battle = duel(REELING | {"size": size})
    (check,) = rolls(labour(battle, "reroute", turns, [dc - 3], mode=mode))
    assert (check.total, check.against, ship(battle)["condition"]) == (dc, dc, "normal")
    assert of_crew(battle, "has_action") == [False]


@pytest.mark.rule("STR-97")
@pytest.mark.parametrize("instead", [None, "patch"])
def test_skipping_a_turn_cancels_a_task(instead):
    battle = duel(REELING)
    battle.play("reroute", dice=[])
    turn_of(battle, "Wayfarer")
    if instead:
        battle.play(instead, dice=[])
    turn_of(battle, "Wayfarer")
    assert "Turns of work left: 1." in told(battle.play("reroute", dice=[]))


@pytest.mark.rule("STR-16", "STR-98")
@pytest.mark.parametrize(
    ("before", "d20", "after"), [("stunned", 10, "reeling"), ("stunned", 9, "stunned"), ("reeling", 11, "reeling")]
)
def test_a_reroute_mends_one_step_and_a_normal_failure_is_harmless(before, d20, after):
    battle = duel({"condition": before})
    labour(battle, "reroute", 2, [d20])
    assert (ship(battle)["condition"], lost(battle, "Wayfarer")) == (after, 0)


@pytest.mark.rule("STR-99")
@pytest.mark.parametrize(("damage", "after"), [(28, "reeling"), (29, "stunned")])
def test_a_rushed_failure_while_reeling_stuns_for_one_round_unless_hit(damage, after):
    battle = duel(REELING)
    assert "Wayfarer is Stunned. That lasts until" in told(battle.play("reroute", mode="rushed", dice=[16]))
    turn_of(battle, "Raider")
    assert ship(battle)["condition"] == "stunned"
    battle.improvise(ship="Wayfarer", damage=damage)
    turn_of(battle, "Wayfarer")
    assert ship(battle)["condition"] == after


@pytest.mark.rule("STR-100")
def test_a_rushed_failure_while_stunned_deals_damage():
    battle = duel(STUNNED | {"shields": 3})
    assert shape(rolls(battle.play("reroute", mode="rushed", dice=[14, 7]))[1]) == "2d6"
    turn_of(battle, "Wayfarer")
    assert (lost(battle, "Wayfarer"), ship(battle)["condition"]) == (7 - 3, "stunned")


@pytest.mark.rule("STR-101", "STR-102")
@pytest.mark.parametrize(("start", "end"), [(5, 10), (22, 25)])
def test_restoring_shields_rolls_first_and_pays_last(start, end):
    battle = duel(FREIGHTER | {"current_shields": start})
    battle.play("restore_shields", dice=[14])
    assert asked(battle) is None
    for _ in range(5):
        assert ship(battle)["shields"] == start
        turn_of(battle, "Wayfarer")
        battle.play("restore_shields", dice=[])
    assert ship(battle)["shields"] == end


@pytest.mark.rule("STR-101")
def test_a_failure_to_restore_does_nothing():
    battle = duel(FREIGHTER)
    battle.play("restore_shields", dice=[9])
    assert (ship(battle)["shields"], of_crew(battle, "task")) == (5, [None] * 3)
    assert refusal(duel(), "restore_shields") == "STR-101"


@pytest.mark.rule("STR-102")
def test_allocating_is_compulsory_and_leaves_at_least_one_round():
    battle = duel({"shields": 30, "current_shields": 5})
    battle.play("restore_shields", dice=[20])
    assert [refusal(battle, "pass"), refusal(battle, "allocate", count=2)] == ["COM-36", "STR-102"]
    battle.play("allocate", count=1)
    assert ship(battle)["shields"] == 15


@pytest.mark.rule("STR-102")
def test_a_one_round_task_spends_its_whole_margin_on_shields_without_asking():
    battle = duel({"size": "large", "shields": 30, "current_shields": 5})
    battle.play("restore_shields", dice=[20])
    assert (asked(battle), ship(battle)["shields"]) == (None, 20)


@pytest.mark.rule("STR-11", "STR-103")
@pytest.mark.parametrize(
    ("mode", "turns", "d20", "rating"), [("normal", 2, 10, 5), ("normal", 2, 9, 0), ("rushed", 1, 15, 5)]
)
def test_shields_at_0_first_need_repair(mode, turns, d20, rating):
    battle = duel(NO_SHIELDS_LEFT)
    assert refusal(battle, "restore_shields") == "STR-103"
    labour(battle, "repair_shields", turns, [d20], mode=mode)
    turn_of(battle, "Wayfarer")
    assert ship(battle)["shields"] == rating
    assert refusal(battle, "restore_shields" if rating else "repair_shields") is None
    assert refusal(battle, "repair_shields" if rating else "restore_shields") == "STR-103"


@pytest.mark.rule("STR-104")
def test_a_rushed_failure_destroys_the_shields():
    battle = duel(NO_SHIELDS_LEFT)
    battle.play("repair_shields", mode="rushed", dice=[14])
    turn_of(battle, "Wayfarer")
    assert (effects(battle), refusal(battle, "repair_shields")) == (["shields_destroyed"], "STR-104")


@pytest.mark.rule("STR-105")
@pytest.mark.parametrize(
    ("tier", "dice", "hp"), [("regular", [14], 100), ("regular", [15, 8], 110), ("elite", [11, 1], 105)]
)
def test_a_jury_rig_restores_1d8_and_proficiency(tier, dice, hp):
    battle = duel({"current_hp": 100, "tier": tier})
    assert [shape(roll) for roll in rolls(battle.play("jury_rig", dice=dice))] == ["1d20", "1d8"][: len(dice)]
    assert ship(battle)["hp"] == hp


@pytest.mark.rule("STR-106")
@pytest.mark.parametrize(
    ("rigs", "damage", "dice", "hp", "status"),
    [(1, 0, [], 20, "active"), (1, 25, [], 0, "disabled"), (3, 25, [20], 0, "destroyed")],
)
def test_jury_rigs_give_way_as_one_hit_when_the_battle_ends_and_the_winner_stands(rigs, damage, dice, hp, status):
    battle = duel({"current_hp": 20, "shields": 20}, {"current_hp": 1})
    for _ in range(rigs):
        battle.play("jury_rig", dice=[20, 8])
        turn_of(battle, "Wayfarer")
    battle.improvise(ship="Wayfarer", damage=damage)
    battle.improvise(ship="Raider", damage=1, dice=dice)
    assert (ship(battle)["hp"], ship(battle)["status"], battle.winner) == (hp, status, "players")


@pytest.mark.rule("STR-19", "STR-106")
@pytest.mark.parametrize(("die", "healed", "returns"), [(1, 9, 0), (2, 10, 0), (8, 16, 6)])
def test_repairs_heal_ion_damage_first_triple_and_for_good(die, healed, returns):
    battle = duel(exact("ion"), {"current_hp": 100}, round_limit=1)
    deal(battle, 15)
    turn_of(battle, "Raider")
    battle.play("jury_rig", dice=[20, die])
    assert (raider(battle)["hp"], raider(battle)["ion_damage"]) == (90 + healed, max(0, 10 - healed))
    battle.play("end_turn")
    assert raider(battle)["hp"] == 90 + healed - returns


@pytest.mark.rule("STR-108", "COM-37")
@pytest.mark.parametrize(
    ("damage", "dice", "missing"), [(20, [9], 20), (20, [10, 6], 12), (30, [11], 30), (30, [12, 6], 22)]
)
def test_an_hours_repair_is_dc_15_and_conditions_apply(damage, dice, missing):
    battle = afterwards(damage=damage)
    battle.downtime("repair", ship="Wayfarer", dice=dice)
    assert lost(battle, "Wayfarer") == missing


@pytest.mark.rule("STR-108", "STR-109", "COM-37")
def test_when_downtime_is_refused():
    assert barred(duel(), "repair") == "COM-37"
    assert barred(afterwards({"current_hp": 1}, 1), "repair") == "STR-108"
    assert barred(afterwards(), "limp") == "STR-109"
    assert barred(afterwards("bomber"), "repair", by="gunner") == "STR-119"


@pytest.mark.rule("STR-109")
def test_a_disabled_vehicle_can_be_made_to_limp_at_1_hp():
    battle = afterwards({"current_hp": 1}, 1)
    battle.downtime("limp", ship="Wayfarer", dice=[14])
    assert ship(battle)["status"] == "disabled"
    assert battle.downtime("limp", ship="Wayfarer", dice=[15])[-1].amount == 4  # a regular's level, in hours
    assert [ship(battle)[key] for key in ("status", "hp", "condition", "air")] == ["active", 1, "reeling", None]
    battle.downtime("repair", ship="Wayfarer", dice=[12, 3])
    assert (ship(battle)["hp"], battle.winner) == (6, "enemies")


@pytest.mark.rule("STR-110")
@pytest.mark.parametrize("task", ["repair", "limp"])
def test_a_destroyed_vehicle_is_scrap(task):
    assert barred(afterwards({"current_hp": 1}, 29, [20]), task) == "STR-110"


@pytest.mark.rule("STR-114")
def test_aid_gives_advantage_on_the_next_check_and_not_on_attacks():
    battle = duel("strike_fighter")
    battle.play("aid", crew="operator", dice=[])
    assert of_crew(battle, "has_action") == [True, False]
    assert preview(battle, "fire", **AT_RAIDER).edge is None
    assert rolls(battle.play("increase_speed", by="operator", dice=[15]))[0].edge == "advantage"
    assert preview(battle, "dodge").edge is None


@pytest.mark.rule("STR-114")
def test_aid_lasts_one_round_and_is_not_spent_on_a_collision_save():
    battle = duel("strike_fighter", map=sky({(10, 9): "!"}))
    battle.play("aid", crew="operator")
    save = rolls(battle.play("step", dir="n", dice=[40, 10, 10]))[1]
    assert (bonus(save), save.edge, preview(battle, "dodge").edge) == (5, None, "advantage")
    turn_of(battle, "Wayfarer")
    assert preview(battle, "dodge").edge is None
