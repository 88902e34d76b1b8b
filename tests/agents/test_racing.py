import numpy as np
import pytest

from vehenv_agents.racing import best_of_each, race
from vehenv_agents.statistics import Estimate


def scripted(*heats):
    """Each heat lists every rival's gains. Also gives who ran in each."""
    ran = []

    def play(running, heat):
        ran.append(running.tolist())
        return np.array(heats[heat], float)[running]

    return play, ran


def test_the_hopeless_and_the_unselected_play_no_more():
    play, ran = scripted([[0, 0], [1, 0], [-1, -1], [1, 1], [1, -1]], [[9, 9], [1, 1], [9, 9], [0, 0], [9, 9]])
    standings = race(5, 2, play, lambda ranked, _: ranked[:2])
    assert ran == [[0, 1, 2, 3, 4], [1, 3]]
    assert standings.mean.tolist() == [0, 0.75, -1, 0.5, 0]
    assert standings.error[1] == pytest.approx(np.std([1, 0, 1, 1], ddof=1) / 2)
    assert standings.differs.tolist() == [False, True, True, True, True]
    assert standings.ranking().tolist() == [1, 3, 0, 4, 2]
    assert (standings.unbiased_gain(1), standings.gain(1).battles) == (Estimate.of([1, 1]), 4)


def test_a_race_ends_when_nobody_is_left():
    play, ran = scripted([[-1, -1]])
    assert len(race(1, 3, play, lambda ranked, _: ranked).running) == len(race(0, 3, play, None).running) == 0
    assert ran == [[0]]


def test_the_best_of_each_group_keep_their_order():
    assert best_of_each(np.array([4, 0, 3, 1, 2]), np.array([7, 7, 5, 7, 5]), 2).tolist() == [4, 0, 3, 2]


def test_an_estimates_error_is_at_least_one_battles_worth():
    assert Estimate.of(np.ones(50)) == Estimate(1, 1 / 50, 50)
    assert Estimate.of([0, 1, 0, 1]).error == pytest.approx((4 * 0.25 + 1) ** 0.5 / 4)
