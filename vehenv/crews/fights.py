"""One narrated battle between agents."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from vehenv.battle.battle import Battle
from vehenv.crews.agent import Agent
from vehenv.crews.asking import propose
from vehenv.crews.lookup import AgentSource, load_agent
from vehenv.crews.playbook import Playbook
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import EncounterSource, load_encounter
from vehenv.errors import Problem
from vehenv.files.source import Place

DEFAULT_AGENTS: Final = {"players": "drilled", "enemies": "ace"}


def crews_for(
    encounter: Encounter, players: AgentSource | None = None, enemies: AgentSource | None = None
) -> dict[str, Agent]:
    """Each ship's agent: the one given for its side, or else the encounter's, or else the default."""
    given = {"players": players, "enemies": enemies}
    loaded: dict[int, Agent] = {}
    crews = {}
    for sheet in encounter.ships:
        place = Place(given[sheet.side], sheet.side)
        if place.node is None:
            place = sheet.agent or Place(DEFAULT_AGENTS[sheet.side], sheet.side)
        if id(place.node) not in loaded:
            loaded[id(place.node)] = load_agent(place, encounter.ruleset.name)
            loaded[id(place.node)].check(encounter)
        crews[sheet.name] = loaded[id(place.node)]
    return crews


def crew_warnings(encounter: Encounter, crews: Mapping[str, Agent]) -> list[Problem]:
    playbooks = [agent for agent in crews.values() if isinstance(agent, Playbook)]
    return list(dict.fromkeys(problem for each in playbooks for problem in each.idle_lines(encounter)))


def play_out(battle: Battle, crews: Mapping[str, Agent]) -> Battle:
    """Let each ship's agent play the battle to its end."""
    while not battle.winner:
        battle.play(propose(crews[battle.deciding], battle))
    return battle


def fight(
    encounter: EncounterSource,
    players: AgentSource | None = None,
    enemies: AgentSource | None = None,
    seed: int | None = None,
) -> Battle:
    """Play an encounter to its end, and return the battle, whose `log` tells the story."""
    encounter = load_encounter(encounter)
    crews = crews_for(encounter, players, enemies)
    return play_out(Battle(encounter, seed), crews)
