import re

import numpy as np
import pytest

import vehenv
from tests.marks import slow
from tests.scenes import encounter, frigate
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv_agents import card, rate
from vehenv_agents.arena.trials import Matchup
from vehenv_agents.playbooks.scripts import compiled, drilled, playbook_of
from vehenv_agents.playbooks.wording import WordedLine, kinds_of, tactics_of

# What cannot be seen on the table. `ally_damage == 0` only says that no friend is in an area.
ESTIMATES = r"expected|chance|threat|danger|menace|stake|damage_(now|after|in_reach)|progress|crew_damage|balance|lead"


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_every_line_that_can_be_said_is_valid_and_asks_for_no_estimate(ruleset):
    loaded, words = vehenv.generate_encounter(ruleset, 0, settings={"ships": 2}), tactics_of(get_ruleset(ruleset))
    kind = kinds_of(loaded)[0]
    tactics = [shape for option in kind.options for shape in kind.shapes(option)]
    tactics += [WordedLine(kind.options[0], kind.aims[0], signs=(sign,)) for sign in kind.signs]
    for tactic in tactics:
        assert len(playbook_of([tactic.keys], loaded.ruleset)) == 1
        assert not re.search(ESTIMATES, str(tactic.keys)), tactic.keys
        assert not re.search(r"[{}_]", tactic.text), tactic.text
    counters = [counter for habit in words["habits"].values() for counter in habit["counters"]]
    payoffs = [style["payoff"] for style in words["styles"].values() if "lines" in style.get("payoff", {})]
    for each in (*words["styles"].values(), *words["habits"].values(), *counters, *payoffs):
        assert len(playbook_of(each["lines"], loaded.ruleset))


def test_ships_that_are_built_alike_share_a_card():
    foes = [frigate("Gnat", count=2), frigate("Wasp"), frigate("Queen", tier="elite"), frigate("Runner")]
    kinds = kinds_of(encounter([frigate("Wayfarer")], {"ships": foes, "objective": {"escape": "Runner"}}))
    assert [kind.tags for kind in kinds] == [("Gnat 1", "Gnat 2", "Wasp"), ("Queen",), ("Runner",)]


@pytest.mark.parametrize("name", ["airship/duel", *slow("configs/encounters/blockade-run.yaml", "starship/duel")])
def test_the_card_is_a_playbook_that_scores_what_it_says(name, tmp_path):
    made = card(name, effort=0.03)
    made.write_playbook(tmp_path / "card.yaml")
    again, careless = (
        rate(name, "drilled", each, battles=1500, seed=5, compare=False) for each in (tmp_path / "card.yaml", "random")
    )
    assert made.enemies_win.low - 0.04 < again.enemies_win.value < made.enemies_win.high + 0.04
    assert again.enemies_win.low > careless.enemies_win.high
    assert 1 < made.lines == max(len(page.lines) for page in made.pages) <= 12
    assert [line["notes"] for line in made.playbook["lines"]] == [
        line.text for page in made.pages for line in page.lines
    ]


def test_a_card_tells_its_story_and_its_playbook_pursues_the_objective():
    """An unarmed hulk cannot stop the courier, and the courier cannot win by fighting."""
    courier = frigate("Courier", hp=200, at=[20, 5], arrives=2, flees_at="10%")
    foes = {"ships": [courier, frigate("Decoy", utility=[])], "objective": {"reach": [3, 1], "ship": "Courier"}}
    loaded = encounter([frigate("Hulk", utility=[], hp=9000)], foes)
    made = card(loaded, effort=0.01)
    own, decoy = made.pages
    assert "round 2 starts, at [20, 5]" in own.story[0]
    assert "down to 20 HP" in own.story[1]
    assert [line.action for line in own.lines].count("make for square [3, 1], and stay there") == 2
    assert not decoy.story
    assert not any("[3, 1]" in line.text for line in decoy.lines)
    battle = vehenv.fight(loaded, "drilled", made.playbook, seed=1)
    assert battle.view()["ending"]["objective"]["reach"] == [3, 1]


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_drilled_as_a_script_plays_a_story_as_drilled_does(ruleset):
    for index, story in enumerate(("capture", "reach", "protect", "hunt")):
        loaded = vehenv.generate_encounter(ruleset, index, settings={"ships": 2, "stories": story})
        script = compiled(drilled(loaded.ruleset, story=True), loaded.ruleset)
        one, other = (Matchup.of(loaded, each, each).play(np.arange(20)) for each in ("drilled", script))
        assert (one.hp == other.hp).all()


@pytest.mark.slow
def test_a_card_is_about_as_good_as_ace():
    made = card("airship/duel", effort=0.5)
    assert made.enemies_win.value > max(made.ace_enemies_win.value - 0.04, made.drilled_enemies_win.value - 0.01)
