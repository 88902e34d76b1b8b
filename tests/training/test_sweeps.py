import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from scipy import stats

import vehenv
from tests.training.tiny import FLAT, TINY
from vehenv_agents.statistics import holm, over_seeds, welch
from vehenv_training import sweep
from vehenv_training.sweeps.plans import plan_sweep

# While a file named `armed` lies beside it, the reward `fragile` takes its process down.
FRAGILE = """
import os, pathlib, vehenv
armed = pathlib.Path(__file__).with_name("armed")
vehenv.register_reward("=fragile", lambda step: os._exit(9) if armed.exists() else step.outcome)
"""


def test_the_plan_is_seeds_times_grid():
    plan = plan_sweep(TINY | {"seeds": 2, "seed": 5, "grid": {"ppo": {"N Epochs": [1, 2]}, "options.morale": ["no"]}})
    assert [(run.config.spec.seed, run.config.spec.ppo.n_epochs) for run in plan] == [(5, 1), (5, 2), (6, 1), (6, 2)]
    assert str(plan[-1].folder) == "options.morale=no,ppo.n_epochs=2/seed-6"
    assert plan[-1].config.document["seed"] == 6


def test_no_value_leads_out_of_the_sweeps_folder_or_into_anothers():
    folders = [run.folder for run in plan_sweep(TINY | {"grid": {"notes": ["../a", "..\\a", "..:a"]}})]
    assert len(set(folders)) == 3
    assert all(len(each.parts) == 2 for each in folders)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("seeds: [1, 1]", "line 2.*each once"),
        ("seeds: 1e9", "line 2.*1,000"),
        ("grid: {seed: [1, 2]}", "go in `seeds`"),
        ("grid: {actions: seat}", "list of values"),
        ("grid:\n  ppo.n_epoch: [1]", "line 3.*Did you mean 'n_epochs'"),
        ("grid:\n  actions: [seat, jiont]", "line 3.*Did you mean 'joint'"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_is_written(keys, words, tmp_path):
    (tmp_path / "a.yaml").write_text(f"ruleset: airship\n{keys}")
    with pytest.raises(vehenv.InputError, match=words):
        sweep(tmp_path / "a.yaml", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_intervals_and_tests_over_seeds():
    assert over_seeds([0.4, 0.5, 0.6]).high == pytest.approx(0.5 + 4.3027 * 0.1 / 3**0.5, abs=1e-4)
    assert over_seeds([0.4]).low is None
    one, other = [0.52, 0.55, 0.61], [0.40, 0.41, 0.43, 0.39]
    (difference, chance), expected = welch(one, other), stats.ttest_ind(one, other, equal_var=False)
    assert (difference.low, difference.high, chance) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )
    assert holm([0.04, 0.012, 0.03, 0.015]) == [False, True, False, True]


@pytest.mark.slow
def test_a_failed_run_sinks_no_other_and_only_it_is_done_again(tmp_path):
    (tmp_path / "fragile.py").write_text(FRAGILE)
    (tmp_path / "armed").touch()
    grid = {"reward": ["=fragile", "harm_dealt"]}
    (tmp_path / "a.json").write_text(json.dumps(FLAT | {"policy": "residual", "opponents": "greedy", "grid": grid}))
    plugins = [tmp_path / "fragile.py", *Path("examples/plugins").resolve().glob("*.py")]

    def command(*arguments):
        flags = [flag for plugin in plugins for flag in ("--plugin", plugin)]
        line = [sys.executable, "-m", "vehenv_app", "sweep", "a.json", "--json", *flags, *arguments]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    first = command()
    assert first.returncode == 1, first.stderr
    runs = json.loads(first.stdout)["runs"]
    assert [(run["status"], run["error"]) for run in runs] == [
        ("failed", "its process ended with status 9"),
        ("trained", None),
    ]
    written = (tmp_path / runs[1]["agent"]).stat().st_mtime_ns
    (tmp_path / "armed").unlink()
    second = command()
    assert second.returncode == 0, second.stderr
    runs = json.loads(second.stdout)["runs"]
    assert [run["status"] for run in runs] == ["trained", "kept"]
    assert (tmp_path / runs[1]["agent"]).stat().st_mtime_ns == written

    folder = tmp_path / "runs/a-sweep"
    rows = list(csv.DictReader((folder / "runs.csv").read_text().splitlines()))
    assert [(row["reward"], float(row["score"])) for row in rows] == [
        ("'=fragile", runs[0]["score"]["value"]),
        ("harm_dealt", runs[1]["score"]["value"]),
    ]
    assert len((folder / "comparisons.csv").read_text().splitlines()) == 2
    assert (folder / "curves.png").read_bytes().startswith(b"\x89PNG")
    changed = command("--set", "steps=2048")
    assert (changed.returncode, "steps: was 1024" in changed.stderr) == (2, True)


def test_an_address_that_would_start_a_cluster_is_refused(tmp_path):
    with pytest.raises(vehenv.InputError, match="HOST:PORT"):
        sweep(TINY, tmp_path, address="local")
