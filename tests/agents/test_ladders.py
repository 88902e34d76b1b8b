import math

import numpy as np
import pytest

import vehenv
from vehenv_agents import ladder, match
from vehenv_agents.arena.elo import fit_ratings
from vehenv_agents.arena.ladders import find_cycles
from vehenv_app.reports.pages import ladder_page


def test_ratings_are_recovered_from_the_scores_that_they_imply():
    true = np.array([300.0, 50.0, -100.0, -250.0])
    battles = 1e7 * (np.abs(np.subtract.outer(range(4), range(4))) == 1)  # a chain is enough
    points = battles / (1 + 10 ** ((true[None, :] - true[:, None]) / 400))
    np.testing.assert_allclose(fit_ratings(points, battles), true, atol=0.01)


def test_an_unbeaten_agent_is_rated_as_if_it_had_drawn_once():
    first, second = fit_ratings(np.array([[0.0, 1000], [0, 0]]), 1000 * (1 - np.eye(2)))
    assert first - second == pytest.approx(400 * math.log10(1000.5 / 0.5))


@pytest.mark.parametrize(
    ("wins", "cycles"),
    [("ab bc ac", []), ("ab bc ca ad", ["abc"]), ("ab bc cd da", ["abcd"]), ("ab bc cd da ca", ["abc", "cdab"])],
)
def test_cycles(wins, cycles):
    beats = {name: [loser for winner, loser in wins.split() if winner == name] for name in "abcd"}
    assert ["".join(each) for each in find_cycles(beats)] == cycles


def test_a_ladder_is_its_matches():
    keys = {"ruleset": "saga", "battles": 120, "seed": 4}
    result = ladder(["random", "drilled", "rookie"], **keys)
    assert list(result.ratings) == ["drilled", "rookie", "random"]
    assert result.table["rookie"]["random"].value == pytest.approx(match("rookie", "random", **keys).score.value)
    assert sum(each.value for each in result.ratings.values()) == pytest.approx(0, abs=1e-6)
    assert all(each.low < each.value < each.high for each in result.ratings.values())
    assert result.cycles == []


def test_two_agents_interval_is_their_scores_on_the_elo_scale():
    result = ladder(["drilled", "rookie"], encounter="airship/duel", battles=2000)
    score, rating = result.table["drilled"]["rookie"], result.ratings["drilled"]
    for share, points in ((score.low, rating.low), (score.high, rating.high)):
        assert points == pytest.approx(200 * math.log10(share / (1 - share)), abs=3)


def test_namesakes_are_told_apart_and_names_stay_text():
    twin = {"name": "<b>x", "lines": ["fire"]}
    result = ladder([twin, twin], encounter="airship/duel", battles=4)
    assert sorted(result.ratings) == ["<b>x (1)", "<b>x (2)"]
    assert "<b>x" not in ladder_page(result)


def test_one_agent_is_no_ladder():
    with pytest.raises(vehenv.InputError, match="2 to 32"):
        ladder(["drilled"], ruleset="airship")
