from pathlib import Path

import numpy as np
import pytest

import vehenv
from tests.training.tiny import FLAT, TINY, charts
from vehenv_agents import match
from vehenv_training import load_config, train

# Whoever shoots first, and hits, wins.
GLASS = {"base": "scout_skiff", "hp": 1, "ac": 1, "crew": ["gunner"]}
STANDOFF = {
    "ruleset": "airship",
    "round_limit": 2,
    "players": {"ships": [GLASS | {"at": [10, 10]}]},
    "enemies": {"ships": [GLASS | {"at": [12, 10]}]},
}


def test_rollouts_alone_teach_it_to_shoot_first(tmp_path):
    """PPO's own step is clipped to nothing. Shooting at once is the best play, and scores 0.5 against itself."""
    keys = {
        "encounters": STANDOFF,
        "init": "scratch",
        "steps": 8192,
        "lookahead": {"share": 1, "orders": 4, "epochs": 4},
        "ppo": {"n_envs": 64, "n_steps": 8, "max_grad_norm": 1e-12, "learning_rate": 3e-3, "ent_coef": 0},
        "evaluation": {"times": 1, "battles": 8, "final_battles": 8},
    }
    taught, untaught = (
        train(TINY | keys | more, tmp_path / name).agent for name, more in (("a", {}), ("b", {"lookahead": False}))
    )
    scores = [match(each, {"lines": ["fire"]}, encounter=STANDOFF, battles=400).score for each in (taught, untaught)]
    assert scores[0].value > 0.45
    assert scores[1].high < 0.4
    assert np.mean([count for _, count in charts(tmp_path / "a")["lookahead/decisions"]]) > 0


@pytest.mark.parametrize("config", [FLAT, TINY | {"reward": {"win": 2}}], ids=["mlp", "reward"])
def test_it_is_refused_where_the_critic_cannot_judge_a_rollout(config):
    with pytest.raises(vehenv.InputError, match="lookahead"):
        load_config(config | {"lookahead": True})


@pytest.mark.parametrize("path", sorted(Path("configs/training/ace-1/ppo-aces").glob("*.safetensors")), ids=str)
def test_agents_from_before_the_newer_facts_still_beat_a_rookie(path):
    assert match(path, "rookie", ruleset=path.stem, battles=200).score.low > 0.5


def test_an_anchor_decides_what_the_rollouts_cannot(tmp_path):
    """Nobody has a gunner or can board, so every order draws. Only the anchor has a view."""
    ship = {"base": "scout_skiff", "crew": ["pilot"]}
    calm = STANDOFF | {side: {"ships": [ship | {"at": [x, 10]}]} for side, x in (("players", 2), ("enemies", 28))}
    keys = {
        "encounters": calm,
        "init": "scratch",
        "steps": 4096,
        "lookahead": {"share": 1, "anchor_weight": 1},
        "ppo": {"n_envs": 64, "n_steps": 8, "max_grad_norm": 1e-12, "learning_rate": 3e-3, "ent_coef": 0},
        "evaluation": {"times": 1, "battles": 8, "final_battles": 8},
    }
    for verb in ("evade", "attack_run"):
        agent = train(TINY | keys | {"anchor": {"lines": [verb]}}, tmp_path / verb).agent
        assert vehenv.propose(vehenv.load_agent(agent, "airship"), vehenv.Battle(calm, seed=1)).verb == verb


@pytest.mark.parametrize("keys", [{"anchor": "drilled"}, {"lookahead": True, "reward": {"time": 0.1}}], ids=str)
def test_an_anchor_needs_lookahead_which_allows_only_a_small_cost_for_time(keys):
    with pytest.raises(vehenv.InputError, match="lookahead"):
        load_config(TINY | keys)
