"""Play is the same with `NUMBA_DISABLE_JIT=1`: every order, roll, fact and observation.

Run as a script, this file prints what one of its trials finds. It imports nothing from `tests`, a name that an
installed package may take.
"""

import hashlib
import json
import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import vehenv
from vehenv.rulesets.ruleset import get_ruleset

RULESETS = ("airship", "saga", "starship")
PLAYBOOKS = ("rookie", "drilled", "cautious", "reckless", "raider")
ADMIRAL = "admiral:30"  # its smallest budget
MODES = ("seat", "joint", "menu")
SAVES = Path(__file__).parents[1] / "stored" / "1-saves"


def story(encounter, agent, orders, seed=1):
    """The log of so many orders by one agent on both sides, and the facts of the menu that follows."""
    battle = vehenv.Battle(encounter, seed)
    crew = vehenv.load_agent(agent, battle.view()["ruleset"])
    for _ in range(orders):
        if not battle.winner:
            battle.play(vehenv.propose(crew, battle))
    facts = [] if battle.winner else [battle.facts(order) for order in battle.menu()]
    return [vehenv.transcript(battle.log).splitlines(), facts]


def episode(ruleset, encounter, actions, steps):
    """What an env returns to random legal actions, to the last bit."""
    env = gymnasium.make(f"vehenv/{ruleset.title()}-v0", encounter=encounter, actions=actions).unwrapped
    random, seen = np.random.default_rng(0), []
    _, info = env.reset(seed=0)
    for _ in range(steps):
        masks = info["action_mask"] if actions == "joint" else [info["action_mask"]]
        action = [random.choice(np.flatnonzero(mask)) for mask in masks]
        observation, reward, terminated, truncated, info = env.step(action if actions == "joint" else action[0])
        seen.append([hashlib.sha256(observation.tobytes()).hexdigest(), reward])
        if terminated or truncated:
            _, info = env.reset()
    return seen


def briefly(ruleset):
    duel = vehenv.load_encounter(f"{ruleset}/duel")
    orders = dict.fromkeys(("random", *PLAYBOOKS, "ace"), 12) | {ADMIRAL: 1}
    found = {agent: story(duel, agent, count) for agent, count in orders.items()}
    return found | {actions: episode(ruleset, duel, actions, 4) for actions in MODES}


def at_length(ruleset):
    """Fleets, terrain and objectives. The agents and the action modes take the encounters in turn."""
    generated = [vehenv.generate_encounter(ruleset, seed) for seed in range(3)]
    stock = [vehenv.load_encounter(name) for name in get_ruleset(ruleset).stock_encounters]
    encounters = sorted(generated + stock, key=lambda each: len(each.ships))  # the slowest agents get the smallest
    orders = {ADMIRAL: 2, "ace": 20} | dict.fromkeys(("random", *PLAYBOOKS), 60)
    found = {}
    for (agent, count), encounter, actions in zip(orders.items(), cycle(encounters), cycle(MODES)):
        found[agent] = story(encounter, agent, count)
        found[f"{actions}, where {agent} played"] = episode(ruleset, encounter, actions, 4)
    return found


def from_saves(ruleset):
    saves = [path for path in sorted(SAVES.glob(f"{ruleset}-*")) if not path.name.endswith(".ending.json")]
    assert saves
    return {path.stem: vehenv.transcript(vehenv.Battle.load(path).log).splitlines() for path in saves}


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "trial",
    [briefly, pytest.param(at_length, marks=pytest.mark.slow), pytest.param(from_saves, marks=pytest.mark.slow)],
)
def test_play_is_the_same_without_the_compiler(trial, ruleset):
    command = [sys.executable, "-W", "error", __file__, trial.__name__, ruleset]
    done = subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    uncompiled, compiled = json.loads(done.stdout), trial(ruleset)
    assert list(uncompiled) == list(compiled)
    for case in compiled:
        assert uncompiled[case] == compiled[case], case


if __name__ == "__main__":
    json.dump(globals()[sys.argv[1]](sys.argv[2]), sys.stdout)
