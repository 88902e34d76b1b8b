"""Starting a network by imitating an agent, and teaching the critic what that play is worth."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Final

import numpy as np
import torch
from numpy.typing import NDArray

from vehenv import Agent
from vehenv.battle.spaces import AnySpaces
from vehenv.envs.teachers import Teachers
from vehenv_training.networks import ActorCritic
from vehenv_training.scenes import Observed, joined, selected
from vehenv_training.vec_env import CrewVecEnv

_STEPS_AT_ONCE: Final = 16_384
_BATCH: Final = 512
_EPOCHS: Final = 2
_LEARNING_RATE: Final = 3e-3
_INHERITED_CRITIC_RATE: Final = 5e-4
_SLIPS: Final = 0.05  # random actions, so that the network also sees how the teacher recovers
_SMOOTHING: Final = 0.15  # odds left for the other legal actions, for PPO to explore with
_LAMBDA: Final = 0.95


def _random_actions(masks: NDArray[np.bool_], spaces: AnySpaces, random: np.random.Generator) -> NDArray[np.int64]:
    parts = np.split(random.random(masks.shape) * masks, np.cumsum(spaces.choices)[:-1], axis=1)
    return np.stack([part.argmax(axis=1) for part in parts], axis=1)


def _returns(values: torch.Tensor, rewards: torch.Tensor, done: torch.Tensor, gamma: float) -> torch.Tensor:
    """TD(lambda) targets. `values` has one more step than the others."""
    returns, ahead = torch.empty_like(rewards), values[-1]
    for step in reversed(range(len(rewards))):
        ahead = rewards[step] + gamma * ~done[step] * (_LAMBDA * ahead + (1 - _LAMBDA) * values[step + 1])
        returns[step] = ahead
    return returns


def _smoothed(spaces: AnySpaces, masks: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The odds to learn, for each entry of the flat mask."""
    parts = []
    for legal, label in zip(masks.split(list(spaces.choices), dim=1), labels.T, strict=True):
        given = torch.nn.functional.one_hot(label, legal.shape[1])
        parts.append((1 - _SMOOTHING) * given + _SMOOTHING * legal / legal.sum(dim=1, keepdim=True))
    return torch.cat(parts, dim=1)


def _corrected(heir: ActorCritic, seen: Observed, masks: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """A network's own odds, with most of them moved to the teacher's action where that is not its favourite."""
    odds = heir.logits(selected(seen, torch.arange(len(masks))), masks).softmax(dim=1)
    given = torch.nn.functional.one_hot(labels[:, 0], masks.shape[1])
    return torch.where(odds.argmax(dim=1, keepdim=True) == labels, odds, (1 - _SMOOTHING) * given + _SMOOTHING * odds)


def imitate(
    network: ActorCritic,
    env: CrewVecEnv,
    teacher: Agent,
    steps: int,
    gamma: float,
    masked: bool,
    has_inherited: bool,
    random: np.random.Generator,
    report: Callable[[int, float], None],
) -> None:
    """Train on `steps` of the teacher's play. `report` is told the steps so far, and how often the network agreed.

    A network that `has_inherited` the teacher's weights knows more than the teacher's orders tell, such as which others
    are nearly as good. It keeps those odds wherever it already agrees, and its critic learns more slowly.
    """
    spaces, device, teachers = network.spaces, next(network.parameters()).device, Teachers()
    heir = deepcopy(network) if has_inherited else None
    rates = _LEARNING_RATE, _INHERITED_CRITIC_RATE if has_inherited else _LEARNING_RATE
    optimizer = torch.optim.Adam(
        [{"params": each.parameters()} for each in (network.actors, network.critic)], fused=True
    )
    length = max(1, min(steps, _STEPS_AT_ONCE) // env.num_envs)
    rounds = max(1, round(steps / (length * env.num_envs)))
    observation = env.reset()
    for number in range(rounds):
        history, observed = [], []
        for _ in range(length):
            mask, label = env.action_masks(), teachers.actions(teacher, env.episodes)
            slips = random.random(label.shape) < _SLIPS
            following, reward, ended, _ = env.step(np.where(slips, _random_actions(mask, spaces, random), label))
            history.append((mask, label, reward, ended))
            observed.append(observation)
            observation = following
        masks, labels, rewards, done = (
            torch.as_tensor(np.stack(each), device=device) for each in zip(*history, strict=True)
        )
        seen, masks, labels = joined([*observed, observation], device), masks.flatten(0, 1), labels.flatten(0, 1)
        with torch.no_grad():
            returns = _returns(network.values(seen).reshape(length + 1, -1), rewards, done, gamma).flatten()
            targets = _corrected(heir, seen, masks, labels) if heir else _smoothed(spaces, masks, labels)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(1.0, 2 * (1 - number / rounds))
        agreements = []
        for chosen in torch.cat([torch.randperm(len(masks)) for _ in range(_EPOCHS)]).split(_BATCH):
            batch, allowed = selected(seen, chosen), masks[chosen]
            parts = network.log_odds(batch, allowed if masked else None)
            loss = -(torch.cat(parts, dim=1) * targets[chosen]).sum(dim=1).mean()
            loss = loss + (network.values(batch)[:, 0] - returns[chosen]).square().mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            agreements.append((torch.stack([part.argmax(dim=1) for part in parts], 1) == labels[chosen]).float().mean())
        report((number + 1) * length * env.num_envs, float(torch.stack(agreements).mean()))
