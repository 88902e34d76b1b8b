"""The benchmark's other learners: an actor for each member, no facts, Q-learning, and paired `joint` turns."""

from pathlib import Path

import numpy as np
import pytest
import torch

import vehenv
from tests.training.tiny import FLAT, TINY, charts, interrupt
from vehenv.battle.entity_spaces import estimates_of
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.agent_file import read_network
from vehenv_training import load_config, train
from vehenv_training.joint import paired_gains, paired_traces
from vehenv_training.scenes import joined
from vehenv_training.schema import PpoSpec
from vehenv_training.sweeps.plans import plan_sweep
from vehenv_training.trainer import Trainer

ENTITY = TINY | {"policy": "entity"}
COOPERATIVE = ENTITY | {"crew_policy": "per_member", "observations": "station"}
JOINT = FLAT | {"actions": "joint"}


@pytest.mark.parametrize("path", sorted(Path("configs/training/baselines").iterdir()), ids=str)
def test_a_baseline_has_three_seeds_and_keeps_to_the_pool(path):
    assert [run.config.document["encounters"] for run in plan_sweep(path)] == [["benchmark-1/train"]] * 3


@pytest.mark.parametrize(
    "config", [COOPERATIVE, TINY | {"algorithm": "q_learning"}, JOINT], ids=["cooperative", "q_learning", "joint"]
)
def test_it_trains_resumes_and_plays(config, tmp_path):
    interrupt(config, tmp_path, "Training", 0.5)
    result = train(config, tmp_path, resume=True)
    first, last = (read_network(each)[1] for each in sorted((tmp_path / "checkpoints").iterdir()))
    assert result.steps == 1024
    assert any((first[name] != last[name]).any() for name in first if name.startswith("actors."))
    assert all(np.isfinite(value) for points in charts(tmp_path).values() for _, value in points)
    assert vehenv.fight("airship/duel", tmp_path, "drilled", seed=0).winner


def test_a_joint_run_from_before_its_own_defaults_goes_on_with_the_old_ones(tmp_path):
    config = JOINT | {"ppo": {"n_envs": 8}}
    interrupt(config | {"ppo": PpoSpec(n_envs=8).model_dump(mode="json", warnings=False)}, tmp_path, "Training", 0.5)
    assert [each.steps for each in train(config, tmp_path, resume=True).curve] == [8 * 64, 2 * 8 * 64]


def test_without_facts_no_estimate_has_any_weight(tmp_path):
    card, weights = read_network(train(ENTITY | {"facts": False}, tmp_path).agent)
    estimates = estimates_of(get_ruleset("airship"))
    for layer in ("situation.weight", "row.weight"):
        is_estimate, own = (
            np.isin(card.inputs[layer], estimates),
            next(each for name, each in weights.items() if name.startswith("actors.") and name.endswith(layer)),
        )
        assert is_estimate.any()
        assert not own[:, is_estimate].any()
        assert own[:, ~is_estimate].any()


def test_a_members_actor_plays_as_it_trained_and_an_engineer_cannot_see_the_enemy():
    trainer = Trainer(load_config(COOPERATIVE | {"encounters": "airship/duel", "init": "scratch"}))
    for parameter in trainer.network.parameters():
        torch.nn.init.normal_(parameter, std=0.1)
    agent, env, spaces, moved = trainer.agent("crew"), trainer.env, trainer.spaces, {}
    names, scenes, random = spaces.observation_names, env.reset(), np.random.default_rng(0)
    for _ in range(40):
        masks, observations = env.action_masks(), env.episodes.observations
        logits, other = agent.logits(observations, masks), observations.copy()
        by_torch = trainer.network.logits(joined([scenes], "cpu"), torch.from_numpy(masks)).softmax(1)
        odds = torch.softmax(torch.as_tensor(np.where(masks, logits, -np.inf)), 1)
        assert odds.numpy() == pytest.approx(by_torch.detach().numpy(), abs=1e-4)
        ships = spaces.part("ships", other)
        ships[..., names["ships"].index("hp")] += ships[..., names["ships"].index("is_enemy")]
        is_moved = ((agent.logits(other, masks) != logits) & masks).any(axis=1)
        for role in ("gunner", "engineer"):
            is_theirs = spaces.part("situation", observations)[:, names["situation"].index(f"is_{role}")] > 0
            moved.setdefault(role, []).extend(is_moved[is_theirs])
        scenes = env.step((random.random(masks.shape) * masks).argmax(axis=1))[0]
    assert (set(moved["gunner"]), set(moved["engineer"])) == ({True}, {False})


def test_a_pair_of_envs_that_give_the_same_orders_meet_the_same_dice():
    env = Trainer(load_config(JOINT)).env
    env.reset()
    for _ in range(6):
        env.pair_up()
        parts = np.split(env.action_masks(), np.cumsum(env.action_space.nvec)[:-1], axis=1)
        observations, rewards, *_ = env.step(
            np.stack([(each * np.arange(each.shape[1])).argmax(1) for each in parts], 1)
        )
        assert (observations[::2] == observations[1::2]).all()
        assert (rewards[::2] == rewards[1::2]).all()
    assert (observations[0] != observations[2]).any()


def test_what_a_pair_learns_from():
    """Envs 0 and 1 are a pair, whose battle ends in the second step. Env 2 has no partner."""
    surprises = torch.tensor([[1.0, 3, 5], [2, 6, 1], [8, 0, 2]])
    ended = torch.tensor([[False] * 3, [True, False, False], [False] * 3])
    assert paired_gains(surprises).tolist() == [[-2, 2, 5], [-4, 4, 1], [8, -8, 2]]
    assert paired_traces(surprises, ended, 0.5).tolist() == [
        [2 + 4 / 2] * 2 + [5 + 1 / 2 + 2 / 4],
        [4, 4, 2],
        [4, 4, 2],
    ]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"crew_policy": "per_member"}, "policy: entity"),
        ({"policy": "entity", "observations": "station"}, "per_member"),
        ({"facts": False}, "policy: entity"),
        ({"algorithm": "q_learning", "lookahead": True}, "looking ahead"),
    ],
)
def test_keys_that_do_not_go_together(keys, words):
    with pytest.raises(vehenv.InputError, match=words):
        load_config(TINY | keys)
