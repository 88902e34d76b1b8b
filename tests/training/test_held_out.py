"""Sets that training never meets: their curves, their columns in a sweep, and scoring a sweep on the benchmark."""

import csv
import json

import pytest

import vehenv
from tests.training.tiny import FLAT, TINY, charts
from vehenv_agents import evaluate
from vehenv_app.reports.pages import benchmark_page
from vehenv_app.reports.research import benchmark_lines, sweep_lines
from vehenv_training import load_config, sweep, train

# Neither side has a gun, so every battle is drawn, whoever plays it.
UNARMED = {"ships": [{"base": "scout_skiff", "utility": [], "crew": ["pilot"]}]}
TRUCE = {"name": "Truce", "ruleset": "airship", "round_limit": 1, "players": UNARMED, "enemies": UNARMED}
SETS = {"truce": TRUCE, "big": {"generate": {"count": 2, "ships": 3}}}


def holding_out(sets, config=TINY):
    return config | {"evaluation": config["evaluation"] | {"encounters": sets}}


def test_each_set_has_its_own_curve_and_no_say_in_the_agent(tmp_path):
    watched, plain = train(holding_out(SETS), tmp_path / "watched"), train(TINY, tmp_path / "plain")
    logged = charts(tmp_path / "watched")
    assert logged["eval_truce/score_vs_drilled"] == [(512, 0.5), (1024, 0.5)]
    assert len(logged["eval_big/score_vs_drilled"]) == 2
    assert (list(watched.sets), watched.sets["truce"].value) == (["training", "truce", "big"], 0.5)
    assert (watched.score, [each.score for each in watched.curve]) == (
        plain.score,
        [each.score for each in plain.curve],
    )
    assert train(holding_out(SETS), tmp_path / "watched", resume=True).sets == watched.sets


def test_a_run_folder_keeps_a_copy_of_a_held_out_file(tmp_path):
    (tmp_path / "truce.json").write_text(json.dumps(TRUCE))
    train(holding_out([str(tmp_path / "truce.json")]), tmp_path / "run")
    (tmp_path / "truce.json").unlink()
    (encounter,) = load_config(tmp_path / "run/config.yaml").held_out_encounters["truce"]
    assert encounter.name == "Truce"


def test_every_seed_meets_the_same_generated_set_and_trains_on_none_of_it():
    pool = {"generate": {"count": 4}}
    one, other = (load_config(holding_out({"new": pool}) | {"encounters": pool, "seed": seed}) for seed in (0, 1))

    def ships(encounters):
        return {json.dumps(each.document["players"]) for each in encounters}

    assert ships(one.held_out_encounters["new"]) == ships(other.held_out_encounters["new"])
    assert not ships(one.held_out_encounters["new"]) & ships(one.encounters("training"))


@pytest.mark.parametrize(
    ("config", "words"),
    [
        (holding_out("airship/duel", TINY | {"encounters": ["airship/duel"]}), "also trained on"),
        (holding_out({"a": TRUCE | {"name": "Other"}}, TINY | {"encounters": [TRUCE]}), "also trained on"),
        (holding_out("benchmark-1/train", TINY | {"encounters": "benchmark-1/train"}), "also trained on"),
        (holding_out({"training": TRUCE}), "is taken"),
        (holding_out({"a": []}), "at least one"),
        (holding_out([[]]), "at least one"),
        (holding_out("benchmark-1/map"), "Did you mean"),
        (holding_out("saga/duel"), "saga"),
        (holding_out("benchmark-1") | {"options": {"morale": False}}, "frozen"),
        (holding_out("airship/blockade", FLAT), "use `menu`"),
    ],
)
def test_mistakes(config, words):
    with pytest.raises(vehenv.InputError, match=words):
        load_config(config)


def test_a_sweep_says_where_each_score_comes_from_and_its_seeds_are_one_method(tmp_path):
    config = holding_out({"truce": TRUCE}) | {"encounters": ["airship/duel", "airship/blockade"], "name": "<i>"}
    result = sweep(config | {"seeds": 2, "grid": {"ppo.n_epochs": [1, 2]}}, tmp_path)
    runs, curves, (comparison,) = (
        list(csv.DictReader((tmp_path / f"{name}.csv").read_text().splitlines()))
        for name in ("runs", "curves", "comparisons")
    )
    assert {(row["scored_on"], row["truce_score"]) for row in runs} == {("match's generator", "0.5")}
    assert {(row["scored_on"], row["truce_score"]) for row in curves} == {("training", "0.5")}
    assert (float(comparison["truce_difference"]), comparison["truce_clear"]) == (0, "False")
    assert "training_difference" in comparison
    assert "truce" in "\n".join(sweep_lines(result))

    scored = evaluate(tmp_path, ruleset="airship", battles=1)
    assert [(each.name, len(each.runs)) for each in scored.methods] == [("ppo.n_epochs=1", 2), ("ppo.n_epochs=2", 2)]
    assert len(scored.improvements) == 3
    assert "did not train on benchmark-1/train alone" in "\n".join(benchmark_lines(scored))
    (result.runs[0].folder / "result.json").unlink()
    assert [len(each.runs) for each in evaluate(tmp_path, ruleset="airship", battles=1).methods] == [1, 2]
    named = benchmark_page(evaluate(result.runs[0].result.agent, ruleset="airship", battles=1))
    assert "<i>" not in named
    assert "&lt;i&gt;" in named
