"""AIR-45 and AIR-46: stock ships and homebrew."""

from collections import Counter

import pytest

from tests.scenes import AT_RAIDER, bonus, damaged, duel, fleets, frigate, of_crew, preview, ship
from vehenv import InputError


def alone(**keys):
    return fleets([{"name": "Wayfarer", **keys}], [frigate("Raider")])


def modules(battle):
    return " ".join(part["module"] for part in ship(battle)["hardpoints"])


@pytest.mark.rule("AIR-45")
@pytest.mark.parametrize(
    ("base", "load_out", "gunners", "engineers", "ac", "speed"),
    [
        ("scout_skiff", "plating thrusters standard", 1, 1, 15, 10),
        ("escort_frigate", "armor thrusters standard light", 2, 1, 17, 9),
        ("war_brigantine", "armor plating fins heavy standard", 2, 2, 18, 7),
        ("battlecruiser", "plating shielding fins propulsion siege heavy", 2, 3, 18, 7),
        ("dreadnought", "armor plating shielding fins propulsion siege heavy heavy", 3, 3, 20, 6),
        ("sky_fortress", "armor plating plating shielding fins propulsion siege heavy heavy sensors", 3, 4, 21, 5),
    ],
)
def test_stock_ships(base, load_out, gunners, engineers, ac, speed):
    battle = alone(base=base)
    seen = ship(battle)
    assert (seen["class"], modules(battle), seen["ac"], seen["speed"]) == (base, load_out, ac, speed)
    assert Counter(of_crew(battle, "role")) == Counter(captain=1, pilot=1, gunner=gunners, engineer=engineers)
    assert not battle.encounter.warnings


@pytest.mark.rule("AIR-46")
def test_the_class_defaults_to_a_frigate_with_unlisted_slots_empty():
    battle = alone(utility=["light"])
    assert (ship(battle)["class"], ship(battle)["hp"]) == ("escort_frigate", 250)
    assert modules(battle) == "empty empty light empty"


@pytest.mark.rule("AIR-46")
@pytest.mark.parametrize("slots", [{"hull": ["armor"] * 2}, {"engine": ["fins"] * 2}, {"utility": ["light"] * 3}])
def test_too_many_modules_are_refused(slots):
    with pytest.raises(InputError, match="room"):
        alone(**slots)


@pytest.mark.rule("AIR-46")
@pytest.mark.parametrize("mount", ["light", "standard", "heavy", "siege"])
def test_a_mount_may_be_spelt_out(mount):
    spelt, short = (alone(**{"class": "dreadnought", "utility": [name]}) for name in (f"{mount}_mount", mount))
    assert ship(spelt) == ship(short)
    assert ship(spelt)["weapons"][0]["mount"] == mount


@pytest.mark.rule("AIR-46")
def test_a_weapon_without_a_base_counts_as_a_standard_mount():
    own = {"class": "scout_skiff", "utility": [{"damage": "8d10+15", "to_hit": -1}]}
    battle = duel(own, options={"mount_matchups": True})
    assert (ship(battle)["weapons"][0]["mount"], bonus(preview(battle, "fire", **AT_RAIDER))) == ("standard", 4)


@pytest.mark.rule("AIR-41", "AIR-46")
def test_a_typed_ac_or_speed_is_the_undamaged_ships_final_figure():
    whole = ship(alone(ac=20, speed=12, hull=["armor"], engine=["thrusters"]))
    worn = ship(alone(ac=20, speed=12, hull=[damaged("armor")], engine=[damaged("thrusters")]))
    assert [(each["ac"], each["speed"]) for each in (whole, worn)] == [(20, 12), (19, 11)]
