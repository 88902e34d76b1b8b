"""Networks that score the rows of a menu, laid out for the engine, which runs them without Python."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from itertools import accumulate
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Observations, Orders
from vehenv.battle.entity_spaces import OutlineSpaces
from vehenv.battle.spaces import Spaces
from vehenv.crews.agent import Agent, Decisions
from vehenv.engine.codes import NONE
from vehenv.engine.compiling.vectors import LANES
from vehenv.engine.deciding.columns import OrderColumn
from vehenv.engine.deciding.networks import FLEETS as FLEETS
from vehenv.engine.deciding.networks import MAX_COLUMNS, MAX_KINDS, MAX_WIDTH, TIE, Network
from vehenv.engine.deciding.networks import SHIP_WIDTH as SHIP_WIDTH
from vehenv.engine.primitives import CACHE_LINE
from vehenv.engine.records import as_records, assign, blanks

Floats = NDArray[np.float32]
_FLOATS_A_LINE: Final = CACHE_LINE // np.dtype(np.float32).itemsize


class Dense(NamedTuple):
    """A layer. Its weights have a row for each input."""

    weights: Floats
    biases: Floats


class Actor(NamedTuple):
    """A row's score is `score(relu(head(relu(context(relu(situation + fleets)) + kind + row + target))))`.

    Only an `entity` network has the last three layers. `fleets` reads sums of `relu(ship)`, and `target` reads one.
    """

    situation: Dense
    context: Dense
    kind: Dense
    """Its inputs are 1 for the row's verb, its stance and so on. Each list of them starts with one for none."""
    row: Dense
    head: Dense
    score: Dense
    ship: Dense | None = None
    fleets: Dense | None = None
    target: Dense | None = None


class _Reading(NamedTuple):
    """How many inputs a network takes from its observations, and which."""

    situation: int
    row: int
    kinds: dict[int, range]
    """By column of a row: the values that it may have."""
    ship: int = 0


def _reading_of(spaces: Spaces | OutlineSpaces) -> _Reading:
    if isinstance(spaces, OutlineSpaces):
        kinds = {column: range(NONE, len(words)) for column, words in spaces.kinds.items()}
        names = spaces.observation_names
        return _Reading(len(names["situation"]), len(spaces.row_numbers), kinds, len(names["ships"]))
    terms = spaces.ruleset.v0
    kinds = {0: range(len(terms.verbs) + 1), 1: range(len(Spaces.variants(spaces.ruleset)) + 1)}
    return _Reading(len(terms.situation_facts), len(terms.order_facts), kinds)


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

    def __init__(self, spaces: Spaces | OutlineSpaces, actors: Sequence[Actor], per_role: bool) -> None:
        self._spaces, reading, roles = spaces, _reading_of(spaces), spaces.ruleset.terms.roles
        (wide, narrow), kinds = actors[0].head.weights.shape, sum(map(len, reading.kinds.values()))
        shapes = [
            (reading.situation, wide),
            (wide, wide),
            (kinds, wide),
            (reading.row, wide),
            (wide, narrow),
            (1, narrow),
        ]
        if reading.ship:
            shapes += [(reading.ship, SHIP_WIDTH), (FLEETS * SHIP_WIDTH, wide), (SHIP_WIDTH, wide)]
        if len(actors) != (len(roles) if per_role else 1) or (per_role and reading.ship):
            raise ValueError("the network has the wrong number of actors")
        if max(wide, narrow) > MAX_WIDTH or kinds > MAX_KINDS or spaces.sizes[0] > MAX_COLUMNS:
            raise ValueError("the network has too wide a layer")
        self.record = blanks(Network, 1)
        self.record["columns"], self.record["tables"] = spaces.layout["columns"], spaces.layout["tables"]
        (network,) = as_records(self.record, Network)
        for name, (count, outputs) in zip(Actor._fields, shapes, strict=False):
            width = -(-outputs // LANES) * LANES
            assign(getattr(network, name), start=network.actor_size, inputs=count, width=width)
            network.actor_size += (count + 1) * width
        firsts = accumulate(map(len, reading.kinds.values()), initial=0)
        for kind, (column, values), first in zip(network.kinds, reading.kinds.items(), firsts, strict=False):
            assign(kind, column=column, shift=first - values.start)
        first_row = spaces.without_rows[1]
        assign(
            network,
            actors=len(actors),
            role_column=list(spaces.observation_names).index(f"is_{roles[0].id}") if per_role else NONE,
            sees_ships=bool(reading.ship),
            first_row=first_row,
            row_width=(spaces.sizes[0] - first_row) // len(spaces.action_names),
            kind_count=len(reading.kinds),
        )
        self._indices = reading.kinds
        if reading.ship:
            self._indices = reading.kinds | {OrderColumn.TARGET: range(NONE, network.tables.ships.rows)}
        self.weights = aligned([each for actor in actors for each in map(_laid_out, _rearranged(actor), shapes)])
        if not np.isfinite(self.weights).all():
            raise ValueError("its weights are not finite")

    def logits(self, observations: Observations, masks: NDArray[np.bool_]) -> Floats:
        """A score for each row of each observation; minus infinity for the empty rows."""
        observations, spaces = np.ascontiguousarray(observations, np.float32), self._spaces
        size, (network,) = len(spaces.action_names), as_records(self.record, Network)
        if observations.shape != (len(masks), spaces.sizes[0]) or masks.shape[1] != size:
            raise ValueError("these are not observations of menus")
        rows = observations[:, network.first_row :].reshape(len(masks), size, network.row_width)
        for column, values in self._indices.items():
            if not ((rows[:, :, column] >= values.start) & (rows[:, :, column] < values.stop)).all():
                raise ValueError("these are not observations of menus")
        scores, counts = np.zeros(masks.shape, np.float32), size - masks[:, ::-1].argmax(axis=1)
        spaces.ruleset.kernels.score(self.record, self.weights, observations, counts, scores)
        return np.where(masks, scores, np.float32(-np.inf))


def _rearranged(actor: Actor) -> Actor:
    """The engine adds `kind` and `row` to the context, which so takes their biases. It reads `score` as one row."""
    biases = actor.context.biases + actor.kind.biases + actor.row.biases
    score = Dense(actor.score.weights.T, np.broadcast_to(actor.score.biases, len(actor.score.weights)))
    return actor._replace(context=actor.context._replace(biases=biases), score=score)


def _laid_out(layer: Dense | None, shape: tuple[int, int]) -> Floats:
    if layer is None or layer.weights.shape != shape or layer.biases.shape != shape[1:]:
        raise ValueError("the network's layers do not fit together")
    return np.pad(np.vstack((layer.biases, layer.weights)), ((0, 0), (0, -shape[1] % LANES))).astype(np.float32).ravel()


class Scoring(Agent):
    """An agent that always gives its network's favourite order, so the engine need not ask it."""

    @property
    @abstractmethod
    def spaces(self) -> Spaces | OutlineSpaces:
        """What its network observes."""

    @property
    @abstractmethod
    def network(self) -> CompiledNetwork: ...

    @property
    def sees_whole_menus(self) -> bool:
        return isinstance(self.spaces, OutlineSpaces)

    def logits(self, observations: Observations, masks: NDArray[np.bool_]) -> Floats:
        return self.network.logits(observations, masks)

    def choose(self, decisions: Decisions) -> Orders:
        return decisions.orders(favourites(self.logits(*decisions.observe(self.spaces))))
