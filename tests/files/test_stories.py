"""Typing a story."""

import pytest

import vehenv
from tests.scenes import encounter, frigate


def load(players=None, enemies=None, raider=None, **keys):
    own = {"ships": [frigate("Wayfarer")]} | (players or {})
    return encounter(own, {"ships": [frigate("Raider") | (raider or {}), frigate("Picket")]} | (enemies or {}), **keys)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"players": {"objective": {"capture": "Raidr"}}}, "the enemies have no such ship. Did you mean 'Raider'"),
        ({"players": {"objective": ["destroy", {"protect": "Raider"}]}}, r"objective\[1\].protect.*other side's"),
        ({"players": {"objective": {"reach": [40, 4]}}}, "off the map"),
        ({"players": {"objective": {"escape": "Wayfarer", "survive": 3}}}, "two objectives"),
        ({"players": {"objective": {"capture": "Raider", "rounds": 3}}}, "goes with reach or protect"),
        ({"players": {"objective": "capture"}}, "{capture: SHIP}"),
        ({"players": {"objective": {"capture": None}}}, "{capture: SHIP}"),
        ({"players": {"objective": {"capture": []}}}, "at least"),
        ({"players": {"objective": {"captrue": "Raider"}}}, "Did you mean 'capture'"),
        ({"players": {"objective": []}}, "1 to 6 objectives"),
        ({"enemies": {"flees_at": 40}}, "such as 40%"),
        ({"enemies": {"targets": ["Wayfarer", "Picket"]}}, r"targets\[1\].*other side's"),
        ({"raider": {"flees_without": "Raider"}}, "the ship itself"),
        ({"raider": {"arrives": 0}}, "from 1 to"),
    ],
)
def test_a_fault_is_named(keys, words):
    with pytest.raises(vehenv.InputError, match=words):
        load(**keys)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"raider": {"arrives": 31}}, "ends by round 30"),
        ({"raider": {"arrives": 5}, "players": {"objective": {"survive": 4}}}, "ends by round 4"),
        ({"players": {"ships": [frigate("Wayfarer", arrives=2)]}}, "nobody on the map until round 2"),
    ],
)
def test_a_doubtful_opening_is_warned_of_and_plays(keys, words):
    loaded = load(**keys)
    assert [words in str(each) for each in loaded.warnings] == [True]
    assert vehenv.fight(loaded, seed=1).winner


def test_a_ships_own_motive_replaces_its_sides():
    loaded = load(enemies={"flees_at": "40%", "targets": "wayfarer"}, raider={"flees_at": "never", "targets": []})
    ships = vehenv.Battle(loaded).view()["ships"]
    assert [ships[name]["motives"] for name in ("Raider", "Picket")] == [{}, {"flees_at": 100, "targets": ["Wayfarer"]}]


def test_a_story_leaves_a_seeds_fleets_and_map_as_they_are():
    plain, told = (vehenv.generate_encounter("saga", 5, settings=each) for each in ({}, {"stories": "motives"}))
    assert plain.document["map"] == told.document["map"]
    assert [each.manifest for each in plain.ships] == [each.manifest for each in told.ships]
    assert any(ship["motives"] for ship in vehenv.Battle(told).view()["ships"].values())
