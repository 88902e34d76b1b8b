"""Which abilities a playbook decides for, and which it leaves to the stock lines."""

import pytest

import vehenv
from tests.scenes import duel
from vehenv.simulation import BySide, Positions, battle_seeds, simulate

ABILITIES = [{"name": name, "cost": "free", "damage": "4d6"} for name in ("Fire", "Frost")]
NEVER = {"if": "own_hp < 0.1"}


@pytest.mark.parametrize(
    ("playbook", "used"),
    [
        ({"lines": ["fire"]}, ["Fire", "Frost"]),
        ({"lines": [{"do": "use", "ability": "fire"} | NEVER]}, ["Frost"]),
        ({"lines": [{"do": "use", "ability": "fire"} | NEVER], "then": "ace"}, ["Frost"]),
        ({"lines": [{"do": "use", "ability": "fire"} | NEVER], "then": "admiral:30"}, ["Frost"]),
        ({"lines": ["evade"], "then": {"lines": [{"do": "use", "ability": "fire"} | NEVER], "then": "ace"}}, ["Frost"]),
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
    start, crews = Positions.of_battles([battle.rewound(0)]), BySide(agent, vehenv.load_agent("drilled", "airship"))
    uses = simulate(start, crews, battle_seeds(0, 1), most_rounds=1, details=True).details.uses[0, 0]
    assert [each["name"] for each, count in zip(ABILITIES, uses, strict=False) if count] == used
