"""A researcher's own policies."""

from __future__ import annotations

from functools import partial
from typing import Any

from vehenv import InputError
from vehenv.files.source import as_id
from vehenv_agents.agent_file import PLAYERS
from vehenv_agents.mlp import MlpAgent
from vehenv_training.policy_registry import BUILT_IN, POLICIES, Builder, Policy


def _player(policy: str, *arguments: Any) -> MlpAgent:
    from vehenv_training.networks import TorchAgent

    return TorchAgent(*arguments, policy=policy)  # type: ignore[misc]


def register_policy(name: str, actor: Builder, critic: Builder | None = None) -> None:
    """Let a config's `policy` name your own network.

    `actor` gives a logit for each entry of the flat mask, which vehenv applies. `critic` gives one value; without one,
    the built-in critic is used. Each is called as `build(column_names, outputs)`.
    """
    key = as_id(name)
    if key in BUILT_IN and key != "entity":  # plugins of that name are older than ours, and take its place
        raise InputError(f"{name!r} is a built-in policy; choose another name")
    POLICIES[key] = Policy(actor, critic)
    PLAYERS[key] = partial(_player, key)
