"""Folders that were begun under format 1."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import vehenv
from tests.training.tiny import TINY
from vehenv.files.validation import FORMAT
from vehenv_training import load_config
from vehenv_training.folders import run_folder, write_config
from vehenv_training.stress import requests
from vehenv_training.stress.plans import plan_stress

STORED = Path("tests/stored/1-stress").resolve()
DUEL = {"ruleset": "airship", "players": {"ships": ["scout_skiff"]}, "enemies": {"ships": ["scout_skiff"]}}


def test_the_format_of_a_part_of_a_config_is_no_change_to_it(tmp_path):
    def config(version, **keys):
        parts = {"encounters": [DUEL | keys], "opponents": [{"lines": ["fire"]}]}
        return load_config(TINY | {key: [each | {"format": version}] for key, (each,) in parts.items()})

    write_config(config(1), tmp_path)
    assert run_folder(config(FORMAT), tmp_path, resume=True) == tmp_path
    with pytest.raises(vehenv.InputError, match="round_limit"):
        run_folder(config(FORMAT, round_limit=9), tmp_path, resume=True)


def test_a_run_goes_on_whose_encounter_file_was_copied_in_format_1(tmp_path):
    (tmp_path / "duel.json").write_text(json.dumps(DUEL))
    config, run = load_config(TINY | {"encounters": str(tmp_path / "duel.json")}), tmp_path / "run"
    write_config(config, run)
    (copy,) = run.glob("inputs/*/duel.json")
    copy.write_text(json.dumps(json.loads(copy.read_text()) | {"format": 1}))
    copy.parent.rename(run / "inputs/older")
    (run / "config.yaml").write_text((run / "config.yaml").read_text().replace(copy.parent.name, "older"))
    assert run_folder(config, run, resume=True) == run


@pytest.fixture
def old(tmp_path, monkeypatch):
    """A stress folder of format 1 under its default name, and today's plan for the same config."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(requests, "version", lambda _: "0.1.0")
    return shutil.copytree(STORED, Path("runs/stored-stress-15da0adb")), plan_stress(STORED.with_suffix(".json"))


def test_an_old_stress_folder_is_found_and_serves_only_its_own_request(old, caplog):
    folder, plan = old
    assert requests.take_up(plan, None, None)[0] == folder
    assert "another release" in caplog.text
    for other in (replace(plan, seed=1), replace(plan, scenes=plan.scenes[:1])):
        assert requests.take_up(other, None, None)[0] != folder
        with pytest.raises(vehenv.InputError, match="not from this very run"):
            requests.take_up(other, None, folder)


def test_a_new_version_hunts_afresh_unless_it_is_given_the_folder(old, monkeypatch):
    folder, plan = old
    monkeypatch.setattr(requests, "version", lambda _: "9.0")
    assert requests.take_up(plan, None, None)[0] != folder
    assert requests.take_up(plan, None, folder)[0] == folder


def test_a_stress_folder_of_a_newer_format_is_refused(old):
    folder, plan = old
    (mark,) = folder.glob("request-*.json")
    mark.write_text(json.dumps(json.loads(mark.read_text()) | {"format": FORMAT + 1}))
    with pytest.raises(vehenv.InputError, match="newer vehenv"):
        requests.take_up(plan, None, folder)


def test_an_old_run_on_stock_ships_keeps_the_scenes_that_its_rules_chose(tmp_path):
    plan = plan_stress("rowboat")
    then = replace(plan, scenes=plan.scenes[:-1])
    requests.mark(tmp_path, requests.Request(then, None, "0.0.1"))
    assert requests.take_up(plan, None, tmp_path)[1].plan == then
