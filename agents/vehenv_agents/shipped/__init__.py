"""The trained agents that come with vehenv."""

from functools import cache
from pathlib import Path

from vehenv import Agent, InputError
from vehenv_agents.agent_file import load_network


@cache
def load_ace(ruleset: str) -> Agent:
    path = Path(__file__).parent / ruleset / "ace.safetensors"
    if not path.exists():
        raise InputError(f"there is no ace for {ruleset}; name another agent, such as drilled")
    ace = load_network(path, ruleset)
    ace.notes = "The shipped trained network; the default for the enemies."
    return ace
