"""A ruleset from another package gets everything for free. tests/conformance runs on it too."""

import re
from pathlib import Path

import pytest

import vehenv
from tests.shipped import RULESETS
from vehenv.rulesets.ruleset import ruleset_names
from vehenv_agents import match
from vehenv_training import train


def test_it_is_found_by_its_entry_point():
    assert ruleset_names() == sorted([*RULESETS, "rowboat"])


def test_it_plays_with_typed_dice_and_narration():
    battle = vehenv.Battle("rowboat/duel", initiative=["Longboat 1", "Longboat 2"])
    battle.play("move", square=[15, 16])
    assert battle.facts("throw", ship="Longboat 2")["chance"] == pytest.approx((14 / 20) ** 2)
    events = battle.play("throw", ship="Longboat 2", dice=[7, 9])
    assert events[0].text == "Rower 1 throws a stone at Longboat 2."
    assert battle.view()["ships"]["Longboat 2"]["hp"] == 40 - 9


def test_it_trains_from_scratch_to_beat_a_random_crew(tmp_path):
    config = {"ruleset": "rowboat", "init": "scratch", "opponents": "random", "encounters": "rowboat/duel"}
    config |= {"steps": 50_000, "ppo": {"n_envs": 64, "n_steps": 32, "batch_size": 256}, "evaluation": {"times": 1}}
    assert match(train(config, tmp_path).agent, "random", encounter="rowboat/duel").score.low > 0.8


def test_no_code_outside_a_rulesets_folder_names_it():
    """Help texts and docstrings may give one as an example, as in `airship/duel`."""
    packages = ("vehenv", "agents", "training", "app")
    sources = [path for package in packages for path in Path(package).rglob("*.py")]
    assert len(sources) > 100
    named = [
        (str(path), name)
        for path in sources
        for name in RULESETS
        if name not in path.parts and re.search(rf"\b{name}\b(?!/duel)", path.read_text("utf-8"), re.I)
    ]
    assert named == []
