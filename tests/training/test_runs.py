import json
import re

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

import vehenv
from tests.training.tiny import FLAT, TINY, charts
from vehenv_agents import match
from vehenv_agents.agent_file import network_of, write_network
from vehenv_training import load_config, train
from vehenv_training.trainer import Trainer

KINDS = [
    base | {"actions": actions, "crew_policy": crew}
    for base, actions in ((TINY, "menu"), (FLAT, "seat"), (FLAT, "joint"))
    for crew in ("shared", "per_role")
]


def kind(config):
    return f"{config['actions']}-{config['crew_policy']}"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return train(TINY | {"opponents": {"drilled": 1, "random": 1}, "steps": 2048}, tmp_path_factory.mktemp("run"))


def test_a_run_folder_holds_everything(run):
    folder = run.agent.parent
    assert run.steps == 2048
    assert len(list((folder / "checkpoints").iterdir())) == 2
    recorded = json.loads((folder / "versions.json").read_text())["torch"]
    assert recorded.split("+")[0] == torch.__version__.split("+")[0]  # a wheel may omit its build
    assert json.loads((folder / "result.json").read_text())["score"]["value"] == run.score.value
    tags = set(charts(folder))
    assert {"score/vs_drilled", "score/vs_random", "eval/score_vs_random", "battle/rounds", "verbs_gunner/fire"} <= tags
    assert {"rollout/ep_rew_mean", "train/value_loss"} <= tags
    assert vehenv.fight("airship/blockade", enemies=folder, seed=0).winner


def test_the_resolved_config_gives_the_same_agent_and_another_seed_does_not(run, tmp_path):
    resolved = run.agent.parent / "config.yaml"
    assert train(resolved, tmp_path / "same").agent.read_bytes() == run.agent.read_bytes()
    other = load_file(train(load_config(resolved, {"seed": 1}), tmp_path / "other").agent)
    assert (other["actors.0.row.weight"] != load_file(run.agent)["actors.0.row.weight"]).all()


def test_a_run_folder_is_never_overwritten(run):
    before = run.agent.read_bytes()
    with pytest.raises(vehenv.InputError, match="already exists"):
        train(TINY, run.agent.parent)
    assert run.agent.read_bytes() == before


def test_init_continues_from_an_agent(run, tmp_path):
    config = TINY | {"init": str(run.agent), "ppo": TINY["ppo"] | {"learning_rate": 0}}
    np.testing.assert_equal(load_file(train(config, tmp_path).agent), load_file(run.agent))


def test_ship_turns_are_a_budget(tmp_path):
    """In `joint` mode a step is a turn; in `seat` mode a brigantine's turn is up to 14 of them."""
    joint, seat = (
        train(load_config(FLAT | {"actions": mode}, {"ship_turns": 500}), tmp_path / mode) for mode in ("joint", "seat")
    )
    assert joint.steps == joint.ship_turns == 512
    assert 500 <= seat.ship_turns < 650
    assert 4 < seat.steps / seat.ship_turns < 14


@pytest.mark.parametrize(
    "config", [*KINDS, FLAT | {"actions": "seat", "crew_policy": "shared", "algorithm": "ppo"}], ids=kind
)
def test_every_pairing_trains_an_agent_that_plays(config, tmp_path):
    assert vehenv.fight("airship/duel", train(config, tmp_path).agent, "rookie", seed=0).winner


@pytest.mark.parametrize("config", KINDS, ids=kind)
def test_an_agent_scores_as_torch_does(config):
    trainer = Trainer(load_config(config))
    for parameter in trainer.network.parameters():
        torch.nn.init.normal_(parameter, std=0.2)
    agent, env = network_of("twin", trainer.card(), trainer.weights()), trainer.env
    observations = env.reset()
    for _ in range(25):
        masks = env.action_masks()
        with torch.no_grad():
            expected = trainer.network.logits(torch.tensor(observations), torch.tensor(masks)).numpy()
        np.testing.assert_allclose(agent.logits(observations, masks)[masks], expected[masks], atol=1e-4)
        observations, *_ = env.step(trainer.model.predict(observations, action_masks=masks)[0])


def test_a_joint_agent_plays_outside_the_env_as_inside_it():
    trainer = Trainer(load_config(FLAT | {"actions": "joint", "side": "enemies", "imitation_steps": 4096}))
    for parameter in trainer.network.parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    agent, episodes = network_of("twin", trainer.card(), trainer.weights()), trainer.env.episodes
    episodes.reset(episodes.batch.everyone)
    seeds, endings = episodes.batch.battles["seed"].tolist(), {}
    while len(endings) < len(seeds):
        observations = episodes.observations
        episodes.step(trainer.model.predict(observations, deterministic=True, action_masks=episodes.masks)[0])
        for index in np.flatnonzero(episodes.ended()):
            endings.setdefault(index, episodes.view(index))
    for index, seed in enumerate(seeds):
        assert vehenv.fight("airship/duel", "drilled", agent, seed).view() == endings[index]


def test_an_mlp_refuses_another_layout_by_name(tmp_path):
    agent = train(FLAT, tmp_path).agent
    with pytest.raises(vehenv.InputError, match=r"layout of 'Duel'.*'Blockade'.*ships 3, not 1"):
        vehenv.fight("airship/blockade", enemies=agent)


def test_an_agent_from_before_a_fact_was_added_plays_as_it_did(tmp_path):
    trainer = Trainer(load_config(TINY))
    card, weights = trainer.card(), trainer.weights()
    column = card.inputs["row.weight"].index("chance")
    weights["actors.0.row.weight"][:, column] = 0
    older = card.model_copy(update={"inputs": card.inputs | {"row.weight": card.inputs["row.weight"][1:][::-1]}})
    write_network(
        tmp_path / "old.safetensors", older, weights | {"actors.0.row.weight": weights["actors.0.row.weight"][:, :0:-1]}
    )
    observations, masks = trainer.env.reset(), trainer.env.action_masks()
    loaded = vehenv.load_agent(tmp_path / "old.safetensors", "airship")
    assert column == 0
    np.testing.assert_allclose(
        loaded.logits(observations, masks), network_of("", card, weights).logits(observations, masks), atol=1e-6
    )


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-100], "cut short"),
        (lambda data: re.sub(rb'format\\":\d', rb'format\\":9', data), "newer vehenv"),
    ],
)
def test_a_spoilt_agent_file_is_refused(run, tmp_path, spoil, words):
    (tmp_path / "a.safetensors").write_bytes(spoil(run.agent.read_bytes()))
    with pytest.raises(vehenv.InputError, match=words):
        vehenv.load_agent(tmp_path / "a.safetensors", "airship")


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_missing_device_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(vehenv.InputError, match="no such device"):
        train(TINY | {"device": "cuda"}, tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{"encounters": "airship/duel"}, {"actions": "seat"}, {"actions": "joint"}], ids=str)
def test_ppo_learns_from_scratch_to_beat_a_plain_gun_crew(keys, tmp_path):
    rival = "configs/playbooks/gun-crew.yaml"
    config = {"ruleset": "airship", "init": "scratch", "opponents": rival, "steps": 600_000, "evaluation": {"times": 1}}
    agent = train(config | keys, tmp_path).agent
    assert match(agent, rival, encounter="airship/duel").score.low > 0.6


@pytest.mark.slow
def test_the_demo_gets_near_drilled(tmp_path):
    assert train("configs/training/demo.yaml", tmp_path).score.value > 0.44


def test_verbose_prints_opponents_whose_long_names_start_alike(tmp_path, capsys):
    names = [f"the dreaded corsairs of the outer reach {number}" for number in (1, 2)]
    opponents = [{"name": name, "lines": ["fire"]} for name in names]
    train(TINY | {"opponents": opponents, "ppo": TINY["ppo"] | {"verbose": 1}}, tmp_path)
    printed = capsys.readouterr().err.replace("_", " ")
    assert all(name in printed for name in names)
