from pathlib import Path

import pytest

import vehenv
from vehenv_training import load_config
from vehenv_training.sweeps.plans import plan_sweep


def test_only_the_ruleset_is_needed():
    document = load_config({"ruleset": "airship"}).document
    assert [document[key] for key in ("actions", "policy", "algorithm", "init")] == [
        "menu",
        "scorer",
        "maskable_ppo",
        "drilled",
    ]
    assert "generate" in document["encounters"][0]


def test_an_mlp_defaults_to_the_duel():
    assert load_config({"ruleset": "airship", "actions": "joint"}).document["encounters"] == ["airship/duel"]


@pytest.mark.parametrize("path", sorted(Path("configs/training").glob("*.yaml")), ids=str)
def test_a_resolved_config_resolves_to_itself(path):
    document = plan_sweep(path)[0].config.document
    assert load_config(document).document == document


@pytest.mark.parametrize("typed", [{"drilled": 3, "raider": 1}, [{"agent": "drilled", "weight": 3}, "raider"]])
def test_opponents_take_weights(typed):
    opponents = load_config({"ruleset": "airship", "opponents": typed}).opponents
    assert [(agent.name, weight) for agent, weight in opponents] == [("drilled", 3), ("raider", 1)]


def test_a_folder_named_like_an_agent_is_not_recorded_in_its_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ace").mkdir()
    assert load_config({"ruleset": "airship", "opponents": "ace"}).document["opponents"][0]["agent"] == "ace"


def test_settings_replace_nested_keys_and_either_kind_of_budget():
    config = {"ruleset": "airship", "steps": 5, "ppo": {"n_steps": 7}}
    spec = load_config(config, {"ppo.learning_rate": "lin_1e-3", "ship_turns": "1e4"}).spec
    assert (spec.steps, spec.ship_turns, spec.ppo.n_steps) == (None, 10_000, 7)
    assert spec.ppo.learning_rate(0.25) == pytest.approx(0.00025)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"policy": "scorer", "actions": "seat"}, "needs `actions: menu`"),
        ({"policy": "mlp", "actions": "menu"}, "change meaning"),
        ({"algorithm": "ppo"}, "only maskable_ppo"),
        ({"policy": "mlp", "encounters": ["airship/duel", "airship/blockade"]}, "just one"),
        ({"steps": 1, "ship_turns": 1}, "not both"),
        ({"ppo": {"learnig_rate": 1}}, "Did you mean 'learning_rate'"),
        ({"ppo": {"learning_rate": {"cosine": [1, 0]}}}, "linear"),
        ({"opponents": ["driled"]}, "Did you mean 'drilled'"),
        ({"encounters": "airship/dual"}, "Did you mean 'airship/duel'"),
        ({"encounters": {"generate": {"hulls": ["dreadnaught"]}}}, "Did you mean 'dreadnought'"),
        ({"reward": {"hul": 1}}, "Did you mean 'hull'"),
        ({"reward": "mine"}, "no plugin"),
        ({"options": {"moral": False}}, "Did you mean 'morale'"),
        ({"init": "ace-1", "policy": "mlp"}, "actions: menu"),
        ({"init": "ace", "policy": "mlp"}, "policy: entity"),
        ({"init": "scrach"}, "Did you mean 'scratch'"),
        ({"encounters": {"genrate": {}}}, "Did you mean 'generate'"),
        ({"encounters": {"generate": 50}}, "expected keys and values"),
        ({"encounters": {"generate": {}, "ships": 1}}, "no such key"),
        ({"ppo": {"n_envs": 4, "n_steps": 32, "batch_size": 127}}, "minibatch of one"),
        ({"league": {"exploitrs": 3}}, "Did you mean 'exploiters'"),
        ({"league": "yes", "side": "enemies"}, "either"),
        ({"league": {"exploiters": 10}}, "allow 9"),
        ({"league": {}, "evaluation": {"times": 61}}, "under 64"),
        ({"seeds": 3}, "vehenv sweep"),
        ({"policy": "mine"}, "needs its --plugin"),
    ],
)
def test_a_bad_config_is_refused_with_the_reason(keys, words):
    with pytest.raises(vehenv.InputError, match=words):
        load_config({"ruleset": "airship", **keys})


def test_an_encounter_can_be_listed_many_times():
    listed = [{"encounter": "airship/duel", "count": 3}, "airship/blockade"]
    pool = load_config({"ruleset": "airship", "encounters": listed}).encounters("training")
    assert [len(each.ships) == 2 for each in pool] == [True, True, True, False]
