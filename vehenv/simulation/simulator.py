"""Playing many battles to their end, or to a horizon."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import KNOWERS, Batch, Indices, Knower, Orders, menu_spaces
from vehenv.battle.orders import pack
from vehenv.battle.spaces import AnySpaces
from vehenv.crews.agent import Agent
from vehenv.crews.lineup import Check, Lineup
from vehenv.crews.playbook import needs_python
from vehenv.engine.records import Records, blanks
from vehenv.engine.running.ledger import Ledger
from vehenv.engine.state import Side, Winner
from vehenv.rulesets.ruleset import Ruleset
from vehenv.simulation.crewing import Crewing
from vehenv.simulation.details import Details
from vehenv.simulation.positions import Positions
from vehenv.simulation.results import Results

_COMPILED_AT_ONCE: Final = 128  # their records stay in the processor's cache
_MOST_AT_ONCE: Final = 512  # each call to an agent in Python then serves many battles
_SPARE_BATCHES: Final[dict[str, list[Batch]]] = defaultdict(list)
_NO_ORDER: Final = pack([{}])


def battle_seeds(seed: int | np.random.SeedSequence, count: int) -> Indices:
    return np.random.default_rng(seed).integers(2**63, size=count)


def battles_at_once(agents: Iterable[Agent]) -> int:
    """How many battles are played together with these agents. A smaller share of work is not worth a thread."""
    return _MOST_AT_ONCE if any(map(needs_python, agents)) else _COMPILED_AT_ONCE


@contextmanager
def _spare_batch(ruleset: Ruleset) -> Iterator[Batch]:
    """One that has been used before, since fresh memory costs more than a short battle does."""
    try:
        batch = _SPARE_BATCHES[ruleset.name].pop()
    except IndexError:
        batch = Batch(ruleset, blanks(ruleset.state, _MOST_AT_ONCE))
    yield batch
    _SPARE_BATCHES[ruleset.name].append(batch)


def _blank_results(ship_sides: NDArray[np.int8]) -> Results:
    count = len(ship_sides)
    return Results(
        winner=np.empty(count, np.int8),
        decider=np.empty(count, np.int8),
        rounds=np.empty(count, np.int16),
        round_limit=np.empty(count, np.int16),
        timed_out=np.empty(count, np.bool_),
        ending=np.empty(count, np.int8),
        ending_goal=np.empty(count, np.int8),
        ship_sides=ship_sides,
        hp=np.empty(ship_sides.shape, np.int32),
        max_hp=np.empty(ship_sides.shape, np.int32),
        status=np.empty(ship_sides.shape, np.int8),
    )


def _fill_rows(results: Results, rows: slice, battles: Records, slots: Records) -> None:
    ships = battles["ships"][:, : results.hp.shape[1]]
    present = np.arange(ships.shape[1]) < battles["ship_count"][:, None]  # the rest are left from earlier battles
    results.winner[rows], results.decider[rows] = battles["winner"], slots["side"]
    results.rounds[rows], results.round_limit[rows] = battles["round_number"], battles["round_limit"]
    results.timed_out[rows], results.status[rows] = battles["timed_out"], ships["status"]
    results.ending[rows], results.ending_goal[rows] = battles["ending"], battles["ending_goal"]
    results.hp[rows], results.max_hp[rows] = ships["hp"] * present, ships["max_hp"] * present


def _members_down(positions: Positions, origins: Indices, battles: Records) -> NDArray[np.bool_]:
    before, after = (each["ships"][:, : positions.most_ships] for each in (positions.records, battles))
    return np.asarray(((before["crew"]["hp"][origins] > 0) & (after["crew"]["hp"] == 0)).any(axis=2))


def simulate(
    positions: Positions,
    crewing: Crewing,
    seeds: Indices,
    origins: Indices | None = None,
    *,
    first_orders: Orders | None = None,
    horizon: int = 0,
    seen_as: AnySpaces | None = None,
    most_rounds: int = 0,
    details: bool = False,
    known_to: Side | Knower = "decider",
    check: Check | None = None,
) -> Results:
    """Play one battle for each seed, from the position that `origins` gives it; by default the first.

    A battle under way is taken up as it is `known_to` someone: a side takes hidden enemies to be where they were last
    seen, and expects no more to arrive. It starts with its legal order from `first_orders`. With a `horizon`, it stops
    at the deciding side's first decision so many rounds on, and is observed as it is `seen_as`. One that lasts
    `most_rounds` more is a draw. Results never depend on how battles are split between calls.
    """
    ruleset, count = positions.ruleset, len(seeds)
    ruleset.load_compiled()
    seeds = np.ascontiguousarray(seeds, np.int64)
    origins = np.zeros(count, np.int64) if origins is None else np.ascontiguousarray(origins, np.int64)
    orders = _NO_ORDER.repeat(count) if first_orders is None else np.ascontiguousarray(first_orders)
    if not len(origins) == len(orders) == count or (count and origins.min() < 0):
        raise ValueError("each seed needs one position, and one first order if any has one")
    lineup, results = Lineup(crewing.agents, positions.ruleset), _blank_results(positions.ship_sides(origins))
    controllers = np.ascontiguousarray(np.array(lineup.controllers)[crewing.aboard(results.ship_sides)])
    knower = int(known_to) if isinstance(known_to, Side) else KNOWERS[known_to]
    ledgers, situations = blanks(Ledger, count if details else 0), []
    if details:
        members_down = np.empty(results.hp.shape, np.bool_)
        results.details = Details(ruleset, ledgers, results.rounds, results.ship_sides, members_down)
    with _spare_batch(ruleset) as batch:
        size = battles_at_once(crewing.agents)
        for rows in (slice(start, start + size) for start in range(0, count, size)):
            if check:
                check()
            which = batch.everyone[: len(seeds[rows])]
            battles, slots = batch.battles[: len(which)], batch.slots[: len(which)]
            starts = (origins[rows], orders[rows], seeds[rows], controllers[rows])
            ruleset.kernels.branch(battles, slots, positions.records, *starts, horizon, knower)
            if most_rounds:
                battles["round_limit"] = np.minimum(battles["round_limit"], battles["round_number"] + most_rounds)
            slots["ledger"] = ledgers[rows].ctypes.data + which * ledgers.itemsize if details else 0
            lineup.advance(batch, which, check=check)
            _fill_rows(results, rows, battles, slots)
            if results.details:
                results.details.members_down[rows] = _members_down(positions, origins[rows], battles)
            if horizon:
                situations.append(
                    batch.situations(which[battles["winner"] == Winner.UNDECIDED], seen_as or menu_spaces(ruleset))
                )
    results.situations = np.concatenate(situations) if situations else None
    return results
