"""Vehicles and weapons as a GM types them, and the mistakes that are refused."""

from pathlib import Path

import pytest

from tests.rulesets.starship.scenes import PERSONAL, armed, craft, deal, duel, exact, fleets
from tests.scenes import AT_RAIDER, begin, bonus, lost, of_crew, preview, refusal, ship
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
    assert weapon("rocket")["shots"] == 3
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
        ({"size": "tiny"}, "no such size"),
        ({"cover": "some"}, "no such cover"),
        ({"weapons": [{"base": "rocket", "autofire": True}]}, "only a gun has Autofire"),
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


@pytest.mark.rule("STR-02")
def test_a_titan_has_its_own_row_and_ranks_as_a_behemoth():
    battle = duel(armed("tractor", size="Titan", strength=12, armor=14, agility=0), "frigate")
    assert [ship(battle)[key] for key in ("size", "threshold", "collision", "ac")] == ["titan", 82, "12d12", 13]
    assert refusal(battle, "tractor", weapon=0, ship="Raider") is None
    assert refusal(duel(armed("tractor", size="titan"), "cruiser"), "tractor", weapon=0, ship="Raider") == "STR-59"


@pytest.mark.rule("STR-06", "STR-74")
def test_the_maneuver_rating_is_dexterity_unless_it_is_typed():
    for keys, rating in (({"dexterity": 1}, 1), ({"dexterity": 1, "maneuver": "+6"}, 6), ({"Maneuver Rating": -1}, -1)):
        assert bonus(preview(duel(keys), "dodge")) == 5 + rating - 2
    assert ship(duel({"maneuver": 9}))["dexterity"] == 4


@pytest.mark.rule("STR-23")
@pytest.mark.parametrize(
    ("keys", "taken"),
    [
        ({}, 20),
        ({"traits": ["open"]}, 40),
        ({"cover": "none"}, 40),
        ({"cover": "half", "traits": ["open"]}, 30),
        ({"cover": "three-quarters"}, 30),
    ],
)
def test_cover_spares_the_occupants_of_a_destroyed_vehicle(keys, taken):
    battle = duel(exact(), {"current_hp": 1, "tier": "elite", "ac": 10, **keys})
    deal(battle, 45, 1)
    assert of_crew(battle, "hp", "Raider") == [80 - taken]


@pytest.mark.rule("STR-69")
def test_shields_may_start_down():
    battle = duel(exact(), {"shields": 20, "shields_up": "no"})
    deal(battle, 25)
    assert lost(battle) == 25 - 5


@pytest.mark.rule("STR-48", "STR-121")
def test_a_homebrew_gun_may_have_autofire():
    battle = duel(armed({"damage": "2d8", "area": 1, "autofire": "yes"}))
    assert bonus(preview(battle, "autofire", **AT_RAIDER)) == 7 - 5
    assert [refusal(battle, verb, weapon=0, square=[12, 10]) for verb in ("autofire_area", "fire_area")] == [
        None,
        "STR-47",
    ]
    assert refusal(duel(armed({"damage": "2d8"})), "autofire", **AT_RAIDER) == "STR-48"


@pytest.mark.rule("STR-121")
@pytest.mark.parametrize(
    ("printed", "plain"),
    [
        ("Tractor beams", "tractor_beam"),
        ("twin-linked blaster cannon", "twin_medium_blaster"),
        ("Medium Blaster Cannons", "medium_blaster"),
        ("Quad-linked laser cannons", "quad_laser_cannon"),
        ("Heavy laser cannon", "heavy_laser"),
        ("Photon torpedoes", "photon_torpedo"),
        ("Photon torpedo launchers", "photon_torpedo"),
        ("Missiles", "missile_launcher"),
        ("Turbo-ion cannons", "turboion"),
    ],
)
def test_a_weapon_may_be_named_in_the_plural_or_in_full(printed, plain):
    one, other = (ship(duel(armed(name, size="massive")))["weapons"] for name in (printed, plain))
    assert one == other
