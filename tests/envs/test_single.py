import gymnasium
import numpy as np
import pytest

import vehenv

IDLE = {"lines": []}


def make(**arguments):
    return gymnasium.make("vehenv/Airship-v0", **arguments)


def facing(enemy=None, **top):
    """The learner's brigantine, six squares from a skiff."""
    return {
        "ruleset": "airship",
        "players": {"ships": [{"name": "Prey", "base": "scout_skiff", "at": [4, 5], "current_hp": 75}]},
        "enemies": {"ships": [{"name": "Own", "base": "war_brigantine", "at": [10, 5], **(enemy or {})}]},
        **top,
    }


def columns(env, observation):
    return dict(zip(env.unwrapped.observation_names, observation.tolist(), strict=True))


def legal(env):
    return {
        name for name, allowed in zip(env.unwrapped.action_names, env.unwrapped.action_masks(), strict=True) if allowed
    }


def step(env, name):
    return env.step(env.unwrapped.action_names.index(name))


def test_named_columns_hold_what_they_say():
    env = make(encounter=facing({"utility": [{"base": "heavy", "state": "damaged"}, "standard"]}), opponent=IDLE)
    seen = columns(env, env.reset(seed=0)[0])
    expected = {
        "is_captain": 1,
        "seat.support": 1,
        "own.hp": 1,
        "own.ac": 18 / 16,
        "own.speed": 7 / 8,
        "own.hardpoint3.health": 0.5,
        "own.hardpoint4.health": 1,
        "own.hardpoint4.damage": 32.5 / 64,
        "own.crew0.is_captain": 1,
        "own.crew0.is_deciding": 1,
        "own.crew2.is_gunner": 1,
        "own.crew5.is_engineer": 1,
        "own.crew5.is_gunner": 0,
        "enemy0.hp": 0.5,
        "enemy0.ahead": 6 / 16,
        "enemy0.distance": 6 / 16,
        "enemy0.hardpoint2.health": 1,
        "enemy0.hardpoint3.health": 0,
    }
    assert {name: seen[name] for name in expected} == pytest.approx(expected)


def test_menu_rows_carry_their_facts():
    env = make(encounter=facing(), opponent=IDLE, actions="menu")
    seen = columns(env, env.reset(seed=0)[0])
    assert (seen["row0.chance"], seen["row1.chance"]) == pytest.approx((1, 0.7))  # pass; Command at +5 against DC 12
    assert (seen["own_hp"], seen["enemy_hp"], seen["row31.verb"]) == (1, 0.5, 0)


def test_seats_come_in_order_and_one_may_wait_once():
    env = make(encounter=facing(), opponent=IDLE)
    seen = columns(env, env.reset(seed=0)[0])
    roles = []
    for name in ("pass", "wait", "pass", "pass", "move hold", "pass", "pass", "move hold"):
        roles.append(next(role for role in ("captain", "engineer", "pilot", "gunner") if seen[f"is_{role}"]))
        seen = columns(env, step(env, name)[0])
    assert roles == ["captain", "engineer", "engineer", "pilot", "pilot", "gunner", "gunner", "pilot"]
    assert (seen["is_engineer"], seen["seat.waited"]) == (1, 1)
    assert "wait" not in legal(env)


def test_identical_guns_are_one_order_until_they_differ():
    env = make(encounter=facing({"utility": ["heavy", "heavy"]}), opponent=IDLE, options={"banned": "critical_check"})
    env.reset(seed=0)
    for name in ("pass", "pass", "pass", "pass", "move hold"):
        step(env, name)
    assert {name for name in legal(env) if name.startswith("fire")} == {"fire weapon0 enemy0"}
    step(env, "suppress weapon0 enemy0")
    assert {name for name in legal(env) if name.startswith("fire")} == {"fire weapon1 enemy0"}


def test_an_illegal_action_passes_and_is_flagged():
    env, twin = make(), make()
    env.reset(seed=0)
    twin.reset(seed=0)
    (observation, *_, info), (passed, *_, their_info) = step(env, "evade"), step(twin, "pass")
    assert (info["illegal"], their_info["illegal"]) == (True, False)
    np.testing.assert_array_equal(observation, passed)


def test_strict_raises_and_changes_nothing():
    env = make(strict=True)
    env.reset(seed=0)
    before = env.unwrapped.view()
    with pytest.raises(vehenv.IllegalOrder, match="evade"):
        step(env, "evade")
    assert env.unwrapped.view() == before


@pytest.mark.parametrize("action", [-1, 10_000])
def test_an_action_outside_the_space_is_refused(action):
    env, many = make(), gymnasium.make_vec("vehenv/Airship-v0", 2)
    env.reset(seed=0)
    many.reset(seed=0)
    with pytest.raises(ValueError, match="outside"):
        env.unwrapped.step(action)
    with pytest.raises(ValueError, match="outside"):
        many.step(np.array([0, action]))


def joint_action(env, orders):
    names = env.unwrapped.action_names
    entries = [[name.partition(": ")[2] for name in names if name.startswith(f"seat {seat}:")] for seat in range(8)]
    return np.array([entry.index(orders[seat]) if seat in orders else 0 for seat, entry in enumerate(entries)])


def test_a_joint_turn_can_close_then_fire_and_reports_what_it_skipped():
    env = make(encounter=facing({"at": [24, 5]}), opponent=IDLE, actions="joint", strict=True)
    env.reset(seed=0)
    orders = {4: "move close enemy0", 5: "overload weapon0 enemy0", 6: "fire weapon0 enemy0"}
    info = env.step(joint_action(env, orders))[-1]
    own = env.unwrapped.view()["ships"]["Own"]
    assert (own["at"], own["weapons"][0]["state"]) == ([17, 5], "damaged")
    assert info["skipped"] == [6]  # that gun had fired


def test_the_round_limit_truncates_and_time_costs_each_round():
    env = make(encounter=facing(round_limit=3), opponent=IDLE, actions="joint", reward={"time": 0.25})
    env.reset(seed=0)
    steps = [env.step(np.zeros(8, int)) for _ in range(3)]
    assert [each[2:4] for each in steps] == [(False, False), (False, False), (False, True)]
    assert sum(each[1] for each in steps) == pytest.approx(-0.75)


def test_a_battle_lost_before_the_first_decision_still_pays_its_loss():
    encounter = facing({"current_hp": 1, "ac": 0, "crew": [{"role": "pilot", "skills": {"initiative": -50}}]})
    env = make(encounter=encounter, opponent={"lines": ["overload"]})
    env.reset(seed=1)
    assert env.unwrapped.view()["winner"] == "players"
    assert legal(env) == {"pass"}
    assert step(env, "pass")[1:3] == (-1, True)


def test_a_registered_reward_replaces_the_built_in_one():
    vehenv.register_reward("harm dealt", lambda step: step.before["enemy_hull"] - step.after["enemy_hull"])
    env = make(encounter=facing(), opponent=IDLE, actions="joint", reward="harm_dealt")
    env.reset(seed=0)
    total, done = 0.0, False
    while not done:
        _, reward, done, _, _ = env.step(joint_action(env, {5: "fire weapon0 enemy0"}))
        total += reward
    assert total == pytest.approx(0.5)


def test_a_reward_function_must_give_numbers():
    env = make(reward=lambda step: None)
    env.reset(seed=0)
    with pytest.raises(vehenv.InputError, match="finite number"):
        env.step(0)


def test_observations_and_masks_are_never_overwritten():
    env = gymnasium.make_vec("vehenv/Airship-v0", 3)
    observations, info = env.reset(seed=0)
    kept = observations.copy(), info["action_mask"].copy()
    env.step(np.zeros(3, int))
    np.testing.assert_array_equal(observations, kept[0])
    np.testing.assert_array_equal(info["action_mask"], kept[1])


def test_both_render_modes_show_the_ships():
    text, picture = (make(encounter=facing(), opponent=IDLE, render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(seed=0)
    picture.reset(seed=0)
    assert text.render().splitlines()[1 + 5].startswith("....A.....a.")
    assert "A Prey: 75/150 HP" in text.render()
    frame = picture.render()
    red, _, blue = frame[5 * 16 + 1, 10 * 16 + 1]
    assert frame.dtype == np.uint8
    assert red > 150 > blue


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [({"side": "enemy"}, "enemies"), ({"actions": "seats"}, "seat"), ({"opponent": "driled"}, "drilled")],
)
def test_a_misspelt_argument_names_the_nearest(arguments, hint):
    with pytest.raises(vehenv.InputError, match=f"Did you mean '{hint}'"):
        make(**arguments)
