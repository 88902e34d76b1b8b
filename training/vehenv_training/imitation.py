"""Starting a network by imitating an agent, and teaching the critic what that play is worth."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

import numpy as np
import torch
from numpy.typing import NDArray

from vehenv import Agent, Decisions
from vehenv.battle.batch import Batch
from vehenv.battle.spaces import Spaces
from vehenv.crews.checking import ask
from vehenv.crews.lineup import Lineup
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.records import copy_of
from vehenv.engine.running.episodes import LEARNER
from vehenv.engine.vocabulary import Verb
from vehenv.envs.episodes import Episodes
from vehenv_training.networks import CrewNetwork, log_probability
from vehenv_training.vec_env import CrewVecEnv

_STEPS_AT_ONCE: Final = 16_384
_BATCH: Final = 512
_EPOCHS: Final = 2
_LEARNING_RATE: Final = 3e-3
_SLIPS: Final = 0.05  # random actions, so that the network also sees how the teacher recovers
_SMOOTHING: Final = 0.15  # odds left for the other legal actions, for PPO to explore with
_LAMBDA: Final = 0.95


def _teachers_actions(batch: Batch, which: NDArray[np.int64], spaces: Spaces, teacher: Agent) -> NDArray[np.int64]:
    """The teacher's choice for one seat, as an action; the idle one if it is not on the menu."""
    orders = ask(teacher, Decisions(batch, which))
    batch.observe(which, spaces)
    return np.asarray(batch.slots["ids"][which, batch.rows_of(which, orders)], np.int64)


def _teachers_turns(episodes: Episodes, teacher: Agent) -> NDArray[np.int64]:
    """Let the teacher play each turn on a copy, and write its orders down as a joint action."""
    joint = episodes.spaces
    seat = Spaces(joint.ruleset, Mode.SEAT, joint.shape)
    entries = {name: index for index, name in enumerate(joint.action_names)}
    offsets = np.cumsum((0, *joint.choices))
    batch = Batch(joint.ruleset, copy_of(episodes.batch.battles))
    battles, lineup = batch.battles, Lineup([], joint.ruleset)
    battles["ships"]["controller"] = LEARNER
    rounds, turns = battles["round_number"].copy(), battles["turn"].copy()
    actions = np.zeros((len(battles), len(joint.choices)), np.int64)
    which = batch.everyone
    while True:
        lineup.advance(batch, which)
        is_same_turn = (battles["round_number"] == rounds) & (battles["turn"] == turns)
        which = np.flatnonzero(is_same_turn & (batch.slots["waiting_for"] == LEARNER))
        if not len(which):
            return actions
        ids = _teachers_actions(batch, which, seat, teacher)
        batch.slots["order"][which] = orders = Decisions(batch, which).orders(ids)
        for index, order, action in zip(which, orders, ids, strict=True):
            if order["seat"] < 0 or order["verb"] in (Verb.PASS, Verb.WAIT):
                continue
            seats = battles["seats"][index]
            same_seat = (seats["member"] == seats["member"][order["seat"]]) & (
                seats["duty"] == seats["duty"][order["seat"]]
            )
            entry = int(
                same_seat.argmax()
            )  # a joint action cannot wait, so such an order goes where its seat first was
            flat = entries[f"seat {entry}: {seat.action_names[action]}"]
            if episodes.masks[index, flat]:
                actions[index, entry] = flat - offsets[entry]


def _demonstrate(episodes: Episodes, teacher: Agent) -> NDArray[np.int64]:
    if episodes.spaces.mode == Mode.JOINT:
        return _teachers_turns(episodes, teacher)
    batch, actions = episodes.batch, np.zeros((len(episodes.slots), 1), np.int64)
    which = np.flatnonzero(batch.slots["waiting_for"] == LEARNER)
    actions[which, 0] = _teachers_actions(batch, which, episodes.spaces, teacher)
    return actions


def _random_actions(masks: NDArray[np.bool_], spaces: Spaces, random: np.random.Generator) -> NDArray[np.int64]:
    parts = np.split(random.random(masks.shape) * masks, np.cumsum(spaces.choices)[:-1], axis=1)
    return np.stack([part.argmax(axis=1) for part in parts], axis=1)


def _returns(values: torch.Tensor, rewards: torch.Tensor, done: torch.Tensor, gamma: float) -> torch.Tensor:
    """TD(lambda) targets. `values` has one more step than the others."""
    returns, ahead = torch.empty_like(rewards), values[-1]
    for step in reversed(range(len(rewards))):
        ahead = rewards[step] + gamma * ~done[step] * (_LAMBDA * ahead + (1 - _LAMBDA) * values[step + 1])
        returns[step] = ahead
    return returns


def imitate(
    network: CrewNetwork,
    env: CrewVecEnv,
    teacher: Agent,
    steps: int,
    gamma: float,
    masked: bool,
    random: np.random.Generator,
    report: Callable[[int, float], None],
) -> None:
    """Train on `steps` of the teacher's play. `report` is told the steps so far, and how often the network agreed."""
    spaces, device = env.episodes.spaces, next(network.parameters()).device
    optimizer = torch.optim.Adam(network.parameters(), _LEARNING_RATE, fused=True)
    length = max(1, min(steps, _STEPS_AT_ONCE) // env.num_envs)
    rounds = max(1, round(steps / (length * env.num_envs)))
    observation = env.reset()
    for number in range(rounds):
        history = []
        for _ in range(length):
            mask, label = env.action_masks(), _demonstrate(env.episodes, teacher)
            slips = random.random(label.shape) < _SLIPS
            following, reward, ended, _ = env.step(np.where(slips, _random_actions(mask, spaces, random), label))
            history.append((observation, mask, label, reward, ended))
            observation = following
        seen, masks, labels, rewards, done = (
            torch.as_tensor(np.stack(each), device=device) for each in zip(*history, strict=True)
        )
        seen, masks, labels = (each.flatten(0, 1) for each in (seen, masks, labels))
        with torch.no_grad():
            values = torch.cat((network.values(seen), network.values(torch.as_tensor(observation, device=device))))
            returns = _returns(values.reshape(length + 1, -1), rewards, done, gamma).flatten()
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(1.0, 2 * (1 - number / rounds))
        agreements = []
        for chosen in torch.cat([torch.randperm(len(seen)) for _ in range(_EPOCHS)]).split(_BATCH):
            batch, allowed = seen[chosen], masks[chosen]
            parts = network.log_odds(batch, allowed if masked else None)
            legal = allowed.split(list(spaces.choices), dim=1)
            spread = sum((part * each).sum(dim=1) / each.sum(dim=1) for part, each in zip(parts, legal, strict=True))
            loss = -((1 - _SMOOTHING) * log_probability(parts, labels[chosen]) + _SMOOTHING * spread).mean()
            loss = loss + (network.values(batch)[:, 0] - returns[chosen]).square().mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            agreements.append((torch.stack([part.argmax(dim=1) for part in parts], 1) == labels[chosen]).float().mean())
        report((number + 1) * length * env.num_envs, float(torch.stack(agreements).mean()))
