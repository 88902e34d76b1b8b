"""AIR-35 to AIR-40: mounts, critical hits and the order of damage."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    ENGINE,
    HULL,
    asked,
    bonus,
    damaged,
    destroyed,
    duel,
    lost,
    of_crew,
    preview,
    refusal,
    ship,
    state,
    verbs,
)
from vehenv import InputError

MOUNTS = [("light", 4, 8, 2, 4), ("standard", 5, 10, 5, 6), ("heavy", 6, 10, 10, 8), ("siege", 8, 10, 15, 10)]


def armed(mount, gap=3, **foe):
    return duel({"class": "battlecruiser", "utility": [mount]}, {"at": [10 + gap, 10], "hp": 1000, **foe})


@pytest.mark.rule("AIR-35", "AIR-37")
@pytest.mark.parametrize(("mount", "count", "sides", "flat", "_"), MOUNTS)
@pytest.mark.parametrize(("d20", "times"), [(15, 1), (20, 2)])
def test_each_mounts_damage_and_a_critical_hit_doubles_only_its_dice(mount, count, sides, flat, _, d20, times):
    battle = armed(mount)
    with pytest.raises(InputError):
        battle.play("fire", **AT_RAIDER, dice=[d20, times * count * sides + 1])
    battle.play("fire", **AT_RAIDER, dice=[d20, [sides] * count * times])
    assert lost(battle) == times * count * sides + flat


@pytest.mark.rule("AIR-35")
@pytest.mark.parametrize(("mount", "normal"), [(each[0], each[-1]) for each in MOUNTS])
def test_each_mounts_range(mount, normal):
    edges = [preview(armed(mount, gap), "fire", **AT_RAIDER).edge for gap in (normal, normal + 1, 2 * normal)]
    assert edges == [None, "disadvantage", "disadvantage"]
    assert refusal(armed(mount, 2 * normal + 1), "fire", **AT_RAIDER) == "COM-16"


@pytest.mark.rule("AIR-35")
@pytest.mark.parametrize(("mount", "hull"), [("light", "escort_frigate"), ("heavy", "dreadnought")])
def test_suiting_a_target_has_no_effect(mount, hull):
    assert bonus(preview(armed(mount, **{"class": hull}), "fire", **AT_RAIDER)) == 5


@pytest.mark.rule("AIR-36")
@pytest.mark.parametrize(
    ("hull", "allowed", "refused"),
    [
        ("scout_skiff", ["light"], ["heavy"]),
        ("scout_skiff", ["standard"], ["siege"]),
        ("escort_frigate", ["heavy", "heavy"], ["siege"]),
        ("war_brigantine", ["heavy", "heavy"], ["siege"]),
    ],
)
def test_a_class_limits_its_mounts(hull, allowed, refused):
    assert [each["mount"] for each in ship(duel({"class": hull, "utility": allowed}))["weapons"]] == allowed
    with pytest.raises(InputError, match="AIR-36"):
        duel({"class": hull, "utility": refused})


@pytest.mark.rule("AIR-36")
@pytest.mark.parametrize("hull", ["battlecruiser", "dreadnought", "sky_fortress"])
def test_a_large_class_takes_a_second_siege_mount_with_a_warning(hull):
    one, two = (duel({"class": hull, "utility": ["siege", other]}).encounter for other in ("heavy", "siege"))
    assert [sum("AIR-36" in each.cause for each in built.warnings) for built in (one, two)] == [0, 1]


@pytest.mark.rule("AIR-38")
@pytest.mark.parametrize(("verb", "dice"), [("fire", [20, 10]), ("overload", [20, 14]), ("suppress", [20])])
def test_a_critical_hit_with_any_attack_may_force_a_check_at_no_cost(verb, dice):
    battle = duel(foe={"crew": ["pilot"]})
    battle.play(verb, by="Gunner 2", **AT_RAIDER, dice=dice)
    assert asked(battle) == ("critical_check", "Wayfarer", "Gunner 2")
    battle.play("critical_check", hardpoint=ENGINE, dice=[11])
    assert (asked(battle), state(battle, ENGINE, "Raider"), state(battle, ENGINE)) == (None, "damaged", "healthy")
    assert all(of_crew(battle, "has_reaction"))


@pytest.mark.rule("AIR-38")
def test_the_attacker_may_pass(battle):
    battle.play("fire", **AT_RAIDER, dice=[20, 10])
    battle.play("pass", dice=[])
    assert (asked(battle), refusal(battle, "critical_check", hardpoint=HULL)) == (None, "COM-23")


@pytest.mark.rule("AIR-38")
def test_a_called_shots_own_check_resolves_first(battle):
    battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=[20, 11])
    assert asked(battle) == ("brace", "Raider", "Engineer")
    battle.play("brace", dice=[2])
    assert (asked(battle), state(battle, HULL, "Raider")) == (("critical_check", "Wayfarer", "Gunner 1"), "damaged")
    battle.play("critical_check", hardpoint=HULL, dice=[11, *[20] * 5])
    assert state(battle, HULL, "Raider") == "destroyed"


@pytest.mark.rule("AIR-38", "COM-23")
def test_no_check_is_offered_when_every_hardpoint_is_destroyed():
    wreck = {"hull": [destroyed("plating")], "engine": [destroyed("fins")], "utility": [destroyed("light")] * 2}
    battle = duel(foe=wreck)
    battle.play("fire", **AT_RAIDER, dice=[20, 10])
    assert asked(battle) is None


@pytest.mark.rule("AIR-39")
@pytest.mark.parametrize(("dice", "damage"), [([11, 30], 17), ([20, 60], 32)])
def test_a_damaged_weapon_deals_half_damage_bonus_included(dice, damage):
    battle = armed(damaged("standard"))
    assert preview(battle, "fire", **AT_RAIDER).edge is None
    battle.play("fire", **AT_RAIDER, dice=dice)
    assert lost(battle) == damage


@pytest.mark.rule("AIR-39")
def test_a_destroyed_weapon_cannot_attack():
    battle = armed(destroyed("standard"))
    assert refusal(battle, "fire", **AT_RAIDER) == "AIR-39"
    assert not verbs(battle) & {"fire", "suppress", "called_shot", "overload"}


@pytest.mark.rule("AIR-40")
@pytest.mark.parametrize(("roll", "damage", "shielding"), [(31, 6, 0), (16, 0, 0), (9, 0, 2)])
def test_damage_is_halved_then_meets_shielding_then_plating(roll, damage, shielding):
    weapon = {"damage": "1d100", "state": "damaged"}
    battle = armed(weapon, **{"class": "war_brigantine", "hull": ["plating", "shielding"]})
    battle.play("fire", **AT_RAIDER, dice=[15, roll])
    assert (lost(battle), ship(battle, "Raider")["shielding"]) == (damage, shielding)
