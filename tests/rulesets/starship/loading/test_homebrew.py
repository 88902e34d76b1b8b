"""Vehicles and weapons as a GM types them, and the mistakes that are refused."""

from pathlib import Path

import pytest

from tests.rulesets.starship.scenes import PERSONAL, armed, craft, duel, fleets
from tests.scenes import AT_RAIDER, begin, of_crew, refusal, ship
from vehenv import InputError, load_encounter

COPIED = ("hp", "hit_dice", "ac", "hardness", "strength", "dexterity", "intelligence", "speed", "senses")


def homebrew(**keys):
    return fleets([{"name": "Wayfarer", **keys}], [craft("Raider")])


def weapon(typed):
    return ship(duel(armed(typed)))["weapons"][0]


@pytest.mark.rule("STR-120")
@pytest.mark.parametrize(
    ("size", "model"),
    [(None, "interceptor"), ("large", "speeder"), ("gargantuan", "strike_fighter"), ("behemoth", "frigate")],
)
def test_omitted_stats_copy_the_first_stock_vehicle_of_that_size(size, model):
    seen, stock = ship(homebrew(**{"size": size} if size else {})), ship(duel(model, **PERSONAL))
    assert [seen[key] for key in ("size", "threshold", *COPIED)] == [
        stock[key] for key in ("size", "threshold", *COPIED)
    ]
    assert (seen["shields"], seen["weapons"], seen["traits"]) == (0, [], [])


@pytest.mark.rule("STR-120")
@pytest.mark.parametrize(
    ("size", "expected"), [("medium", (110, 15, 17, 2)), ("Dreadnought", (2400, 11, 125, 30))], ids=str
)
def test_sizes_without_a_stock_vehicle_copy_the_nearest(size, expected):
    seen = ship(homebrew(size=size))
    assert (seen["hp"], seen["ac"], seen["threshold"], seen["grapple"]) == expected


@pytest.mark.rule("STR-120")
@pytest.mark.parametrize(
    ("size", "weapons", "crew"),
    [
        ("huge", 0, ["operator"]),
        ("gargantuan", 3, ["operator", "gunner", "gunner"]),
        ("colossal", 1, ["operator", "system_operator"]),
    ],
)
def test_the_default_crew(size, weapons, crew):
    assert of_crew(homebrew(size=size, weapons=["laser"] * weapons), "role") == crew


@pytest.mark.rule("STR-120")
def test_threshold_and_ac_follow_the_stats_beside_a_base_unless_ac_is_typed():
    seen = ship(duel({"strength": 9, "armor": 8, "agility": 1}))
    assert (seen["threshold"], seen["ac"]) == (10 + 9 + 15, 10 - 2 + 8 + 1)
    assert ship(duel({"ac": 21, "tier": "elite"}))["ac"] == 21


@pytest.mark.rule("STR-39", "STR-121")
@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("laser", "4d10 x2"),
        ("heavy laser cannon", "6d12 x2"),
        ("Missile", "8d10 x2"),
        ("photon torpedo launcher", "10d10 x3"),
        ("twin medium blaster", "4d10 x2"),
        ("quad_ion", "5d12 x2"),
        ({"base": "laser", "linked": "twin"}, "5d10 x2"),
        ({"damage": "2d6", "linked": "quad"}, "4d6"),
    ],
)
def test_weapon_ids_and_linking(typed, damage):
    assert weapon(typed)["damage"] == damage


@pytest.mark.rule("STR-121")
def test_homebrew_weapons():
    keys = ("type", "range", "area", "shots")
    assert [weapon({"damage": "2d6"})[key] for key in keys] == ["energy", "6/12", 0, None]
    assert [weapon({"damage": "2d6", "type": "ion", "area": 3, "shots": 4})[key] for key in keys] == [
        "ion",
        "6/12",
        3,
        4,
    ]
    assert weapon("rocket")["shots"] == 2
    assert refusal(duel(armed({"damage": "2d6", "shots": 4})), "fire", **AT_RAIDER) == "STR-52"


@pytest.mark.rule("STR-37")
@pytest.mark.parametrize("gun", ["turboblaster", "turboion", "turbolaser"])
def test_turbo_weapons_mount_only_on_massive_or_larger(gun):
    assert ship(duel(armed(gun, size="massive")))["weapons"][0]["name"] == gun
    with pytest.raises(InputError, match=r"too big for a Colossal hull.*STR-37"):
        duel(armed(gun, size="colossal"))


@pytest.mark.rule("STR-02", "STR-09", "STR-93", "STR-119", "STR-120")
@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"base": "speeder"}, "a ground vehicle cannot fight in space.*scale: personal"),
        ({"traits": ["aircraft"]}, "an aircraft cannot fight in space.*scale: personal"),
        ({"traits": ["aircraft", "ground"]}, "not both"),
        ({"base": "light_freighter", "wing": "Red"}, "Gargantuan size or less fly in a wing"),
        ({"wing": "Red", "count": 5}, "at most 4 ships"),
        ({"crew": ["gunner"]}, "exactly one operator"),
        ({"crew": ["operator", "pilot"]}, "exactly one operator"),
        ({"crew": ["operator", "cook"]}, "no such role"),
        ({"size": "titan"}, "no such size"),
        ({"agility": "some"}, "expected `full`"),
        ({"weapons": ["phaser"]}, "no such weapon"),
    ],
)
def test_mistakes_are_named(keys, message):
    with pytest.raises(InputError, match=message):
        duel(keys)


@pytest.mark.rule("STR-93")
def test_ground_vehicles_fly_in_no_wing():
    with pytest.raises(InputError, match="STR-93"):
        duel({"base": "speeder", "wing": "Red"}, **PERSONAL)


def test_strike_on_the_frigate_loads_as_its_text_means():
    loaded = load_encounter(Path(__file__).parents[4] / "configs" / "encounters" / "strike-on-the-frigate.yaml")
    battle = begin(loaded)
    ships = battle.view()["ships"]
    assert {name: (each["side"], each["hp"], each["ac"], each["crew"][0]["skill"]) for name, each in ships.items()} == {
        "Gold 1": ("players", 280, 14, 7),
        "Gold 2": ("players", 280, 14, 7),
        "Red Leader": ("players", 230, 17, 9),
        "Vigilance": ("enemies", 1200, 14, 5),
        "Talon 1": ("enemies", 200, 16, 5),
        "Talon 2": ("enemies", 200, 16, 5),
    }
    assert [
        (each["damage"], each["type"], each["range"], each["shots"]) for each in ships["Red Leader"]["weapons"]
    ] == [
        ("6d10 x2", "energy", "2/10", None),
        ("10d10 x3", "energy", "6/30", 2),
        ("3d12 x2", "ion", "4/20", None),
    ]
    assert (ships["Talon 1"]["wing"], ships["Talon 1"]["at"]) == (ships["Talon 2"]["wing"], ships["Talon 2"]["at"])
    assert battle.view()["sides"]["enemies"]["objective"] == {"survive": 10}
    battle.improvise(ship="Gold 1", damage=37)
    assert battle.facts("dodge")["chance"] == pytest.approx((11 / 20) ** 2)  # +5 against DC 15, at disadvantage
    assert not loaded.warnings
