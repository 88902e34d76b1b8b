"""The names that every kind of env gives its columns and actions, and making an agent that sees as an env does."""

from __future__ import annotations

from typing import Any

from vehenv.crews.agent import Agent
from vehenv.crews.policies import FunctionAgent, Policy
from vehenv.engine.state import Stance
from vehenv.envs.episodes import Episodes
from vehenv.errors import InputError


class Named:
    _episodes: Episodes

    @property
    def observation_names(self) -> Any:
        """In v0, a name for each column. In v1, a mapping from each array that is no mask to its names."""
        return self._episodes.spaces.observation_names

    @property
    def action_names(self) -> tuple[str, ...]:
        """One for each entry of the flat mask."""
        return self._episodes.spaces.action_names

    @property
    def verb_names(self) -> tuple[str, ...]:
        """What the `verb` of a v1 order is an index into."""
        return tuple(verb.id for verb in self._episodes.spaces.ruleset.verbs)

    @property
    def stance_names(self) -> tuple[str, ...]:
        """What the `stance` of a v1 order is an index into."""
        return tuple(stance.id for stance in Stance)


def as_agent(policy: Policy, env: Any, name: str = "policy") -> Agent:
    """An agent for any fight or match, whose orders come from `policy(observations, masks)`.

    It is given a batch of what `env` would show, without any wrappers, and flat bool masks. It returns their actions.
    """
    if not callable(policy):
        raise InputError("`policy` must be a function from a batch of observations and masks to their actions")
    inner = getattr(env, "unwrapped", env)
    if getattr(inner, "envs", None):  # Gymnasium's and SB3's vector envs that run in this process
        inner = inner.envs[0].unwrapped
    if not isinstance(inner, Named):
        raise InputError(f"`env` must be one of vehenv's, made in this process, and is {type(env).__name__}")
    return FunctionAgent(name, policy, inner._episodes.spaces, inner._episodes.strict)
