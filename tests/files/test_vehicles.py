"""A Foundry dnd5e vehicle under `from`."""

import json

import pytest

import vehenv
from tests.exports import load, scene, universal
from tests.shipped import RULESETS
from vehenv.battle.view import view_of
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.checking import check_file

HP = {"value": 250, "max": 300, "dt": 15, "mt": 30}
RANGE = {"value": 120, "long": 480, "units": "ft"}
BALLISTA = {
    "damage": {"base": {"number": 3, "denomination": 10, "bonus": "2", "custom": {"enabled": False}}},
    "range": RANGE,
    "quantity": 2,
    "activities": {"x": {"type": "attack", "attack": {"bonus": "6", "flat": True}, "damage": {"parts": []}}},
}
OLD_BALLISTA = {"damage": {"parts": [["3d10 + @mod", "piercing"]]}, "range": RANGE, "quantity": 2}


def vehicle(*weapons, **attributes):
    figures = {"ac": {"flat": 15}, "hp": HP, "movement": {"walk": "30", "fly": "90", "units": None}} | attributes
    items = [{"name": f"Gun {number}", "type": "weapon", "system": each} for number, each in enumerate(weapons)]
    system = {"attributes": figures, "traits": {"size": "grg"}}
    return {"name": "Sea Hag", "type": "vehicle", "system": system, "items": items}


OLD = {
    "name": "Sea Hag",
    "type": "vehicle",
    "data": {
        "attributes": {"ac": {"value": 15}, "hp": HP, "movement": {"swim": 4, "units": "mi"}},
        "abilities": {"dex": {"value": 14}},
    },
    "token": {"name": "Sea Hag"},
    "items": [
        {"name": "Gun 0", "type": "weapon", "data": OLD_BALLISTA | {"ability": "dex", "attackBonus": 4}},
        {"name": "Sails", "type": "equipment", "data": {"speed": {"value": 90}, "hp": {"max": 100}}},
    ],
}
YAML = """
name: Barge
type: vehicle
system:
  attributes:
    movement: {units: null, hover: false}
    ac: {flat: 15}
    hp: {value: 500, max: 500, dt: 20, mt: null}
  details:
    biography:
      value: >-
        <p><strong>Speed:</strong> 4 1/2 mph</p>
items: []
"""


def imported(actor, ruleset="airship", own=(), **keys):
    foe = list(get_ruleset(ruleset).stock_ships)[-1]
    encounter = load(None, {"a.json": actor}, [{"from": "a.json", **dict(own)}], [foe], ruleset=ruleset, **keys)
    ships = view_of(encounter)["ships"]
    assert view_of(vehenv.load_encounter(json.loads(json.dumps(encounter.document))))["ships"] == ships
    return next(iter(ships.values())), "\n".join(map(str, encounter.warnings))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("actor", [vehicle(BALLISTA), OLD], ids=["new", "old"])
def test_it_makes_a_ship_in_each_ruleset(actor, ruleset):
    ship, warnings = imported(actor, ruleset, feet_per_square=30)
    assert [ship[key] for key in ("hp", "max_hp", "ac", "speed")] == [250, 300, 15, 3]
    assert [(each["damage"], each["range"], each["attack"]) for each in ship["weapons"]] == [("3d10+2", "4/16", 6)] * 2
    assert "mishap threshold" in warnings
    assert ("Sails" in warnings) == (actor is OLD)
    assert ("threshold of 15 is left out" in warnings) == get_ruleset(ruleset).has_own_threshold
    assert "feet_per_square" not in warnings


def test_a_key_beside_from_settles_its_warning():
    ship, warnings = imported(vehicle(BALLISTA), "saga")
    assert (ship["speed"], "counts as 10 ft." in warnings, "usual crew" in warnings) == (9, True, True)
    ship, warnings = imported(vehicle(BALLISTA), "saga", {"feet_per_square": 45, "crew": ["pilot", "gunner", "gunner"]})
    assert (ship["speed"], "counts as 10 ft." in warnings, "usual crew" in warnings) == (2, False, False)


def test_the_hardest_hitting_weapons_are_kept():
    mangonel = BALLISTA | {"damage": {"base": {"custom": {"enabled": True, "formula": "5d10[bludgeoning]"}}}}
    ship, warnings = imported(vehicle(BALLISTA | {"quantity": 5}, mangonel))
    assert [each["damage"] for each in ship["weapons"]] == ["5d10"] * 2 + ["3d10+2"] * 2
    assert "3 x Gun 0 left out" in warnings


def test_what_cannot_be_read_is_listed():
    odd = BALLISTA | {"damage": {"base": {"custom": {"enabled": True, "formula": "(@prof)d6"}}}}
    ship, warnings = imported(vehicle(odd, {}, hp={"max": None, "value": 0}, movement={"fly": "@x * 2"}))
    assert (ship["max_hp"], ship["weapons"]) == (250, [])  # an Escort Frigate's (AIR-01)
    for part in ("(@prof)d6, is not plain dice", "Gun 1 is left out: it does no damage", "no HP", "no speed"):
        assert part in warnings


@pytest.mark.parametrize(
    ("attributes", "squares"),
    [
        ({"movement": {"fly": 18, "units": "m"}}, 6),
        ({"movement": {"swim": 4, "units": "mi"}}, 4),
        ({"movement": {}, "travel": {"speeds": {"air": "8"}, "units": "mph"}}, 8),
    ],
)
def test_speeds_in_other_units(attributes, squares):
    assert imported(vehicle(**attributes))[0]["speed"] == squares


def test_check_takes_the_systems_own_yaml(tmp_path):
    (tmp_path / "barge.yml").write_text(YAML)
    checked = check_file(str(tmp_path / "barge.yml"))
    assert (checked.kind, checked.ships["Barge"]["max_hp"], checked.ships["Barge"]["speed"]) == ("ship", 500, 4)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (vehicle() | {"type": "npc"}, "only a vehicle"),
        (vehicle() | {"system": {"hull": 3}}, "dnd5e"),
        (scene(), "this is a Foundry scene, and not a ship"),
        (vehicle(hp={"max": 10**7}), r"a\.json: .*hp.*must be from"),
    ],
)
def test_faults_are_named(data, cause):
    with pytest.raises(vehenv.InputError, match=cause):
        imported(data)


ODDITIES = [None, "", "x", "\ud800\0", "1e99", -1, 0, 0.5, 1e300, float("nan"), True, [], [[]], [None], {}, {"a": 1}]
WALL, TOKEN = {"c": [400, 0, 400, 900], "move": 20, "door": 1, "ds": 0}, {"name": "A", "x": 500, "y": 500, "width": 1}


def spoilt(node):
    """The data with each value in turn replaced by each oddity."""
    yield from ODDITIES
    if isinstance(node, dict):
        yield from (node | {key: each} for key in node for each in spoilt(node[key]))
    elif isinstance(node, list):
        yield from ([*node[:i], each, *node[i + 1 :]] for i in range(len(node)) for each in spoilt(node[i]))


@pytest.mark.parametrize(
    "data",
    [
        vehicle(BALLISTA),
        OLD,
        scene(walls=[WALL], tokens=[TOKEN], background={"src": "a.png", "offsetX": 1}),
        universal(4, 4, [[(2, 0), (2, 2)]], [[(2, 2), (2, 3)]]),
    ],
    ids=["vehicle", "old vehicle", "scene", "universal"],
)
def test_an_odd_value_anywhere_is_read_or_refused_in_words(data):
    area, ship = (None, {"from": "a.json"}) if "items" in data else ("a.json", "scout_skiff")
    for each in spoilt(data):
        try:
            problems = load(area, {"a.json": each}, [ship]).warnings
        except vehenv.InputError as error:
            problems = error.problems
        assert all(str(problem).encode() for problem in problems)
