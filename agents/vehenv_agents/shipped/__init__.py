"""The trained agents that come with vehenv."""

from functools import cache
from pathlib import Path

from vehenv import InputError
from vehenv.crews.playbook import Scripted
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.agent_file import load_network
from vehenv_agents.scorer import ScorerAgent


class Ace(Scripted, ScorerAgent):
    """A network that was trained on no story, behind the stock lines that pursue objectives and spend abilities."""

    def __init__(self, network: ScorerAgent) -> None:
        notes = "The shipped trained network; the default for the enemies."
        ScorerAgent.__init__(self, network.name, network.ruleset, network.weights, network.per_role, notes)
        self.lines, self.fallback = network.ruleset.guiding_lines, network


@cache
def load_ace(ruleset: str) -> ScorerAgent:
    """A ruleset from another package keeps its own in its stock folder."""
    paths = (folder / "ace.safetensors" for folder in (Path(__file__).parent / ruleset, get_ruleset(ruleset).stock))
    path = next((each for each in paths if each.exists()), None)
    if path is None:
        raise InputError(f"there is no ace for {ruleset}; name another agent, such as drilled")
    ace = load_network(path, ruleset)
    assert isinstance(ace, ScorerAgent)
    return Ace(ace)
