"""Enums that compiled code sees as plain integers, and that carry their own wording."""

from __future__ import annotations

from enum import EnumType, IntEnum
from typing import Any, Final, Self

NONE: Final = -1
"""The value of an index or code that is not set."""


class CodeType(EnumType):
    """Lets a ruleset continue the engine's numbering: `class Verb(VerbCode, after=common.Verb)`.

    `last_in_v0` names the last verb, stance, fact or column that the v0 envs have.
    """

    def __new__(
        cls, name: str, bases: tuple[type, ...], namespace: Any, after: EnumType | None = None, last_in_v0: str = ""
    ) -> CodeType:
        namespace["__first__"] = len(after) if after else 0
        namespace["__last_in_v0__"] = last_in_v0
        return super().__new__(cls, name, bases, namespace)


class Code(IntEnum, metaclass=CodeType):
    """A small integer with a name."""

    @property
    def id(self) -> str:
        """The name as users type it."""
        return self.name.lower()

    @property
    def in_v0(self) -> bool:
        """Whether the v0 envs, and so networks, know of it."""
        last = vars(type(self))["__last_in_v0__"]
        return not last or self <= type(self)[last]

    @classmethod
    def _next(cls) -> Self:
        value = vars(cls)["__first__"] + len(cls.__members__)
        code = int.__new__(cls, value)
        code._value_ = value
        return code


class Phrase(Code):
    """A code that narration can put into words, with the rule that it comes from."""

    rule: str
    text: str

    def __new__(cls, rule: str, text: str = "") -> Self:
        code = cls._next()
        code.rule, code.text = rule, text
        return code


class ColumnCode(Code):
    """A column of an observation, and what it holds."""

    text: str

    def __new__(cls, text: str = "") -> Self:
        code = cls._next()
        code.text = text
        return code


class VerbCode(Code):
    """A verb: its rule, its parameters in the order that the rule gives them, and how the log announces it.

    A parameter that ends in `?` may be left out, and then takes its first value.
    """

    rule: str
    parameters: tuple[str, ...]
    optional: tuple[str, ...]
    text: str

    def __new__(cls, rule: str, parameters: str = "", text: str = "") -> Self:
        code = cls._next()
        code.rule, code.parameters, code.text = rule, tuple(parameters.replace("?", "").split()), text
        code.optional = tuple(name[:-1] for name in parameters.split() if name.endswith("?"))
        return code


class FactCode(Code):
    """A fact: the fixed scale that observations divide it by, and what it means."""

    scale: float
    text: str

    def __new__(cls, scale: float, text: str = "") -> Self:
        code = cls._next()
        code.scale, code.text = scale, text
        return code


def bits(*codes: int) -> int:
    """A constant set of codes, for the functions of `sets.py`."""
    return sum(1 << code for code in set(codes))
