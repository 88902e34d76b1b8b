"""Each mended rule has a stored save that shows its old result, and so needs its option."""

import hashlib
import json
from pathlib import Path

import pytest

import vehenv
from vehenv.files.options import described_options, results_before_mends
from vehenv.rulesets.starship.options import Options

SAVES = {
    "conditions_hinder_initiative": "initiative",
    "second_fall_waits": "second-fall",
    "shields_stop_fall_damage": "fall-on-shields",
    "tractors_hold_wrecks": "tractor-on-a-wreck",
    "shields_stop_maneuver_damage": "maneuver-on-shields",
    "dash_hinders": "fire-after-dash",
    "stunned_resist_pushes": "push-stunned",
    "push_size_gap": "push-cruiser",
    "speed_0_is_stationary": "bombing-a-station",
    "massive_dogfights": "massive-ships-meet",
    "wings_gain_speed": "wing-dash",
    "wreck_aftermath": "last-wreck",
    "ordnance_shots": "rockets",
}


def outcome(path):
    try:
        battle = vehenv.Battle.load(path)
    except vehenv.InputError:
        return None
    return hashlib.sha256(vehenv.transcript(battle.log).encode()).hexdigest(), battle.view()


@pytest.mark.parametrize("option", results_before_mends(Options))
def test_an_old_save_plays_otherwise_with_the_sources_result(option, tmp_path):
    stored = Path(f"tests/stored/1-saves/starship-mended-{SAVES[option]}.json")
    save = json.loads(stored.read_text())
    save["encounter"]["options"][option] = described_options(Options)[option].default
    (tmp_path / "save.json").write_text(json.dumps(save))
    assert outcome(stored)[0] == json.loads(stored.with_suffix(".ending.json").read_text())["log_sha256"]
    assert outcome(tmp_path / "save.json") != outcome(stored)
