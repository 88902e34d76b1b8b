"""The `scorer` network, in NumPy: one small network scores each legal row of a menu, given the situation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Decisions, Encounter, InputError
from vehenv.battle.batch import Orders
from vehenv.battle.spaces import Spaces
from vehenv.crews.agent import refuse_other_rules
from vehenv.engine.deciding.observations import ROW_COLUMNS
from vehenv.engine.offers import MENU_ROWS
from vehenv.rulesets.ruleset import Ruleset

Floats = NDArray[np.float32]
Weights = Mapping[str, Floats]
_TIE = 1e-4


def scorer_inputs(ruleset: Ruleset) -> dict[str, list[str]]:
    """The names along the last axis of each weight that reads the observation, or the first of each embedding."""
    return {
        "situation.0.weight": [fact.id for fact in ruleset.v0.situation_facts],
        "row.weight": [fact.id for fact in ruleset.v0.order_facts],
        "verb.weight": ["", *(verb.id for verb in ruleset.v0.verbs)],
        "variant.weight": ["", *Spaces.variants(ruleset)],
        "critic.0.weight": [fact.id for fact in ruleset.v0.situation_facts],
    }


def realigned(weights: Weights, stored: Mapping[str, Sequence[str]], ruleset: Ruleset) -> dict[str, Floats]:
    """Weights for today's inputs. A fact or verb that the agent never knew gets zeros, so it plays as it always did."""
    result = dict(weights)
    for key, names in scorer_inputs(ruleset).items():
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


def favourites(logits: Floats) -> NDArray[np.int64]:
    """The first of each row's highest. Equal scores differ in their last digits with the size of the batch."""
    return np.asarray((logits >= logits.max(axis=1, keepdims=True) - _TIE).argmax(axis=1), np.int64)


def by_crew(roles: Sequence[int], observations: Floats) -> NDArray[np.int64]:
    """Which set of weights decides each observation: the deciding member's role, or 0 if the crew shares one."""
    return observations[:, roles].argmax(axis=1) if roles else np.zeros(len(observations), np.int64)


def role_columns(ruleset: Ruleset, names: Sequence[str], per_role: bool) -> list[int]:
    """The observation columns that say who is deciding."""
    return [names.index(f"is_{role.id}") for role in ruleset.terms.roles] if per_role else []


@dataclass(eq=False, repr=False)
class ScorerAgent(Agent):
    """Its weights do not depend on the number of ships, guns or seats, so it can crew any ship of its ruleset."""

    name: str
    ruleset: Ruleset
    weights: Weights
    per_role: bool
    notes: str | None = None
    policy: str = "scorer"

    def check(self, encounter: Encounter) -> None:
        refuse_other_rules(self, self.ruleset, encounter)

    def _score(self, actor: str, situations: Floats, rows: Floats, owners: NDArray[np.int64]) -> Floats:
        weights = self.weights
        context = np.maximum(dense(weights, f"{actor}.situation.0", situations), 0)
        context = dense(weights, f"{actor}.situation.2", context)
        hidden = context[owners] + dense(weights, f"{actor}.row", rows[:, len(ROW_COLUMNS) :])
        for column, name in enumerate(ROW_COLUMNS):
            hidden += weights[f"{actor}.{name}.weight"][rows[:, column].astype(np.int64)]
        hidden = np.maximum(dense(weights, f"{actor}.head.1", np.maximum(hidden, 0)), 0)
        return dense(weights, f"{actor}.head.3", hidden)[:, 0]

    def logits(self, observations: Floats, masks: NDArray[np.bool_]) -> Floats:
        """A score for each row of each menu; minus infinity for the empty rows."""
        facts = [fact.id for fact in self.ruleset.v0.situation_facts]
        rows = observations[:, len(facts) :].reshape(
            len(observations), MENU_ROWS, len(ROW_COLUMNS) + len(self.ruleset.v0.order_facts)
        )
        crews = by_crew(role_columns(self.ruleset, facts, self.per_role), observations)
        logits = np.full(masks.shape, -np.inf, np.float32)
        for crew in np.unique(crews):
            chosen = np.flatnonzero(crews == crew)
            owners, places = np.nonzero(masks[chosen])
            situations = observations[chosen, : len(facts)]
            logits[chosen[owners], places] = self._score(
                f"actors.{crew}", situations, rows[chosen[owners], places], owners
            )
        return logits

    def value(self, situations: Floats) -> Floats:
        """The critic's estimate of the reward that is still to come."""
        hidden = np.maximum(dense(self.weights, "critic.0", situations), 0)
        return dense(self.weights, "critic.4", np.maximum(dense(self.weights, "critic.2", hidden), 0))[:, 0]

    def choose(self, decisions: Decisions) -> Orders:
        return decisions.orders(favourites(self.logits(*decisions.observe())))
