from collections import Counter
from random import Random

import pytest

import vehenv
from tests.marks import slow
from tests.scenes import beast, encounter, frigate
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv_agents import crew, rate, review
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.study.enemies.characters import Character, Post
from vehenv_agents.study.enemies.fitting import Cast, Fitting
from vehenv_agents.study.enemies.naming import named_ships
from vehenv_agents.study.enemies.weaknesses import choose_habit, weakness_of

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


@pytest.mark.parametrize("ruleset", ["saga", *slow("airship", "starship")])
def test_every_claim_holds_in_the_file_that_is_written(ruleset, tmp_path):
    style = {"saga": "dancer", "airship": "bully", "starship": "hotshot"}[ruleset]
    name, out = f"{ruleset}/duel", tmp_path / "crewed.yaml"
    result = crew(name, style=style, effort=0.5)
    result.write(out)
    (made,) = result.crews
    own = rate(out, "drilled", battles=3000, seed=7, compare=False)
    drilled = rate(name, "drilled", "drilled", battles=3000, seed=7, compare=False)
    assert own.enemies_win.value == pytest.approx(drilled.enemies_win.value, abs=0.06)
    assert orders_of(own)[made.signature.order] > 2 * orders_of(drilled)[made.signature.order] + 0.2
    assert made.signature.text in vehenv.load_encounter(out).ships[-1].notes
    assert made.habit in vehenv.load_encounter(out).ships[-1].notes
    party = {"lines": made.weakness.lines, "then": "drilled"}
    assert rate(out, party, battles=3000, seed=7, compare=False).players_win.value > own.players_win.value + 0.03


def test_the_gms_names_tiers_and_notes_stay():
    gunners = [{"role": "gunner", "name": "Old Tom", "tier": "elite"}, "pilot"]
    document = {
        "ruleset": "airship",
        "players": {"ships": [frigate("Wayfarer")]},
        "enemies": {"ships": [frigate("Raider", crew=gunners, notes="Owes the party money.", tier="green")]},
    }
    result = crew(document, strength="rookie", effort=0.05)
    (made,) = result.crews
    tom, pilot = made.members
    assert (tom["name"], tom["tier"], tom["promoted"]) == ("Old Tom", "elite", False)
    assert (pilot["tier"] != "green") == pilot["promoted"]
    again = crew(result.manuscript.document.node, effort=0.02, seed=1)
    notes = again.encounter.ships[1].notes
    assert notes.startswith("Owes the party money.\n")
    assert notes.count("Flees:") == 1


def fitting_of(source, effort=0.2):
    original = EditableEncounter.open(source)
    named = original.edited(named_ships(original, Random(0)))
    return Fitting(named, Matchup.of(named.encounter, "drilled", "drilled").crews, Trials(), effort)


def test_a_habit_is_given_only_where_it_can_be_punished():
    """Against an unarmed hulk, `drilled` always wins anyway."""
    for foe, is_weak in ((frigate("Raider"), True), (frigate("Raider", utility=[], hp=50), False)):
        fitting = fitting_of(encounter([frigate("Wayfarer")], [foe]).document)
        counter = choose_habit(fitting, 1, ["flinching"])
        assert bool(counter) == bool(fitting.cast.characters[1].habit) == is_weak
        if counter:
            weakness = weakness_of(fitting, 1, counter)
            assert weakness.gain.low > max(0.03, weakness.gain_without_habit.value)


def test_the_balance_is_that_of_the_files_own_agents(tmp_path):
    document = vehenv.load_encounter("saga/duel").document
    document["enemies"]["ships"][0]["agent"] = "rookie"
    before = rate(document, battles=3000, compare=False).enemies_win.value
    assert before < rate(document, enemies="ace", battles=1000, compare=False).enemies_win.value - 0.1
    result = crew(document, strength=None, effort=0.5)
    result.write(tmp_path / "crewed.yaml")
    assert rate(tmp_path / "crewed.yaml", battles=3000, compare=False).enemies_win.value == pytest.approx(
        before, abs=0.05
    )
    agent = result.encounter.document["enemies"]["ships"][0]["agent"]
    assert (result.strength, agent["then"]) == ("rookie", "ace")
    assert len(agent["lines"]) <= 6


def test_a_side_that_is_too_weak_has_members_promoted():
    fitting = fitting_of("airship/duel", effort=1)
    goal = fitting.wins(fitting.matchup(fitting.cast)) + 0.12
    fitting.fit(goal)
    again = rate(fitting.edited(fitting.cast).encounter, "drilled", "drilled", battles=3000, seed=3, compare=False)
    assert fitting.cast.promotions
    assert again.enemies_win.value > goal - 0.04


def test_a_target_lock_is_followed_by_a_called_shot():
    fitting = fitting_of("airship/duel")
    results = fitting.matchup(Cast({1: Character("hunter")})).play(Trials().seeds("test", 100), details=True)
    verbs, given = fitting.encounter.ruleset.terms.verb_ids, results.details.orders_by_ship[:, 1].sum(axis=0)
    assert given[verbs["called_shot"]] > 0.4 * given[verbs["target_lock"]] > 40


def test_a_story_keeps_its_motives_objectives_and_the_gms_playbook():
    way = {"name": "his way", "lines": [{"do": "evade"}], "then": "drilled"}
    foes = [frigate("Boss", hp=400, agent=way), frigate("Coward", flees_at="60%"), frigate("Zealot", flees_at="never")]
    party = {"ships": [frigate("Wayfarer", count=3)], "objective": {"destroy": "Boss"}}
    loaded = encounter(party, [*foes, frigate("Late", arrives=3)])
    assert [Post.of(loaded, ship).may_leave for ship in range(3, 7)] == [False, False, False, True]
    assert [Post.of(loaded, ship).second_round for ship in (3, 6)] == [2, 4]
    loaded = encounter(party, foes[:2])
    result = crew(loaded.document, strength=None, style="racer", effort=0.01)
    before, after = view_of(loaded), view_of(result.encounter)
    assert after["objectives"] == before["objectives"]
    assert [each["motives"] for each in after["ships"].values()] == [e["motives"] for e in before["ships"].values()]
    assert result.encounter.document["enemies"]["ships"][0]["agent"]["then"] == way


def test_a_style_has_no_say_in_the_moves_of_a_ship_with_an_errand():
    loaded = encounter([frigate("Wayfarer")], {"ships": [frigate("Courier")], "objective": {"reach": [0, 0]}})
    assert Character("brawler").lines(loaded, Post.of(loaded, 1)) == []


@pytest.mark.parametrize(("typed", "stays"), [("25%", False), ("30%", True)])
def test_going_again_replaces_an_earlier_crews_motive_unless_the_gm_changed_it(typed, stays, monkeypatch):
    monkeypatch.setattr("vehenv_agents.study.enemies.crews.choose_nerve", lambda *_: None)
    document = vehenv.load_encounter("saga/duel").document
    document["enemies"]["ships"][0] |= {"flees_at": typed, "notes": "Flees: at a quarter of its hull.\n"}
    again = crew(document, strength=None, style="dancer", effort=0.01)
    assert again.encounter.document["enemies"]["ships"][0].get("flees_at") == (typed if stays else None)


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


def test_a_creature_gets_a_character_and_no_crew(tmp_path):
    made = crew(encounter([frigate("Wayfarer", [10, 10])], [beast()]), strength=None, effort=0.05)
    made.write(tmp_path / "lair.yaml")
    assert [(each.captain, each.members) for each in made.crews] == [("Raider", [])]
    assert view_of(vehenv.load_encounter(tmp_path / "lair.yaml"))["ships"]["Raider"]["creature"]


def test_a_battle_with_a_creature_is_reviewed():
    battle = vehenv.fight(encounter([frigate("Wayfarer", [10, 10])], [beast(hp=400)]), "drilled", "drilled", seed=1)
    assert any(event.order and event.order.ability == "Bite" for event in battle.log)
    assert review(battle, effort=0.05).orders > 0
