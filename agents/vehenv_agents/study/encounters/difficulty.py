"""Words for how hard a fight is. A lost fight can end a campaign, so losing one in five is already deadly."""

from __future__ import annotations

from typing import Final, NamedTuple


class Grade(NamedTuple):
    """A fight has this grade if the party loses less than `below` of the time. `balance` aims at `middle`."""

    below: float
    middle: float


GRADES: Final = {
    "trivial": Grade(0.01, 0.005),
    "easy": Grade(0.05, 0.03),
    "medium": Grade(0.10, 0.075),
    "hard": Grade(0.20, 0.15),
    "deadly": Grade(0.50, 0.35),
    "overwhelming": Grade(2.0, 0.65),
}


def difficulty_of(losses: float) -> str:
    """`losses` is the share of battles that the party loses, with a draw as half."""
    return next(word for word, grade in GRADES.items() if losses < grade.below)
