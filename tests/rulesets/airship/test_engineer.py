"""AIR-25 to AIR-29: the Engineer's actions and reaction."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    CREW,
    ENGINE,
    FIRST_GUN,
    HULL,
    asked,
    bonus,
    damaged,
    destroyed,
    duel,
    lost,
    needed,
    next_round,
    of_crew,
    preview,
    refusal,
    rolls,
    ship,
    state,
)


def aim_at(battle, hardpoint, check=11):
    """A Called Shot that hits Raider, with the first weapon that is ready."""
    battle.play("called_shot", weapon="standard", ship="Raider", hardpoint=hardpoint, dice=[15, check])


@pytest.mark.rule("AIR-25", "AIR-26")
@pytest.mark.parametrize(
    ("before", "d20", "after"),
    [
        ("destroyed", 11, "damaged"),
        ("destroyed", 20, "damaged"),
        ("damaged", 11, "healthy"),
        ("damaged", 10, "damaged"),
    ],
)
def test_repair_mends_one_step(before, d20, after):
    battle = duel({"hull": [{"base": "armor", "state": before}]})
    battle.play("repair", hardpoint=HULL, dice=[d20])
    assert state(battle, HULL) == after


@pytest.mark.rule("AIR-26")
def test_a_repair_is_effective_at_once():
    battle = duel({"engine": [destroyed("thrusters")], "utility": [destroyed("standard")], "crew": [*CREW, "engineer"]})
    battle.play("repair", hardpoint=ENGINE, dice=[11])
    battle.play("repair", hardpoint=FIRST_GUN, dice=[11])
    battle.play("fire", **AT_RAIDER, dice=[11, 25])
    assert (ship(battle)["movement_left"], refusal(battle, "evade"), lost(battle)) == (8, None, 15)


@pytest.mark.rule("AIR-26")
def test_a_healthy_hardpoint_cannot_be_repaired():
    battle = duel({"engine": [damaged("fins")]})
    assert refusal(battle, "repair", hardpoint=HULL) == "AIR-26"
    assert [order.hardpoint for order in battle.orders() if order.verb == "repair"] == [ENGINE]


@pytest.mark.rule("AIR-27")
def test_brace_is_offered_only_after_a_check_shows_11(battle):
    aim_at(battle, HULL, check=10)
    assert asked(battle) is None
    aim_at(battle, HULL, check=11)
    assert asked(battle) == ("brace", "Raider", "Engineer")


@pytest.mark.rule("AIR-12", "AIR-25", "AIR-27")
@pytest.mark.parametrize(("d20", "after"), [(10, "damaged"), (11, "healthy")])
def test_brace_spends_the_reaction_and_holds_on_11(battle, d20, after):
    aim_at(battle, HULL)
    battle.play("brace", dice=[d20])
    assert state(battle, HULL, "Raider") == after
    assert (of_crew(battle, "has_reaction", "Raider")[-1], of_crew(battle, "has_action", "Raider")[-1]) == (False, True)


@pytest.mark.rule("AIR-27")
@pytest.mark.parametrize(("second", "after"), [(HULL, "healthy"), (ENGINE, "damaged")])
def test_a_brace_stops_later_checks_on_that_hardpoint_only(battle, second, after):
    aim_at(battle, HULL)
    battle.play("brace", dice=[11])
    aim_at(battle, second, check=20)
    assert (asked(battle), state(battle, second, "Raider")) == (None, after)


@pytest.mark.rule("AIR-27", "COM-25")
def test_a_brace_ends_when_the_ships_next_turn_starts(battle):
    aim_at(battle, ENGINE)
    battle.play("brace", dice=[11])
    battle.play("end_turn")
    battle.play("redline", dice=[2, 11])
    battle.play("pass")
    assert state(battle, ENGINE, "Raider") == "damaged"


@pytest.mark.rule("AIR-27")
def test_each_engineer_may_try_until_one_succeeds():
    battle = duel(foe={"crew": ["engineer"] * 3})
    aim_at(battle, HULL)
    battle.play("brace", dice=[10])
    assert asked(battle) == ("brace", "Raider", "Engineer 2")
    battle.play("brace", dice=[11])
    assert (asked(battle), state(battle, HULL, "Raider")) == (None, "healthy")
    assert of_crew(battle, "has_reaction", "Raider") == [False, False, True]


@pytest.mark.rule("AIR-28", "COM-25")
@pytest.mark.parametrize(
    ("member", "verb", "parameters", "usual"),
    [("Pilot", "take_cover", {}, 0), ("Gunner 2", "fire", AT_RAIDER, 5), ("Captain", "rally", {"mode": "hp"}, 3)],
)
def test_boost_adds_2_to_one_members_rolls_for_a_round(battle, member, verb, parameters, usual):
    battle.play("boost", crew=member, dice=[11])
    assert bonus(preview(battle, verb, by=member, **parameters)) == usual + 2
    assert bonus(preview(battle, "fire", by="Gunner 1", **AT_RAIDER)) == 5
    next_round(battle)
    assert bonus(preview(battle, verb, by=member, **parameters)) == usual


@pytest.mark.rule("AIR-28")
def test_boost_covers_every_d20_of_the_round_but_no_other_dice():
    battle = duel(foe={"at": [11, 10], "utility": ["boarding_tools"]})
    battle.play("boost", crew="captain", dice=[11])
    assert [bonus(roll) for roll in rolls(battle.play("rally", mode="hp", dice=[7, 1]))] == [5, 0]
    battle.play("end_turn")
    _, defence = rolls(battle.play("board", hardpoint="boarding tools", ship="Wayfarer", dice=[1, 10]))
    assert bonus(defence) == 7


@pytest.mark.rule("AIR-28")
def test_an_engineer_cannot_be_boosted():
    assert refusal(duel({"crew": [*CREW, "engineer"]}), "boost", by="Engineer 1", crew="Engineer 2") == "AIR-28"


@pytest.mark.rule("AIR-29")
def test_emergency_repair_restores_1d8():
    battle = duel({"current_hp": 200})
    roll = needed(battle, "emergency_repair", dice=[11])
    assert (roll.count, roll.sides) == (1, 8)
    battle.play("emergency_repair", dice=[11, 6])
    assert ship(battle)["hp"] == 206
