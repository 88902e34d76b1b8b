"""Which abilities a playbook decides for, and which it leaves to the stock lines."""

import pytest

import vehenv
from tests.scenes import duel

ABILITIES = [{"name": name, "cost": "free", "damage": "4d6"} for name in ("Fire", "Frost")]
NEVER = {"if": "own_hp < 0.1"}


@pytest.mark.parametrize(
    ("playbook", "used"),
    [
        ({"lines": ["fire"]}, ["Fire", "Frost"]),
        ({"lines": [{"do": "use", "ability": "fire"} | NEVER]}, ["Frost"]),
        ({"lines": [{"do": "use", "ability": "fire"} | NEVER], "then": "ace"}, ["Frost"]),
        ({"lines": [{"do": "use", "ability": "fire", "own": "Raider"} | NEVER]}, ["Fire", "Frost"]),
        ({"lines": [{"do": "use"} | NEVER]}, []),
    ],
    ids=str,
)
def test_a_line_that_names_an_ability_decides_for_it(playbook, used):
    battle, agent, given = duel({"abilities": ABILITIES}), vehenv.load_agent(playbook, "airship"), []
    while battle.view()["active"] == "Wayfarer":
        given.append(vehenv.propose(agent, battle))
        battle.play(given[-1])
    assert sorted(order.ability for order in given if order.verb == "use") == used
