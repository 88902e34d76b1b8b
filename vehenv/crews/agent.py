"""What an agent is, and what it is shown."""

from __future__ import annotations

from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vehenv.battle.batch import Batch, Indices, Observations, menu_spaces
from vehenv.battle.battle import Battle
from vehenv.battle.orders import Order
from vehenv.battle.spaces import Spaces
from vehenv.encounters.encounter import Encounter
from vehenv.engine.records import Records
from vehenv.errors import InputError
from vehenv.rulesets.ruleset import Ruleset


class Decisions:
    """The pending decision of each of several battles. Call `observe`, then answer with `orders`."""

    def __init__(self, batch: Batch, which: Indices) -> None:
        self.batch, self.which = batch, which

    def __len__(self) -> int:
        return len(self.which)

    @property
    def observation_names(self) -> tuple[str, ...]:
        return menu_spaces(self.batch.ruleset).observation_names

    def observe(self, spaces: Spaces | None = None) -> tuple[Observations, NDArray[np.bool_]]:
        """Observations and masks, a row for each battle, as the env gives them: in `menu` mode unless `spaces` says."""
        observations, masks = self.batch.observe(self.which, spaces or menu_spaces(self.batch.ruleset))
        return observations, masks.view(np.bool_)

    def orders(self, actions: ArrayLike) -> Records:
        """The orders that one action for each battle stands for, under the masks that were last observed."""
        slots = self.batch.slots
        matches = slots["ids"][self.which] == np.reshape(actions, (len(self), 1))
        rows = matches.argmax(axis=1)
        if not (matches.any(axis=1) & (rows < slots["row_count"][self.which])).all():
            raise InputError("an agent chose an action that its mask does not allow")
        return np.ascontiguousarray(slots["rows"][self.which, rows])


@runtime_checkable
class Agent(Protocol):
    """Whatever picks orders. Subclass it, set `name`, and write `choose`."""

    name: str

    def choose(self, decisions: Decisions) -> Records:
        """One order for each decision, usually `decisions.orders(actions)`."""

    def check(self, encounter: Encounter) -> None:
        """Raise `InputError` if the agent cannot play this encounter."""
        return


def refuse_other_rules(agent: Agent, ruleset: Ruleset, encounter: Encounter) -> None:
    if encounter.ruleset is not ruleset:
        raise InputError(f"{agent.name} plays {ruleset.name}, and {encounter.name} is {encounter.ruleset.name}")


def propose(agent: Agent, battle: Battle) -> Order:
    """The order that an agent would give now. The battle is unchanged until you `play` it."""
    if not isinstance(agent, Agent):
        raise InputError(f"{agent!r} is not an agent; get one from `load_agent`")
    if battle.winner:
        raise InputError("the battle is over")
    batch = battle.as_batch()
    decisions = Decisions(batch, batch.everyone)
    has_choice = decisions.observe()[1].sum() > 1
    return battle.name_orders(agent.choose(decisions) if has_choice else decisions.orders(0))[0]
