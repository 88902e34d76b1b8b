"""The `entity` policy: the engine runs it as torch does, it starts from a scorer, and any config can train it."""

import gymnasium
import numpy as np
import pytest
import torch

import vehenv
from tests.shipped import RULESETS
from tests.training.tiny import TINY, interrupt
from vehenv.battle.batch import menu_spaces
from vehenv.battle.entity_spaces import outline_spaces
from vehenv.crews.playbook import needs_python
from vehenv.crews.policies import FunctionAgent
from vehenv.engine.state import Winner
from vehenv.rulesets.ruleset import get_ruleset
from vehenv.simulation import BySide, Positions, Side, simulate
from vehenv_agents.agent_file import read_network, write_network
from vehenv_agents.entity import EntityAgent
from vehenv_agents.search.rollouts import usual_crews
from vehenv_training import load_config, register_policy, train
from vehenv_training.evening import evened
from vehenv_training.inheriting import inherited
from vehenv_training.networks import EntityNetwork
from vehenv_training.policy_registry import POLICIES
from vehenv_training.scenes import joined, packed, selected

STORIED = {
    "ships": [1, 2, 3],
    "uneven": True,
    "abilities": 0.5,
    "creatures": 0.2,
    "stories": ["waves", "ambush", "reach"],
}
ENTITY = TINY | {"policy": "entity", "encounters": {"generate": STORIED | {"count": 4}}}


def encounters_of(ruleset, settings=STORIED):
    return [vehenv.generate_encounter(ruleset, index, settings=settings) for index in range(12)]


def weights_of(network):
    return {name: each.numpy() for name, each in network.state_dict().items()}


def twins(ruleset, widths=(64, 32)):
    """A torch network with random weights, and the agent that the engine runs from them."""
    torch.manual_seed(0)
    network = EntityNetwork(outline_spaces(get_ruleset(ruleset)), widths)
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.1)
    return network.requires_grad_(False), EntityAgent("twin", get_ruleset(ruleset), weights_of(network))


def by_torch(network):
    def policy(observations, masks):
        logits = network.logits(joined([packed(network.spaces, observations, masks)], "cpu"), torch.from_numpy(masks))
        return (logits >= logits.max(dim=1, keepdim=True).values - 1e-4).int().argmax(dim=1).numpy()

    return FunctionAgent("torch", policy, network.spaces, strict=True)


def moments(ruleset, settings=STORIED, steps=15):
    """A v1 env's battles, after some random actions, and its observations of them."""
    env = gymnasium.make_vec(f"vehenv/{ruleset.title()}-v1", 48, encounter=encounters_of(ruleset, settings))
    (observations, info), random = env.reset(seed=0), np.random.default_rng(0)
    for _ in range(steps):
        observations, *_, info = env.step((random.random(info["action_mask"].shape) * info["action_mask"]).argmax(1))
    batch = env.unwrapped._episodes.batch
    going = np.flatnonzero(batch.battles["winner"] == Winner.UNDECIDED)
    return vehenv.Decisions(batch, going), {key: each[going] for key, each in observations.items()}


@pytest.mark.parametrize("widths", [(64, 32), (21, 5)])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_engine_plays_whole_battles_as_torch_does(ruleset, widths):
    (network, agent), drilled = twins(ruleset, widths), vehenv.load_agent("drilled", ruleset)
    starts, seeds = Positions.of_encounters(encounters_of(ruleset)), np.arange(12)
    own, torchs = (
        simulate(starts, BySide(each, drilled), seeds, seeds, most_rounds=5) for each in (agent, by_torch(network))
    )
    assert not needs_python(agent)
    np.testing.assert_array_equal(own.hp, torchs.hp)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_reads_what_the_v1_env_shows(ruleset):
    (decisions, shown), spaces = moments(ruleset), outline_spaces(get_ruleset(ruleset))
    observations, _ = decisions.observe(spaces)
    for key in ("situation", "ships", "orders"):
        np.testing.assert_array_equal(spaces.part(key, observations), shown[key])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_scores_and_values_need_no_torch_and_do_not_depend_on_the_batch(ruleset):
    (network, agent), (decisions, _) = twins(ruleset), moments(ruleset)
    observations, masks = decisions.observe(agent.spaces)
    some = np.array([7, 0, 7, 20])
    scenes = selected(
        joined([packed(agent.spaces, observations, masks)] * 2, "cpu"), torch.from_numpy(some + len(masks))
    )
    logits = network.logits(scenes, torch.from_numpy(masks[some])).numpy()
    np.testing.assert_allclose(agent.logits(observations, masks)[some][masks[some]], logits[masks[some]], atol=1e-4)
    situations = decisions.batch.situations(decisions.which, agent.spaces)
    np.testing.assert_allclose(agent.value(situations)[some], network.values(scenes)[:, 0], atol=1e-4)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_inherits_a_scorers_scores_and_values(ruleset):
    scorer, rules = vehenv.load_agent("ace-1", ruleset), get_ruleset(ruleset)
    heir = EntityAgent("heir", rules, inherited(scorer, weights_of(twins(ruleset)[0])))
    decisions, _ = moments(ruleset, {"ships": [2]})
    old, masks = decisions.observe(menu_spaces(rules))
    seats = decisions.batch.slots["rows"]["seat"][decisions.which, 0].copy()
    new, new_masks = decisions.observe(heir.spaces)
    same = decisions.batch.slots["rows"]["seat"][decisions.which, 0] == seats  # v1 stops at some more seats
    masks &= same[:, None]
    assert same.sum() > 20
    np.testing.assert_allclose(heir.logits(new, new_masks)[:, :32][masks], scorer.logits(old, masks)[masks], atol=1e-3)
    values = scorer.value(old[:, : len(rules.v0.situation_facts)])
    np.testing.assert_allclose(heir.value(new)[same], values[same], atol=1e-4)


@pytest.mark.parametrize(
    "keys",
    [
        {"init": "scratch"},
        {"init": "ace-1", "lookahead": {"crew": "learner", "rounds": 1}},
        {"init": "ace", "league": {"exploiters": 1, "battles": 2}},
    ],
    ids=["scratch", "lookahead", "league"],
)
def test_a_run_resumes_and_gives_an_agent_that_the_engine_runs(keys, tmp_path):
    interrupt(ENTITY | keys, tmp_path, "Training", 0.4)
    agent = vehenv.load_agent(train(ENTITY | keys, tmp_path, resume=True).agent, "airship")
    assert (agent.policy, needs_python(agent)) == ("entity", False)
    assert vehenv.fight("configs/encounters/storm-dragon.yaml", agent, agent, seed=0).winner


def test_threads_do_not_change_what_is_learned(tmp_path):
    keys = ENTITY | {"init": "scratch", "steps": 1200, "lookahead": True, "ppo": {"n_envs": 600, "n_steps": 2}}
    one, two = (read_network(train(keys | {"threads": count}, tmp_path / str(count)).agent)[1] for count in (1, 2))
    torch.set_num_threads(1)
    for name, weights in one.items():
        np.testing.assert_allclose(two[name], weights, atol=1e-3)


def test_a_blind_part_never_reads_the_ships(tmp_path):
    _, weights = read_network(
        train(ENTITY | {"ppo": TINY["ppo"] | {"policy_kwargs": {"blind": "actor"}}}, tmp_path).agent
    )
    assert [weights[name].any() for name in ("actors.0.scene.fleets.weight", "actors.0.target.weight")] == [False] * 2
    assert weights["critic.scene.fleets.weight"].any()


def test_an_agent_from_before_a_column_was_added_plays_without_it(tmp_path):
    card, weights = read_network(train(ENTITY | {"init": "scratch"}, tmp_path / "run").agent)
    lacking = {name: each[:, 1:] if name.endswith("ship.weight") else each for name, each in weights.items()}
    inputs = card.inputs | {"ship.weight": card.inputs["ship.weight"][1:]}
    write_network(tmp_path / "old.safetensors", card.model_copy(update={"inputs": inputs}), lacking)
    loaded = vehenv.load_agent(tmp_path / "old.safetensors", "airship").weights["critic.scene.ship.weight"]
    np.testing.assert_array_equal(loaded, np.pad(lacking["critic.scene.ship.weight"], ((0, 0), (1, 0))))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"actions": "menu"}, "go together"),
        ({"policy": "scorer", "actions": "whole_menu"}, "go together"),
        ({"crew_policy": "per_role"}, "one actor"),
        ({"algorithm": "ppo"}, "maskable_ppo"),
        ({"policy": "scorer", "ppo": {"policy_kwargs": {"blind": "actor"}}}, "sees the ships"),
    ],
)
def test_keys_that_do_not_suit_it_are_refused(keys, cause):
    with pytest.raises(vehenv.InputError, match=cause):
        load_config(ENTITY | keys)


def test_a_scorer_that_starts_from_ace_starts_from_the_ace_that_is_a_scorer():
    assert load_config(TINY | {"init": "ace"}).parent is vehenv.load_agent("ace-1", "airship")


def test_a_plugin_that_is_called_entity_keeps_its_name(monkeypatch, tmp_path):
    monkeypatch.setitem(POLICIES, "entity", None)  # so that it is taken out again
    register_policy("entity", lambda columns, outputs: torch.nn.Linear(len(columns), outputs))
    card, weights = read_network(train(ENTITY, tmp_path).agent)
    assert (card.actions, "actors.0.weight" in weights) == ("menu", True)


def test_evening_brings_a_lopsided_fight_nearer():
    def players_score(encounter):
        starts, seeds = Positions.of_encounters([encounter]), np.arange(1000, 1400)
        return simulate(starts, usual_crews(encounter.ruleset), seeds).score(Side.PLAYERS).mean()

    sides = {
        side: {"ships": [{"base": "escort_frigate", "hp": hp}]} for side, hp in (("players", 400), ("enemies", 170))
    }
    lopsided = vehenv.load_encounter({"ruleset": "airship", **sides})
    assert players_score(lopsided) > 0.9
    assert 0.2 < players_score(evened(lopsided, 0)) < 0.8
