"""Making a generated encounter about even. Where one side always wins, no order matters and nothing is learned."""

from __future__ import annotations

from typing import Final

import numpy as np

from vehenv import Encounter, load_encounter
from vehenv.files.encounter import MAX_HP
from vehenv.simulation import Positions, Side, simulate
from vehenv_agents.search.rollouts import usual_crews

_BATTLES: Final = 12
_NEAR_ENOUGH: Final = 0.25
_MOST_STEPS: Final = 4
_FIRST_STEP: Final = 1.55  # one side's HP are multiplied by it, and the other's divided


def _tilted(encounter: Encounter, factor: float) -> Encounter:
    """In the players' favour. A group keeps its HP, which come from its number."""
    document = encounter.document
    typed = [*document["players"]["ships"], *document["enemies"]["ships"]]
    for keys, sheet, ship in zip(typed, encounter.ships, encounter.record["ships"][0], strict=False):
        if not sheet.manifest.group:
            scale = factor if sheet.side == "players" else 1 / factor
            for key, field in (("hp", "max_hp"), ("current_hp", "hp")):
                keys[key] = int(np.clip(round(int(ship[field]) * scale), 1, MAX_HP))
    return load_encounter(document)


def evened(encounter: Encounter, seed: int) -> Encounter:
    """With its HP changed until `drilled` wins some battles on each side, or as far as the steps go."""
    seeds, step, last_lead = seed * _BATTLES + np.arange(_BATTLES), _FIRST_STEP, 0.0
    for _ in range(_MOST_STEPS):
        results = simulate(Positions.of_encounters([encounter]), usual_crews(encounter.ruleset), seeds)
        lead = results.score(Side.PLAYERS).mean() - 0.5
        if abs(lead) <= _NEAR_ENOUGH:
            break
        if lead * last_lead < 0 or step < _FIRST_STEP:  # once it has gone too far, it bisects
            step **= 0.5
        encounter, last_lead = _tilted(encounter, 1 / step if lead > 0 else step), lead
    return encounter
