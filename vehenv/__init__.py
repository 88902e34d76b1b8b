"""Crewed vehicle combat from tabletop RPGs. Importing it registers the Gymnasium envs."""

from vehenv.agent import Agent, Decisions, propose
from vehenv.battle import Battle
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.generating import generate_encounter
from vehenv.encounters.loading import load_encounter
from vehenv.envs import aec_env
from vehenv.envs import register_envs as _register_envs
from vehenv.errors import IllegalOrder, InputError, Problem, RollNeeded, VehenvError
from vehenv.fights import fight
from vehenv.lookup import load_agent, register_agent
from vehenv.narration import Event, Roll, transcript
from vehenv.orders import Order
from vehenv.plugins import load_plugin
from vehenv.rewards import Transitions, register_reward

__all__ = [
    "Agent",
    "Battle",
    "Decisions",
    "Encounter",
    "Event",
    "IllegalOrder",
    "InputError",
    "Order",
    "Problem",
    "Roll",
    "RollNeeded",
    "Transitions",
    "VehenvError",
    "aec_env",
    "fight",
    "generate_encounter",
    "load_agent",
    "load_encounter",
    "load_plugin",
    "propose",
    "register_agent",
    "register_reward",
    "transcript",
]

_register_envs()
