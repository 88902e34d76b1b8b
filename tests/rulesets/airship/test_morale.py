"""AIR-43 and AIR-44: Morale saves, and being shaken."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    HULL,
    SAVES,
    bonus,
    crew_with,
    damaged,
    duel,
    next_round,
    preview,
    rolls,
    ship,
    sky,
)

ACTIONS = [
    ("Captain", "rally", {"mode": "hp"}),
    ("Pilot", "take_cover", {}),
    ("Gunner 1", "fire", AT_RAIDER),
    ("Gunner 2", "fire", {"weapon": 1, "ship": "Raider"}),
    ("Engineer", "emergency_repair", {}),
]


def saves(events):
    return [roll for roll in rolls(events) if roll.purpose == "Morale save"]


def frighten(battle, dice):
    """Bring Wayfarer down to half its hull."""
    return battle.improvise(ship="Wayfarer", damage=125, dice=dice)


@pytest.mark.rule("AIR-43")
@pytest.mark.parametrize(("hp", "left", "count"), [(40, 21, 0), (40, 20, 5), (41, 21, 0), (41, 20, 5), (40, 1, 5)])
def test_everyone_saves_when_the_hull_falls_to_half_or_less(hp, left, count):
    battle = duel(foe={"hp": hp})
    events = battle.play("fire", **AT_RAIDER, dice=[15, hp - left - 5, *SAVES[:count]])
    assert (ship(battle, "Raider")["hp"], len(saves(events))) == (left, count)


@pytest.mark.rule("AIR-43")
def test_only_the_first_fall_to_half_counts_whatever_its_cause():
    battle = duel({"current_hp": 127}, map=sky({(10, y): "!" for y in (7, 8, 9)}))
    assert len(saves(battle.play("step", dir="n", dice=[2, *SAVES]))) == 5
    battle.play("step", dir="n", dice=[2])
    battle.play("emergency_repair", dice=[11, 8])
    assert ship(battle)["hp"] == 131
    battle.play("step", dir="n", dice=[20])


@pytest.mark.rule("AIR-43")
def test_everyone_saves_each_time_a_hardpoint_is_destroyed():
    battle = duel({"utility": [damaged("standard")] * 2})
    for weapon in (0, 1):
        assert len(saves(battle.play("overload", weapon=weapon, ship="Raider", dice=[2, *SAVES]))) == 5


@pytest.mark.rule("AIR-43")
def test_the_conscious_save_at_d20_plus_ability_against_10():
    crew = [{"role": "pilot", "tier": "elite"}, {"role": "gunner", "current_hp": 0}, "gunner", "gunner"]
    battle = duel(foe={"hull": [damaged("plating")], "crew": crew})
    events = battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=[15, 11, 5, 6, 7])
    assert [(roll.total, roll.result) for roll in saves(events)] == [(10, "success"), (9, "failure"), (10, "success")]


@pytest.mark.rule("AIR-44")
@pytest.mark.parametrize("shaken", range(5))
def test_failure_gives_that_member_disadvantage_on_the_next_action(battle, shaken):
    frighten(battle, [6 if index == shaken else 7 for index in range(5)])
    next_round(battle)
    for expected in ("disadvantage", None):
        edges = [rolls(battle.play(verb, by=by, **parameters, dice=[2]))[0].edge for by, verb, parameters in ACTIONS]
        assert edges == [expected if index == shaken else None for index in range(5)]
        next_round(battle)


@pytest.mark.rule("AIR-44")
def test_a_reaction_takes_the_disadvantage_and_spends_it(battle):
    frighten(battle, [20, 20, 20, 20, 1])
    battle.play("redline", dice=[2, 11])
    assert rolls(battle.play("brace", dice=[11]))[0].edge == "disadvantage"
    assert preview(battle, "emergency_repair").edge is None


@pytest.mark.rule("AIR-44")
def test_a_save_neither_takes_nor_spends_the_disadvantage():
    battle = duel({"utility": [damaged("standard")]})
    frighten(battle, [1] * 5)
    assert {roll.edge for roll in saves(battle.play("overload", **AT_RAIDER, dice=[2, *SAVES]))} == {None}
    assert preview(battle, "evade").edge == "disadvantage"


@pytest.mark.rule("AIR-44")
def test_saves_neither_use_nor_spend_command_or_boost():
    battle = duel({"crew": crew_with("pilot", ability=1)})
    battle.play("command", crew="pilot", dice=[20])
    battle.play("boost", crew="pilot", dice=[20])
    save, after = saves(frighten(battle, SAVES))[1], preview(battle, "take_cover")
    assert [(roll.edge, bonus(roll)) for roll in (save, after)] == [(None, 1), ("advantage", 2)]
