"""Every ruleset's v1 env."""

import copy
import pickle
from functools import cache

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env as check_sb3_env

import vehenv
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.generator import STORIES
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names

pytestmark = pytest.mark.parametrize("ruleset", ruleset_names())
TABLES = ("ships", "crew", "hardpoints", "abilities", "orders")


def env_id(ruleset, version=1):
    return f"vehenv/{ruleset.title()}-v{version}"


@cache
def varied(ruleset):
    """With stories, abilities, creatures and fleets of every size."""
    settings = {"stories": STORIES, "abilities": 0.5, "ships": [1, 2, 3, 8], "homebrew": 0.3, "scattered": True}
    settings["creatures"] = 0.15 if get_ruleset(ruleset).creature else 0
    return [vehenv.generate_encounter(ruleset, index, purpose="v1", settings=settings) for index in range(24)]


def at_random(masks, random):
    return (random.random(masks.shape) + masks).argmax(axis=1)


def wander(env, steps, seed=0):
    """Yields what a vector env shows, as it is given random legal actions."""
    random, (seen, info) = np.random.default_rng(seed), env.reset(seed=seed)
    for _ in range(steps):
        yield seen, info
        seen, *_, info = env.step(at_random(info["action_mask"], random))


def column(env, seen, key, name):
    return seen[key][..., env.observation_names[key].index(name)]


@pytest.mark.filterwarnings("ignore:.*(image|resolution|unconventional shape)")  # SB3 takes any planes for a picture
@pytest.mark.filterwarnings("error")
def test_passes_both_checkers(ruleset):
    check_env(gymnasium.make(env_id(ruleset)).unwrapped)
    check_sb3_env(gymnasium.make(env_id(ruleset)))


def test_stock_maskable_ppo_trains_with_no_glue(ruleset):
    env = gymnasium.make(env_id(ruleset), encounter=varied(ruleset), strict=True)
    model = MaskablePPO("MultiInputPolicy", env, n_steps=64, batch_size=64, n_epochs=1, seed=0, device="cpu")
    before = model.policy.parameters_to_vector()
    model.learn(128)
    assert np.isfinite(model.policy.parameters_to_vector()).all()
    assert (model.policy.parameters_to_vector() != before).any()


def test_every_encounter_has_the_same_spaces_and_each_column_a_name(ruleset):
    duel, other = (gymnasium.make(env_id(ruleset), encounter=each).unwrapped for each in (None, varied(ruleset)))
    assert (duel.observation_space, duel.action_space) == (other.observation_space, other.action_space)
    assert set(duel.observation_space) == {"situation", "map", *TABLES, *(f"{key}_mask" for key in TABLES)}
    for key, names in duel.observation_names.items():
        assert len(set(names)) == len(names) == duel.observation_space[key].shape[0 if key == "map" else -1]


def test_observations_keep_their_bounds_and_orders_point_at_rows_that_exist(ruleset):
    env = gymnasium.make_vec(env_id(ruleset), 32, encounter=varied(ruleset), side="either", opponent="random")
    pointers = {"actor": "crew", "crewmate": "crew", "target": "ships", "ability": "abilities", "part": "hardpoints"}
    verbs, stances = set(), set()
    for seen, info in wander(env, 150):
        assert seen in env.observation_space
        np.testing.assert_array_equal(seen["orders_mask"], info["action_mask"])
        assert not any(seen[key][seen[f"{key}_mask"] == 0].any() for key in TABLES)
        envs, rows = np.nonzero(seen["orders_mask"])
        for name, table in pointers.items():
            places = column(env, seen, "orders", name)[envs, rows].astype(int)
            assert seen[f"{table}_mask"][envs, places][places >= 0].all(), name
        verbs |= {env.verb_names[int(each)] for each in set(column(env, seen, "orders", "verb")[envs, rows])}
        stances |= {
            env.stance_names[int(each)] for each in set(column(env, seen, "orders", "stance")[envs, rows]) - {-1}
        }
    assert "use" in verbs
    assert stances >= {"keep", "skirt", "block", "break_sight", "peek"}


def test_every_row_is_legal(ruleset):
    env = gymnasium.make_vec(env_id(ruleset), 32, encounter=varied(ruleset), side="either", opponent="random")
    batch = env._episodes.batch
    for _, info in wander(env, 150, seed=1):
        envs, rows = np.nonzero(info["action_mask"] * (batch.battles["ending"] == 0)[:, None])
        assert (batch.check_orders(envs.copy(), np.ascontiguousarray(batch.slots["rows"][envs, rows])) == LEGAL).all()


def test_without_facts_the_other_columns_are_unchanged(ruleset):
    full, bare = (
        gymnasium.make_vec(env_id(ruleset), 8, encounter=varied(ruleset), facts=each) for each in (True, False)
    )
    for key, estimates in (
        ("orders", {"chance", "expected_damage", "danger_after"}),
        ("situation", {"lead", "danger"}),
    ):
        assert estimates <= set(full.observation_names[key]) - set(bare.observation_names[key])
    for (everything, _), (plain, _) in zip(wander(full, 30), wander(bare, 30), strict=True):
        for key in ("orders", "situation"):
            kept = [full.observation_names[key].index(name) for name in bare.observation_names[key]]
            np.testing.assert_array_equal(everything.pop(key)[..., kept], plain.pop(key))
        assert data_equivalence(everything, plain, exact=True)


def test_a_v0_menu_is_a_selection_of_v1(ruleset):
    old, new = gymnasium.make(env_id(ruleset, 0), actions="menu").unwrapped, gymnasium.make(env_id(ruleset)).unwrapped
    (flat, info), (seen, _) = old.reset(seed=4), new.reset(seed=4)
    for _ in range(6):
        for name, value in zip(old.observation_names, flat, strict=True):
            row, _, fact = name.removeprefix("row").partition(".")
            if not fact:
                assert column(new, seen, "situation", name) == value
            elif info["action_mask"][int(row)] and fact not in ("verb", "variant"):
                assert column(new, seen, "orders", fact)[int(row)] == value
        (flat, *_, info), (seen, *_) = old.step(0), new.step(0)


@pytest.mark.parametrize("version", [0, 1])
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_vector_env_equals_gymnasiums_own(ruleset, version, mode):
    keys = {"encounter": varied(ruleset)[:6], "opponent": "ace", "side": "either"}
    native = gymnasium.make_vec(env_id(ruleset, version), 4, autoreset_mode=mode, threads=3, **keys)
    synced = gymnasium.make_vec(env_id(ruleset, version), 4, "sync", {"autoreset_mode": mode}, **keys)
    assert native.metadata["autoreset_mode"] == mode
    ours, theirs, random, endings = native.reset(seed=3), synced.reset(seed=3), np.random.default_rng(0), 0
    for _ in range(250):
        np.testing.assert_equal(*(list(each[-1].pop("final_obs", ())) for each in (ours, theirs)))
        np.testing.assert_equal(ours, theirs)
        actions = at_random(ours[-1]["action_mask"], random)
        ours, theirs = native.step(actions), synced.step(actions)
        endings += ours[2].sum()
        for key in ours[-1].keys() - theirs[-1].keys():  # Gymnasium leaves out a key that no env has
            assert not ours[-1].pop(key).any()
    assert endings


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_clone_goes_on_alike(ruleset, clone):
    env = gymnasium.make(env_id(ruleset), opponent="ace")
    env.reset(seed=1)
    twin = clone(env)
    first, second = ([each.step(each.unwrapped.ask("drilled")) for _ in range(8)] for each in (env, twin))
    np.testing.assert_equal(first, second)
