from pathlib import Path

import pytest

import vehenv

ENCOUNTER = {
    "ruleset": "airship",
    "players": {"ships": [{"name": "Own", "base": "war_brigantine", "at": [5, 5], "current_hp": 35}]},
    "enemies": {
        "ships": [
            {"name": "Near", "base": "dreadnought", "at": [8, 5]},
            {"name": "Far", "base": "scout_skiff", "at": [11, 5], "current_hp": 30},
        ]
    },
}


def first_order(*lines, seed=0):
    """The first thing that the playbook does, other than nothing."""
    battle = vehenv.Battle(ENCOUNTER, seed=seed, initiative=["Own", "Near", "Far"])
    agent = vehenv.load_agent({"lines": list(lines)}, "airship")
    while (order := vehenv.propose(agent, battle)).verb == "pass" or order.stance == "hold":
        battle.play(order)
    return order


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ({"do": "fire"}, {"weapon": 0, "ship": "Near"}),
        ({"do": "fire", "most": "expected_damage"}, {"weapon": 0, "ship": "Far"}),
        ({"do": "fire", "least": "expected_damage"}, {"weapon": 1, "ship": "Near"}),
        ({"do": "fire", "if": "target_hp < 25%"}, {"ship": "Far"}),
        ({"do": "fire", "if": ["distance >= 6", "own_hp < target_hp"]}, {"ship": "Far"}),
        ({"do": "fire", "if": "own_hp <= 0.1"}, {"verb": "fire"}),
        ({"do": "fire", "if": "own_hp < 0.1"}, {"verb": "end_turn"}),
        ({"do": "fire", "if": "not must_escape"}, {"verb": "fire"}),
        ({"do": "fire", "if": "must_escape"}, {"verb": "end_turn"}),
        ({"do": "fire", "weapon": "Standard Mount"}, {"weapon": 1}),
        ({"do": "fire", "target": "Scout Skiff"}, {"ship": "Far"}),
        ({"do": "fire", "own": "war_brigantine", "target": "far"}, {"ship": "Far"}),
        ({"do": "fire", "own": "Near"}, {"verb": "end_turn"}),
        ({"do": "called_shot", "hardpoint": "shielding"}, {"verb": "end_turn"}),  # past the quota of 8
        ({"do": "called_shot", "hardpoint": "weapon", "target": "Far"}, {"hardpoint": 2}),
        ({"do": "command", "crew": "engineer"}, {"crew": "Engineer 1"}),
        ({"do": "wait", "by": "pilot"}, {"by": "Pilot"}),
        ({"do": "rally", "mode": "morale"}, {"mode": "morale"}),
        ({"do": "move", "stance": "contact", "least": "distance"}, {"ship": "Near", "stance": "contact"}),
        ({"do": "move", "stance": "escape"}, {"verb": "escape"}),
    ],
)
def test_a_line_picks_as_it_says(line, expected):
    order = first_order(line)
    assert {key: getattr(order, key) for key in expected} == expected


def test_the_first_line_that_fits_wins_even_late_in_a_long_playbook():
    never = [{"do": "fire", "if": "round > 5"}] * 100
    assert first_order(*never, "suppress", "fire").verb == "suppress"
    assert first_order({"do": "pass", "by": "gunner"}, "fire").verb == "end_turn"


def test_odds_are_how_often_a_line_is_used():
    used = sum(first_order({"do": "rally", "odds": 0.25}, "command", seed=seed).verb == "rally" for seed in range(400))
    assert used == pytest.approx(100, abs=30)


def test_random_picks_evenly_from_the_menu():
    agent, picks = vehenv.load_agent("random", "airship"), []
    for seed in range(550):
        battle = vehenv.Battle("airship/duel", seed=seed, initiative=["Wayfarer", "Raider"])
        picks.append(vehenv.propose(agent, battle))
    share = len(picks) / len(battle.menu())
    assert all(picks.count(order) == pytest.approx(share, abs=4 * share**0.5) for order in battle.menu())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{do: fier}", "Did you mean 'fire'"),
        ("{do: fire, if: [target_hpp < 0.2]}", "Did you mean 'target_hp'"),
        ("{do: fire, if: [target_hp < 25]}", "write a fraction"),
        ("{do: fire, if: [target_hp << 2]}", "expected a condition"),
        ("{do: fire, most: own_hp}", "cannot rank"),
        ("{do: fire, most: chance, least: distance}", "not both"),
        ("{do: evade, weapon: heavy}", "evade has no weapon"),
        ("{do: move, stance: clos}", "Did you mean 'close'"),
        ("{do: fire, by: pilot}", "order for the gunner"),
        ("{if: own_hp < 1}", "required"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, words):
    (tmp_path / "p.yaml").write_text(f"ruleset: airship\nlines:\n  - {{do: brace}}\n  - {line}\n")
    with pytest.raises(vehenv.InputError, match=rf"p\.yaml, line 4: lines\[1\].*{words}"):
        vehenv.load_agent(tmp_path / "p.yaml", "airship")


@pytest.mark.parametrize("path", sorted(Path("configs/playbooks").glob("*.yaml")), ids=str)
def test_example_playbooks_fire(path):
    battle = vehenv.fight("configs/encounters/shard-reach.yaml", "cautious", path, seed=0)
    assert battle.view()["ships"]["The Wayfarer"]["hp"] < 310
