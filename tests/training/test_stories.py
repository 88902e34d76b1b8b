import json
import shutil

import numpy as np
import pytest

import vehenv
from vehenv_training import train
from vehenv_training.config import load_config
from vehenv_training.folders import run_folder, write_config
from vehenv_training.stress import testbeds
from vehenv_training.stress.fixes import _idle_stems
from vehenv_training.stress.plans import plan_stress
from vehenv_training.stress.scenes import duel
from vehenv_training.stress.surveying import survey

STORIES = [f"configs/encounters/{name}.yaml" for name in ("cloudgate-toll", "ninety-seconds", "bounty-in-the-belt")]


@pytest.mark.parametrize("path", STORIES)
def test_stress_plays_a_story_with_and_without_it(path):
    plan = plan_stress(path)
    assert [scene.has_story({}) for scene in plan.scenes] == [True, True, False, False]
    testbed = testbeds.Testbed(plan.scenes, {})
    assert not any(duel("mirror", testbed.ruleset, {}, each, each).has_story({}) for each in plan.ships.values())
    assert "surrender" not in survey(testbed.only([1]), np.arange(16)).plain


def test_the_options_of_an_objective_are_levers_only_where_a_side_has_it():
    toll, ninety = (testbeds.Testbed(plan_stress(path).scenes, {}) for path in STORIES[:2])
    assert _idle_stems(toll) == ("reach_",)
    assert set(_idle_stems(ninety)) == {"capture_", "prize_", "reach_"}


def chained(folder):
    """A config whose agents lead, by `then`, through files in two folders."""
    (folder / "books").mkdir(parents=True)
    (folder / "books/first.yaml").write_text("name: first\nlines: [{do: evade, odds: 0.5}]\nthen: ../last.yaml\n")
    (folder / "last.yaml").write_text("name: last\nlines: [redline]\nthen: ace\n")
    config = {
        "ruleset": "airship",
        "encounters": [{"generate": {"count": 6, "stories": ["capture", "reach", "waves", "ambush", "motives"]}}],
        "init": "books/first.yaml",
        "opponents": [{"agent": {"name": "inline", "lines": ["take_cover"], "then": "books/first.yaml"}}],
        "steps": 512,
        "imitation_steps": 512,
        "ppo": {"n_envs": 8, "n_steps": 32, "batch_size": 128},
        "evaluation": {"times": 1, "battles": 4, "final_battles": 4},
    }
    (folder / "config.yaml").write_text(json.dumps(config))
    return folder / "config.yaml"


def test_a_run_folder_holds_every_playbook_that_then_leads_to(tmp_path):
    config = load_config(chained(tmp_path / "home"))
    write_config(config, tmp_path / "run")
    assert run_folder(config, tmp_path / "run", resume=True) == tmp_path / "run"
    shutil.rmtree(tmp_path / "home")
    moved = shutil.move(tmp_path / "run", tmp_path / "elsewhere")
    again = load_config(moved)
    ((opponent, _),) = again.opponents
    assert [again.init.name, again.init.then.name, again.init.then.then.name] == ["first", "last", "ace"]
    assert (opponent.name, opponent.then.then.name) == ("inline", "last")
    assert run_folder(again, moved, resume=True) == moved


def test_training_on_generated_stories(tmp_path):
    result = train(chained(tmp_path), tmp_path / "run")
    assert result.steps >= 512
    assert vehenv.fight(STORIES[0], enemies=result.agent, seed=0).winner
