"""`python -m benchmarks.solved_duel AGENT...`: each agent's regret in a duel that is solved exactly.

The engine plays every order on every roll of the dice, which gives the whole game as a graph. An agent's regret is what
a perfect player would score in its place, less what it scores against the best reply to it. It must not use chance.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import vehenv
from vehenv.battle.batch import Batch, Battles, Orders
from vehenv.battle.entity_spaces import outline_spaces
from vehenv.crews.checking import ask
from vehenv.crews.playbook import as_scripted
from vehenv.engine.journal import Edge, Journal, TapeFault
from vehenv.engine.records import as_bytes, as_records, assign, blanks, copy_of, from_bytes, stack
from vehenv.engine.state import Side, Winner
from vehenv.simulation import Positions

DUEL = Path(__file__).parent / "encounters/solved-duel.yaml"
SCORES = {Winner.PLAYERS: 1.0, Winner.DRAW: 0.5, Winner.ENEMIES: 0.0}
AT_ONCE = 512


class Node(NamedTuple):
    side: int
    outcomes: list[Counter[bytes]]
    """By row of its menu: the chance of each position that follows."""


@cache
def totals_of(count: int, sides: int, edge: int) -> dict[int, float]:
    """Their chances. With an edge, the die is the better or the worse of two."""
    faces = np.arange(1, sides + 1)
    if edge != Edge.NEITHER:
        ways = 2 * (faces if edge == Edge.ADVANTAGE else faces[::-1]) - 1
        return dict(zip(faces.tolist(), (ways / sides**2).tolist(), strict=True))
    chances = np.ones(1)
    for _ in range(count):
        chances = np.convolve(chances, np.full(sides, 1 / sides))
    return dict(enumerate(chances.tolist(), count))


class Game:
    """A position is the bytes of a battle's record, up to the end of its last ship."""

    def __init__(self, battle: vehenv.Battle) -> None:
        self._ruleset, self._start = battle.encounter.ruleset, copy_of(battle.as_batch().battles)
        ships, offset = self._start.dtype.fields["ships"][:2]  # type: ignore[index]
        self._size = offset + ships.base.itemsize * len(battle.encounter.ships)
        self._journals = blanks(Journal, 1)
        self.first = self._position(self._start)
        self.nodes: dict[bytes, Node] = {}
        self.scores: dict[bytes, float] = {}
        pending = [self.first]
        while pending:
            if (position := pending.pop()) not in self.nodes and position not in self.scores:
                pending += self._expand(position)

    def _position(self, battles: Battles) -> bytes:
        battles["journal"] = battles["orders_this_turn"] = battles["ships"]["crew"]["rolls"] = 0
        return as_bytes(battles)[0, : self._size].tobytes()

    def _battle(self, position: bytes) -> Battles:
        data = as_bytes(self._start).copy()
        data[0, : self._size] = np.frombuffer(position, np.uint8)
        return from_bytes(data, self._start.dtype)

    def _played(self, position: bytes, order: Orders, dice: tuple[int, ...] = ()) -> Iterator[tuple[bytes, float]]:
        battles, (journal,) = self._battle(position), as_records(self._journals, Journal)
        assign(journal, typed=True, tape_length=len(dice), tape_used=0, length=0, fault=TapeFault.SOUND)
        self._journals["tape"]["total"][0, : len(dice)] = dice
        battles["journal"] = self._journals.ctypes.data
        self._ruleset.kernels.play(battles, order)
        if journal.fault == TapeFault.SOUND:
            yield self._position(battles), 1.0
            return
        assert journal.fault == TapeFault.RAN_OUT
        wanted = journal.entries[journal.faulty_entry]
        for total, chance in totals_of(wanted.count, wanted.sides, wanted.edge).items():
            yield from ((after, chance * rest) for after, rest in self._played(position, order, (*dice, total)))

    def _expand(self, position: bytes) -> list[bytes]:
        batch = Batch(self._ruleset, self._battle(position))
        if (winner := batch.battles["winner"][0]) != Winner.UNDECIDED:
            self.scores[position] = SCORES[winner]
            return []
        batch.observe(batch.everyone, outline_spaces(self._ruleset))
        outcomes = [Counter[bytes]() for _ in range(batch.slots["row_count"][0])]
        for row, chances in enumerate(outcomes):
            for after, chance in self._played(position, copy_of(np.ascontiguousarray(batch.slots["rows"][:, row]))):
                chances[after] += chance  # type: ignore[assignment]
        self.nodes[position] = Node(int(Positions.of_batch(batch).deciders(batch.everyone)[0]), outcomes)
        return [after for chances in outcomes for after in chances]

    def choices(self, name: str, side: Side) -> dict[bytes, int]:
        """An agent's row in each of a side's positions. An order for a later seat passes this one."""
        agent = as_scripted(vehenv.load_agent(name, self._ruleset.name), self._ruleset)
        own, rows = [position for position, node in self.nodes.items() if node.side == side], list[int]()
        for start in range(0, len(own), AT_ONCE):
            batch = Batch(self._ruleset, stack(list(map(self._battle, own[start : start + AT_ONCE]))))
            orders = ask(agent, vehenv.Decisions(batch, batch.everyone))
            batch.observe(batch.everyone, outline_spaces(self._ruleset))
            rows += batch.rows_of(batch.everyone, orders).tolist()
        return dict(zip(own, rows, strict=True))

    def value(self, fixed: Mapping[bytes, int]) -> float:
        """The players' score, if every choice that is not fixed is the best for its side."""

        @cache
        def of(position: bytes) -> float:
            if position in self.scores:
                return self.scores[position]
            side, outcomes = self.nodes[position]
            tried = [outcomes[fixed[position]]] if position in fixed else outcomes
            values = [sum(chance * of(after) for after, chance in chances.items()) for chances in tried]
            return max(values) if side == Side.PLAYERS else min(values)

        return of(self.first)


def main() -> None:
    encounter = vehenv.load_encounter(DUEL)
    game = Game(vehenv.Battle(encounter, 0, [sheet.name for sheet in encounter.ships]))
    best = game.value({})
    print(f"{len(game.nodes):,} positions. With perfect play, the ship that goes first scores {best:.4f}.")
    for name in sys.argv[1:]:
        first, second = (game.choices(name, side) for side in Side)
        regrets = best - game.value(first), game.value(second) - best
        print("{}: regret {:.4f} going first, and {:.4f} going second;".format(name, *regrets), end=" ")
        print(f"against itself the first scores {game.value(first | second):.4f}")


if __name__ == "__main__":
    main()
