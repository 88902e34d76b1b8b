"""What each shipped ruleset comes with."""

from pathlib import Path

import pytest

import vehenv
from tests.shipped import RULESETS
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.checking import check_file
from vehenv_training import load_config

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def test_five_encounters_with_every_objective(ruleset):
    views = [vehenv.fight(name, "drilled", "ace", seed=0).view() for name in get_ruleset(ruleset).stock_encounters]
    assert len(views) >= 5
    objectives = {str(side["objective"])[:5] for view in views for side in view["sides"].values()}
    assert objectives == {"destr", "{'esc", "{'sur"}
    assert all(view["winner"] for view in views)


def test_five_playbooks_that_play_differently(ruleset):
    playbooks = get_ruleset(ruleset).stock_playbooks
    assert set(playbooks) == {"rookie", "drilled", "reckless", "cautious", "raider"}
    encounters = [vehenv.generate_encounter(ruleset, index, settings={"ships": 2}) for index in range(2)]
    logs = {str([vehenv.fight(each, name, name, seed=0).log for each in encounters]) for name in playbooks}
    assert len(logs) == len(playbooks)


def test_a_starter_of_every_kind_that_checks_clean(ruleset):
    checked = [check_file(str(path), ruleset) for path in get_ruleset(ruleset).stock.glob("starters/*")]
    assert sorted(each.kind for each in checked) == ["config", "encounter", "playbook", "rules", "ship", "stress"]
    assert not any(each.warnings for each in checked)


def test_the_config_that_made_ace(ruleset):
    assert load_config(Path(f"configs/training/ace-{ruleset}.yaml")).spec.ruleset == ruleset
