"""One small random change to a playbook. What a line may say is up to a vocabulary."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np
from numpy.random import Generator

L = TypeVar("L")
T = TypeVar("T")


def pick(random: Generator, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
    if weights is None:
        return items[int(random.integers(len(items)))]
    return items[int(random.choice(len(items), p=np.divide(weights, np.sum(weights, dtype=float), dtype=float)))]


@dataclass(frozen=True)
class Mix:
    """The relative odds of each change, and the odds that a line which is added or moved goes first, or last."""

    add: float
    alter: float
    move: float
    drop: float
    first: float
    last: float


class Vocabulary(Protocol[L]):
    @property
    def mix(self) -> Mix: ...

    def new_line(self, random: Generator) -> L | None:
        """None if it has nothing to say."""

    def altered(self, line: L, random: Generator) -> L: ...

    def may_change(self, line: L) -> bool: ...


def _insert(lines: list[L], line: L, mix: Mix, random: Generator) -> None:
    anywhere = int(random.integers(len(lines) + 1))
    lines.insert(pick(random, (0, len(lines), anywhere), (mix.first, mix.last, 1 - mix.first - mix.last)), line)


def mutate(before: Sequence[L], vocabulary: Vocabulary[L], most: int, random: Generator) -> tuple[L, ...]:
    """With one line added, altered, moved or dropped. A playbook that has its `most` lines drops one to add one."""
    lines, mix = list(before), vocabulary.mix
    places = [place for place, line in enumerate(lines) if vocabulary.may_change(line)]
    change = pick(random, ("add", "alter", "move", "drop"), (mix.add, mix.alter, mix.move, mix.drop))
    if change == "add" or not places:
        if (new := vocabulary.new_line(random)) is not None:
            if len(lines) >= most:
                del lines[pick(random, places or [-1])]
            _insert(lines, new, mix, random)
    else:
        line = lines.pop(place := pick(random, places))
        if change == "alter":
            lines.insert(place, vocabulary.altered(line, random))
        elif change == "move":
            _insert(lines, line, mix, random)
    return tuple(dict.fromkeys(lines))
