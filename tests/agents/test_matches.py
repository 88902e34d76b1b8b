from collections import Counter

import numpy as np
import pytest

import vehenv
from tests.shipped import RULESETS
from vehenv_agents import match
from vehenv_agents.statistics import rate_of


def test_an_agent_is_level_with_itself_because_sides_are_swapped():
    result = match("drilled", "drilled", encounter="airship/last_stand", battles=200)
    assert (result.score.value, result.battles, result.wins) == (0.5, 200, result.losses)


def test_draws_count_half():
    result = match({"lines": []}, {"lines": []}, encounter="airship/duel", battles=10)
    assert (result.score.value, result.draws, result.rounds) == (0.5, 10, 30)


def test_the_seed_decides_the_result_and_threads_do_not():
    one, two, other = (
        match("raider", "drilled", encounter="airship/duel", battles=600, seed=seed, threads=threads)
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert one == two != other


def test_the_interval_covers_the_true_rate_95_times_in_100():
    random = np.random.default_rng(0)
    for chance in (0.5, 0.97):
        rates = [rate_of((random.random((200, 2)) < chance).mean(axis=1)) for _ in range(2000)]
        assert np.mean([rate.low <= chance <= rate.high for rate in rates]) == pytest.approx(0.955, abs=0.025)
    assert rate_of([1] * 50).low < 1


@pytest.mark.slow
def test_the_generator_draws_evenly_and_mirrors_its_fleets():
    documents = [vehenv.generate_encounter("airship", index).document for index in range(480)]
    sizes = Counter(len(each["players"]["ships"]) for each in documents)
    objectives = Counter(next(iter(each["players"].get("objective", ["destroy"]))) for each in documents)
    skies = Counter(frozenset("".join(each["map"].get("rows", "."))) for each in documents)
    hulls = Counter(ship["class"] for each in documents for ship in each["players"]["ships"])
    for counts, kinds in ((sizes, 4), (objectives, 3), (skies, 4), (hulls, 6)):
        share = counts.total() / kinds
        assert [count for _, count in counts.most_common(kinds)] == pytest.approx([share] * kinds, abs=3.5 * share**0.5)
    for document in documents:
        for ours, theirs in zip(document["players"]["ships"], document["enemies"]["ships"], strict=True):
            assert ours | {"name": 0, "at": 0} == theirs | {"name": 0, "at": 0}


def test_training_never_draws_a_match_encounter():
    def maps(purpose):
        return {
            str(vehenv.generate_encounter("airship", index, purpose=purpose).document["players"]) for index in range(50)
        }

    assert not maps("match") & maps("training 0")


class LastRow(vehenv.Agent):
    name = "last row"

    def choose(self, decisions):
        return decisions.orders(decisions.observe()[1].sum(axis=1) - 1)


class OffTheMenu(vehenv.Agent):
    name = "off the menu"

    def choose(self, decisions):
        return decisions.orders(decisions.observe()[1].sum(axis=1))


def test_an_agent_written_in_python_plays_and_is_held_to_its_mask():
    assert match(LastRow(), "drilled", encounter="airship/duel", battles=20).wins == 0  # it always escapes
    with pytest.raises(vehenv.InputError, match="mask"):
        match(OffTheMenu(), "drilled", encounter="airship/duel", battles=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "low", "high"),
    [
        ("drilled", "random", 0.9, 1),
        ("rookie", "drilled", 0.2, 0.4),
        ("ace", "drilled", 0.55, 1),
        *[("ace", other, 0.501, 1) for other in ("rookie", "reckless", "cautious", "raider")],
    ],
)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_strength(ruleset, first, second, low, high):
    assert low <= match(first, second, ruleset=ruleset, battles=4000).score.value <= high
