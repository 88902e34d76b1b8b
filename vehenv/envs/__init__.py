"""Gymnasium and PettingZoo envs. They know no rules: docs/environments.md describes them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import gymnasium

from vehenv.crews.lookup import AgentSource
from vehenv.encounters.loading import EncounterSource, load_encounter
from vehenv.envs.rewards import RewardSource
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.rulesets.ruleset import ruleset_names

if TYPE_CHECKING:
    from pettingzoo import AECEnv


def register_envs() -> None:
    """Register `vehenv/<Ruleset>-v0` for each installed ruleset."""
    for name in ruleset_names():
        gymnasium.register(
            f"vehenv/{name.title()}-v0",
            entry_point="vehenv.envs.single:BattleEnv",
            vector_entry_point="vehenv.envs.vector:BattleVectorEnv",
            kwargs={"ruleset": name},
        )


def aec_env(
    encounter: EncounterSource,
    agents: str = "member",
    *,
    actions: str = "seat",
    opponent: AgentSource | None = None,
    side: str = "enemies",
    options: Mapping[str, Any] | None = None,
    reward: RewardSource = None,
    strict: bool = False,
    render_mode: str | None = None,
) -> AECEnv:
    """A PettingZoo env with an agent for each `member` or each `side`: both sides', or one's against an `opponent`."""
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from vehenv.envs.episodes import Task
    from vehenv.envs.multi_agent import CrewEnv

    for key, typed, choices in (
        ("agents", agents, ("member", "side")),
        ("actions", actions, ("seat", "menu")),
        ("side", side, ("players", "enemies")),
    ):
        with blaming(Place(typed, key)):
            parse_choice(typed, dict.fromkeys(choices, key), "choice")
    loaded = load_encounter(encounter, options)
    task = Task.from_arguments(loaded.ruleset.name, loaded, opponent or "drilled", side, actions, reward=reward)
    task = replace(task, opponents=()) if opponent is None else task
    return OrderEnforcingWrapper(CrewEnv(task, as_id(agents) == "member", strict, render_mode))
