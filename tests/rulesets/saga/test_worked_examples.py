"""The worked examples of the rules page, in its order."""

from fractions import Fraction

import pytest

from tests.rulesets.saga.scenes import RAMS, contact, crewed, duel, figures, fleets, ram, stock_duel, wounds
from tests.scenes import AT_RAIDER, encounter, lost, outcomes, rolls, ship
from vehenv import Battle


def chance_of_success(battle, verb, **parameters):
    ends = outcomes(battle, verb, **parameters)
    first_rolls = ((chance, rolls(after.log[len(battle.log) :])[0]) for chance, after in ends)
    return sum(chance for chance, roll in first_rolls if roll.result in ("success", "hit", "critical"))


@pytest.mark.rule("SAG-06")
def test_1_initiative():
    loaded = encounter([{"base": "strike_fighter"}], [{"base": "cruiser"}], ruleset="saga")
    assert rolls(Battle(loaded, dice=[12, 1]).log)[0].total == 13


@pytest.mark.rule("SAG-52", "SAG-60")
def test_2_shields():
    battle = stock_duel("light_freighter", "strike_fighter")
    battle.play("attack", **AT_RAIDER, dice=[15, 15])
    assert figures(battle, "hp", "shields", "track", name="Raider") == (100, 15, 1)
    battle.play("attack", weapon=1, ship="Raider", dice=[15, 22])
    assert figures(battle, "hp", "shields", "track", name="Raider") == (93, 10, 2)


@pytest.mark.rule("SAG-59", "SAG-61")
def test_3_both_on_the_track():
    roll = rolls(duel({"track": 3}, {"track": 4}).play("attack", **AT_RAIDER, dice=[7, 4]))[0]
    assert (roll.total, roll.against, roll.result) == (10, 10, "hit")


@pytest.mark.rule("SAG-15", "SAG-16")
def test_4_increase_speed():
    odds = {}
    for chance, after in outcomes(duel(crewed("pilot", tier="veteran")), "increase_speed"):
        change = ship(after)["speed"] - 4
        odds[change] = odds.get(change, 0) + chance
    assert odds == {-1: Fraction(3, 5), 1: Fraction(1, 4), 2: Fraction(3, 20)}


@pytest.mark.rule("SAG-26", "SAG-37")
def test_5_odds_of_a_ram():
    battle = contact(foe={"ac": 14})
    assert chance_of_success(battle, "ram", dir="e") == Fraction(1, 10)
    battle.play("help")
    assert chance_of_success(battle, "ram", dir="e") == Fraction(19, 100)


@pytest.mark.rule("SAG-28", "SAG-30", "SAG-32", "SAG-34")
@pytest.mark.parametrize(
    ("all_out", "d20", "avoid", "damage"),
    [(False, RAMS, None, 21), (False, 2, None, 10), (False, 2, 10, 5), (True, RAMS, None, 42)],
)
def test_6_collision_damage(all_out, d20, avoid, damage):
    """Veterans fly them, since no regular pilot can ram AC 16."""
    own, foe = ({"base": "interceptor", "tier": "veteran", "name": name} for name in ("Wayfarer", "Raider"))
    battle = fleets([own | {"at": [10, 10]}], [foe | {"at": [11, 10]}])
    if all_out:
        battle.play("all_out", dir="e")
        battle.play("step", dir="e", dice=[d20])
        battle.play("pass", dice=[15])
    else:
        ram(battle, d20, 15, avoid)
    for name in ("Wayfarer", "Raider"):
        assert (lost(battle, name), wounds(battle, name)) == (damage, {damage})


@pytest.mark.rule("SAG-51", "SAG-61")
@pytest.mark.parametrize(("track", "chance"), [(1, Fraction(3, 10)), (4, Fraction(1, 20)), (5, 0)])
def test_7_odds_of_a_recharge(track, chance):
    battle = duel({"shields": 15, "current_shields": 0, "track": track})
    assert sum(odds for odds, after in outcomes(battle, "recharge") if ship(after)["shields"] == 5) == chance


@pytest.mark.rule("SAG-17", "SAG-42")
@pytest.mark.parametrize(("aims", "chance"), [(False, Fraction(121, 400)), (True, Fraction(11, 20))])
def test_8_against_a_defensive_target(aims, chance):
    battle = duel()
    if aims:
        battle.play("aim", **AT_RAIDER)
    battle.play("end_turn")
    battle.play("fight_defensively")
    battle.play("end_turn")
    assert chance_of_success(battle, "attack", **AT_RAIDER) == chance


@pytest.mark.rule("SAG-41", "SAG-64")
def test_9_mean_damage_of_a_laser():
    battle = stock_duel("interceptor", "interceptor")
    # `outcomes` shows each d10 as a 1, and a d10's mean is 11/2.
    mean = sum(chance * lost(after) * Fraction(11, 2) for chance, after in outcomes(battle, "attack", **AT_RAIDER))
    assert mean == Fraction(121, 10)
    assert battle.facts("attack", **AT_RAIDER)["expected_damage"] == pytest.approx(12.1)


@pytest.mark.rule("SAG-54")
def test_10_shields_to_guns():
    battle = stock_duel("strike_fighter", "interceptor")
    battle.play("reroute", source="shields", to="guns")
    battle.play("attack", **AT_RAIDER, dice=[15, 20])
    assert (ship(battle)["shields"], lost(battle)) == (10, 25)
