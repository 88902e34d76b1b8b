"""The flat `mlp` network, in NumPy. It knows its inputs and actions only by position, so it fits one layout."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vehenv import Encounter, InputError
from vehenv.battle.spaces import Spaces, shape_of
from vehenv.crews.agent import refuse_other_rules
from vehenv.crews.policies import PolicyAgent
from vehenv.crews.scoring import Floats, favourites
from vehenv.engine.deciding.layout import Mode
from vehenv_agents.scorer import Weights, dense, role_columns


def with_common_scores(outputs: Any, spaces: Spaces) -> Any:
    """Outputs beyond those for a joint action's entries score each order, whichever seat gives it, and are added in.

    So what one gunner learns, the others learn too. It takes an array or a tensor.
    """
    count = len(spaces.action_names)
    return outputs if outputs.shape[1] == count else outputs[:, :count] + outputs[:, count:][:, spaces.entry_orders]


@dataclass(eq=False, repr=False)
class MlpAgent(PolicyAgent):
    """Plays in `seat` or `joint` mode, as its `spaces` say."""

    name: str
    spaces: Spaces
    weights: Weights
    per_role: bool
    trained_on: str
    notes: str | None = None
    policy: str = "mlp"

    def check(self, encounter: Encounter) -> None:
        own, rules = self.spaces.shape, self.spaces.ruleset
        refuse_other_rules(self, rules, encounter)
        if own is not None and (shape := shape_of([encounter])) != own:
            sizes = zip(own._fields[: own._fields.index("seats")], own, shape, strict=False)
            differences = [f"{name} {theirs}, not {ours}" for name, ours, theirs in sizes if ours != theirs]
            raise InputError(
                f"{self.name} is an mlp agent that fits only the layout of {self.trained_on!r}, and {encounter.name!r} "
                f"has another ({'; '.join(differences) or 'other orders'}). A scorer agent plays any encounter"
            )

    def _actor(self, index: int, observations: Floats) -> Floats:
        layers = [f"actors.{index}.{2 * depth}" for depth in takewhile(lambda d: self._has(index, d), count())]
        for layer in layers[:-1]:
            observations = np.tanh(dense(self.weights, layer, observations))
        return np.asarray(with_common_scores(dense(self.weights, layers[-1], observations), self.spaces))

    @cached_property
    def _entry_roles(self) -> list[int]:
        return self.spaces.entry_roles()

    def _has(self, actor: int, depth: int) -> bool:
        return f"actors.{actor}.{2 * depth}.weight" in self.weights

    def logits(self, observations: Floats, masks: NDArray[np.bool_]) -> Floats:
        """A score for each entry of the flat mask; minus infinity for those that it bars."""
        if self.per_role and self.spaces.mode == Mode.JOINT:
            every = [self._actor(role, observations) for role in self.spaces.ruleset.terms.roles]
            return np.where(masks, np.choose(self._entry_roles, every), np.float32(-np.inf))
        roles = role_columns(self.spaces.ruleset, self.spaces.observation_names, self.per_role)
        crews = observations[:, roles].argmax(axis=1) if roles else np.zeros(len(observations), np.int64)
        logits = np.empty(masks.shape, np.float32)
        for crew in np.unique(crews):
            logits[crews == crew] = self._actor(crew, observations[crews == crew])
        return np.where(masks, logits, np.float32(-np.inf))

    def act(self, observations: Floats, masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        parts = np.split(self.logits(observations, masks), np.cumsum(self.spaces.choices)[:-1], axis=1)
        return np.stack([favourites(part) for part in parts], axis=1)
