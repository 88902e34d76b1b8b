"""An agent of your own: `vehenv match greedy drilled --ruleset airship --plugin examples/plugins/agent.py`."""

from typing import Any

import numpy as np

import vehenv


class Greedy(vehenv.Agent):
    """Takes whichever order promises most damage, now or from where it moves to."""

    name = "greedy"

    def choose(self, decisions: vehenv.Decisions) -> Any:
        observations, masks = decisions.observe()  # a row for each battle, as in `menu` mode

        def fact(name: str) -> Any:
            return observations[:, [column.endswith(f".{name}") for column in decisions.observation_names]]

        merit = fact("expected_damage") + fact("damage_after") + 0.01 * fact("steps") - 0.01 * fact("distance_after")
        return decisions.orders(np.where(masks, merit, -np.inf).argmax(axis=1))


vehenv.register_agent("greedy", lambda ruleset: Greedy())
