"""SAG-64 to SAG-66: stock weapons and vehicles, and homebrew ones."""

import pytest

from tests.rulesets.saga.scenes import duel, figures, fleets, stock_duel
from tests.scenes import AT_RAIDER, encounter, needed, of_crew, preview, refusal, ship
from vehenv import InputError

WEAPONS = {"blaster": (3, 3, 6), "laser": (4, 4, 8), "heavy_laser": (6, 6, 12), "battery": (8, 8, 16)}
"""How many d10, normal range and long range."""
LETTERS = {
    "pilot": "P",
    "copilot": "O",
    "commander": "C",
    "system_operator": "S",
    "chief_engineer": "E",
    "other_crew": "X",
    "gunner": "G",
}
STATS = ("size", "max_hp", "ac", "shields", "strength", "dexterity", "speed", "max_velocity")
STOCK = {
    "speeder": (("large", 60, 14, 0, 3, 3, 6, 36), ["blaster"], "PG"),
    "interceptor": (("huge", 90, 16, 0, 6, 4, 6, 36), ["laser"], "PCG"),
    "strike_fighter": (("gargantuan", 100, 15, 15, 8, 3, 5, 30), ["laser"], "PCG OSE"),
    "light_freighter": (("colossal", 120, 14, 25, 10, 1, 4, 24), ["laser"] * 2, "PC OG G SE"),
    "corvette": (("colossal_frigate", 180, 14, 40, 15, 1, 3, 18), ["heavy_laser"] * 2 + ["laser"], "P O C S E G G G"),
    "cruiser": (
        ("colossal_cruiser", 260, 13, 60, 20, 0, 2, 12),
        ["battery"] * 3 + ["heavy_laser"],
        "P O C S E G G G G X",
    ),
}


def homebrew(**keys):
    return fleets([{"name": "Wayfarer", **keys}], [{"base": "speeder"}])


def crew_letters(battle):
    return " ".join("".join(LETTERS[role] for role in roles) for roles in of_crew(battle, "roles"))


def of_weapons(battle, key):
    return [weapon[key] for weapon in ship(battle)["weapons"]]


@pytest.mark.rule("SAG-64")
@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapons_dice_and_range(weapon):
    def armed(gap):
        return duel({"weapons": [weapon]}, {"at": [10 + gap, 10]})

    count, normal, long = WEAPONS[weapon]
    roll = needed(armed(1), "attack", **AT_RAIDER, dice=[15])
    assert (roll.count, roll.sides) == (count, 10)
    edges = [preview(armed(gap), "attack", **AT_RAIDER).edge for gap in (normal, normal + 1, long)]
    assert edges == [None, "disadvantage", "disadvantage"]
    assert refusal(armed(long + 1), "attack", by="Gunner 1", **AT_RAIDER) == "COM-16"


@pytest.mark.rule("SAG-25", "SAG-65")
@pytest.mark.parametrize("scale", ["space", "character"])
@pytest.mark.parametrize("base", STOCK)
def test_a_stock_vehicles_stat_line_serves_both_scales(base, scale):
    battle, (stats, weapons, crew) = stock_duel(base, base, scale=scale), STOCK[base]
    assert (figures(battle, *STATS), crew_letters(battle)) == (stats, crew)
    assert of_weapons(battle, "damage") == [f"{WEAPONS[weapon][0]}d10" for weapon in weapons]
    assert of_weapons(battle, "range") == ["{}/{}".format(*WEAPONS[weapon][1:]) for weapon in weapons]
    assert of_weapons(battle, "gunner") == [each["name"] for each in ship(battle)["crew"] if "gunner" in each["roles"]]
    assert (set(of_crew(battle, "skill")), set(of_crew(battle, "hp"))) == ({5}, {30})


@pytest.mark.rule("SAG-66")
@pytest.mark.parametrize(
    ("keys", "size", "model"),
    [
        ({}, "huge", "interceptor"),
        *(({"size": stats[0]}, stats[0], base) for base, (stats, _, _) in STOCK.items()),
        ({"size": "Colossal (Station)"}, "colossal_station", "cruiser"),
    ],
)
def test_omitted_stats_copy_the_stock_vehicle_of_that_size(keys, size, model):
    battle, stats = homebrew(**keys), dict(zip(STATS, STOCK[model][0], strict=True))
    assert figures(battle, *STATS) == tuple((stats | {"size": size, "shields": 0}).values())
    assert (ship(battle)["weapons"], crew_letters(battle)) == ([], "PC SE")


@pytest.mark.rule("SAG-66")
def test_a_homebrew_vehicle_has_six_times_its_speed_and_a_gunner_for_each_weapon():
    battle = homebrew(speed=7, weapons=["battery", {"damage": "2d6+1"}])
    assert (ship(battle)["max_velocity"], crew_letters(battle)) == (42, "PC G G SE")
    assert of_weapons(battle, "gunner") == ["Gunner 1", "Gunner 2"]
    assert list(zip(of_weapons(battle, "damage"), of_weapons(battle, "range"), strict=True)) == [
        ("8d10", "8/16"),
        ("2d6+1", "6/12"),
    ]


@pytest.mark.rule("SAG-66")
def test_a_typed_zero_is_not_an_omitted_stat():
    battle = homebrew(strength=0, dexterity=0, speed=0, max_velocity=0)
    assert figures(battle, "strength", "dexterity", "speed", "max_velocity") == (0, 0, 0, 0)


@pytest.mark.rule("SAG-66")
def test_with_a_base_only_the_typed_keys_change():
    battle = homebrew(base="strike_fighter", size="large", speed=2)
    assert figures(battle, *STATS) == ("large", 100, 15, 15, 8, 3, 2, 30)
    assert (crew_letters(battle), ship(battle)["collision"]) == ("PCG OSE", "2d6+8")


@pytest.mark.rule("SAG-66")
def test_gunners_take_the_weapons_in_turn_and_a_member_without_a_role_is_a_passenger():
    crew = [{"name": "Ash"}, {"name": "Bo", "role": "gunner"}, {"name": "Cy", "role": "gunner"}]
    battle = duel({"weapons": ["laser"], "crew": crew})
    assert (of_weapons(battle, "gunner"), of_crew(battle, "roles")) == (["Bo"], [["passenger"], ["gunner"], ["gunner"]])
    assert refusal(battle, "attack", by="Cy", **AT_RAIDER) == "SAG-41"


@pytest.mark.parametrize(
    ("keys", "blamed"),
    [
        ({"size": "tiny"}, "size"),
        ({"track": 0}, "track"),
        ({"track": 6}, "track"),
        ({"shields": 10, "current_shields": 11}, "current_shields"),
        ({"weapons": ["phaser"]}, "phaser"),
        ({"weapons": [{"name": "Gun"}]}, "damage"),
        ({"crew": [{"role": "gunner", "attacks": 0}]}, "attacks"),
    ],
)
def test_an_impossible_vehicle_is_refused(keys, blamed):
    with pytest.raises(InputError, match=blamed):
        encounter([keys], [{"base": "speeder"}], ruleset="saga")
