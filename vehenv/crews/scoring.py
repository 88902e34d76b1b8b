"""Scorer networks, laid out for the engine, which runs them without Python."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Observations, Orders, menu_spaces
from vehenv.battle.spaces import Spaces
from vehenv.crews.agent import Agent, Decisions
from vehenv.engine.codes import NONE
from vehenv.engine.compiling.vectors import LANES
from vehenv.engine.deciding.networks import MAX_WIDTH, TIE, Network
from vehenv.engine.deciding.observations import ROW_WIDTH
from vehenv.engine.offers import MENU_ROWS
from vehenv.engine.primitives import CACHE_LINE
from vehenv.engine.records import as_records, assign, blanks
from vehenv.rulesets.ruleset import Ruleset

Floats = NDArray[np.float32]
_FLOATS_A_LINE: Final = CACHE_LINE // np.dtype(np.float32).itemsize


class Dense(NamedTuple):
    """A layer. Its weights have a row for each input."""

    weights: Floats
    biases: Floats


class Actor(NamedTuple):
    """A row's score is `score(relu(head(relu(context(relu(situation)) + kind + row))))`."""

    situation: Dense
    context: Dense
    kind: Dense
    """Its inputs are 1 for the row's verb, among all from 0, and then 1 for its variant."""
    row: Dense
    head: Dense
    score: Dense


def favourites(logits: Floats) -> NDArray[np.int64]:
    """The first of each row's highest, as the engine picks it."""
    return np.asarray((logits >= logits.max(axis=1, keepdims=True) - TIE).argmax(axis=1), np.int64)


def aligned(parts: Sequence[Floats]) -> Floats:
    """The parts joined, from the start of a cache line, so that no vector of them straddles two."""
    size = sum(map(len, parts))
    room = np.empty(size + _FLOATS_A_LINE, np.float32)
    joined = room[-room.ctypes.data % CACHE_LINE // room.itemsize :][:size]
    return np.concatenate(parts, out=joined) if parts else joined


class CompiledNetwork:
    """One actor for the crew, or one for each role. Raises `ValueError` unless their weights fit together."""

    def __init__(self, ruleset: Ruleset, actors: Sequence[Actor], per_role: bool) -> None:
        terms, self._ruleset = ruleset.v0, ruleset
        wide, narrow = actors[0].head.weights.shape
        self._kinds = len(terms.verbs) + 1, len(Spaces.variants(ruleset)) + 1
        inputs = (len(terms.situation_facts), wide, sum(self._kinds), len(terms.order_facts), wide, 1)
        shapes = list(zip(inputs, (wide, wide, wide, wide, narrow, narrow), strict=True))
        if len(actors) != (len(ruleset.terms.roles) if per_role else 1) or max(wide, narrow) > MAX_WIDTH:
            raise ValueError("the network has the wrong number of actors, or too wide a layer")
        self.record = blanks(Network, 1)
        self.record["columns"] = menu_spaces(ruleset).layout["columns"]
        (network,) = as_records(self.record, Network)
        for name, (count, outputs) in zip(Actor._fields, shapes, strict=True):
            width = -(-outputs // LANES) * LANES
            assign(getattr(network, name), start=network.actor_size, inputs=count, width=width)
            network.actor_size += (count + 1) * width
        first_role = f"is_{ruleset.terms.roles[0].id}"
        role_column = menu_spaces(ruleset).observation_names.index(first_role) if per_role else NONE
        assign(network, actors=len(actors), role_column=role_column, verbs=self._kinds[0])
        self.weights = aligned([each for actor in actors for each in map(_laid_out, _rearranged(actor), shapes)])
        if not np.isfinite(self.weights).all():
            raise ValueError("its weights are not finite")

    def logits(self, observations: Observations, masks: NDArray[np.bool_]) -> Floats:
        """A score for each row of each `menu` observation; minus infinity for the empty rows."""
        observations, terms = np.ascontiguousarray(observations, np.float32), self._ruleset.v0
        rows = observations[:, len(terms.situation_facts) :]
        kinds = rows.reshape(len(masks), MENU_ROWS, ROW_WIDTH + len(terms.order_facts))[:, :, :ROW_WIDTH]
        if masks.shape[1] != MENU_ROWS or not ((kinds >= 0) & (kinds < self._kinds)).all():
            raise ValueError("these are not observations of menus")
        scores, counts = np.zeros(masks.shape, np.float32), MENU_ROWS - masks[:, ::-1].argmax(axis=1)
        self._ruleset.kernels.score(self.record, self.weights, observations, counts, scores)
        return np.where(masks, scores, np.float32(-np.inf))


def _rearranged(actor: Actor) -> Actor:
    """The engine adds `kind` and `row` to the context, which so takes their biases. It reads `score` as one row."""
    biases = actor.context.biases + actor.kind.biases + actor.row.biases
    score = Dense(actor.score.weights.T, np.broadcast_to(actor.score.biases, len(actor.score.weights)))
    return actor._replace(context=actor.context._replace(biases=biases), score=score)


def _laid_out(layer: Dense, shape: tuple[int, int]) -> Floats:
    if layer.weights.shape != shape or layer.biases.shape != shape[1:]:
        raise ValueError("the network's layers do not fit together")
    return np.pad(np.vstack((layer.biases, layer.weights)), ((0, 0), (0, -shape[1] % LANES))).astype(np.float32).ravel()


class Scoring(Agent):
    """An agent that always gives its network's favourite order, so the engine need not ask it."""

    @property
    @abstractmethod
    def network(self) -> CompiledNetwork: ...

    def logits(self, observations: Observations, masks: NDArray[np.bool_]) -> Floats:
        return self.network.logits(observations, masks)

    def choose(self, decisions: Decisions) -> Orders:
        return decisions.orders(favourites(self.logits(*decisions.observe())))
