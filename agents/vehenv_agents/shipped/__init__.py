"""The trained agents that come with vehenv."""

from functools import cache
from pathlib import Path
from typing import Final

from vehenv import InputError
from vehenv.crews.playbook import Scripted
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.agent_file import load_network
from vehenv_agents.scorer import ScorerAgent

HULL_WEIGHT: Final = 0.5
"""In the reward that the aces are trained on, where a win is 1."""


class Guided(Scripted, ScorerAgent):
    """A `scorer` that was trained on no story, behind the stock lines that pursue objectives and spend abilities."""

    def __init__(self, network: ScorerAgent) -> None:
        ScorerAgent.__init__(self, network.name, network.ruleset, network.weights, network.per_role, network.notes)
        self.lines, self.fallback = network.ruleset.guiding_lines, network


def _load(ruleset: str, notes: str, *names: str) -> ScorerAgent:
    """A ruleset from another package keeps its own in its stock folder."""
    folders = Path(__file__).parent / ruleset, get_ruleset(ruleset).stock
    paths = (folder / f"{name}.safetensors" for name in names for folder in folders)
    path = next((each for each in paths if each.exists()), None)
    if path is None:
        raise InputError(f"there is no ace for {ruleset}; name another agent, such as drilled")
    ace = load_network(path, ruleset)
    assert isinstance(ace, ScorerAgent)
    ace.notes = notes
    return ace if ace.sees_whole_menus else Guided(ace)


@cache
def load_ace(ruleset: str) -> ScorerAgent:
    return _load(ruleset, "The shipped trained network; the default for the enemies.", "ace", "ace-1")


@cache
def load_first_ace(ruleset: str) -> ScorerAgent:
    return _load(ruleset, "The first trained network, which sees totals and not ships.", "ace-1", "ace")
