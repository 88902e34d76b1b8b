from itertools import islice

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import vehenv

RULESETS = ("airship", "saga", "starship")
FLEETS = ("airship/blockade", "saga/squadrons", "starship/nebula_run")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def decisions(env, seed):
    """Plays at random, and yields each agent and its observation before it acts."""
    env.reset(seed=seed)
    random = np.random.default_rng(seed)
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            return
        action = random.choice(np.flatnonzero(seen["action_mask"]))
        yield agent, seen, action
        env.step(action)


@pytest.mark.parametrize("encounter", FLEETS)
@pytest.mark.parametrize("keys", [{}, {"agents": "side", "actions": "menu"}, {"opponent": "drilled"}], ids=str)
def test_pettingzoos_own_tests(encounter, keys):
    api_test(vehenv.aec_env(encounter, **keys), num_cycles=30)
    seed_test(lambda: vehenv.aec_env(encounter, **keys), num_cycles=10)


@pytest.mark.parametrize("encounter", FLEETS)
@pytest.mark.parametrize("reward", [{"crew": 0.2, "time": 0.01}, lambda step: step.after["hull"] - step.before["hull"]])
def test_a_crew_against_an_opponent_meets_what_the_gymnasium_env_gives(encounter, reward):
    keys = {"encounter": encounter, "opponent": "rookie", "side": "players", "reward": reward}
    env, single = vehenv.aec_env(**keys), gymnasium.make(f"vehenv/{encounter.split('/')[0].title()}-v0", **keys)
    (observation, info), paid = single.reset(seed=3), 0.0
    for agent, seen, action in decisions(env, 3):
        np.testing.assert_array_equal(seen["observation"], observation)
        np.testing.assert_array_equal(seen["action_mask"], info["action_mask"])
        assert env.rewards[agent] == pytest.approx(paid, abs=1e-6)
        observation, paid, *_, info = single.step(action)
    assert env.infos[agent]["winner"] == info["winner"]
    assert env.rewards[agent] == pytest.approx(paid, abs=1e-6)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_member_collects_its_sides_result(ruleset):
    env, totals = vehenv.aec_env(f"{ruleset}/duel"), {}
    env.reset(seed=1)
    random = np.random.default_rng(0)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        totals[agent] = totals.get(agent, 0) + reward
        env.step(None if terminated or truncated else random.choice(np.flatnonzero(seen["action_mask"])))
    winner = info["winner"]
    expected = {
        agent: 0 if winner == "draw" else 1 if agent.startswith(winner) else -1 for agent in env.possible_agents
    }
    assert totals == pytest.approx(expected)


def test_each_seat_goes_to_its_member_and_the_moves_to_the_pilot():
    env, movers = vehenv.aec_env("airship/blockade"), set()
    for agent, seen, _ in islice(decisions(env, 0), 150):
        columns = dict(zip(env.observation_names, seen["observation"], strict=True))
        view = env.view()
        assert columns[f"own.crew{agent.rpartition('_')[2]}.is_deciding"]
        assert env.infos[agent]["ship"] == (view["prompt"]["ship"] if view["prompt"] else view["active"])
        if columns["seat.first_move"] or columns["seat.last_move"]:
            movers.add(agent.split("_")[2])
    assert movers == {"pilot"}


def test_the_others_see_from_their_own_ship_and_may_do_nothing():
    hurt = {"base": "scout_skiff", "hp": 100, "current_hp": 25}
    env = vehenv.aec_env({"ruleset": "airship", "players": {"ships": [hurt]}, "enemies": {"ships": ["scout_skiff"]}})
    env.reset(seed=0)
    for agent in env.agents:
        seen = env.observe(agent)
        assert seen["observation"][env.observation_names.index("own.hp")] == (0.25 if "players" in agent else 1)
        assert seen["action_mask"].any() == (agent == env.agent_selection)
    state = dict(zip(env.state_names, env.state(), strict=True))
    assert [state[f"{ship}: own.hp"] for ship in env.view()["ships"]] == [0.25, 1]


def test_a_masked_action_passes_and_is_flagged_or_under_strict_raises():
    lax, strict = (vehenv.aec_env("airship/duel", strict=each) for each in (False, True))
    for env in (lax, strict):
        agent, seen, _ = next(decisions(env, 0))
    lax.step(seen["action_mask"].argmin())
    assert lax.infos[agent]["illegal"]
    with pytest.raises(vehenv.IllegalOrder):
        strict.step(seen["action_mask"].argmin())


@pytest.mark.parametrize("keys", [{"agents": "membr"}, {"actions": "joint"}, {"side": "either"}], ids=str)
def test_bad_arguments_are_refused(keys):
    with pytest.raises(vehenv.InputError, match=next(iter(keys))):
        vehenv.aec_env("airship/duel", **keys)


@pytest.mark.parametrize("keys", [{"version": 1}, {"version": 1, "agents": "side", "opponent": "ace"}, {}], ids=str)
def test_pettingzoos_own_tests_on_a_list_of_encounters(keys):
    encounters = ["airship/duel", vehenv.generate_encounter("airship", 0, settings={"abilities": 1, "ships": [2]})]
    with pytest.warns(UserWarning, match="a reset has no option 'options'"):
        api_test(vehenv.aec_env(encounters, **keys), num_cycles=30)
    seed_test(lambda: vehenv.aec_env(encounters, **keys), num_cycles=10)


def test_the_agents_are_those_of_the_episodes_encounter():
    env = vehenv.aec_env(["airship/duel", "airship/blockade"], version=1)
    for name in ("airship/blockade", "airship/duel"):
        env.reset(seed=0, options={"encounter": name})
        assert env.agents == vehenv.aec_env(name).possible_agents
        assert env.infos[env.agent_selection]["encounter"] == vehenv.load_encounter(name).name
        assert env.state() in env.state_space
    with pytest.raises(vehenv.InputError, match=r"does not fit|lacks"):
        vehenv.aec_env("airship/duel", version=1).reset(options={"encounter": "airship/blockade"})


def test_a_v1_crew_meets_what_the_gymnasium_env_gives():
    encounters = [vehenv.generate_encounter("starship", index, settings={"abilities": 1}) for index in range(3)]
    keys = {"encounter": encounters, "opponent": "drilled", "side": "players"}
    env, single = vehenv.aec_env(**keys, version=1), gymnasium.make("vehenv/Starship-v1", **keys)
    (observation, info), paid = single.reset(seed=3), 0.0
    for agent, seen, action in decisions(env, 3):
        np.testing.assert_equal(seen["observation"], observation)
        assert env.rewards[agent] == pytest.approx(paid, abs=1e-6)
        observation, paid, *_, info = single.step(action)
    assert env.infos[agent]["winner"] == info["winner"]
