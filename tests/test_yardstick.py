"""`match`'s generator and `drilled` are frozen. Only a mended rule may change a line of the pinned file."""

import hashlib
import json
from pathlib import Path

import pytest

import vehenv
from tests.shipped import RULESETS


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def pinned_lines(ruleset):
    drilled = vehenv.load_agent("drilled", ruleset)
    for index in range(100):
        encounter = vehenv.generate_encounter(ruleset, index)
        battle, orders = vehenv.Battle(encounter, seed=index), []
        while not battle.winner:
            order = vehenv.propose(drilled, battle)
            orders.append([order.verb, order.parameters])
            battle.play(order)
        scene = {
            key: value for key, value in encounter.document.items() if key in ("scale", "map", "players", "enemies")
        }
        yield f"{index} encounter {digest(scene)}, {len(orders)} orders {digest(orders)}, {battle.winner}"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_first_100_encounters_and_drilleds_orders_in_them(ruleset):
    assert list(pinned_lines(ruleset)) == Path(f"tests/yardstick/{ruleset}.txt").read_text().splitlines()
