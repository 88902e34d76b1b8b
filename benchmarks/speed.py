"""Envs and battles, each timed in turns with the CartPole loop so that both meet the same machine."""

from __future__ import annotations

import itertools
import json
import statistics
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

import gymnasium
import numpy as np

import vehenv
import vehenv_agents
from vehenv.files.encounter import MAX_HP
from vehenv.files.saves import dump_save, parse_save
from vehenv.simulation import battle_seeds
from vehenv_agents.arena.matches import play_pairs

TURNS = 9
Timer = Callable[[], float]
"""Does some work, and returns how many of it were done in a second."""


def cartpole() -> Timer:
    env = gymnasium.make("CartPole-v1")
    env.reset(seed=0)

    def timer(steps: int = 30_000) -> float:
        started = perf_counter()
        for step in range(steps):
            _, _, terminated, truncated, _ = env.step(step & 1)
            if terminated or truncated:
                env.reset()
        return steps / (perf_counter() - started)

    return timer


def connect_four(envs: int = 512) -> Timer:
    """pgx's, played as `vector_env` plays ours. It needs the extra `bench`."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, random = pgx.make("connect_four"), np.random.default_rng(0)
    step, keys = jax.jit(jax.vmap(auto_reset(env.step, env.init))), jax.random.split(jax.random.PRNGKey(0), envs)
    state = jax.vmap(env.init)(keys)

    def timer(steps: int = 200) -> float:
        nonlocal state
        spent = 0.0
        for _ in range(steps):
            mask = np.asarray(state.legal_action_mask)
            actions = jax.device_put((random.random(mask.shape, np.float32) + mask).argmax(axis=1))
            started = perf_counter()
            state = jax.block_until_ready(step(state, actions, keys))
            spent += perf_counter() - started
        return steps * envs / spent

    return timer


def _mirror(ruleset: str, ships: int = 1, **keys: object) -> dict[str, object]:
    """The duel, with so many ships a side."""
    side = {"ships": [{"base": vehenv.load_encounter(f"{ruleset}/duel").ships[0].known_as[0], "count": ships, **keys}]}
    return {"ruleset": ruleset, "players": side, "enemies": side}


def vector_env(ruleset: str, envs: int = 512, ships: int = 1, version: int = 0, **arguments: Any) -> Timer:
    encounter = _mirror(ruleset, ships) if ships > 1 else None
    env = gymnasium.make_vec(f"vehenv/{ruleset.title()}-v{version}", num_envs=envs, encounter=encounter, **arguments)
    _, info = env.reset(seed=0)
    random = np.random.default_rng(0)

    def timer(steps: int = max(20, 51_200 // envs)) -> float:
        nonlocal info
        spent, resets = 0.0, 0
        for _ in range(steps):
            actions = (random.random(info["action_mask"].shape, np.float32) + info["action_mask"]).argmax(axis=1)
            started = perf_counter()
            _, _, terminated, truncated, info = env.step(actions)
            spent += perf_counter() - started
            resets += int((terminated | truncated).sum())
        # The step after an ending only resets, so its time counts and it does not.
        return (steps * env.num_envs - resets) / spent

    return timer


def single_env(ruleset: str) -> Timer:
    env = gymnasium.make(f"vehenv/{ruleset.title()}-v0")
    _, info = env.reset(seed=0)
    random = np.random.default_rng(0)

    def timer(steps: int = 15_000) -> float:
        nonlocal info
        spent = 0.0
        for draw in random.random(steps):
            legal = np.flatnonzero(info["action_mask"])
            action = int(legal[int(draw * len(legal))])
            started = perf_counter()
            _, _, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                _, info = env.reset()
            spent += perf_counter() - started
        return steps / spent

    return timer


def duels(ruleset: str, threads: int = 1, battles: int = 10_240) -> Timer:
    def timer() -> float:
        started = perf_counter()
        vehenv_agents.match("drilled", "drilled", encounter=f"{ruleset}/duel", battles=battles, threads=threads)
        return battles / (perf_counter() - started)

    return timer


def fleets(ruleset: str, agent: str, battles: int = 128) -> Timer:
    """`match`'s generated encounters of three ships a side, already loaded, with one agent on both sides."""
    settings = {"ships": [3]}
    encounters = [vehenv.generate_encounter(ruleset, index, settings=settings) for index in range(battles // 2)]
    return _loaded(agent, agent, encounters)


def _loaded(first: str, second: str, encounters: list[vehenv.Encounter]) -> Timer:
    one, other = (vehenv.load_agent(agent, encounters[0].ruleset.name) for agent in (first, second))

    def timer() -> float:
        started = perf_counter()
        play_pairs(one, other, encounters, battle_seeds(0, len(encounters)))
        return 2 * len(encounters) / (perf_counter() - started)

    return timer


def loaded_match(ruleset: str, agent: str = "drilled", battles: int = 512) -> Timer:
    """The battles of `generated_match`'s first turn."""
    encounters = [vehenv.generate_encounter(ruleset, index) for index in range(battles // 2)]
    return _loaded(agent, "drilled", encounters)


def generated_match(ruleset: str, agent: str = "drilled", battles: int = 512) -> Timer:
    """Each turn has a new seed, so that no encounter has been met before."""
    seeds = itertools.count()

    def timer() -> float:
        started = perf_counter()
        vehenv_agents.match(agent, "drilled", ruleset=ruleset, battles=battles, seed=next(seeds), threads=1)
        return battles / (perf_counter() - started)

    return timer


def loading(ruleset: str, orders: int) -> Timer:
    """Orders of a save, read and played again. Sixteen ships with the most HP, ill crewed, make it last."""
    battle = vehenv.fight(_mirror(ruleset, 8, hp=MAX_HP) | {"round_limit": 60}, "random", "random", seed=0)
    save = battle.to_save()
    assert len(save.steps) >= orders
    text = dump_save(save.model_copy(update={"steps": save.steps[:orders], "digest": None}))

    def timer() -> float:
        started = perf_counter()
        vehenv.Battle.from_save(parse_save(text, "save"), "save")
        return orders / (perf_counter() - started)

    return timer


def default_ppo() -> Timer:
    import torch
    from stable_baselines3 import PPO

    torch.set_num_threads(1)
    model = PPO("MlpPolicy", "CartPole-v1", device="cpu")

    def timer(steps: int = 2048) -> float:
        started = perf_counter()
        model.learn(steps, reset_num_timesteps=False)
        return steps / (perf_counter() - started)

    return timer


def compare(subject: Timer, baseline: Timer | None) -> dict[str, float]:
    """The medians of both rates and of their ratio, after one turn to warm up."""
    turns = [(subject(), baseline() if baseline else 1.0) for _ in range(TURNS + 1)][1:]
    rate, base = (statistics.median(rates) for rates in zip(*turns, strict=True))
    return {"rate": rate, "baseline": base, "ratio": statistics.median(one / other for one, other in turns)}


COMPARISONS: dict[str, Callable[[str], dict[str, float]]] = {
    "vector": lambda ruleset: compare(vector_env(ruleset), cartpole()),
    "single": lambda ruleset: compare(single_env(ruleset), cartpole()),
    "duels": lambda ruleset: compare(duels(ruleset, 1), cartpole()),
    "threads": lambda ruleset: compare(duels(ruleset, 2), duels(ruleset, 1)),
    "envs": lambda ruleset: compare(vector_env(ruleset), vector_env(ruleset, envs=5120)),
    "battles": lambda ruleset: compare(duels(ruleset, battles=4096), duels(ruleset, battles=40_960)),
    "orders": lambda ruleset: compare(loading(ruleset, 100), loading(ruleset, 1000)),
    "ships": lambda ruleset: compare(vector_env(ruleset), vector_env(ruleset, ships=8)),
    "ace": lambda ruleset: compare(fleets(ruleset, "drilled"), fleets(ruleset, "ace")),
    "ace_1": lambda ruleset: compare(fleets(ruleset, "drilled"), fleets(ruleset, "ace-1")),
    "against_pgx": lambda ruleset: compare(vector_env(ruleset), connect_four()),
    "env_threads": lambda ruleset: compare(vector_env(ruleset, threads=2), vector_env(ruleset)),
    "many_envs_threads": lambda ruleset: compare(vector_env(ruleset, 8192, threads=2), vector_env(ruleset, 8192)),
    "v1": lambda ruleset: compare(vector_env(ruleset, version=1), vector_env(ruleset, actions="menu")),
    "generated": lambda ruleset: compare(generated_match(ruleset), loaded_match(ruleset)),
    "generated_ace": lambda ruleset: compare(generated_match(ruleset, "ace"), loaded_match(ruleset, "ace")),
    "ppo": lambda _: compare(default_ppo(), None),
}

if __name__ == "__main__":
    print(json.dumps(COMPARISONS[sys.argv[1]](sys.argv[2])))
