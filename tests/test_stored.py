"""A file of every format, as each version wrote it, must open whole. Add folders to tests/stored; never edit them."""

import json
from pathlib import Path

import pytest

import vehenv
from vehenv_training import load_config

pytestmark = pytest.mark.parametrize("folder", sorted(Path("tests/stored").iterdir()), ids=str)


def test_the_encounter_and_the_files_that_it_names(folder):
    rules = vehenv.Battle(folder / "encounter.yaml", seed=0).view()["ships"]
    assert (rules["Wayfarer"]["hp"], rules["Wayfarer"]["ac"], rules["Raider 2"]["max_hp"]) == (310, 18, 150)
    assert vehenv.fight(folder / "encounter.yaml", seed=0).winner


def test_the_save(folder):
    battle = vehenv.Battle.load(folder / "save.json")
    ships = {name: [ship["hp"], ship["at"]] for name, ship in battle.view()["ships"].items()}
    assert [battle.winner, ships] == json.loads((folder / "save-ending.json").read_text())


@pytest.mark.parametrize("run", ["scorer-run", "mlp-run"])
def test_the_run_folders(folder, run):
    assert load_config(folder / run / "config.yaml").spec.steps == 512
    battle = vehenv.fight("airship/duel", {"lines": []}, folder / run, seed=0)
    assert battle.winner == "enemies"
