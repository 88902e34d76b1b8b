"""The `entity` network, which the engine runs: a scorer that sees each ship, and has the v1 envs' whole menus."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vehenv.battle.entity_spaces import OutlineSpaces, outline_spaces
from vehenv.crews.scoring import FLEETS, Actor, Dense, Floats
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.scorer import ScorerAgent, dense


def entity_inputs(ruleset: Ruleset) -> dict[str, list[str]]:
    """The names along the last axis of each weight that reads the observation."""
    spaces = outline_spaces(ruleset)
    names = spaces.observation_names
    return {
        "situation.weight": list(names["situation"]),
        "ship.weight": list(names["ships"]),
        "row.weight": list(spaces.row_numbers),
        "kind.weight": [
            f"{names['orders'][column]}={word}" for column, words in spaces.kinds.items() for word in ("", *words)
        ],
    }


@dataclass(eq=False, repr=False)
class EntityAgent(ScorerAgent):
    """It pursues objectives and spends abilities by itself."""

    per_role: bool = False
    policy: str = "entity"

    @property
    def spaces(self) -> OutlineSpaces:
        return outline_spaces(self.ruleset)

    def _actor(self, index: int) -> Actor:
        def layer(name: str) -> Dense:
            weights = self.weights[f"actors.{index}.{name}.weight"].T
            return Dense(weights, self.weights.get(f"actors.{index}.{name}.bias", np.zeros_like(weights[0])))

        names = (
            "scene.situation",
            "context",
            "kind",
            "row",
            "head.1",
            "head.3",
            "scene.ship",
            "scene.fleets",
            "target",
        )
        return Actor(*map(layer, names))

    def value(self, situations: Floats) -> Floats:
        spaces, weights = self.spaces, self.weights
        ships = spaces.part("ships", situations)
        is_present = spaces.presence(ships)
        used = is_present.any(axis=0)  # most battles have far fewer ships than there are rows
        ships, is_present = ships[:, used], is_present[:, used]
        read = np.maximum(dense(weights, "critic.scene.ship", ships.reshape(-1, ships.shape[2])), 0)
        belongs = (spaces.fleets(ships)[:, None] == np.arange(FLEETS)[:, None]) & is_present[:, None]
        fleets = belongs.astype(np.float32) @ read.reshape(*is_present.shape, read.shape[1])
        hidden = dense(weights, "critic.scene.situation", spaces.part("situation", situations))
        hidden += fleets.reshape(len(hidden), FLEETS * read.shape[1]) @ weights["critic.scene.fleets.weight"].T
        hidden = np.maximum(dense(weights, "critic.head.1", np.maximum(hidden, 0)), 0)
        return dense(weights, "critic.head.3", hidden)[:, 0]
