"""Agents that see what an env would show them, and answer with its actions."""

from __future__ import annotations

from abc import abstractmethod
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vehenv.battle.batch import Orders
from vehenv.battle.spaces import AnySpaces, Spaces
from vehenv.crews.agent import Agent, BadActions, Decisions, refuse_other_rules
from vehenv.crews.lineup import NO_TALLY
from vehenv.crews.lookup import load_agent
from vehenv.encounters.encounter import Encounter
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.records import as_bytes, blanks, copy_of
from vehenv.engine.running.episodes import EpisodeSettings
from vehenv.engine.vocabulary import LEGAL
from vehenv.errors import InputError

Policy = Callable[[Any, NDArray[np.bool_]], ArrayLike]
"""From a batch of observations and their flat masks to an action for each."""
_PLANS_KEPT: Final = 16_384
_Turn = tuple[int, int, int, int, int]
"""The batch, the battle's place in it, its seed, the round and the ship."""


@dataclass
class _Plan:
    orders: NDArray[np.uint8]  # by seat
    first: int  # how many orders of the turn had been given when it was made
    last: int  # and when it was last read

    def is_for(self, played: int) -> bool:
        """If not, the turn is being played anew, after an undo or in a later battle."""
        return played > self.first and played >= self.last


class PolicyAgent(Agent):
    """As in an env, an action that the mask forbids does nothing, unless the agent is `strict`."""

    spaces: AnySpaces
    strict = False

    @abstractmethod
    def act(self, observations: Any, masks: NDArray[np.bool_]) -> ArrayLike:
        """The policy."""

    @property
    def sees_whole_menus(self) -> bool:
        return self.spaces.mode == Mode.ENTITY

    @property
    def plans_turns(self) -> bool:
        return self.spaces.mode == Mode.JOINT

    def check(self, encounter: Encounter) -> None:
        refuse_other_rules(self, self.spaces.ruleset, encounter)
        if misfits := self.spaces.misfits(encounter):
            raise InputError(f"{encounter.name} does not fit the env of {self.name}: it has {'; '.join(misfits)}")

    def _actions(self, decisions: Decisions) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """A row of checked actions for each decision, and the masks."""
        observations, masks = decisions.observe(self.spaces)
        given, choices = np.asarray(self.act(observations, masks.copy())), self.spaces.choices
        if given.size != len(decisions) * len(choices) or given.dtype.kind not in "iu":
            raise BadActions(f"must give an action, in whole numbers, for each of {len(decisions)} observations")
        actions = np.array(given.reshape(len(decisions), len(choices)), np.int64, order="C")
        if ((actions < 0) | (actions >= choices)).any():
            raise BadActions(f"gave an action outside {self.spaces.action_space()}")
        if self.strict and not np.take_along_axis(masks, actions + np.cumsum((0, *choices[:-1])), axis=1).all():
            raise BadActions("chose an action that its mask does not allow")
        return actions, masks

    def choose(self, decisions: Decisions) -> Orders:
        if self.plans_turns:
            return self._follow_plans(decisions)
        actions, masks = self._actions(decisions)
        idle = decisions.batch.slots["ids"][decisions.which, :1]
        return decisions.orders(np.where(np.take_along_axis(masks, actions, axis=1), actions, idle))

    @cached_property
    def _plans(self) -> OrderedDict[_Turn, _Plan]:
        return OrderedDict()

    @cached_property
    def _seat_spaces(self) -> Spaces:
        """The cheapest way to see a seat's menu."""
        assert isinstance(self.spaces, Spaces)
        return Spaces(self.spaces.ruleset, Mode.SEAT, self.spaces.shape)

    def _plan(self, decisions: Decisions, keys: list[_Turn]) -> None:
        """The engine turns each joint action into its seats' plans, on a copy of the battle."""
        actions, masks = self._actions(decisions)
        copy = decisions.batch.copies(decisions.which, np.zeros(len(keys), np.int64))
        self.spaces.ruleset.kernels.submit(
            *(copy.battles, copy.slots, copy.everyone, blanks(EpisodeSettings, 1), self.spaces.layout),
            *(copy.battles, actions, masks.view(np.int8), NO_TALLY),
        )
        plans = as_bytes(np.ascontiguousarray(copy.battles["seats"]["plan"]))
        for key, orders, played in zip(keys, plans, copy.battles["orders_this_turn"].tolist(), strict=True):
            self._plans[key] = _Plan(orders.copy(), played, played)
            self._plans.move_to_end(key)
        while len(self._plans) > max(_PLANS_KEPT, len(keys)):
            self._plans.popitem(last=False)

    def _follow_plans(self, decisions: Decisions) -> Orders:
        """As in the env: plan a turn as it starts, skip orders that have become illegal, and let `drilled` react."""
        batch, which = decisions.batch, decisions.which
        seeds, rounds, ships, played, prompts = (
            batch.battles[name][which].tolist()
            for name in ("seed", "round_number", "active", "orders_this_turn", "prompt_count")
        )
        keys = [(batch.lineage, *turn) for turn in zip(which.tolist(), seeds, rounds, ships, strict=True)]
        acting = [place for place, each in enumerate(prompts) if not each]
        if fresh := [at for at in acting if not (keys[at] in self._plans and self._plans[keys[at]].is_for(played[at]))]:
            self._plan(Decisions(batch, which[fresh]), [keys[place] for place in fresh])
        decisions.observe(self._seat_spaces)
        idle = np.ascontiguousarray(batch.slots["rows"][which, 0])
        orders, seats = copy_of(idle), idle["seat"].tolist()
        for place in acting:
            plan = self._plans[keys[place]]
            as_bytes(orders)[place], plan.last = plan.orders[seats[place]], played[place]
        if reacting := np.flatnonzero(prompts).tolist():
            orders[reacting] = load_agent("drilled", batch.ruleset.name).choose(Decisions(batch, which[reacting]))
        unplanned = orders["verb"] == NONE
        orders[unplanned] = idle[unplanned]
        illegal = batch.check_orders(which, orders) != LEGAL
        orders[illegal] = idle[illegal]
        return orders


class FunctionAgent(PolicyAgent):
    """Get one from `as_agent`."""

    def __init__(self, name: str, policy: Policy, spaces: AnySpaces, strict: bool) -> None:
        self.name, self._policy, self.spaces, self.strict = name, policy, spaces, strict

    def act(self, observations: Any, masks: NDArray[np.bool_]) -> ArrayLike:
        return self._policy(observations, masks)
