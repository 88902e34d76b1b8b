"""Abilities and creatures as people type them, and as house rules give them."""

import pytest

import vehenv
from tests.scenes import TRICK, beast, crew_with, duel, encounter, frigate, refusal, ship, with_ability
from vehenv import InputError

VENT = {"name": "Vent steam", "role": "engineer", "check": 12, "effect": {"ac": 2}}


def typed(**keys):
    (ability,) = ship(with_ability(**keys))["abilities"]
    return ability


def house(**options):
    return ship(duel(options=options))["abilities"]


def test_an_ability_as_printed():
    keys = {"damage": "8d6 fire", "save": "DC 17 Dexterity", "uses": "3/day", "casting_time": "1 bonus action"}
    seen = typed(**keys)
    assert [seen[key] for key in ("damage", "save", "uses", "cost", "target")] == [
        "8d6",
        17,
        3,
        "bonus_action",
        "enemy",
    ]


def test_a_stock_ability_takes_changes_and_the_encounters_scale():
    own = {"crew": crew_with("engineer", abilities=[{"base": "Fireball", "uses": 3}])}
    (seen,) = ship(duel(own, feet_per_square=10))["abilities"]
    assert [seen[key] for key in ("name", "damage", "uses", "range", "area")] == ["Fireball", "8d6", 3, "15", 2]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "it does nothing"),
        ({"damage": "1d6", "cost": "reaction"}, "improvise"),
        ({"effect": "stunned"}, "improvise"),
        ({"damage": "1d6", "area": "15-foot cone"}, "radius"),
        ({"damage": "1d6", "heal": "1d6"}, "harms or heals"),
        ({"damage": "1d6", "rounds": 2}, "effect"),
        ({"grants": "action"}, "cost: free"),
        ({"base": "firebal"}, "fireball"),
    ],
)
def test_what_cannot_be_typed_is_refused_with_the_cause(keys, words):
    with pytest.raises(InputError, match=words):
        typed(**keys)


def test_a_ship_has_room_for_32():
    many = [{"name": f"Trick {number}", "damage": "1d6"} for number in range(33)]
    assert len(ship(duel({"abilities": many[:32]}))["abilities"]) == 32
    with pytest.raises(InputError, match="at most 32"):
        duel({"abilities": many})


@pytest.mark.parametrize(("keys", "words"), [({"crew": ["pilot"]}, "no crew"), ({"ac": None}, "needs `ac`")])
def test_a_faulty_creature(keys, words):
    with pytest.raises(InputError, match=words):
        encounter([frigate("Wayfarer")], [beast(**keys)])


@pytest.mark.rule("COM-38")
def test_house_rules_give_an_ability_to_every_member_of_a_role():
    assert [each["member"] for each in house(abilities=[VENT | {"role": "gunner"}])] == ["Gunner 1", "Gunner 2"]


@pytest.mark.rule("COM-38")
def test_an_ability_can_be_banned():
    own = {"abilities": [{"name": "Trick", "damage": "1d6"}]}
    assert refusal(duel(own, options={"banned": ["trick"]}), "use", **TRICK) == "COM-38"
    with pytest.raises(InputError, match="trick"):
        duel(own, options={"banned": ["trik"]})


def test_the_numbers_of_a_house_rules_ability_are_options():
    (seen,) = house(abilities=[VENT], vent_steam_check=16, vent_steam_effect_speed=1, vent_steam_uses=2)
    assert (seen["check"], seen["effect"], seen["uses"]) == (16, {"ac": 2, "speed": 1}, 2)
    again = vehenv.load_encounter(duel(options={"abilities": [VENT]}).encounter, {"vent_steam_check": 9})
    assert ship(vehenv.Battle(again), "Raider")["abilities"][0]["check"] == 9


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"abilities": [VENT], "vent_steam_check": "hard"}, "check: 'hard': expected a number"),
        ({"vent_steam_check": 16}, "vent_steam_check"),
        ({"abilities": [VENT | {"name": "Repair"}]}, "an order of that name"),
        ({"abilities": [VENT | {"role": "cook"}]}, "role"),
    ],
)
def test_faulty_house_rules(options, words):
    with pytest.raises(InputError, match=words):
        house(**options)
