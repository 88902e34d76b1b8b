"""What must hold in every story of every ruleset, whoever plays it."""

import numpy as np
import pytest

import vehenv
from vehenv.rulesets.generator import STORIES
from vehenv.rulesets.ruleset import ruleset_names
from vehenv.simulation import BySide, Positions, battle_seeds, simulate

pytestmark = pytest.mark.parametrize("ruleset", ruleset_names())


def story(ruleset, index):
    return vehenv.generate_encounter(
        ruleset, index, purpose="tests", settings={"ships": [1, 2, 3], "stories": STORIES[1:]}
    )


def check_step(before, order, actor, after):
    was, now = before["ships"][actor], after["ships"]
    assert was["status"] != "waiting"
    assert not (before["round"] == 1 and was["side"] in before["surprised"])
    assert order.ship is None or not before["ships"][order.ship]["unseen"] or order.ship == actor
    assert not (was["fleeing"] and order.verb == "move" and order.stance != "hold")
    for name, ship in before["ships"].items():
        assert now[name]["fleeing"] >= ship["fleeing"]
        assert now[name]["unseen"] <= ship["unseen"]
        if now[name]["status"] == "waiting":
            assert (now[name]["hp"], now[name]["at"]) == (ship["hp"], ship["at"])
            assert after["round"] < ship["arrives"]


@pytest.mark.parametrize("index", range(8))
def test_random_play_heeds_openings_and_motives_and_says_why_it_ended(ruleset, index):
    battle, agent = vehenv.Battle(story(ruleset, index), seed=index), vehenv.load_agent("random", ruleset)
    view = battle.view()
    while not battle.winner and view["round"] < 7:
        actor, order = battle.deciding, vehenv.propose(agent, battle)
        battle.play(order)
        before, view = view, battle.view()
        check_step(before, order, actor, view)
    assert (view["ending"] is None) == (battle.winner is None)


def test_a_winner_has_met_an_objective_or_the_loser_has_failed(ruleset):
    drilled, random = (vehenv.load_agent(name, ruleset) for name in ("drilled", "random"))
    stories = [story(ruleset, index) for index in range(40)]
    results = simulate(
        Positions.of_encounters(stories), BySide(drilled, random), battle_seeds(0, 800), np.arange(800) % 40
    )
    decided, is_met = ~results.draws, results.ending == 1
    assert decided.mean() > 0.8
    assert np.array_equal((results.ending_goal // 6 == results.winner)[decided], is_met[decided])
