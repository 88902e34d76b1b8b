"""What an agent is, and what it is shown."""

from __future__ import annotations

from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vehenv.battle.batch import Batch, Indices, Orders, menu_spaces
from vehenv.battle.spaces import AnySpaces
from vehenv.encounters.encounter import Encounter
from vehenv.errors import InputError
from vehenv.rulesets.ruleset import Ruleset


class BadActions(InputError):
    """What an agent did wrong, in words that follow its name."""


class Decisions:
    """The pending decision of each of several battles. Call `observe`, then answer with `orders`."""

    def __init__(self, batch: Batch, which: Indices) -> None:
        self.batch, self.which = batch, which

    def __len__(self) -> int:
        return len(self.which)

    @property
    def observation_names(self) -> tuple[str, ...]:
        return menu_spaces(self.batch.ruleset).observation_names

    def observe(self, spaces: AnySpaces | None = None) -> tuple[Any, NDArray[np.bool_]]:
        """Observations and masks, a row for each battle, as the env gives them: in `menu` mode unless `spaces` says."""
        spaces = spaces or menu_spaces(self.batch.ruleset)
        observations, masks = spaces.present(*self.batch.observe(self.which, spaces))
        return observations, masks.view(np.bool_)

    def orders(self, actions: ArrayLike) -> Orders:
        """The orders that one action for each battle stands for, under the masks that were last observed."""
        slots, given = self.batch.slots, np.asarray(actions)
        if given.size != len(self) or given.dtype.kind not in "biuf":
            raise BadActions(f"must give one action, a whole number, for each of {len(self)} decisions")
        matches = slots["ids"][self.which] == given.reshape(len(self), 1)
        rows = matches.argmax(axis=1)
        if not (matches.any(axis=1) & (rows < slots["row_count"][self.which])).all():
            raise BadActions("chose an action that its mask does not allow")
        return np.ascontiguousarray(slots["rows"][self.which, rows])


@runtime_checkable
class Agent(Protocol):
    """Whatever picks orders. Subclass it, set `name`, and write `choose`."""

    name: str

    def choose(self, decisions: Decisions) -> Orders:
        """One order for each decision, usually `decisions.orders(actions)`."""

    def check(self, encounter: Encounter) -> None:
        """Raise `InputError` if the agent cannot play this encounter."""
        return


def refuse_other_rules(agent: Agent, ruleset: Ruleset, encounter: Encounter) -> None:
    if encounter.ruleset is not ruleset:
        raise InputError(f"{agent.name} plays {ruleset.name}, and {encounter.name} is {encounter.ruleset.name}")
