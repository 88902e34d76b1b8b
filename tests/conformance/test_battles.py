"""What must hold in every battle of every ruleset."""

import json
from random import Random

import gymnasium
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import vehenv
from tests.house_rules import random_options
from vehenv.engine.offers import MENU_ROWS
from vehenv.rulesets.generator import STORIES
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv.simulation import battle_seeds
from vehenv_agents.arena.matches import play_pairs

pytestmark = pytest.mark.parametrize("ruleset", ruleset_names())
seeded = settings(
    max_examples=8, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
seeds = st.integers(0, 2**32)


def short_battle(ruleset, seed):
    random = Random(seed)
    options = random_options(ruleset, random)
    asked = {"ships": [1, 2], "stories": STORIES if seed % 2 else []}
    encounter = vehenv.generate_encounter(ruleset, seed, purpose="tests", settings=asked, options=options)
    document = encounter.document | {"round_limit": 5}
    for side in (document["players"], document["enemies"]):
        for key in {"survive", "rounds"} & set(side["objective"] if isinstance(side.get("objective"), dict) else ()):
            side["objective"][key] = min(4, side["objective"][key])
    return vehenv.Battle(document, seed=seed), random


def any_order(battle, random):
    """From the menu, or one time in three from all orders; each verb is as likely as another."""
    orders = battle.menu() if random.random() < 2 / 3 else battle.orders()
    orders = [order for order in orders if order.verb != "surrender" or random.random() < 0.05] or orders
    verb = random.choice(sorted({order.verb for order in orders}))
    return random.choice([order for order in orders if order.verb == verb])


def record_of(battle):
    return battle.as_batch().battles.tobytes()


@seeded
@given(seed=seeds)
def test_offered_orders_are_legal_and_battles_end_with_hp_in_range(ruleset, seed):
    battle, random = short_battle(ruleset, seed)
    while not battle.winner:
        menu = battle.menu()
        orders = battle.orders() if random.random() < 0.3 else menu  # thousands of squares can be fired at
        assert 1 <= len(menu) <= MENU_ROWS
        assert orders
        assert len(set(orders)) == len(orders)
        for order in random.sample(menu, min(4, len(menu))) + random.sample(orders, min(3, len(orders))):
            battle.copy().play(order)
        battle.play(any_order(battle, random))
        for ship in battle.view()["ships"].values():
            assert 0 <= ship["hp"] <= ship["max_hp"]
            assert all(0 <= member["hp"] <= member["max_hp"] for member in ship["crew"])
    assert battle.view()["round"] <= 5
    assert battle.orders() == battle.menu() == []


@seeded
@given(seed=seeds)
def test_save_load_copy_and_undo_are_exact(ruleset, seed, tmp_path):
    battle, random = short_battle(ruleset, seed)
    records = []
    while not battle.winner and len(records) < 60:
        records.append(record_of(battle))
        battle.play(any_order(battle, random))
    battle.save(tmp_path / "battle.json")
    twins = [vehenv.Battle.load(tmp_path / "battle.json"), battle.copy()]
    for twin in twins:
        assert record_of(twin) == record_of(battle)
        assert twin.log == battle.log
        assert twin.view() == json.loads(json.dumps(battle.view()))
    end = record_of(battle)
    for record in reversed(records):
        for twin in twins:
            twin.undo()
            assert record_of(twin) == record
    assert record_of(battle) == end


@seeded
@given(seed=seeds)
def test_typing_the_engines_own_rolls_gives_the_same_battle(ruleset, seed):
    rolled, random = short_battle(ruleset, seed)
    typed = rolled.copy()
    for _ in range(60):
        if not rolled.winner:
            order = any_order(rolled, random)
            typed.play(order, dice=[event.roll.natural for event in rolled.play(order) if event.roll])
    assert record_of(typed) == record_of(rolled)


@pytest.mark.parametrize("agent", ["random", "drilled", "ace"])
def test_a_narrated_battle_ends_as_the_same_one_in_a_batch(ruleset, agent):
    one, other = vehenv.load_agent(agent, ruleset), vehenv.load_agent("drilled", ruleset)
    encounters = [vehenv.generate_encounter(ruleset, index, settings={"ships": [1, 2]}) for index in range(5)]
    scores, rounds = play_pairs(one, other, encounters, np.arange(5))
    for seed, encounter in enumerate(encounters):
        view = vehenv.fight(encounter, one, other, seed).view()
        assert {"players": 1, "draw": 0.5, "enemies": 0}[view["winner"]] == scores[seed, 0]
        assert view["round"] == rounds[seed, 0]


def test_a_mirrored_drilled_duel_is_even(ruleset):
    drilled, duel = vehenv.load_agent("drilled", ruleset), vehenv.load_encounter(f"{ruleset}/duel")
    as_players = [play_pairs(drilled, drilled, [duel] * 1000, battle_seeds(seed, 1000))[0][:, 0] for seed in range(8)]
    assert np.mean(as_players) == pytest.approx(0.5, abs=3.5 * 0.5 / 8000**0.5)


def test_every_verb_can_appear_on_a_menu(ruleset):
    choices = Random(0)
    encounters = [
        vehenv.generate_encounter(ruleset, index, purpose="tests", options=random_options(ruleset, choices))
        for index in range(60)
    ]
    env = gymnasium.make_vec(
        f"vehenv/{ruleset.title()}-v0", 64, encounter=encounters, actions="menu", side="either", opponent="random"
    )
    columns = [index for index, name in enumerate(env.observation_names) if name.endswith(".verb")]
    observations, info = env.reset(seed=0)
    seen, random = set(), np.random.default_rng(0)
    for _ in range(1000):
        seen.update(np.unique(observations[:, columns]).astype(int) - 1)
        observations, *_, info = env.step((random.random((64, MENU_ROWS)) + info["action_mask"]).argmax(axis=1))
    verbs = get_ruleset(ruleset).v0.verbs
    # A move is made of steps, and a turn ends by itself.
    assert {verb.id for place, verb in enumerate(verbs) if place not in seen} <= {"step", "end_turn"}


def test_sixteen_ships_fit_every_menu_and_finish(ruleset):
    encounter = vehenv.generate_encounter(ruleset, 0, purpose="tests", settings={"ships": 8, "objectives": "destroy"})
    battle, drilled = vehenv.Battle(encounter, seed=0), vehenv.load_agent("drilled", ruleset)
    sizes = []
    for _ in range(400):
        sizes.append(len(battle.menu()))
        battle.play(vehenv.propose(drilled, battle))
    assert MENU_ROWS / 2 < max(sizes) <= MENU_ROWS
    assert play_pairs(drilled, vehenv.load_agent("ace", ruleset), [encounter], np.arange(1))[1].min() > 1
