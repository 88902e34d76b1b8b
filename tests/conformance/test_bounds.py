"""Random battles with every array access checked. The checks are compiled in, so this needs a process of its own."""

import os
import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import pytest

import vehenv
from tests.house_rules import random_options
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv_agents.arena.matches import play_pairs


def play_many(ruleset):
    random, numbers = Random(0), np.random.default_rng(0)
    sizes = {"ships": [1, 2, 3, 4, 8], "mirrored": False}
    encounters = [
        vehenv.generate_encounter(
            ruleset, index, purpose="bounds", settings=sizes, options=random_options(ruleset, random)
        )
        for index in range(1000)
    ]
    wild = vehenv.load_agent("random", ruleset)
    battles = 0
    for name in ("random", "ace", *get_ruleset(ruleset).stock_playbooks):
        for start in range(0, 1000, 250):
            agent = vehenv.load_agent(name, ruleset)
            battles += play_pairs(agent, wild, encounters[start : start + 250], np.arange(250))[0].size
    for actions in ("seat", "joint", "menu"):
        env = gymnasium.make_vec(
            f"vehenv/{ruleset.title()}-v0", 64, encounter=encounters[:200], actions=actions, side="either"
        )
        env.reset(seed=0)
        env.action_space.seed(0)
        for _ in range(500):
            env.step(env.action_space.sample())
    for encounter in encounters[:30]:
        battle = vehenv.Battle(encounter, seed=int(numbers.integers(1000)))
        for _ in range(150):
            if not battle.winner:
                order = random.choice(random.choice([battle.orders, battle.menu])())
                battle.facts(order)
                battle.play(order)
    return battles


def trips_the_check(ruleset):
    battle = vehenv.Battle(f"{ruleset}/duel", seed=0).as_batch()
    with pytest.raises(IndexError):
        battle.advise(np.array([1]), vehenv.load_agent("drilled", ruleset).book)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ruleset_names())
def test_random_battles_stay_within_bounds(ruleset):
    command = [sys.executable, "-m", "tests.conformance.test_bounds", ruleset]
    done = subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout == "14000\n"


if __name__ == "__main__":
    trips_the_check(sys.argv[1])
    print(play_many(sys.argv[1]))
