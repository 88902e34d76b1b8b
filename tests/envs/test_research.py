"""Choosing encounters, searching, asking agents, making agents and writing rewards, in both versions."""

from itertools import product

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.env_util import make_vec_env

import vehenv
from tests.envs.test_entities import STILL, duel, lurking
from tests.scenes import crew_with, encounter, frigate

KINDS = {
    "seat": ("v0", {}),
    "joint": ("v0", {"actions": "joint"}),
    "menu": ("v0", {"actions": "menu"}),
    "v1": ("v1", {}),
}
SEATED = ("seat", "menu", "v1")


def single(kind, ruleset="Airship", **keys):
    version, mode = KINDS[kind]
    return gymnasium.make(f"vehenv/{ruleset}-{version}", **mode, **keys).unwrapped


def vector(kind, count, ruleset="Airship", **keys):
    version, mode = KINDS[kind]
    return gymnasium.make_vec(f"vehenv/{ruleset}-{version}", count, **mode, **keys)


def play_out(env, act):
    """The view at the end."""
    while not any(env.step(act())[2:4]):
        pass
    return env.view()


def seed_of(env):
    return int(env._episodes.batch.battles["seed"][0])


# Resets


@pytest.mark.parametrize("kind", ["menu", "v1"])
def test_a_reset_takes_an_encounter_for_one_episode(kind):
    env = single(kind, options={"banned": ["overload"]})
    assert env.reset(seed=0, options={"encounter": "airship/blockade"})[1]["encounter"] == "Blockade"
    assert list(env.view()["ships"]) == [ship.name for ship in vehenv.load_encounter("airship/blockade").ships]
    assert env._episodes.encounter(0).document["options"] == {"banned": ["overload"]}
    assert env.step(0)[-1]["encounter"] == "Blockade"
    assert env.reset()[1]["encounter"] == "Duel"


def test_an_encounter_of_the_list_can_be_asked_for_by_its_name():
    env = single("joint", encounter=["airship/duel", "airship/blockade"])
    assert {env.reset(seed=seed, options={"encounter": "Blockade"})[1]["encounter"] for seed in range(8)} == {
        "Blockade"
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encounter": "airship/blockade"}, "3 ships a side, where there is room for 1"),
        ({"encounter": "saga/duel"}, "this env plays airship"),
        ({"encounter": 5}, "expected an encounter's file"),
        ({"encountre": "airship/duel"}, "no such option.*encounter"),
        ({"banned": ["fire"]}, "House rules go to `make`"),
    ],
)
def test_a_bad_option_is_refused_and_the_episode_goes_on(options, cause):
    env, envs = single("seat"), vector("seat", 2)
    env.reset(seed=0)
    before = env.view()
    for each in (env, envs):
        with pytest.raises(vehenv.InputError, match=cause):
            each.reset(seed=5, options=options)
    assert env.view() == before


def test_a_vector_env_takes_an_encounter_for_each_env_that_it_resets():
    envs = vector("v1", 3)
    seen, info = envs.reset(seed=0, options={"encounter": ["airship/blockade", "airship/duel", "airship/blockade"]})
    assert info["encounter"].tolist() == ["Blockade", "Duel", "Blockade"]
    np.testing.assert_equal(seen["orders"][2], single("v1", encounter="airship/blockade").reset(seed=2)[0]["orders"])
    again, info = envs.reset(options={"encounter": "airship/last_stand", "reset_mask": np.array([False, True, False])})
    assert info["encounter"].tolist() == ["Blockade", vehenv.load_encounter("airship/last_stand").name, "Blockade"]
    np.testing.assert_equal(again["orders"][::2], seen["orders"][::2])


def test_without_autoreset_a_step_after_the_end_is_refused():
    envs = vector("seat", 1, encounter=duel(round_limit=1), side="players", autoreset_mode=AutoresetMode.DISABLED)
    envs.reset(seed=0)
    while not envs.step(np.zeros(1, int))[3][0]:
        pass
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step(np.zeros(1, int))


def test_call_and_get_attr_give_what_single_envs_would():
    envs, env = vector("seat", 3), single("seat")
    envs.reset(seed=0), env.reset(seed=2)
    np.testing.assert_array_equal(envs.call("action_masks")[2], env.action_masks())
    assert envs.call("view")[2] == env.view()
    assert envs.call("ask", "drilled")[2] == env.ask("drilled")
    assert envs.get_attr("action_space") == (env.action_space,) * 3
    assert envs.get_attr("observation_names") == (env.observation_names,) * 3


def test_frames_have_one_size():
    envs = vector(
        "menu", 8, encounter=[duel(map={"size": [16, 16]}), duel(map={"size": [20, 14]})], render_mode="rgb_array"
    )
    envs.reset(seed=0)
    assert {tuple(view["map"]) for view in envs.call("view")} == {(16, 16), (20, 14)}
    envs.reset(options={"encounter": duel(map={"size": [64, 64]}), "reset_mask": np.arange(8) == 0})
    assert {frame.shape for frame in envs.render()} == {(16 * 16, 20 * 16 + 256, 3)}


# Search


@pytest.mark.parametrize("kind", KINDS)
def test_a_restored_env_shows_the_same_and_rolls_other_dice(kind):
    env, search = single(kind), single(kind)
    env.reset(seed=0)
    seen, *_, info = env.step(env.ask("drilled"))
    snapshot, endings = env.snapshot(), []
    for seed in (1, 2, 3, 4, 1):
        restored, again = search.restore(snapshot, seed=seed)
        np.testing.assert_equal((restored, again["action_mask"]), (seen, info["action_mask"]))
        assert search.view() == env.view()
        endings.append(str(play_out(search, lambda: search.ask("drilled"))))
    assert len(set(endings)) == 4
    assert endings[0] == endings[-1]


def test_a_snapshot_fills_a_vector_env_and_its_rewards_sum_to_the_outcome():
    env, envs = single("v1", side="either"), vector("v1", 16, side="either")
    env.reset(seed=3)
    paid = sum(env.step(env.ask("drilled"))[1] for _ in range(25))
    envs.restore(env.snapshot(), seed=0)
    totals, playing = np.full(16, paid), np.ones(16, bool)
    while playing.any():
        _, rewards, ended, *_ = envs.step(envs.ask("drilled"))
        totals, playing = totals + rewards * playing, playing & ~ended
    assert paid != 0
    assert set(totals.round(6)) == {-1, 1}


def test_a_vector_snapshot_is_indexed_like_an_array():
    envs = vector("menu", 3, encounter=["airship/duel", "airship/blockade"])
    seen, info = envs.reset(seed=0)
    snapshot = envs.snapshot()
    restored, again = envs.restore(snapshot[[2, 0, 0]])
    np.testing.assert_array_equal(restored, seen[[2, 0, 0]])
    assert again["encounter"].tolist() == info["encounter"][[2, 0, 0]].tolist()
    with pytest.raises(vehenv.InputError, match="2 episodes cannot fill 3"):
        envs.restore(snapshot[:2])
    with pytest.raises(vehenv.InputError, match="another version or action mode"):
        single("v1").restore(snapshot[0])


AMBUSH = lurking(
    {"name": "Wave", "base": "frigate", "at": [9, 12], "arrives": 2},
    {"name": "Ghost", "base": "interceptor", "at": [9, 14], "hidden": True, "traits": ["stealth"]},
)


def statuses(view):
    return [ship["status"] for name, ship in view["ships"].items() if name in ("Wave", "Ghost")]


def test_a_snapshot_holds_no_ship_that_its_side_has_not_seen():
    env = single("v1", "Starship", encounter=AMBUSH, side="players", opponent=STILL)
    env.reset(seed=0)
    snapshot = env.snapshot()
    assert statuses(play_out(env, lambda: 0)) == ["active", "active"]
    env.restore(snapshot)
    assert statuses(env.view()) == statuses(play_out(env, lambda: 0)) == []


def test_a_copy_with_a_seed_knows_only_what_its_side_does():
    battle = vehenv.Battle(AMBUSH, seed=0)
    for keys, expected in (({}, 0), ({"known_to": "enemies"}, 2), ({"known_to": "gm"}, 2)):
        twin = battle.copy(seed=1, **keys)
        while twin.view()["round"] < 3:
            twin.play("end_turn")
        assert statuses(twin.view()) == ["active"] * expected
    assert any("Ghost" in event.text for event in battle.log)
    assert not any("Ghost" in event.text for event in battle.copy(seed=1).log)
    assert "Ghost" not in str(battle.copy(seed=1).view())
    with pytest.raises(vehenv.InputError, match="needs a `seed`"):
        battle.copy(known_to="players")


def test_copies_with_seeds_differ_and_can_be_saved(tmp_path):
    battle, drilled = vehenv.Battle("airship/duel", seed=0), vehenv.load_agent("drilled", "airship")
    for _ in range(10):
        battle.play(vehenv.propose(drilled, battle))
    before, twins = battle.view(), [battle.copy(seed=seed) for seed in (1, 2, 3, 1)]
    for twin in twins:
        assert twin.view() == before
        while not twin.winner:
            twin.play(vehenv.propose(drilled, twin))
    assert battle.view() == before
    assert [twin.log == twins[0].log for twin in twins] == [True, False, False, True]
    twins[1].save(tmp_path / "twin.json")
    loaded = vehenv.Battle.load(tmp_path / "twin.json")
    assert (loaded.view(), loaded.log, loaded.seed) == (twins[1].view(), twins[1].log, 2)


# Agents


@pytest.mark.parametrize(("kind", "agent"), [*product(SEATED, ["drilled", "ace-1"]), ("v1", "ace")])
def test_following_an_agents_actions_gives_its_own_battle(kind, agent):
    """Only v1 has all of the moves that `ace` makes."""
    env = single(kind, encounter="airship/blockade", strict=True)
    env.reset(seed=0)
    expected = vehenv.fight("airship/blockade", "drilled", agent, seed_of(env)).view()
    assert play_out(env, lambda: env.ask(agent)) == expected


@pytest.mark.parametrize("agent", ["drilled", "ace"])
def test_an_agent_is_asked_about_abilities_in_v1(agent):
    scene = vehenv.generate_encounter("saga", 0, settings={"abilities": 1, "ships": [2]})
    env = single("v1", "Saga", encounter=scene, strict=True)
    env.reset(seed=0)
    battle = vehenv.fight(scene, "drilled", agent, seed_of(env))
    assert any(event.kind == "order" and " uses " in event.text and "Red" in event.ship for event in battle.log)
    assert play_out(env, lambda: env.ask(agent)) == battle.view()


def test_an_order_that_the_env_lacks_becomes_the_nearest_that_it_has():
    env = single("seat", encounter=duel(), side="players", opponent=STILL)
    env.reset(seed=0)
    kiter = {"lines": [{"do": "move", "stance": "keep", "range": 7}]}
    while not (action := env.ask(kiter)):
        env.step(action)
    assert env.action_names[action].startswith("move")
    assert env.action_masks()[action]


def test_a_joint_answer_is_the_agents_whole_turn():
    env = single("joint", encounter=duel(), side="players", opponent=STILL, strict=True)
    env.reset(seed=0)
    action = env.ask({"lines": ["evade", "fire"]})
    names = np.array(env.action_names)[action + np.cumsum([0, *env.action_space.nvec[:-1]])]
    orders = [name.partition(": ")[2] for name in names]
    assert orders == ["pass", "pass", "evade", "move hold", "fire weapon0 enemy0", "fire weapon1 enemy0", "move hold"]


def by_checksum(env):
    """A policy that any difference in an observation would change."""

    def policy(observations, masks):
        arrays = observations.values() if isinstance(observations, dict) else [observations]
        seeds = sum(np.abs(each * 64).astype(int).reshape(len(masks), -1).sum(axis=1) for each in arrays)
        scores = np.stack([np.random.default_rng(seed).random(masks.shape[1]) for seed in seeds]) + masks
        parts = np.split(scores, np.cumsum(getattr(env.action_space, "nvec", [1]))[:-1], axis=1)
        return np.stack([part.argmax(axis=1) for part in parts], axis=1)

    return policy


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("powers", [[], [{"name": "Bolt", "damage": "2d6", "uses": 3, "range": 30}]])
def test_a_policy_crews_a_fight_as_it_plays_in_its_env(kind, powers):
    scene = encounter([frigate("A", [5, 5])], [frigate("B", [15, 9], crew=crew_with("engineer", abilities=powers))])
    env = single(kind, encounter=scene)
    policy, (seen, _), done = by_checksum(env), env.reset(seed=1), False
    expected = vehenv.fight(scene, "drilled", vehenv.as_agent(policy, env), seed_of(env)).view()
    while not done:
        batch = {key: each[None] for key, each in seen.items()} if kind == "v1" else seen[None]
        (action,) = policy(batch, env.action_masks()[None])
        seen, _, terminated, truncated, _ = env.step(action if kind == "joint" else action[0])
        done = terminated or truncated
    assert env.view() == expected


def test_a_policy_can_come_from_any_kind_of_env_and_be_the_opponent():
    envs = [gymnasium.make("vehenv/Airship-v1"), vector("v1", 2), vehenv.aec_env("airship/duel", version=1)]
    for env in (*envs, make_vec_env(lambda: gymnasium.make("vehenv/Airship-v1"))):
        idle = vehenv.as_agent(lambda _, masks: np.zeros(len(masks), int), env)
        game = single("seat", opponent=idle)
        game.reset(seed=0)
        assert play_out(game, lambda game=game: game.ask("drilled"))["winner"] == "enemies"


def test_a_masked_action_passes_as_in_the_env_unless_that_is_strict():
    def stubborn(_, masks):
        return np.full(len(masks), masks.shape[1] - 1)

    assert vehenv.fight("airship/duel", "drilled", vehenv.as_agent(stubborn, single("menu")), 0).winner == "players"
    with pytest.raises(vehenv.InputError, match="dqn chose an action that its mask does not allow"):
        vehenv.fight("airship/duel", "drilled", vehenv.as_agent(stubborn, single("menu", strict=True), "dqn"), 0)


@pytest.mark.parametrize(
    ("answer", "scene", "cause"),
    [
        ([0.5], "airship/duel", "whole numbers"),
        ([0, 0], "airship/duel", "for each of 1"),
        ([-1], "airship/duel", "outside Discrete"),
        ([0], "airship/blockade", "does not fit the env of policy: it has 3 ships a side"),
        ([0], "saga/duel", "plays airship"),
    ],
)
def test_a_bad_policy_or_battle_is_named(answer, scene, cause):
    with pytest.raises(vehenv.InputError, match=cause):
        vehenv.fight(scene, "drilled", vehenv.as_agent(lambda *_: answer, single("seat")), 0)


def test_a_joint_policy_does_not_wait_for_an_ability():
    bolt = {"name": "Bolt", "damage": "60", "range": 4}
    scene = duel({"crew": crew_with("engineer", abilities=[bolt])}, {"at": [18, 10]}, round_limit=2)
    env = single("joint", encounter=scene)
    idle = vehenv.as_agent(lambda _, masks: np.zeros((len(masks), len(env.action_space.nvec)), int), env)
    assert "waits" in vehenv.transcript(vehenv.fight(scene, "ace", STILL, 0).log)
    assert "waits" not in vehenv.transcript(vehenv.fight(scene, idle, STILL, 0).log)
    assert vehenv.fight(scene, {"lines": ["wait"], "then": idle}, STILL, 0).winner == "draw"


def test_a_joint_policy_keeps_battles_with_one_seed_apart():
    plain = single("joint")
    opponent = vehenv.as_agent(by_checksum(plain), plain)
    envs, env = vector("joint", 2, opponent=opponent), single("joint", opponent=opponent)
    envs.reset(seed=[3, 3]), env.reset(seed=3)
    for _ in range(3):
        action = env.ask("drilled")
        np.testing.assert_array_equal(envs.step(np.stack([action, 0 * action]))[0][0], env.step(action)[0])


@pytest.mark.parametrize("env", [("seat", {}), ("v1", {"max_ships": 2})], ids=str)
def test_a_policy_is_not_asked_about_a_battle_that_has_outgrown_its_env(env):
    agent = vehenv.as_agent(lambda _, masks: masks.argmax(axis=1), single(env[0], **env[1]))
    battle = vehenv.Battle("airship/duel", seed=0)
    battle.reinforce("enemies", ["scout_skiff"])
    with pytest.raises(vehenv.InputError, match="does not fit"):
        vehenv.propose(agent, battle)


def test_a_playbook_that_has_been_edited_is_read_again():
    env, playbook = single("seat"), {"lines": ["pass"]}
    env.reset(seed=0)
    assert env.ask(playbook) == 0
    playbook["lines"][0] = "rally"
    assert env.action_names[env.ask(playbook)] == "rally hp"


# Transitions


def sure_gunners():
    """Each shot hits on all but a 1, for a fixed damage that no critical hit changes."""
    guns = [[{"damage": damage, "attack": 30} for damage in pair] for pair in (("7", "11"), ("3", "5"))]
    return duel({"utility": guns[0]}, {"utility": guns[1]}, round_limit=3)


@pytest.mark.parametrize("kind", KINDS)
def test_transitions_say_who_acted_and_what_harm_each_did(kind):
    steps, gunner = [], {"lines": ["fire"]}
    env = single(
        kind, encounter=sure_gunners(), side="players", opponent=gunner, reward=lambda step: steps.append(step) or 0
    )
    env.reset(seed=0)
    ships = play_out(env, lambda: env.ask(gunner))["ships"]
    harm, suffered = (sum(getattr(step, key)[0] for step in steps) for key in ("harm", "enemy_harm"))
    assert (harm[0, 2] % 7, harm[0, 3] % 11, suffered[1, 2] % 3, suffered[1, 3] % 5) == (0, 0, 0, 0)
    assert harm.sum() == harm[0, 2:4].sum() == 250 - ships["Raider"]["hp"] > 30
    assert suffered.sum() == suffered[1, 2:4].sum() == 250 - ships["Wayfarer"]["hp"] > 0
    shots = [
        (step.ship[0], step.member[fires].tolist(), step.role[fires].tolist(), step.order["ship"][fires].tolist())
        for step in steps
        if (fires := step.order["verb"] == "fire").any()
    ]
    one_by_one = [(0, [2], ["gunner"], [1]), (0, [3], ["gunner"], [1])]
    assert shots == ([(0, [2, 3], ["gunner"] * 2, [1, 1])] if kind == "joint" else one_by_one) * 3


def test_each_side_of_a_pettingzoo_env_is_paid_for_its_own_harm():
    env = vehenv.aec_env(sure_gunners(), "side", version=1, reward=lambda step: step.harm.sum(axis=(1, 2)))
    env.reset(seed=0)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, terminated, *_ = env.last()
        totals[agent] += reward
        env.step(None if terminated else env.ask({"lines": ["fire"]}))
    ships = env.view()["ships"]
    assert totals == {"players": 250 - ships["Raider"]["hp"], "enemies": 250 - ships["Wayfarer"]["hp"]}
