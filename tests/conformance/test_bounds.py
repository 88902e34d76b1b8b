"""Random battles with every array access checked. The checks are compiled in, so this needs a process of its own.

`NUMBA_BOUNDSCHECK=1 python -m tests.conformance.test_bounds RULESET 10` plays ten times the test's 100,000.
"""

import json
import os
import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import pytest

import vehenv
from tests.house_rules import random_options
from vehenv.rulesets.generator import STORIES
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv.simulation import battle_seeds
from vehenv_agents.arena.matches import play_pairs


class Wild(vehenv.Agent):
    """A uniform pick from each menu, which remembers the verbs that it has used."""

    name = "wild"

    def __init__(self):
        self.random, self.verbs = np.random.default_rng(0), set()

    def choose(self, decisions):
        _, masks = decisions.observe()
        orders = decisions.orders((self.random.random(masks.shape) + masks).argmax(axis=1))
        self.verbs.update(np.unique(orders["verb"]).tolist())
        return orders


def drawn(ruleset, random):
    """Half have two stories, and abilities or creatures."""
    plain = {"ships": [1, 2, 3, 4, 8], "mirrored": False}
    creatures = 0.2 if get_ruleset(ruleset).creature else 0
    kinds = plain, plain | {"stories": list(STORIES), "abilities": 0.7, "creatures": creatures}
    return [
        vehenv.generate_encounter(
            ruleset, index, purpose="bounds", settings=kinds[index % 2], options=random_options(ruleset, random)
        )
        for index in range(2000)
    ]


def step_v1(ruleset, encounters, steps):
    """Only here are abilities and the further stances picked at random."""
    env, random = (
        gymnasium.make_vec(f"vehenv/{ruleset.title()}-v1", 128, encounter=encounters, side="either"),
        np.random.default_rng(0),
    )
    _, info = env.reset(seed=0)
    for _ in range(steps):
        *_, info = env.step((random.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1))


def play_many(ruleset, times):
    """How many battles have ended, and the verbs that they did not use."""
    random, rules = Random(0), get_ruleset(ruleset)
    encounters = drawn(ruleset, random)
    step_v1(ruleset, encounters, 300 * times)
    wild, rival, ended = Wild(), vehenv.load_agent("random", ruleset), 0
    others = [vehenv.load_agent(name, ruleset) for name in ("ace", *rules.stock_playbooks)]
    for seed, agent in enumerate([wild, *[rival] * (25 * times - 1), *others]):
        for start in range(0, len(encounters), 250):
            scores, _ = play_pairs(agent, rival, encounters[start : start + 250], battle_seeds([seed, start], 250))
            ended += 0 if agent in others else scores.size
    for actions in ("seat", "joint", "menu"):
        env = gymnasium.make_vec(
            f"vehenv/{ruleset.title()}-v0", 64, encounter=encounters[:200], actions=actions, side="either"
        )
        env.reset(seed=0)
        env.action_space.seed(0)
        for _ in range(500):
            env.step(env.action_space.sample())
    for seed, encounter in enumerate(encounters[:30]):
        battle = vehenv.Battle(encounter, seed=seed)
        for _ in range(150):
            if not battle.winner:
                order = random.choice(random.choice([battle.orders, battle.menu])())
                battle.facts(order)
                battle.play(order)
    return ended, [verb.id for verb in rules.v0.verbs if verb not in wild.verbs]


def trips_the_check(ruleset):
    battle = vehenv.Battle(f"{ruleset}/duel", seed=0).as_batch()
    with pytest.raises(IndexError):
        battle.advise(np.array([1]), vehenv.load_agent("drilled", ruleset).book)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ruleset_names())
def test_100_000_random_battles_stay_within_bounds_and_use_every_verb(ruleset):
    command = [sys.executable, "-m", "tests.conformance.test_bounds", ruleset, "1"]
    variables = os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": "tests/outside"}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    # A move is made of steps, and a turn ends by itself.
    assert json.loads(done.stdout) == [100_000, ["end_turn", "step"]]


if __name__ == "__main__":
    trips_the_check(sys.argv[1])
    print(json.dumps(play_many(sys.argv[1], int(sys.argv[2]))))
