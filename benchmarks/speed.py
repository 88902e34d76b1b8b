"""Envs and battles, each timed in turns with the CartPole loop so that both meet the same machine."""

from __future__ import annotations

import json
import statistics
import sys
from collections.abc import Callable
from time import perf_counter

import gymnasium
import numpy as np

import vehenv_agents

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


def vector_env(ruleset: str) -> Timer:
    env = gymnasium.make_vec(f"vehenv/{ruleset.title()}-v0", num_envs=512)
    _, info = env.reset(seed=0)
    random = np.random.default_rng(0)

    def timer(steps: int = 400) -> float:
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


def duels(ruleset: str, threads: int) -> Timer:
    def timer(battles: int = 10_240) -> float:
        started = perf_counter()
        vehenv_agents.match("drilled", "drilled", encounter=f"{ruleset}/duel", battles=battles, threads=threads)
        return battles / (perf_counter() - started)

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
    "ppo": lambda _: compare(default_ppo(), None),
}

if __name__ == "__main__":
    print(json.dumps(COMPARISONS[sys.argv[1]](sys.argv[2])))
