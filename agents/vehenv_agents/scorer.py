"""The `scorer` network, which the engine runs: it scores each legal row of a menu, given the situation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vehenv import Encounter, InputError
from vehenv.battle.batch import menu_spaces
from vehenv.battle.entity_spaces import OutlineSpaces
from vehenv.battle.spaces import Spaces
from vehenv.crews.agent import refuse_other_rules
from vehenv.crews.scoring import Actor, CompiledNetwork, Dense, Floats, Scoring
from vehenv.rulesets.ruleset import Ruleset

Weights = Mapping[str, Floats]
Inputs = Mapping[str, Sequence[str]]


def scorer_inputs(ruleset: Ruleset) -> dict[str, list[str]]:
    """The names along the last axis of each weight that reads the observation, or the first of each embedding."""
    return {
        "situation.0.weight": [fact.id for fact in ruleset.v0.situation_facts],
        "row.weight": [fact.id for fact in ruleset.v0.order_facts],
        "verb.weight": ["", *(verb.id for verb in ruleset.v0.verbs)],
        "variant.weight": ["", *Spaces.variants(ruleset)],
        "critic.0.weight": [fact.id for fact in ruleset.v0.situation_facts],
    }


def realigned(weights: Weights, stored: Inputs, current: Inputs) -> dict[str, Floats]:
    """Weights for today's inputs. A fact or verb that the agent never knew gets zeros, so it plays as it always did."""
    result = dict(weights)
    for key, names in current.items():
        if missing := set(stored[key]) - set(names):
            raise InputError(f"this agent reads {sorted(missing)[0]!r}, which this vehenv lacks; please upgrade")
        axis = 0 if key in ("verb.weight", "variant.weight") else 1
        places = [stored[key].index(name) if name in stored[key] else len(stored[key]) for name in names]
        for name in [name for name in weights if name.endswith(f".{key}") or name == key]:
            padded = np.insert(weights[name], len(stored[key]), 0, axis=axis)
            result[name] = np.take(padded, places, axis=axis)
    return result


def dense(weights: Weights, layer: str, inputs: Floats) -> Floats:
    return inputs @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"]


def role_columns(ruleset: Ruleset, names: Sequence[str], per_role: bool) -> list[int]:
    """The observation columns that say who is deciding."""
    return [names.index(f"is_{role.id}") for role in ruleset.terms.roles] if per_role else []


@dataclass(eq=False, repr=False)
class ScorerAgent(Scoring):
    """Its weights do not depend on the number of ships, guns or seats, so it can crew any ship of its ruleset."""

    name: str
    ruleset: Ruleset
    weights: Weights
    per_role: bool
    notes: str | None = None
    policy: str = "scorer"

    def check(self, encounter: Encounter) -> None:
        refuse_other_rules(self, self.ruleset, encounter)

    @property
    def spaces(self) -> Spaces | OutlineSpaces:
        return menu_spaces(self.ruleset)

    def _actor(self, index: int) -> Actor:
        def layer(name: str) -> Dense:
            return Dense(self.weights[f"actors.{index}.{name}.weight"].T, self.weights[f"actors.{index}.{name}.bias"])

        kinds = np.vstack([self.weights[f"actors.{index}.{name}.weight"] for name in ("verb", "variant")])
        kind = Dense(kinds, np.zeros_like(kinds[0]))
        return Actor(layer("situation.0"), layer("situation.2"), kind, layer("row"), layer("head.1"), layer("head.3"))

    @cached_property
    def network(self) -> CompiledNetwork:
        actors = range(len(self.ruleset.terms.roles) if self.per_role else 1)
        return CompiledNetwork(self.spaces, [self._actor(index) for index in actors], self.per_role)

    def value(self, situations: Floats) -> Floats:
        """The critic's estimate of the reward that is still to come, from observations without their rows."""
        hidden = np.maximum(dense(self.weights, "critic.0", situations), 0)
        return dense(self.weights, "critic.4", np.maximum(dense(self.weights, "critic.2", hidden), 0))[:, 0]
