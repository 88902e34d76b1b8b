"""AIR-18 to AIR-24: the Gunner's attacks."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    AT_WAYFARER,
    ENGINE,
    FIRST_GUN,
    SAVES,
    asked,
    bonus,
    damaged,
    duel,
    lost,
    needed,
    next_round,
    preview,
    rolls,
    state,
)


@pytest.mark.rule("AIR-18", "AIR-19", "AIR-20", "AIR-21", "AIR-22")
@pytest.mark.parametrize(
    ("verb", "edge"),
    [("fire", None), ("suppress", "disadvantage"), ("called_shot", "disadvantage"), ("overload", "advantage")],
)
def test_any_gunner_attacks_with_any_weapon_at_d20_plus_skill(verb, edge):
    battle = duel({"crew": ["gunner", {"role": "gunner", "tier": "elite"}]})
    aim = {"hardpoint": 0} if verb == "called_shot" else {}
    for by, skill in (("Gunner 1", 5), ("Gunner 2", 9)):
        for weapon in (0, 1):
            roll = preview(battle, verb, by=by, weapon=weapon, ship="Raider", **aim)
            assert (roll.purpose, roll.edge, bonus(roll), roll.against) == ("attack", edge, skill, 16)


@pytest.mark.rule("AIR-19")
def test_fire_deals_the_weapons_damage_to_the_hull(battle):
    battle.play("fire", **AT_RAIDER, dice=[11, 27])
    assert (lost(battle), asked(battle), state(battle, FIRST_GUN)) == (32, None, "healthy")


@pytest.mark.rule("AIR-20")
@pytest.mark.parametrize(("d20", "edge"), [(10, None), (11, "disadvantage")])
def test_suppression_does_no_damage_and_hinders_the_targets_next_attack(battle, d20, edge):
    battle.play("suppress", **AT_RAIDER, dice=[d20])
    assert (lost(battle), preview(battle, "fire", weapon=1, ship="Raider").edge) == (0, None)
    next_round(battle)
    battle.play("end_turn")
    assert rolls(battle.play("take_cover", dice=[2]))[0].edge is None
    assert rolls(battle.play("fire", **AT_WAYFARER, dice=[2]))[0].edge == edge
    assert preview(battle, "fire", weapon=1, ship="Wayfarer").edge is None


@pytest.mark.rule("AIR-21")
@pytest.mark.parametrize(("dice", "after"), [([10], "healthy"), ([11, 10], "healthy"), ([11, 11], "damaged")])
def test_a_called_shot_checks_the_hardpoint_and_spares_the_hull(dice, after):
    battle = duel(foe={"crew": ["pilot"]})
    battle.play("called_shot", **AT_RAIDER, hardpoint=ENGINE, dice=dice)
    assert (state(battle, ENGINE, "Raider"), state(battle, ENGINE), lost(battle)) == (after, "healthy", 0)


@pytest.mark.rule("AIR-22", "AIR-37")
@pytest.mark.parametrize(("d20", "count"), [(11, 7), (20, 14)])
def test_overload_adds_two_dice_which_a_critical_hit_doubles(battle, d20, count):
    roll = needed(battle, "overload", **AT_RAIDER, dice=[d20])
    assert (roll.count, roll.sides) == (count, 10)


@pytest.mark.rule("AIR-23")
@pytest.mark.parametrize(("dice", "damage"), [([2], 0), ([11, 40], 45)])
def test_overload_damages_the_weapon_hit_or_miss_after_dealing_full_damage(battle, dice, damage):
    battle.play("overload", **AT_RAIDER, dice=dice)
    assert (lost(battle), state(battle, FIRST_GUN), state(battle, FIRST_GUN + 1)) == (damage, "damaged", "healthy")


@pytest.mark.rule("AIR-23")
def test_neither_emergency_orders_nor_bracing_saves_an_overloaded_weapon(battle):
    battle.play("emergency_orders", dice=[11])
    battle.play("overload", **AT_RAIDER, dice=[2])
    assert (asked(battle), state(battle, FIRST_GUN)) == (None, "damaged")
    battle.play("redline", dice=[2])  # The orders are still there to cancel this check.


@pytest.mark.rule("AIR-24")
@pytest.mark.parametrize(("dice", "damage"), [([2], 0), ([11, 40], 22)])
def test_overloading_a_damaged_weapon_destroys_it(dice, damage):
    battle = duel({"utility": [damaged("standard")]})
    battle.play("overload", **AT_RAIDER, dice=[*dice, *SAVES])
    assert (lost(battle), state(battle, FIRST_GUN)) == (damage, "destroyed")
