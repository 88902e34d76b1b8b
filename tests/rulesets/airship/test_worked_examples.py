"""The worked examples of the rules page. Chances are found by playing every face of every d20."""

from fractions import Fraction

import pytest

from tests.scenes import (
    AT_RAIDER,
    ENGINE,
    FIRST_GUN,
    HULL,
    asked,
    damaged,
    duel,
    lost,
    outcomes,
    rolls,
    state,
)


def chance_of_success(battle, verb, **parameters):
    seen = len(battle.log)
    ends = outcomes(battle, verb, **parameters)
    return sum(chance for chance, after in ends if rolls(after.log[seen:])[0].result not in ("miss", "failure"))


def mean_damage(battle):
    """Damage is linear in the dice, so each hit is played with dice that average their mean."""
    mean = 0
    for chance, after in outcomes(battle, "fire", **AT_RAIDER):
        attack, *damage = rolls(after.log[len(battle.log) :])
        for roll in damage:
            highest = battle.copy()
            highest.play("fire", **AT_RAIDER, dice=[attack.natural, roll.count * roll.sides])
            mean += chance * Fraction(lost(after) + lost(highest), 2)
    return mean


@pytest.mark.rule("AIR-19", "AIR-35")
@pytest.mark.parametrize(("dice", "damage"), [([11, [3, 7, 10, 1, 6]], 32), ([10], 0)])
def test_1_a_standard_mount_against_ac_16(battle, dice, damage):
    battle.play("fire", **AT_RAIDER, dice=dice)
    assert lost(battle) == damage


@pytest.mark.rule("AIR-37", "AIR-38")
def test_2_a_light_mounts_critical_hit():
    battle = duel({"utility": ["light"]})
    battle.play("fire", **AT_RAIDER, dice=[20, [1, 2, 3, 4, 5, 6, 7, 8]])
    assert (lost(battle), asked(battle)) == (38, ("critical_check", "Wayfarer", "Gunner 1"))


@pytest.mark.rule("AIR-19", "AIR-31")
@pytest.mark.parametrize(
    ("attack_run", "hit", "mean"),
    [(False, Fraction(11, 20), Fraction(77, 4)), (True, Fraction(319, 400), Fraction(143, 5))],
)
def test_3_and_4_a_standard_mount_against_ac_15(attack_run, hit, mean):
    battle = duel(foe={"ac": 15})
    if attack_run:
        battle.play("attack_run", dice=[20])
    assert (chance_of_success(battle, "fire", **AT_RAIDER), mean_damage(battle)) == (hit, mean)
    facts = battle.facts("fire", **AT_RAIDER)
    assert (facts["chance"], facts["expected_damage"]) == pytest.approx((float(hit), float(mean)))


@pytest.mark.rule("AIR-15", "AIR-21", "AIR-31")
@pytest.mark.parametrize(
    ("lock", "attack_run", "expected"),
    [(False, False, Fraction(81, 800)), (True, False, Fraction(9, 40)), (True, True, Fraction(279, 800))],
)
def test_5_a_called_shot_against_ac_17(lock, attack_run, expected):
    battle = duel(foe={"ac": 17, "crew": ["pilot"]})
    if lock:
        battle.play("target_lock", ship="Raider", dice=[20])
    if attack_run:
        battle.play("attack_run", dice=[20])
    ends = outcomes(battle, "called_shot", **AT_RAIDER, hardpoint=HULL)
    assert sum(chance for chance, after in ends if state(after, HULL, "Raider") == "damaged") == expected


@pytest.mark.rule("AIR-22", "AIR-23")
def test_6_an_overloaded_heavy_mount():
    battle = duel({"utility": ["heavy"]}, {"ac": 18})
    battle.play("overload", **AT_RAIDER, dice=[[4, 13], [5, 6] * 4])
    assert (lost(battle), state(battle, FIRST_GUN)) == (54, "damaged")


@pytest.mark.rule("AIR-39", "AIR-40")
def test_7_a_damaged_siege_mount_against_plating_and_shielding():
    own = {"class": "battlecruiser", "utility": [damaged("siege")] * 2}
    battle = duel(own, {"base": "battlecruiser", "class": None}, options={"siege_limit": 2})
    battle.play("fire", weapon=0, ship="Raider", dice=[15, 46])
    assert lost(battle) == 21
    battle.play("fire", weapon=1, ship="Raider", dice=[15, 46])
    assert lost(battle) == 21 + 27


@pytest.mark.rule("AIR-14", "AIR-28")
def test_8_command(battle):
    assert chance_of_success(battle, "command", crew="pilot") == Fraction(7, 10)
    battle.play("boost", crew="captain", dice=[11])
    assert chance_of_success(battle, "command", crew="pilot") == Fraction(4, 5)


@pytest.mark.rule("AIR-17", "AIR-27", "AIR-34")
@pytest.mark.parametrize(("orders", "expected"), [(False, Fraction(1, 8)), (True, 0)])
def test_9_redline(battle, orders, expected):
    def chance_of_harm(played):
        if asked(played):
            return sum(chance * chance_of_harm(after) for chance, after in outcomes(played, "brace"))
        return state(played, ENGINE) == "damaged"

    if orders:
        battle.play("emergency_orders", dice=[11])
    # Ends with the same view are merged, since answering each of a hundred prompts would be slow.
    alike = {}
    for chance, after in outcomes(battle, "redline"):
        alike.setdefault(str(after.view()), [after, 0])[1] += chance
    assert sum(chance for _, chance in alike.values()) == 1
    assert sum(chance * chance_of_harm(after) for after, chance in alike.values()) == expected


@pytest.mark.rule("AIR-13", "AIR-26", "AIR-41")
def test_10_repair_with_advantage_and_a_support_system():
    battle = duel({"utility": [damaged("standard"), "support_system"]})
    battle.play("command", crew="engineer", dice=[20])
    assert chance_of_success(battle, "repair", hardpoint=FIRST_GUN) == Fraction(21, 25)
