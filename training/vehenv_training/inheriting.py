"""Starting an `entity` network from a `scorer`, whose every weight has a place in it."""

from __future__ import annotations

from typing import Final

import numpy as np

from vehenv.crews.scoring import Floats
from vehenv_agents.entity import entity_inputs
from vehenv_agents.scorer import ScorerAgent, Weights, realigned, scorer_inputs

_LAYERS: Final = {
    "actors.0.situation.0": "actors.0.scene.situation",
    "actors.0.situation.2": "actors.0.context",
    "actors.0.row": "actors.0.row",
    "actors.0.head.1": "actors.0.head.1",
    "actors.0.head.3": "actors.0.head.3",
    "critic.0": "critic.scene.situation",
    "critic.2": "critic.head.1",
    "critic.4": "critic.head.3",
}
_SHIP_READERS: Final = ("actors.0.scene.fleets.weight", "actors.0.target.weight", "critic.scene.fleets.weight")
_NEAREST_STANCES: Final = {
    "reach": "escape",
    "keep": "standoff",
    "skirt": "standoff",
    "block": "close",
    "peek": "close",
    "break_sight": "cover",
}


def inherited(scorer: ScorerAgent, fresh: Weights) -> dict[str, Floats]:
    """Weights that score the scorer's own rows as it does, and take no notice of the ships until they learn to."""
    old, new = scorer_inputs(scorer.ruleset), entity_inputs(scorer.ruleset)
    weights = dict(fresh) | {name: np.zeros_like(fresh[name]) for name in _SHIP_READERS}
    situation, row = new["situation.weight"], new["row.weight"]
    inputs = {"situation.0.weight": situation, "critic.0.weight": situation, "row.weight": row}
    widened = realigned(scorer.weights, old, inputs)
    for source, place in _LAYERS.items():
        weights |= {f"{place}.{part}": widened[f"{source}.{part}"] for part in ("weight", "bias")}

    # A scorer has one variant for a row, which is its stance, its mode or none. Here each has a column of its own.
    verbs, variants = (scorer.weights[f"actors.0.{name}.weight"] for name in ("verb", "variant"))
    by_verb = dict(zip(old["verb.weight"], verbs, strict=True))
    by_variant = dict(zip(old["variant.weight"], variants - variants[0], strict=True))
    columns = []
    for kind, _, word in (name.partition("=") for name in new["kind.weight"]):
        known = by_verb if kind == "verb" else by_variant if kind in ("stance", "mode") else {}
        columns.append(known.get(_NEAREST_STANCES.get(word, word) if kind == "stance" else word, 0 * variants[0]))
    weights["actors.0.kind.weight"] = np.stack(columns, axis=1)
    weights["actors.0.row.bias"] = weights["actors.0.row.bias"] + variants[0]
    return weights
