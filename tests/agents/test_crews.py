from collections import Counter
from random import Random

import pytest

import vehenv
from tests.scenes import encounter, frigate
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents import crew, rate
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.playbooks.scripts import stock_lines
from vehenv_agents.study.enemies.fitting import Fitting
from vehenv_agents.study.enemies.naming import named_ships
from vehenv_agents.study.enemies.weaknesses import weaknesses_of

EXAMPLES = [f"configs/encounters/{name}.yaml" for name in ("shard-reach", "blockade-run", "strike-on-the-frigate")]


def orders_of(rating):
    return sum(
        (Counter({name: uses.value for name, uses in each.items()}) for each in rating.orders["enemies"].values()),
        Counter(),
    )


@pytest.mark.parametrize("path", EXAMPLES)
def test_naming_a_crew_changes_nothing_else(path):
    original = EditableEncounter.open(path)
    named = original.edited(named_ships(original, Random(1))).encounter
    names = [
        each["name"] for ship in view_of(named)["ships"].values() if ship["side"] == "enemies" for each in ship["crew"]
    ]
    assert len({name.split()[0] for name in names}) == len(names)
    assert named.record.tobytes() == original.encounter.record.tobytes()


@pytest.mark.parametrize(("ruleset", "style"), [("airship", "bully"), ("saga", "dancer"), ("starship", "hotshot")])
def test_every_claim_holds_in_the_file_that_is_written(ruleset, style, tmp_path):
    name, out = f"{ruleset}/duel", tmp_path / "crewed.yaml"
    result = crew(name, style=style, effort=0.12)
    result.write(out)
    (made,) = result.crews
    own, drilled = (rate(out, "drilled", each, battles=3000, seed=7, compare=False) for each in (None, "drilled"))
    assert own.enemies_win.value == pytest.approx(drilled.enemies_win.value, abs=0.06)
    assert orders_of(own)[made.signature.order] > 2 * orders_of(drilled)[made.signature.order] + 0.2
    assert made.signature.text in vehenv.load_encounter(out).ships[-1].notes
    if made.weakness:
        party = {"lines": made.weakness.lines + stock_lines(get_ruleset(ruleset), "drilled")}
        assert rate(out, party, battles=3000, seed=7, compare=False).players_win.value > own.players_win.value


def test_the_gms_names_tiers_and_notes_stay():
    gunners = [{"role": "gunner", "name": "Old Tom", "tier": "elite"}, "pilot"]
    document = {
        "ruleset": "airship",
        "players": {"ships": [frigate("Wayfarer")]},
        "enemies": {"ships": [frigate("Raider", crew=gunners, notes="Owes the party money.", tier="green")]},
    }
    result = crew(document, strength="rookie", effort=0.05)
    (made,) = result.crews
    assert [(each["name"] == "Old Tom", each["tier"]) for each in made.members] == [(True, "elite"), (False, "green")]
    again = crew(result.manuscript.document.node, effort=0.02, seed=1)
    notes = again.encounter.ships[1].notes
    assert notes.startswith("Owes the party money.\n")
    assert notes.count("Flees:") == 1


def test_a_weakness_is_claimed_only_where_there_is_one():
    """One boarding disables a ship with a frail crew of one. Against an unarmed hulk, `drilled` always wins anyway."""
    lone = [{"role": "gunner", "hp": 1}]
    for foe, is_weak in ((frigate("Raider", crew=lone, hp=9000), True), (frigate("Raider", utility=[], hp=50), False)):
        matchup = Matchup.of(
            encounter([frigate("Wayfarer", utility=["standard", "boarding_tools"])], [foe]),
            "drilled",
            {"lines": ["fire"]},
        )
        (weakness,) = weaknesses_of(matchup, [1], Trials(), 600)
        assert bool(weakness) == is_weak
        assert not weakness or {"do": "move", "stance": "contact"}.items() <= weakness.lines[-1].items()


def test_bad_input():
    with pytest.raises(vehenv.InputError, match="sniper"):
        crew("airship/duel", style="snipper")
    with pytest.raises(vehenv.InputError, match="strength"):
        crew("airship/duel", strength="admiral")


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["airship", "saga", "starship"])
def test_twenty_seeds_give_five_styles_that_show_in_their_orders(ruleset):
    crews = [crew(f"{ruleset}/duel", effort=0.05, seed=seed).crews[0] for seed in range(20)]
    assert len({each.signature.order for each in crews if each.signature}) >= 5


def test_a_side_that_dithering_cannot_weaken_gives_up_its_tactics(monkeypatch):
    fitting = Fitting(vehenv.load_encounter("airship/duel"), "rookie", Trials(), 0.01)
    fitting.cards = (("a winning line",),)
    monkeypatch.setattr(fitting, "surplus", lambda: 0.3 * any(fitting.cards) + 0.05 - 0.2 * fitting.dither)
    fitting.weaken()
    assert (fitting.cards, fitting.dither) == (((),), 0.25)
