"""COM-38: house rules that change stock ships."""

import pytest

from vehenv import Battle, InputError, load_encounter

pytestmark = pytest.mark.rule("COM-38")
ENCOUNTER = {
    "ruleset": "airship",
    "designs": {"clipper": {"base": "scout_skiff", "ac": 19}},
    "players": {"ships": [{"name": "Stock", "base": "scout_skiff"}, {"name": "Own", "base": "scout_skiff", "hp": 77}]},
    "enemies": {"ships": [{"name": "Design", "base": "clipper"}, {"name": "Other", "base": "escort_frigate"}]},
}
CHANGES = {"ships": {"Scout Skiff": {"hp": 200}}}


def hulls(battle):
    return {name: ship["max_hp"] for name, ship in battle.view()["ships"].items()}


def test_they_reach_designs_reinforcements_and_saves_but_not_a_ships_own_keys(tmp_path):
    Battle(load_encounter(ENCOUNTER, CHANGES), seed=0).save(tmp_path / "a.json")
    battle = Battle.load(tmp_path / "a.json")
    battle.reinforce("enemies", [{"name": "Late", "base": "scout_skiff"}])
    assert hulls(battle) == {"Stock": 200, "Own": 77, "Design": 200, "Other": 250, "Late": 200}


@pytest.mark.parametrize(
    ("ships", "words"),
    [
        ({"scout_skif": {"hp": 1}}, "scout_skiff"),
        ({"dreadnought": {"hpp": 1}}, "hpp"),
        ({"dreadnought": 5}, "keys to change"),
        ({"dreadnought": {"count": 2}}, "one ship"),
    ],
)
def test_a_mistake_is_named_even_if_that_ship_is_not_there(ships, words):
    with pytest.raises(InputError, match=words):
        load_encounter(ENCOUNTER, {"ships": ships})


def test_they_are_refused_once_the_ships_are_built():
    with pytest.raises(InputError, match="built already"):
        load_encounter(load_encounter(ENCOUNTER), CHANGES)
