"""A file of every format, as each version wrote it, must open whole. Add folders to tests/stored; never edit them.

`N` holds format N's typed files, a save and two run folders. `N-saves` holds random play, each save beside how it stood
when it was written. `N-table`, `N-library`, `N-sweep` and `N-stress` are whole folders, each beside a JSON file of what
it shows, or of the config that made it.
"""

import dataclasses
import hashlib
import json
import shutil
from pathlib import Path

import pytest

import vehenv
from tests.app.test_table_api import connect
from vehenv.files.validation import FORMAT
from vehenv_training import load_config, stress, sweep

STORED = Path("tests/stored").resolve()


def for_each(pattern):
    paths = sorted(path for path in STORED.glob(pattern) if not path.name.endswith(".ending.json"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(STORED).as_posix())


def read(path):
    return json.loads(path.read_text())


def keys_of(stored, now):
    """What `now` holds under the keys that `stored` has, since a later release may show more."""
    if isinstance(stored, dict) and isinstance(now, dict):
        return {key: keys_of(each, now.get(key)) for key, each in stored.items()}
    if isinstance(stored, list) and isinstance(now, list) and len(stored) == len(now):
        return list(map(keys_of, stored, now))
    return now


@pytest.fixture
def copy(path, tmp_path, monkeypatch):
    """A stored folder, under its own name in the working folder."""
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(path, Path(path.name))


@for_each("[0-9]")
def test_the_encounter_and_the_files_that_it_names(path):
    rules = vehenv.Battle(path / "encounter.yaml", seed=0).view()["ships"]
    assert (rules["Wayfarer"]["hp"], rules["Wayfarer"]["ac"], rules["Raider 2"]["max_hp"]) == (310, 18, 150)
    assert vehenv.fight(path / "encounter.yaml", seed=0).winner


@for_each("[0-9]")
def test_the_save(path):
    battle = vehenv.Battle.load(path / "save.json")
    ships = {name: [ship["hp"], ship["at"]] for name, ship in battle.view()["ships"].items()}
    assert [battle.winner, ships] == read(path / "save-ending.json")


@for_each("[0-9]/*-run")
def test_the_run_folders(path):
    assert load_config(path / "config.yaml").spec.steps == 512
    battle = vehenv.fight("airship/duel", {"lines": []}, path, seed=0)
    assert battle.winner == "enemies"


def as_first_worded(event):
    """Saga's guns were told by their number from 0, so that "gun 1" was laser 2. They now go by name."""
    role = ((event.order and event.order.role) or "").replace("_", " ")
    return (
        dataclasses.replace(event, text=event.text.partition("gunner of the ")[0] + f"{role}.")
        if role.startswith("gun ")
        else event
    )


@for_each("*-saves/*.json")
def test_a_save_of_random_play_has_the_same_log_and_state_and_plays_on(path):
    battle, ending = vehenv.Battle.load(path), read(path.with_suffix(".ending.json"))
    log = hashlib.sha256(vehenv.transcript(list(map(as_first_worded, battle.log))).encode()).hexdigest()
    assert keys_of(ending["view"], battle.view()) == ending["view"]
    assert (battle.winner, len(battle.log), log) == (ending["winner"], ending["events"], ending["log_sha256"])
    drilled = vehenv.load_agent("drilled", battle.view()["ruleset"])
    while not battle.winner:
        battle.play(vehenv.propose(drilled, battle))


@for_each("*-table")
def test_the_tables_folder(path, copy):
    client, shown = connect(copy), {}
    for battle in client.get("/api/battles").json():
        state = client.get(f"/api/battles/{battle['id']}").json()
        shown[battle["id"]] = state | {"hulls": {ship["name"]: ship["gauges"][0]["value"] for ship in state["ships"]}}
        played = client.post(f"/api/battles/{battle['id']}/turn", json={"revision": state["revision"]})
        assert played.status_code == 200, played.text
    stored = read(path.with_suffix(".json"))
    assert keys_of(stored, shown) == stored


@for_each("*-library")
def test_the_tables_library(path, copy):
    client, stored = connect(copy), read(path.with_suffix(".json"))
    rows = {row["id"]: row for row in client.get("/api/library").json()}
    assert keys_of(stored["rows"], rows) == stored["rows"]
    for route, shown in stored["sheets"].items():
        assert keys_of(shown, client.post(route).json()) == shown


@for_each("*-sweep")
def test_a_sweeps_folder_is_taken_up_with_every_run_kept(path, copy):
    stored, result = read(path / "sweep.json"), sweep(path.with_suffix(".json"), copy)
    assert {run.status for run in result.runs} == {"kept"}
    for run in stored["runs"]:
        run["status"] = "kept"
    assert keys_of(stored, read(copy / "sweep.json")) == stored | {"format": FORMAT}


@for_each("*-stress")
def test_a_stress_folder_is_taken_up_with_the_same_findings(path, copy):
    stored = read(path / "stress.json")
    (copy / "stress.json").unlink()
    stress(path.with_suffix(".json"), copy)
    assert keys_of(stored, read(copy / "stress.json")) == stored | {"format": FORMAT}
    assert vehenv.Battle.load(stored["findings"][0]["evidence"]["battle"]).winner == "draw"


@for_each("*-stress")
def test_a_half_finished_stress_folder_goes_on(path, copy, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(STORED.with_name("outside")))
    shutil.rmtree(copy / "jobs/dossiers-2")
    result, stored = stress(path.with_suffix(".json"), copy), read(path / "stress.json")
    assert result.complete, result.failures
    assert [each.summary for each in result.findings] == [each["summary"] for each in stored["findings"]]
