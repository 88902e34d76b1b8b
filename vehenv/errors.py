"""The errors that vehenv raises. Invalid input and an order against the rules are different errors."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_LONGEST_VALUE = 60
_MOST_CHOICES = 45
_ALIKE = 0.65


class Unknown(NamedTuple):
    """A word that names nothing of its kind, such as a `key`, a `role` or a `stock ship`."""

    kind: str
    word: str


@dataclass(frozen=True)
class Problem:
    """One thing wrong with some input, and where it is, as far as that is known."""

    cause: str
    file: str | None = None
    line: int | None = None
    key: str | None = None
    value: str | None = None
    hint: str | None = None
    unknown: Unknown | None = field(default=None, repr=False, compare=False)
    """The word at fault, if that is the cause."""

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.line and f"line {self.line}") if part)
        value = self.value
        if value is not None:
            value = repr(value if len(value) <= _LONGEST_VALUE else value[:_LONGEST_VALUE] + "...")
        text = ": ".join(part for part in (where, self.key, value, self.cause) if part)
        return f"{text}. {self.hint}" if self.hint else text


def hint_for(typed: str, choices: Iterable[str]) -> str | None:
    """The nearest valid spelling, or failing that the choices, if they are few enough to read."""
    spellings = {choice.casefold(): choice for choice in choices}
    if not spellings:
        return None
    near = difflib.get_close_matches(typed[:_LONGEST_VALUE].casefold(), spellings, n=1, cutoff=_ALIKE)
    if near:
        return f"Did you mean {spellings[near[0]]!r}?"
    return f"Choose from: {', '.join(spellings.values())}." if len(spellings) <= _MOST_CHOICES else None


class VehenvError(Exception):
    """Base of the errors that are the user's to mend, and need no traceback."""


class InputError(VehenvError, ValueError):
    """A file, argument or name that cannot be understood. `problems` lists all that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(dict.fromkeys(Problem(each) if isinstance(each, str) else each for each in problems))
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class IllegalOrder(VehenvError):
    """An order against the rules. The battle is unchanged."""

    def __init__(self, order: str, rule: str, reason: str) -> None:
        super().__init__(order, rule, reason)
        self.order, self.rule, self.reason = order, rule, reason

    def __str__(self) -> str:
        return f"{self.order} is illegal: {self.reason} ({self.rule})"


class RollNeeded(VehenvError):
    """The typed-in dice ran out. The battle is unchanged: add this roll and give the order again."""

    def __init__(
        self, count: int, sides: int, purpose: str, ship: str, member: str | None = None, edge: str | None = None
    ) -> None:
        super().__init__(count, sides, purpose, ship, member, edge)
        self.count, self.sides, self.purpose, self.ship = count, sides, purpose, ship
        self.member = member
        self.edge = edge
        """`advantage`, `disadvantage` or None."""
        self.events: Sequence[object] = ()
        """The `Event`s that the rolls so far have led to."""

    @property
    def dice(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}" + (f" with {self.edge}" if self.edge else "")

    def __str__(self) -> str:
        return f"{self.member or self.ship} must roll {self.dice} for {self.purpose}"
