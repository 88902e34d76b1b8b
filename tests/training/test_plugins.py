"""The examples run."""

import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

import vehenv
from tests.training.tiny import FLAT, TINY
from vehenv_agents import match
from vehenv_agents.agent_file import PLAYERS
from vehenv_training import register_policy, train
from vehenv_training.policy_registry import POLICIES

BRIEF = {"times": 1, "battles": 2, "final_battles": 2}


@pytest.fixture(autouse=True)
def plugins():
    with patch.dict(PLAYERS), patch.dict(POLICIES), patch.dict(vehenv.crews.lookup._REGISTERED):
        for name in ("agent", "policy", "reward"):
            vehenv.load_plugin(f"examples/plugins/{name}.py")
        yield


@pytest.mark.parametrize(
    "config", [TINY, FLAT | {"actions": "joint", "crew_policy": "per_role"}], ids=["menu", "joint"]
)
def test_a_policy_trains_plays_and_can_be_continued(config, tmp_path):
    config = config | {"policy": "residual", "reward": "harm_dealt", "opponents": "greedy"}
    config |= {"steps": 128, "imitation_steps": 64, "ppo": {"n_envs": 8, "n_steps": 16}, "evaluation": BRIEF}
    agent = train(config, tmp_path / "first").agent
    assert "actors.0.block.1.weight" in load_file(agent)
    assert vehenv.fight("airship/duel", enemies=agent, seed=0).winner
    still = config | {"init": str(agent), "ppo": config["ppo"] | {"learning_rate": 0}}
    np.testing.assert_equal(load_file(train(still, tmp_path / "second").agent), load_file(agent))
    del PLAYERS["residual"]
    with pytest.raises(vehenv.InputError, match="'residual'; pass the --plugin"):
        vehenv.load_agent(agent, "airship")


def test_a_policy_of_the_wrong_shape_is_refused(tmp_path):
    register_policy("narrow", lambda columns, outputs: torch.nn.Linear(len(columns), 3))
    with pytest.raises(vehenv.InputError, match=r"actor.*\(batch, 32\)"):
        train(TINY | {"policy": "narrow"}, tmp_path)


def test_the_agent_beats_random():
    assert match("greedy", "random", encounter="airship/duel", battles=100).score.low > 0.5


def crew_results(battles):
    command = [sys.executable, "examples/cooperative_crew.py", str(battles)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [float(line.split()[-1]) for line in lines]


def test_the_cooperative_crew_runs():
    assert crew_results(1) in ([-1], [0], [1])


@pytest.mark.slow
def test_the_cooperative_crew_learns():
    assert crew_results(200)[-1] > 0.6  # an untrained crew is as random as its opponent, and gets about 0
