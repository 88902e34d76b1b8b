"""Party files, and the wear that ships bring from them."""

import pytest

from tests.exports import load
from vehenv import InputError
from vehenv.battle.view import view_of

PARTY = b"""\
format: 2
ruleset: airship
party:
  - name: Wayfarer
    base: war_brigantine
    current_hp: 111
    hull: [{base: armor, state: damaged}]
    crew:
      - {name: Mira, role: captain, hp: 50, current_hp: 7, abilities: [{base: fireball, uses: 3, uses_left: 1}]}
      - {role: pilot, current_hp: 5}
      - gunner
  - {name: Kestrel, base: scout_skiff}
"""


def with_party(*ships, party=PARTY):
    return load(files={"party.yaml": party}, players=[{"from": "party.yaml"} | ship for ship in ships])


def test_a_party_file_alone_stands_for_all_its_ships():
    ships = view_of(with_party({"at": [3, 4], "flees_at": "50%"}))["ships"]
    assert list(ships) == ["Wayfarer", "Kestrel", "Scout Skiff"]
    assert (ships["Wayfarer"]["hp"], list(ships["Wayfarer"]["at"])) == (111, [3, 4])
    assert "flees_at" in ships["Kestrel"]["motives"]


def test_a_name_picks_one_ship():
    assert [sheet.name for sheet in with_party({"name": "Kestrel"}).ships] == ["Kestrel", "Scout Skiff"]


@pytest.mark.parametrize(
    ("ship", "party", "cause"),
    [
        ({"name": "Kestral"}, PARTY, "no such ship. Did you mean 'Kestrel'"),
        ({}, PARTY.replace(b"airship", b"saga"), "cannot join an encounter under the airship rules"),
        ({}, PARTY.replace(b"name: Kestrel, ", b""), "needs a `name`"),
        ({}, PARTY.replace(b"format: 2", b"format: 99"), "newer vehenv"),
        ({}, b"party: []", "party"),
    ],
)
def test_a_faulty_party_is_explained(ship, party, cause):
    with pytest.raises(InputError, match=cause):
        with_party(ship, party=party)


def test_lists_beside_from_keep_wounds_and_spent_uses():
    crew = ["gunner", {"name": "Pip", "role": "pilot"}, {"name": "Mira", "role": "captain", "abilities": ["fireball"]}]
    encounter = with_party({"name": "Wayfarer", "crew": crew, "hull": ["plating", "armor"]})
    ship = view_of(encounter)["ships"]["Wayfarer"]
    assert [member["hp"] for member in ship["crew"]][1:] == [5, 7]
    assert ship["crew"][0]["hp"] == ship["crew"][0]["max_hp"]
    assert [each["state"] for each in ship["hardpoints"] if each["slot"] == "hull"] == ["healthy", "damaged"]
    assert [each["uses_left"] for each in ship["abilities"]] == [1]
    assert "wound" not in str(encounter.warnings)


def test_a_wound_is_healed_only_by_saying_so_and_one_that_is_left_behind_is_told():
    encounter = with_party({"name": "Wayfarer", "crew": [{"role": "pilot", "current_hp": 12}, "gunner"]})
    assert view_of(encounter)["ships"]["Wayfarer"]["crew"][0]["hp"] == 12
    assert "Mira has 7 HP" in str(encounter.warnings)
