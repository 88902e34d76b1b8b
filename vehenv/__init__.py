"""Crewed vehicle combat from tabletop RPGs. Importing it registers the Gymnasium envs."""

from vehenv.battle.battle import Battle
from vehenv.battle.briefing import brief
from vehenv.battle.narration import Event, Roll, transcript
from vehenv.battle.orders import Order
from vehenv.crews.agent import Agent, Decisions
from vehenv.crews.asking import propose
from vehenv.crews.fights import fight
from vehenv.crews.lookup import load_agent, register_agent
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.generating import generate_encounter
from vehenv.encounters.loading import load_encounter
from vehenv.envs import aec_env
from vehenv.envs import register_envs as _register_envs
from vehenv.envs.naming import as_agent
from vehenv.envs.rewards import register_reward
from vehenv.envs.snapshots import Snapshot
from vehenv.envs.transitions import Transitions
from vehenv.errors import IllegalOrder, InputError, Problem, RollNeeded, VehenvError
from vehenv.files.plugins import load_plugin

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
    "Snapshot",
    "Transitions",
    "VehenvError",
    "aec_env",
    "as_agent",
    "brief",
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
