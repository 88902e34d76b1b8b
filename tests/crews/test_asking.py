"""Whatever an agent in Python returns, the worst that can come of it is an error that names the agent."""

import gymnasium
import numpy as np
import pytest

import vehenv
from tests.scenes import duel
from tests.shipped import RULESETS
from tests.training.tiny import TINY
from vehenv_agents import match
from vehenv_training import train


class Wayward(vehenv.Agent):
    """Takes the last row of each menu, and then has `spoil` change the answer."""

    name = "wayward"

    def __init__(self, spoil):
        self.spoil = spoil

    def choose(self, decisions):
        actions = decisions.observe()[1].sum(axis=1) - 1
        return self.spoil(decisions, actions, decisions.orders(actions))


def setting(**fields):
    def spoil(decisions, actions, orders):
        for key, value in fields.items():
            orders[key] = value
        return orders

    return spoil


def in_a_match(agent):
    match(agent, "drilled", encounter="airship/duel", battles=4)


def in_a_fight(agent):
    vehenv.fight("airship/duel", agent, agent, seed=0)


def in_an_env(agent):
    env = gymnasium.make("vehenv/Airship-v0", opponent=agent)
    env.reset(seed=0)
    for _ in range(100):
        env.step(0)


FAULTS = {
    "a ship below range": (setting(ship=-100), "ship=-100"),
    "a ship that is not there": (setting(ship=2), "ship=2"),
    "no such verb": (setting(verb=90), "verb=90"),
    "a weapon for a verb that takes none": (setting(verb=0, weapon=0), "weapon=0"),
    "half a square": (setting(x=3, y=-1), "x=3"),
    "actions": (lambda decisions, actions, orders: actions, "returned an array of int64"),
    "a list": (lambda decisions, actions, orders: list(orders), "returned list"),
    "nothing": (lambda *_: None, "returned NoneType"),
    "too few": (lambda decisions, actions, orders: orders[:0], "shape"),
    "too many actions": (lambda decisions, actions, orders: decisions.orders([*actions, 0]), "one action"),
    "words for actions": (lambda decisions, actions, orders: decisions.orders(actions.astype(str)), "whole number"),
    "a masked action": (lambda decisions, actions, orders: decisions.orders(actions + 1), "mask"),
}


@pytest.mark.parametrize("play", [in_a_match, in_a_fight, in_an_env])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_answer_is_one_line_that_names_the_agent(play, fault):
    spoil, words = FAULTS[fault]
    with pytest.raises(vehenv.InputError, match=rf"\Awayward.*{words}.*\Z"):
        play(Wayward(spoil))


def test_orders_in_a_strided_or_read_only_array_are_as_good_as_any():
    def awkward(decisions, actions, orders):
        strided = orders.repeat(2)[::2]
        strided.flags.writeable = False
        return strided

    plain, other = (
        match(Wayward(each), "drilled", encounter="airship/duel", battles=8) for each in (setting(), awkward)
    )
    assert plain == other


def test_a_critical_check_must_be_on_the_ship_that_was_hit():
    battle = duel()
    battle.play("fire", weapon=0, ship="Raider", dice=[20, None])
    assert vehenv.propose(Wayward(setting()), battle).verb == "critical_check"
    with pytest.raises(vehenv.InputError, match=r"wayward.*another ship"):
        vehenv.propose(Wayward(setting(ship=0)), battle)


def test_a_teacher_is_checked_too(tmp_path, monkeypatch):
    monkeypatch.setattr("vehenv.crews.lookup._REGISTERED", {})
    vehenv.register_agent("wayward", lambda ruleset: Wayward(setting(ship=-100)))
    with pytest.raises(vehenv.InputError, match=r"wayward.*ship=-100"):
        train(TINY | {"init": "wayward"}, tmp_path)


def test_a_factory_must_make_an_agent(monkeypatch):
    monkeypatch.setattr("vehenv.crews.lookup._REGISTERED", {})
    vehenv.register_agent("hollow", lambda ruleset: None)
    with pytest.raises(vehenv.InputError, match=r"hollow.*NoneType"):
        vehenv.load_agent("hollow", "airship")


class Scrambler(vehenv.Agent):
    """Gives one battle's order with one field of any value."""

    name = "scrambler"

    def __init__(self, random):
        self.random = random

    def choose(self, decisions):
        masks = decisions.observe()[1]
        orders = decisions.orders((self.random.random(masks.shape) * masks).argmax(axis=1))
        values = [-128, -2, -1, 127, *range(20)]
        orders[self.random.choice(orders.dtype.names)] = self.random.choice(values)
        return orders


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_order_with_any_field_changed_is_refused_or_can_be_named(ruleset):
    encounter = vehenv.generate_encounter(ruleset, 1, settings={"ships": 2, "gap": [2, 4]})
    battle, random = vehenv.Battle(encounter, 0), vehenv.load_agent("random", ruleset)
    scrambler, refusals = Scrambler(np.random.default_rng(0)), []
    while not battle.winner and len(battle.history) < 60:
        for _ in range(10):
            try:
                assert vehenv.propose(scrambler, battle).verb
            except vehenv.VehenvError as error:
                refusals.append(str(error))
        battle.play(vehenv.propose(random, battle))
    assert len(refusals) > 50
    assert all("scrambler" in each for each in refusals)
