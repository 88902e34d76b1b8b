"""`rate`, against odds worked out by hand and against narrated battles."""

import re

import numpy as np
import pytest

import vehenv
from tests.marks import slow
from tests.scenes import encounter, frigate
from vehenv_agents import rate
from vehenv_agents.arena.trials import Trials
from vehenv_agents.study.encounters.difficulty import difficulty_of
from vehenv_app.reports.prep import rating_lines

IDLE, FIRE = {"lines": []}, {"lines": ["fire"]}


def test_one_shot_a_round_for_two_rounds():
    """+5 against AC 16 hits on an 11, and any hit ends a ship with 1 HP: it lives through both with chance 1/4."""
    gunboat = frigate("Raider", [13, 10], crew=["gunner"], utility=["standard"])
    loaded = encounter([frigate("Wayfarer", [10, 10], current_hp=1)], [gunboat], round_limit=2)
    rating = rate(loaded, IDLE, FIRE, battles=8000, compare=False)
    for found, exact in (
        (rating.enemies_win, 0.75),
        (rating.draw, 0.25),
        (rating.losses, 0.875),
        (rating.ship_lost, 0.75),
        (rating.character_lost, 0.75),
        (rating.harm["Raider"], 0.75),
        (rating.rounds, 1.5),
        (rating.orders["enemies"]["gunner"]["fire"], 1.5),
    ):
        assert found.value == pytest.approx(exact, abs=0.018)
        assert 0.003 < found.high - found.value < 0.012
    assert (rating.players_win.value, rating.difficulty, rating.battles) == (0, "overwhelming", 8000)
    assert [each.value * 250 for each in rating.hull_by_round["players"]] == pytest.approx([1, 0.5, 0.25], abs=0.02)
    assert rating.orders["players"] == {}
    assert rating.visits["enemies"][10, 13] == rating.visits["enemies"].sum() == pytest.approx(1.5, abs=0.02)


@pytest.mark.parametrize("ruleset", ["saga", *slow("airship", "starship")])
def test_it_tells_the_same_story_as_the_narrated_battles(ruleset):
    loaded = vehenv.generate_encounter(ruleset, 1, settings={"ships": 2, "objectives": "destroy"})
    rating = rate(loaded, "drilled", "reckless", battles=6, seed=3, compare=False)
    battles = [vehenv.fight(loaded, "drilled", "reckless", int(seed)) for seed in Trials(3).seeds("rating", 6)]
    party = [sheet.name for sheet in loaded.ships if sheet.side == "players"]
    assert rating.players_win.value == np.mean([battle.winner == "players" for battle in battles])
    assert rating.rounds.value == pytest.approx(np.mean([battle.view()["round"] for battle in battles]))

    def hull_lost(battle):
        hulls = [
            [battle.rewound(step).view()["ships"][name]["hp"] for name in party] for step in range(len(battle.history))
        ]
        return np.maximum(0, -np.diff(hulls, axis=0)).sum()

    harm = sum(each.value for each in rating.harm.values()) + rating.mishaps.value
    assert harm == pytest.approx(np.mean([hull_lost(battle) for battle in battles]))


def test_three_parties_and_the_same_result_on_any_number_of_threads():
    one, other = (rate("airship/duel", enemies="drilled", battles=600, threads=threads) for threads in (1, 2))
    assert one == other
    assert list(one.parties) == ["rookie", "drilled", "ace"]
    assert one.parties["rookie"].players_win.high < one.parties["drilled"].players_win.low
    assert one.parties["drilled"].players_win == one.players_win


@pytest.mark.parametrize(
    ("losses", "word"),
    [
        (0, "trivial"),
        (0.01, "easy"),
        (0.07, "medium"),
        (0.199, "hard"),
        (0.2, "deadly"),
        (0.5, "overwhelming"),
        (1, "overwhelming"),
    ],
)
def test_losing_one_in_five_is_deadly(losses, word):
    assert difficulty_of(losses) == word


def test_progress_can_stop_even_a_search():
    def stop(stage, share, remark):
        calls.append(stage)
        if len(calls) > 2:
            raise KeyboardInterrupt

    calls = []
    with pytest.raises(KeyboardInterrupt):
        rate("airship/duel", enemies="admiral:600", battles=100_000, progress=stop)
    assert len(calls) == 3


def test_endings_and_fates_of_a_story():
    """Wayfarer gives up if it is hit before its one turn, and Late never comes."""
    wayfarer = frigate("Wayfarer", [10, 10], surrenders_at="99%")
    gunboat = frigate("Raider", [13, 10], crew=["gunner"], utility=["light"])
    players = {"ships": [wayfarer], "objective": {"survive": 1}}
    enemies = {"ships": [gunboat, frigate("Late", [0, 0], arrives=2)], "objective": {"capture": "Wayfarer"}}
    loaded = encounter(players, enemies)
    battles = [vehenv.fight(loaded, IDLE, FIRE, int(seed)).view() for seed in Trials(0).seeds("rating", 40)]
    taken = np.mean([view["ships"]["Wayfarer"]["status"] == "captured" for view in battles])
    rating = rate(loaded, IDLE, FIRE, battles=40, compare=False)
    assert 0 < taken < 0.5
    assert [(each.winner, each.objective, each.share.value) for each in rating.endings] == [
        ("players", {"survive": 1}, pytest.approx(1 - taken)),
        ("enemies", {"capture": "Wayfarer"}, pytest.approx(taken)),
    ]
    assert rating.ship_lost.value == rating.fates["Wayfarer"]["captured"].value == pytest.approx(taken)
    assert (rating.character_lost.value, rating.fates["Late"]["waiting"].value, rating.harm["Late"].value) == (0, 1, 0)


def test_a_trivial_fight_is_told_with_its_cost():
    """The party cannot lose in one round, but Wayfarer is sunk by one hit, at 1 in 2."""
    players = {"ships": [frigate("Wayfarer", [10, 10], current_hp=1), frigate("Far", [31, 31])]}
    gunboat = frigate("Raider", [13, 10], crew=["gunner"], utility=["standard"])
    loaded = encounter(players | {"objective": {"survive": 1}}, [gunboat])
    title = next(rating_lines(rate(loaded, IDLE, FIRE, battles=4000, compare=False)))
    assert re.search(r"trivial, with a character lost in (48|49|50|51|52)% of battles", title)


@pytest.mark.parametrize(
    ("options", "orders"),
    [({"emergency_repair_dice": "6d10"}, {"emergency_repair"}), ({"emergency_repair_dice": "1d4"}, set()), ({}, set())],
    ids=str,
)
def test_it_warns_of_an_order_that_house_rules_have_made_strong(options, orders):
    """Half of the time 6d10 mends 33 HP, which is a whole hit from a standard mount."""
    rating = rate(vehenv.load_encounter("airship/duel", options), "drilled", "drilled", battles=50, compare=False)
    assert {each.order for each in rating.overlooked} == orders
    assert ("drilled overlooks it" in "\n".join(rating_lines(rating))) is bool(orders)
