"""Every ruleset's env, in every action mode."""

import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env as check_sb3_env

from vehenv.rulesets.ruleset import get_ruleset, ruleset_names

pytestmark = [
    pytest.mark.parametrize("actions", ["seat", "joint", "menu"]),
    pytest.mark.parametrize("ruleset", ruleset_names()),
]


def env_id(ruleset):
    return f"vehenv/{ruleset.title()}-v0"


def flat(mask):
    return np.concatenate(mask) if isinstance(mask, tuple) else mask


def test_passes_both_checkers_without_a_warning(ruleset, actions):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(env_id(ruleset), actions=actions).unwrapped)
        check_sb3_env(gymnasium.make(env_id(ruleset), actions=actions))


@pytest.mark.parametrize("algorithm", [PPO, MaskablePPO])
def test_stock_algorithms_train_with_no_glue(ruleset, actions, algorithm):
    env = gymnasium.make(env_id(ruleset), actions=actions, strict=algorithm is MaskablePPO)
    model = algorithm("MlpPolicy", env, n_steps=128, batch_size=128, n_epochs=1, seed=0, device="cpu")
    before = model.policy.parameters_to_vector()
    model.learn(256)
    assert np.isfinite(model.policy.parameters_to_vector()).all()
    assert (model.policy.parameters_to_vector() != before).any()


@pytest.mark.parametrize(("side", "opponent"), [("players", "ace"), ("enemies", "drilled"), ("either", "random")])
def test_masked_play_is_legal_and_the_reward_sums_to_the_outcome(ruleset, actions, side, opponent):
    encounters = list(get_ruleset(ruleset).stock_encounters)
    env = gymnasium.make(
        env_id(ruleset), encounter=encounters, actions=actions, side=side, opponent=opponent, strict=True
    )
    names = env.unwrapped.observation_names
    assert len(set(names)) == len(names) == env.observation_space.shape[0]
    env.action_space.seed(0)
    for seed in range(6):
        observation, info = env.reset(seed=seed)
        total, done = 0.0, False
        while not done:
            assert observation in env.observation_space
            assert flat(info["action_mask"]).dtype == np.int8
            assert (env.unwrapped.action_masks() == flat(info["action_mask"])).all()
            observation, reward, terminated, truncated, info = env.step(
                env.action_space.sample(mask=info["action_mask"])
            )
            total, done = total + reward, terminated or truncated
            assert not info["illegal"]
        if side != "either":
            assert total == pytest.approx({side: 1, "draw": 0}.get(info["winner"], -1))
        assert abs(total) == pytest.approx(0 if info["winner"] == "draw" else 1)
        assert observation[names.index("over")] == 1


@pytest.mark.parametrize("opponent", ["drilled", "ace"])
def test_the_vector_env_equals_single_ones(ruleset, actions, opponent):
    arguments = {"actions": actions, "opponent": opponent, "encounter": list(get_ruleset(ruleset).stock_encounters)[:2]}
    native = gymnasium.make_vec(env_id(ruleset), 4, **arguments)
    synced = gymnasium.make_vec(env_id(ruleset), 4, vectorization_mode="sync", **arguments)
    assert type(native).__module__.startswith("vehenv")
    assert native.action_space == synced.action_space
    np.testing.assert_array_equal(native.reset(seed=3)[0], synced.reset(seed=3)[0])
    native.action_space.seed(0)
    endings = 0
    for _ in range(200):
        chosen = native.action_space.sample()
        (*ours, our_info), (*theirs, their_info) = native.step(chosen), synced.step(chosen)
        for one, other in zip(ours, theirs, strict=True):
            np.testing.assert_array_equal(one, other)
        np.testing.assert_array_equal(our_info["action_mask"], [flat(mask) for mask in their_info["action_mask"]])
        for key in {"illegal", "winner", "rounds"} & their_info.keys():
            np.testing.assert_array_equal(our_info[key], their_info[key])
        endings += ours[2].sum()
    assert endings


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponent", ["drilled", "ace"])
def test_a_clone_goes_on_alike_and_apart(ruleset, actions, clone, opponent):
    env = gymnasium.make(env_id(ruleset), actions=actions, opponent=opponent)
    env.action_space.seed(0)
    _, info = env.reset(seed=1)
    env.step(env.action_space.sample(mask=info["action_mask"]))
    twin = clone(env)
    chosen = [env.action_space.sample() for _ in range(150)]
    first, second = ([each.step(action)[:4] for action in chosen] for each in (env, twin))
    assert any(reward for _, reward, _, _ in first)
    for one, other in zip(first, second, strict=True):
        np.testing.assert_array_equal(one[0], other[0])
        assert one[1:] == other[1:]
