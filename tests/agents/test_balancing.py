from pathlib import Path

import pytest

import vehenv
from tests.scenes import frigate
from tests.shipped import RULESETS
from vehenv.encounters.editing import EditableEncounter
from vehenv_agents import balance, rate
from vehenv_agents.study.encounters.adjustments import KNOBS, Plan

EXAMPLE = Path("configs/encounters/shard-reach.yaml")


def balanced(encounter, target, **keys):
    return balance(encounter, target, "drilled", "drilled", **{"ways": 1} | keys)


@pytest.mark.slow
def test_the_new_file_meets_the_target_and_differs_only_in_the_enemies(tmp_path):
    result = balanced(EXAMPLE, "60%")
    result.write(tmp_path / "new.yaml")
    again = rate(tmp_path / "new.yaml", "drilled", "drilled", battles=5000, seed=99, compare=False)
    assert result.reached
    assert again.players_win.value == pytest.approx(0.6, abs=0.04)
    old, new = (path.read_text("utf-8").split("\nenemies:") for path in (EXAMPLE, tmp_path / "new.yaml"))
    assert new[0].replace("  agent: drilled\n", "") == old[0]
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
        ({"target": 0.5, "rounds": "6-3"}, "3-6"),
        ({"target": 0.5, "rounds": "short"}, "3-6"),
        ({"target": 0.5, "ways": 4}, "ways"),
    ],
)
def test_bad_input(keys, words):
    with pytest.raises(vehenv.InputError, match=words):
        balance("airship/duel", **keys)


def test_people_with_names_are_not_copied():
    ship = {"base": "scout_skiff", "crew": [{"role": "pilot", "name": "Ysolde"}, "gunner"]}
    encounter = {"ruleset": "airship", "players": {"ships": ["escort_frigate"]}, "enemies": {"ships": [ship]}}
    assert balanced(encounter, 0.1, lock=["hp", "tier", "loadout"]).changes == []


STORY = """\
ruleset: airship
players:
  objective: [{survive: 4}, {destroy: Chief}]  # until dawn
  ships:
    - {name: Wayfarer, base: war_brigantine, agent: rookie}
enemies:
  flees_at: 40%  # cowards
  ships:
    - {name: Chief, base: escort_frigate, surrenders_at: 0.2}
    - {name: Gull, base: scout_skiff, count: 2, flees_without: Chief}
    - {name: Late, base: scout_skiff, arrives: 4}
"""


@pytest.fixture
def story(tmp_path):
    (tmp_path / "story.yaml").write_text(STORY)
    return tmp_path / "story.yaml"


def steps(source, stronger, *free):
    plan = Plan(EditableEncounter.open(source), set(KNOBS) - set(free), {})
    return {each.changes()[0].text: each for each in plan.neighbours(stronger) if each.is_sound}


def test_waves_thresholds_and_objectives_move_both_ways(story):
    knobs = "waves", "thresholds", "objectives"
    assert set(steps(story, True, *knobs)) == {
        "The enemies: flees at 30%, in place of 40%",
        "Chief: surrenders at 10%, in place of 20%",
        "Late: arrives in round 3, in place of 4",
        "The players' objective: survive 5 rounds, in place of 4",
    }
    # A later wave, or an earlier dawn, would keep Late out of the battle.
    assert set(steps(story, False, *knobs)) == {
        "The enemies: flees at 50%, in place of 40%",
        "Chief: surrenders at 30%, in place of 20%",
    }
    texts = {words: plan.editable.as_text() for words, plan in steps(story, True, *knobs).items()}
    assert texts["The enemies: flees at 30%, in place of 40%"] == STORY.replace("40%", "30%")
    longer = texts["The players' objective: survive 5 rounds, in place of 4"]
    assert all(words in longer for words in ("{survive: 5}", "{destroy: Chief}", "# until dawn"))


def test_a_ship_with_a_part_in_the_story_stays(story):
    assert set(steps(story, False, "count")) == {"Gull: count 1, in place of 2"}
    assert set(steps(story, True, "count")) == {"Gull: count 3, in place of 2", "Late: count 2, in place of 1"}
    nameless = {"ships": ["scout_skiff"] * 3}
    players = {"ships": [frigate("Wayfarer")], "objective": {"destroy": "Scout Skiff 2"}}
    assert steps({"ruleset": "airship", "players": players, "enemies": nameless}, False, "count") == {}


def test_the_agents_that_were_assumed_are_written(story, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/guns.yaml").write_text("lines: [fire]")
    monkeypatch.chdir(tmp_path / "out")
    balance(story, 0.5, "cautious", "guns.yaml", lock=KNOBS).write("new.yaml")
    assert [str(each.agent.node) for each in vehenv.load_encounter("new.yaml").ships] == [
        "cautious",
        *["guns.yaml"] * 4,
    ]
    kept = balance(story, 0.5, lock=KNOBS).encounter
    assert [str(each.agent.node) for each in kept.ships] == ["rookie", *["ace"] * 4]


def test_other_ways_are_of_other_kinds_and_can_be_chosen():
    result = balanced("airship/duel", 0.75, ways=3)
    kinds = [{change.key for change in way.changes} - {"hp"} for way in result.ways]
    assert len(kinds) >= 2
    assert not kinds[0] & kinds[1]
    assert kinds[0] != kinds[1]
    again = rate(result.choose(2).encounter, battles=4000, seed=99, compare=False)
    assert again.players_win.value == pytest.approx(0.75, abs=0.05)
    with pytest.raises(vehenv.InputError, match="were found"):
        result.choose(4)


def test_a_length_can_be_asked_for():
    usual = rate("airship/duel", "drilled", "drilled", battles=500, compare=False).rounds.value
    most = int(usual) - 1
    result = balanced("airship/duel", 0.5, rounds=f"2-{most}")
    again = rate(result.encounter, battles=3000, seed=99, compare=False)
    assert result.reached
    assert again.rounds.value < most + 0.2
    assert again.players_win.value == pytest.approx(0.5, abs=0.05)
