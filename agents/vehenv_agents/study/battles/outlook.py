"""How a battle is taken to go on: who crews each ship, and how many trial battles that leaves time for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv import Agent, Battle, InputError, load_agent
from vehenv.battle.batch import Indices, Knower, Orders
from vehenv.battle.story import in_a_list
from vehenv.crews.lineup import Check
from vehenv.crews.lookup import AgentSource, party_agent_name
from vehenv.crews.playbook import is_all_lines
from vehenv.files.source import Place
from vehenv.simulation import ByBattle, ByShip, Positions, Scores, Side
from vehenv_agents.arena.trials import NETWORK_EFFORT
from vehenv_agents.search.admiral import without_search
from vehenv_agents.search.rollouts import POLICY, Critic, last_round, roll_out
from vehenv_agents.shipped import HULL_WEIGHT, load_ace

ASSUMES: Final = f"both sides play as `{POLICY}` from here on"
GLANCES_A_ROLLOUT: Final = 4
"""A glance is a rollout of one round, which a critic then judges. It costs less, and holds far less luck."""

_WORK: Final = 1_000_000
_ROLLOUTS: Final = (800, 5000)
_USUAL_ROUNDS: Final = 8
_LEAST_ROLLOUTS: Final = 100

Crews = Mapping[str, AgentSource]
"""By ship's name."""


def _agent(source: AgentSource | None, key: str, battle: Battle) -> Agent:
    if isinstance(source, str):
        source = party_agent_name(source)
    agent = load_agent(Place(POLICY if source is None else source, key), battle.encounter.ruleset.name)
    agent.check(battle.encounter)
    return without_search(agent)


def _in_words(battle: Battle, crews: Mapping[str, Agent]) -> str:
    if len(everyone := {agent.name for agent in crews.values()}) == 1:
        return f"both sides play as `{everyone.pop()}` from here on"
    sides = []
    for side in Side:
        names = dict.fromkeys(crews[sheet.name].name for sheet in battle.encounter.ships if sheet.side == side.id)
        sides.append(in_a_list([f"`{name}`" for name in names]))
    return "the players play as {}, and the enemies as {}, from here on".format(*sides)


@dataclass(frozen=True, eq=False)
class Outlook:
    """It serves for a battle's earlier moments too."""

    crews: Mapping[str, Agent]
    assumes: str
    critic: Critic | None
    """For glances. Playbooks are quick enough to do without."""

    @classmethod
    def of(
        cls,
        battle: Battle,
        players: AgentSource | None = None,
        enemies: AgentSource | None = None,
        crews: Crews | None = None,
    ) -> Outlook:
        sides = {"players": _agent(players, "players", battle), "enemies": _agent(enemies, "enemies", battle)}
        agents = {sheet.name: sides[sheet.side] for sheet in battle.encounter.ships}
        for ship, source in (crews or {}).items():
            if ship not in agents:
                raise Place(ship, "crews").error("no such ship", list(agents))
            agents[ship] = _agent(source, f"crews.{ship}", battle)
        critic = None
        if not all(map(is_all_lines, agents.values())):
            with suppress(InputError):  # a ruleset need have no ace
                critic = Critic(load_ace(battle.encounter.ruleset.name), HULL_WEIGHT)
        return cls(agents, _in_words(battle, agents), critic)

    def _crewing(self, battles: Sequence[Battle], origins: Indices) -> ByBattle:
        """Reinforcements renumber the ships, so each moment has a row of its own."""
        agents = ByShip(list(self.crews.values())).agents
        places = {id(agent): place for place, agent in enumerate(agents)}
        rows = np.zeros((len(battles), max(len(each.encounter.ships) for each in battles)), np.int64)
        for row, battle in zip(rows, battles, strict=True):
            row[: len(battle.encounter.ships)] = [places[id(self.crews[each.name])] for each in battle.encounter.ships]
        return ByBattle(agents, rows[origins])

    def rollouts(self, battle: Battle) -> int:
        """A budget that takes about a second. A rollout's cost grows with ships, their crews and its length."""
        view, some = battle.view(), np.zeros(8, np.int64)
        ships = {
            name: ship for name, ship in view["ships"].items() if ship["status"] == "active" and not ship["unseen"]
        }
        budget = np.clip(_WORK // max(1, len(ships) * sum(len(ship["crew"]) for ship in ships.values())), *_ROLLOUTS)
        rounds_ahead = (
            last_round(Positions.of_battles([battle]), self._crewing([battle], some), len(some)) - view["round"]
        )
        budget *= _USUAL_ROUNDS / max(_USUAL_ROUNDS, rounds_ahead)
        costs = [1 if is_all_lines(self.crews[name]) else NETWORK_EFFORT for name in ships] or [1]
        return int(max(min(budget, _LEAST_ROLLOUTS), budget / np.mean(costs)))

    def play(
        self,
        battles: Sequence[Battle],
        origins: Indices,
        orders: Orders | None,
        numbers: Indices,
        *,
        side: Side | None = None,
        draw: float = 0.0,
        glances: bool = False,
        known_to: Knower = "decider",
        check: Check | None = None,
    ) -> Scores:
        """`roll_out`, with these crews. The odds are always a chance to win, so a draw counts for nothing."""
        horizon = (1, self.critic) if glances and self.critic else None
        positions, crews = Positions.of_battles(battles), self._crewing(battles, origins)
        return roll_out(positions, origins, orders, numbers, horizon, check, known_to, crews, side, draw)
