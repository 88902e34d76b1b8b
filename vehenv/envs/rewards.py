"""Rewards: the weights of the built-in one, and a researcher's own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vehenv.engine.records import assign
from vehenv.engine.running.episodes import EpisodeSettings, Measure
from vehenv.envs.transitions import Transitions
from vehenv.errors import InputError
from vehenv.files.source import Place, as_id
from vehenv.files.validation import Spec, validate
from vehenv.files.values import real

Weight = Annotated[float, real(-1000, 1000)]


class RewardWeights(Spec):
    """`hull`, `hardpoints` and `crew` weigh a potential, so they sum to 0 over an episode. `time` is a cost a round."""

    win: Weight = 1.0
    hull: Weight = 0.5
    hardpoints: Weight = 0.0
    crew: Weight = 0.0
    time: Weight = 0.0


RewardFunction = Callable[[Transitions], ArrayLike]
RewardSource = Mapping[str, Any] | RewardWeights | RewardFunction | str | None

_REGISTERED: dict[str, RewardFunction] = {}


def register_reward(name: str, function: RewardFunction) -> None:
    """Let `reward` name a function from `Transitions` to one reward for each env."""
    _REGISTERED[as_id(name)] = function


def load_reward(source: RewardSource | Place) -> RewardWeights | RewardFunction:
    place = source if isinstance(source, Place) else Place(source, "reward")
    node: RewardSource = place.node
    if isinstance(node, RewardWeights) or callable(node):
        return node
    if not isinstance(node, str):
        return validate(RewardWeights, place.holding({} if node is None else node))
    if as_id(node) not in _REGISTERED:
        raise place.error("no plugin has registered this reward; or give weights, such as {win: 1}", _REGISTERED)
    return _REGISTERED[as_id(node)]


def set_weights(settings: EpisodeSettings, reward: RewardWeights | RewardFunction) -> None:
    """Tell the engine what to reward, or to measure all that a function may read."""
    if isinstance(reward, RewardWeights):
        assign(settings, win=reward.win, time=reward.time, weights=[getattr(reward, each.id) for each in Measure])
    else:
        settings.measure_all = True


def rewards_from(function: RewardFunction, transitions: Transitions) -> NDArray[np.float64]:
    rewards = np.asarray(function(transitions), np.float64)
    if rewards.shape not in ((), transitions.done.shape) or not np.isfinite(rewards).all():
        raise InputError("a reward function must return one finite number for each env")
    return rewards
