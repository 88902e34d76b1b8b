"""The policies that a config may name: the built-in ones, and those that plugins have registered."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from torch import nn

    from vehenv_agents.agent_file import ActionMode

Builder = Callable[[Sequence[str], int], "nn.Module"]
"""Given the observation's column names and a number of outputs, makes a module from the one to the other."""

BUILT_IN: Final[dict[str, ActionMode]] = {"scorer": "menu", "mlp": "seat", "entity": "whole_menu"}
"""With the usual action mode of each."""


class Policy(NamedTuple):
    actor: Builder
    critic: Builder | None


POLICIES: Final[dict[str, Policy]] = {}
