"""`Battle`'s own promises, apart from the rules."""

import json
import re

import pytest

import vehenv


@pytest.fixture
def battle():
    return vehenv.Battle("airship/duel", seed=1, initiative=["Wayfarer", "Raider"])


def fire(battle, dice, **changes):
    return battle.play("fire", **{"by": "gunner", "weapon": 0, "ship": "Raider", "dice": dice} | changes)


def test_narration_gives_each_roll_and_modifier(battle):
    battle.play("boost", crew="Gunner 1", dice=[11])
    assert [event.text for event in fire(battle, [[11, 15], [1, 2, 3, 4, 5, 6]])] == [
        "Gunner 1 fires the heavy mount at Raider.",
        "Attack: d20 with disadvantage (long range) rolls 11 and 15, keeps 11, "
        "+5 skill, +2 Boost = 18 against AC 18: hit.",
        "Damage: 6d10 rolls 21, +10 = 31.",
        "Plating stops 3.",
        "Raider takes 28 damage and has 322 HP left.",
    ]


@pytest.mark.parametrize(
    ("dice", "changes", "error", "words"),
    [
        ([], {}, vehenv.RollNeeded, "Gunner 1 must roll d20 with disadvantage for attack"),
        ([15], {}, vehenv.RollNeeded, "6d10 for damage"),
        ([2, 30], {}, ValueError, "too many"),
        ([15, 61], {}, ValueError, "impossible"),
        ([15, "30"], {}, ValueError, "whole number"),
        ([2], {"ship": "Rader"}, ValueError, "Did you mean 'Raider'"),
        ([2], {"weapon": 2}, ValueError, "no such weapon"),
        ([2], {"wepon": 0}, ValueError, "Did you mean 'weapon'"),
        ([2], {"ship": None}, ValueError, "`ship` is needed"),
        ([2], {"by": "pilot"}, vehenv.IllegalOrder, "AIR-10"),
    ],
)
def test_a_refused_order_changes_nothing(battle, dice, changes, error, words):
    before = battle.as_batch().battles.tobytes(), battle.log
    with pytest.raises(error, match=words):
        fire(battle, dice, **changes)
    assert (battle.as_batch().battles.tobytes(), battle.log) == before


def test_a_hardpoint_answers_to_the_module_that_the_view_shows(battle):
    module = battle.view()["ships"]["Raider"]["hardpoints"][4]["module"]
    events = battle.play("called_shot", weapon=0, ship="Raider", hardpoint=module, dice=[2])
    assert "Raider's standard mount" in events[0].text


def test_improvising_spends_an_action_and_goes_straight_to_the_hull(battle):
    events = battle.improvise(by="pilot", ship="Raider", damage=12, note="drops the anchor on them")
    assert events[0].text == "Pilot improvises: drops the anchor on them."
    assert battle.view()["ships"]["Raider"]["hp"] == 338
    with pytest.raises(vehenv.IllegalOrder, match="COM-22"):
        battle.improvise(by="pilot")
    battle.improvise(ship="Raider", healing=50)
    assert battle.view()["ships"]["Raider"]["hp"] == 350
    battle.improvise(ship="Raider", damage=999)
    assert battle.winner == "players"
    battle.undo()
    assert battle.winner is None


def test_a_save_keeps_typed_dice_and_rulings_and_needs_no_other_file(tmp_path):
    (tmp_path / "ship.yaml").write_text("name: Wayfarer\nbase: war_brigantine\n")
    ships = {"players": {"ships": [{"from": str(tmp_path / "ship.yaml")}]}, "enemies": {"ships": ["dreadnought"]}}
    battle = vehenv.Battle({"ruleset": "airship", **ships}, dice=[15, 3])
    fire(battle, [19, 30], ship="Dreadnought")
    battle.improvise(ship="Dreadnought", damage=300, note="a landslide", dice=[1] * 8)
    battle.save(tmp_path / "save.json")
    (tmp_path / "ship.yaml").unlink()
    loaded = vehenv.Battle.load(tmp_path / "save.json")
    assert loaded.view()["ships"]["Dreadnought"]["hp"] == 600 - (40 - 6 - 3) - 300
    assert loaded.log == battle.log


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"format": ', '"format": 9', 1), "newer vehenv"),
        (lambda text: text.replace('"weapon": 0', '"weapon": 99'), r"steps\[0\].*no such weapon"),
        (lambda text: json.dumps(json.loads(text) | {"steps": 3}), "damaged"),
        (lambda text: "[]", "not a saved battle"),
    ],
)
def test_a_spoilt_save_is_refused_with_the_cause(battle, tmp_path, spoil, words):
    fire(battle, [2])
    battle.save(tmp_path / "save.json")
    (tmp_path / "save.json").write_text(spoil(re.sub(r'"digest": \{.*?\}, ', "", (tmp_path / "save.json").read_text())))
    with pytest.raises(vehenv.InputError, match=words):
        vehenv.Battle.load(tmp_path / "save.json")


def test_there_is_nothing_to_undo_at_first(battle):
    with pytest.raises(ValueError, match="nothing to undo"):
        battle.undo()
