"""Gymnasium and PettingZoo envs. They know no rules: docs/environments.md describes them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import gymnasium

from vehenv.battle.stations import refuse_no_stations
from vehenv.crews.lookup import AgentSource
from vehenv.envs.rewards import RewardSource
from vehenv.envs.tasks import EncounterSources, Task, load_encounters
from vehenv.errors import InputError
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.rulesets.ruleset import ruleset_names

if TYPE_CHECKING:
    from pettingzoo import AECEnv


def register_envs() -> None:
    """Register `vehenv/<Ruleset>-v0` and `-v1` for each installed ruleset."""
    for name in ruleset_names():
        for version in (0, 1):
            gymnasium.register(
                f"vehenv/{name.title()}-v{version}",
                entry_point="vehenv.envs.single:BattleEnv",
                vector_entry_point="vehenv.envs.vector:BattleVectorEnv",
                kwargs={"ruleset": name, "version": version} if version else {"ruleset": name},
            )
        # Otherwise Gymnasium would warn that v0 is out of date, and take an id with no version for v1.
        gymnasium.registry[f"vehenv/{name.title()}-v1"].name += "-v1"


def aec_env(
    encounter: EncounterSources,
    agents: str = "member",
    *,
    actions: str = "seat",
    opponent: AgentSource | None = None,
    side: str = "enemies",
    options: Mapping[str, Any] | None = None,
    reward: RewardSource = None,
    strict: bool = False,
    render_mode: str | None = None,
    version: int = 0,
    facts: bool | None = None,
    max_ships: int | None = None,
    observations: str = "ship",
) -> AECEnv:
    """A PettingZoo env with an agent for each `member` or each `side`: both sides', or one's against an `opponent`.

    A member observes all that the `ship` knows, or only what their own `station` shows.
    """
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from vehenv.envs.multi_agent import CrewEnv

    for key, typed, choices in (
        ("agents", agents, ("member", "side")),
        ("actions", actions, ("seat", "menu")),
        ("side", side, ("players", "enemies")),
        ("observations", observations, ("ship", "station")),
    ):
        with blaming(Place(typed, key)):
            parse_choice(typed, dict.fromkeys(choices, key), "choice")
    loaded = load_encounters(encounter, options)
    if not loaded:
        raise InputError("an env needs at least one encounter")
    task = Task.from_arguments(
        loaded[0].ruleset.name, loaded, opponent or "drilled", side, actions, None, reward, version, facts, max_ships
    )
    task = replace(task, options=options, opponents=() if opponent is None else task.opponents)
    by_member, by_station = as_id(agents) == "member", as_id(observations) == "station"
    if by_station:
        refuse_no_stations(loaded[0].ruleset)
        if not by_member:
            raise Place(observations, "observations").error("only a member has a station, so set agents='member'")
    return OrderEnforcingWrapper(CrewEnv(task, by_member, strict, render_mode, by_station))
