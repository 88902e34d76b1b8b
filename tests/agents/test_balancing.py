from pathlib import Path

import pytest

import vehenv
from tests.shipped import RULESETS
from vehenv_agents import balance, rate

EXAMPLE = Path("configs/encounters/shard-reach.yaml")


def balanced(encounter, target, **keys):
    return balance(encounter, target, "drilled", "drilled", **keys)


@pytest.mark.slow
def test_the_new_file_meets_the_target_and_differs_only_in_the_enemies(tmp_path):
    result = balanced(EXAMPLE, "60%")
    result.write(tmp_path / "new.yaml")
    again = rate(tmp_path / "new.yaml", "drilled", "drilled", battles=5000, seed=99, compare=False)
    assert result.reached
    assert again.players_win.value == pytest.approx(0.6, abs=0.04)
    old, new = (path.read_text("utf-8").split("\nenemies:") for path in (EXAMPLE, tmp_path / "new.yaml"))
    assert new[0] == old[0]
    assert 1 <= len(result.changes) <= 4


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_word_is_a_target(ruleset):
    result = balanced(f"{ruleset}/duel", "Hard")
    assert 0.1 <= result.losses.value < 0.2
    assert (result.reached, result.difficulty, result.before.difficulty != "hard") == (True, "hard", True)


def test_a_mirror_is_left_alone_at_one_half(tmp_path):
    result = balanced("airship/duel", 0.5)
    assert (result.reached, result.changes) == (True, [])


def test_locks_hold_and_an_impossible_target_gets_the_nearest():
    result = balanced("airship/duel", 0.999, lock=["Count, tier", "load-out"])
    assert not result.reached
    assert [(change.key, change.before, change.after) for change in result.changes] == [("hp", 350, 175)]
    assert balanced("airship/duel", 0.9, lock=["raider"]).changes == []


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"target": "deadley"}, "deadly"),
        ({"target": 70}, "70%"),
        ({"target": 0.5, "lock": ["teir"]}, "tier"),
        ({"target": 0.5, "enemies": "admiral"}, "too slow"),
    ],
)
def test_bad_input(keys, words):
    with pytest.raises(vehenv.InputError, match=words):
        balance("airship/duel", **keys)


def test_people_with_names_are_not_copied():
    ship = {"base": "scout_skiff", "crew": [{"role": "pilot", "name": "Ysolde"}, "gunner"]}
    encounter = {"ruleset": "airship", "players": {"ships": ["escort_frigate"]}, "enemies": {"ships": [ship]}}
    assert balanced(encounter, 0.1, lock=["hp", "tier", "loadout"]).changes == []
