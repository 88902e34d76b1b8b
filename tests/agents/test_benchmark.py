"""The frozen suites, and `evaluate` against figures worked out by other means."""

import csv
import gzip
import hashlib
import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from scipy import stats

import vehenv
from tests.marks import slow
from tests.shipped import RULESETS
from vehenv.encounters.encounter import objective_kinds
from vehenv.rulesets.ruleset import get_ruleset
from vehenv.simulation import Positions, Side, battle_seeds, simulate
from vehenv_agents import evaluate, load_suite, match
from vehenv_agents.benchmark.aggregates import improvement, interquartile_mean, resampled
from vehenv_agents.benchmark.suites import suites_of
from vehenv_agents.search.rollouts import usual_crews

UNSEEN = ["ships", "maps", "objectives", "fleets", "house_rules", "abilities"]


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_no_suite_has_changed():
    """A change to any of them is a new benchmark, in a folder of its own."""
    now = {
        f"{ruleset} {suite.id} {hashlib.sha256(gzip.decompress(suite.path.read_bytes())).hexdigest()}"
        for ruleset in RULESETS
        for suite in suites_of(get_ruleset(ruleset)).values()
    }
    assert now == set(Path("tests/yardstick/suites.txt").read_text().splitlines())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_suite_has_what_the_pool_lacks(ruleset):
    def traits(encounter):
        rows = "".join(encounter.document["map"].get("rows", ()))
        return {
            "ships": {name for ship in encounter.ships for name in ship.known_as} & set(encounter.ruleset.stock_ships),
            "maps": set(rows) - set(".~ "),
            "objectives": {*objective_kinds(encounter), *encounter.record["goals"]["objective"].ravel().tolist()},
            "fleets": {len(encounter.ships)},
            "house_rules": set(encounter.document["options"]),
            "abilities": {True for ship in encounter.ships if ship.manifest.abilities},
        }

    pool = list(map(traits, load_suite(ruleset, "train")))
    for name in UNSEEN:
        met = {each for one in pool for each in one[name]}
        assert all(traits(each)[name] - met for each in load_suite(ruleset, name)), name


@pytest.mark.parametrize("ruleset", ["airship", *slow("saga", "starship")])
@pytest.mark.parametrize("name", ["familiar", *UNSEEN])
def test_a_suite_is_about_even_on_dice_that_did_not_choose_it(ruleset, name):
    crews, seeds = usual_crews(get_ruleset(ruleset)), battle_seeds(999, 40)
    scores = [
        simulate(Positions.of_encounters([each]), crews, seeds).score(Side.PLAYERS).mean()
        for each in load_suite(ruleset, name)
    ]
    assert mean(scores) == pytest.approx(0.5, abs=0.08)
    assert 0.05 < min(scores) < max(scores) < 0.95


def test_the_aggregates_agree_with_scipy():
    random = np.random.default_rng(0)
    one, other = random.integers(10, size=(5, 6)) / 10, random.integers(10, size=(3, 6)) / 10
    assert interquartile_mean(one) == pytest.approx(stats.trim_mean(one.ravel(), 0.25))
    by_suite = [stats.mannwhitneyu(one[:, suite], other[:, suite]).statistic / 15 for suite in range(6)]
    assert improvement(one, other) == pytest.approx(mean(by_suite))


def test_the_bootstrap_keeps_to_its_suite_and_spreads_as_theory_says():
    """The mean of n draws from two equally likely values 0 and 1 has a spread of 0.5 / sqrt(n)."""
    by_run, by_encounter = np.repeat([[0.0], [1], [0], [1]], 16, axis=1), np.tile([2.0, 3], (4, 8))
    means = resampled([by_run, by_encounter], 0, 0).mean(axis=1)
    assert means.mean(axis=0) == pytest.approx([0.5, 2.5], abs=0.02)
    assert means.std(axis=0) == pytest.approx([0.5 / 4**0.5, 0.5 / 16**0.5], rel=0.06)


def test_every_figure_can_be_had_again_from_the_rows(tmp_path):
    result = evaluate(["rookie", "drilled"], ruleset="airship", battles=10, csv=tmp_path / "rows.csv")
    scores = defaultdict(list)
    for row in rows_of(tmp_path / "rows.csv"):
        scores[row["method"], row["set"]].append(float(row["score"]))
    rookie, drilled = result.methods
    assert {len(each) for each in scores.values()} == {64}  # 32 encounters, from both sides
    for name, suite in rookie.suites.items():
        assert (suite.battles, suite.score.value) == (64, pytest.approx(mean(scores["rookie", f"benchmark-1/{name}"])))
    assert rookie.iqm.value == pytest.approx(mean(sorted(rookie.suites[name].score.value for name in UNSEEN)[1:5]))
    assert {each.score.value for each in drilled.suites.values()} == {0.5}
    assert rookie.iqm.high < 0.5
    assert [(each.first, each.second) for each in result.improvements] == [("rookie", "drilled")]
    assert list(json.loads(json.dumps(result.as_json()))["suites"]) == ["familiar", *UNSEEN]


def test_a_row_of_a_match_replays_as_that_battle(tmp_path):
    result = match("raider", "rookie", encounter="airship/duel", battles=6, csv=tmp_path / "rows.csv")
    rows = rows_of(tmp_path / "rows.csv")
    assert (len(rows), {row["set"] for row in rows}) == (6, {result.scored_on})
    for row in rows:
        crews = ("raider", "rookie")[:: 1 if row["side"] == "players" else -1]
        battle = vehenv.fight("airship/duel", *crews, seed=int(row["seed"]))
        assert float(row["score"]) == {row["side"]: 1, "draw": 0.5}.get(battle.winner, 0)
        assert int(row["rounds"]) == battle.view()["round"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [({"ruleset": "rowboat"}, "no benchmark"), ({"battles": 0}, "battles"), ({"agents": []}, "at least one")],
)
def test_mistakes(keys, words):
    with pytest.raises(vehenv.InputError, match=words):
        evaluate(**{"agents": "drilled", "ruleset": "airship"} | keys)
