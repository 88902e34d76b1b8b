"""The flat `mlp` network, in NumPy. It knows its inputs and actions only by position, so it fits one layout."""

from __future__ import annotations

from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, takewhile
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv import Agent, Decisions, Encounter, InputError, load_agent
from vehenv.battle.batch import Batch
from vehenv.battle.spaces import Spaces, shape_of
from vehenv.crews.agent import refuse_other_rules
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.records import Records, as_bytes, blanks, copy_of, from_bytes
from vehenv.engine.running.episodes import EpisodeSettings
from vehenv.engine.vocabulary import LEGAL
from vehenv_agents.scorer import Floats, Weights, by_crew, dense, favourites, role_columns

_PLANS_KEPT: Final = 16_384


@dataclass(eq=False, repr=False)
class MlpAgent(Agent):
    """Plays in `seat` or `joint` mode, as its `spaces` say."""

    name: str
    spaces: Spaces
    weights: Weights
    per_role: bool
    trained_on: str
    notes: str | None = None
    policy: str = "mlp"
    _plans: OrderedDict[tuple[int, int, int], NDArray[np.uint8]] = field(default_factory=OrderedDict, init=False)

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
        return dense(self.weights, layers[-1], observations)

    @cached_property
    def _entry_roles(self) -> list[int]:
        return self.spaces.entry_roles()

    @cached_property
    def _seat_spaces(self) -> Spaces:
        """The cheapest way to see a seat's menu."""
        return Spaces(self.spaces.ruleset, Mode.SEAT, self.spaces.shape)

    def _has(self, actor: int, depth: int) -> bool:
        return f"actors.{actor}.{2 * depth}.weight" in self.weights

    def logits(self, observations: Floats, masks: NDArray[np.bool_]) -> Floats:
        """A score for each entry of the flat mask; minus infinity for those that it bars."""
        if self.per_role and self.spaces.mode == Mode.JOINT:
            every = [self._actor(role, observations) for role in self.spaces.ruleset.terms.roles]
            return np.where(masks, np.choose(self._entry_roles, every), np.float32(-np.inf))
        crews = by_crew(role_columns(self.spaces.ruleset, self.spaces.observation_names, self.per_role), observations)
        logits = np.empty(masks.shape, np.float32)
        for crew in np.unique(crews):
            logits[crews == crew] = self._actor(crew, observations[crews == crew])
        return np.where(masks, logits, np.float32(-np.inf))

    def choose(self, decisions: Decisions) -> Records:
        if self.spaces.mode != Mode.JOINT:
            return decisions.orders(favourites(self.logits(*decisions.observe(self.spaces))))
        return self._follow_plans(decisions)

    def _plan(self, decisions: Decisions, keys: list[tuple[int, int, int]]) -> None:
        """The engine turns each joint action into its seats' plans, on a copy of the battle."""
        observations, masks = decisions.observe(self.spaces)
        parts = np.split(self.logits(observations, masks), np.cumsum(self.spaces.choices)[:-1], axis=1)
        ruleset, source = self.spaces.ruleset, decisions.batch.battles
        copy = Batch(ruleset, from_bytes(as_bytes(source)[decisions.which], source.dtype))
        ruleset.kernels.submit(
            *(copy.battles, copy.slots, copy.everyone, copy.battles, blanks(EpisodeSettings, 1), self.spaces.layout),
            np.stack([favourites(part) for part in parts], axis=1),
            masks.view(np.int8),
            np.zeros((len(ruleset.terms.roles), len(ruleset.verbs)), np.int64),
        )
        for key, plans in zip(keys, as_bytes(np.ascontiguousarray(copy.battles["seats"]["plan"])), strict=True):
            self._plans[key] = plans.copy()
            self._plans.move_to_end(key)
        while len(self._plans) > max(_PLANS_KEPT, len(keys)):
            self._plans.popitem(last=False)

    def _follow_plans(self, decisions: Decisions) -> Records:
        """As in the env: plan a turn as it starts, skip orders that have become illegal, and let `drilled` react."""
        batch, which = decisions.batch, decisions.which
        seeds, rounds, ships, played, prompts = (
            batch.battles[name][which].tolist()
            for name in ("seed", "round_number", "active", "orders_this_turn", "prompt_count")
        )
        keys, acting = list(zip(seeds, rounds, ships, strict=True)), [i for i, each in enumerate(prompts) if not each]
        if fresh := [place for place in acting if played[place] == 0 or keys[place] not in self._plans]:
            self._plan(Decisions(batch, which[fresh]), [keys[place] for place in fresh])
        decisions.observe(self._seat_spaces)
        idle = np.ascontiguousarray(batch.slots["rows"][which, 0])
        orders, seats = copy_of(idle), idle["seat"].tolist()
        if acting:
            as_bytes(orders)[acting] = [self._plans[keys[place]][seats[place]] for place in acting]
        if reacting := np.flatnonzero(prompts).tolist():
            orders[reacting] = load_agent("drilled", batch.ruleset.name).choose(Decisions(batch, which[reacting]))
        unplanned = orders["verb"] == NONE
        orders[unplanned] = idle[unplanned]
        illegal = batch.check_orders(which, orders) != LEGAL
        orders[illegal] = idle[illegal]
        return orders
