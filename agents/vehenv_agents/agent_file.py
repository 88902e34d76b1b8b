"""Agent files: safetensors weights, with JSON metadata that names every input. Nothing in one can run code."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from vehenv import InputError, Problem
from vehenv.battle.entity_spaces import OutlineSpaces, outline_spaces
from vehenv.battle.spaces import MODES, Shape, Spaces
from vehenv.crews.lookup import RUN_AGENT
from vehenv.files.source import Place
from vehenv.files.validation import FORMAT, blaming, parse_format
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.entity import EntityAgent, entity_inputs
from vehenv_agents.members import MembersAgent, Post, Roster
from vehenv_agents.mlp import MlpAgent
from vehenv_agents.scorer import ScorerAgent, Weights, realigned, scorer_inputs

MAX_AGENT_BYTES: Final = 2 << 30
_METADATA_KEY: Final = "vehenv"
_PROBES: Final = 128  # observations on which new weights are tried

Network = ScorerAgent | MlpAgent | MembersAgent
CrewPolicyName = Literal["shared", "per_role", "per_member"]
ActionMode = Literal["whole_menu", "menu", "seat", "joint"]


class _Version(BaseModel):
    format: int


class Card(BaseModel):
    """All that an agent file says about its weights."""

    model_config = ConfigDict(frozen=True)

    format: int = FORMAT
    ruleset: str
    policy: str
    """`entity`, `scorer`, `mlp`, or a plugin's."""
    actions: ActionMode
    crew_policy: CrewPolicyName
    posts: list[Post] = Field(default_factory=list)
    """With `per_member`, whose each actor is."""
    observations: Literal["ship", "station"] = "ship"
    inputs: dict[str, list[str]]
    shape: Shape | None = None
    trained_on: str = ""
    training: dict[str, Any] = Field(default_factory=dict)
    """Notes for the reader, such as the steps taken."""
    crc32: int | None = None
    """Of the weights, in the order of their names."""


PLAYERS: Final[dict[str, Callable[[str, Spaces, Weights, bool, str], MlpAgent]]] = {"mlp": MlpAgent}
"""By policy, what plays the networks that know their inputs by position. A plugin's policy adds its own."""


def inputs_of(spaces: Spaces | OutlineSpaces, policy: str) -> dict[str, list[str]]:
    if isinstance(spaces, OutlineSpaces):
        return entity_inputs(spaces.ruleset)
    if policy == "scorer":
        return scorer_inputs(spaces.ruleset)
    return {"observations": list(spaces.observation_names), "actions": list(spaces.action_names)}


def write_network(path: Path, card: Card, weights: Weights) -> None:
    tensors = {name: np.ascontiguousarray(each) for name, each in weights.items()}
    text = card.model_copy(update={"format": FORMAT, "crc32": _checksum(tensors)}).model_dump_json()
    write_file(path, save(tensors, metadata={_METADATA_KEY: text}))


def _checksum(weights: Weights) -> int:
    return zlib.crc32(b"".join(weights[name].tobytes() for name in sorted(weights)))


def read_network(path: Path) -> tuple[Card, Weights]:
    if path.stat().st_size > MAX_AGENT_BYTES:
        raise InputError(f"larger than the limit of {MAX_AGENT_BYTES >> 30} GiB")
    with safe_open(path, "numpy") as file:
        text = (file.metadata() or {}).get(_METADATA_KEY, "")
        weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
    with blaming(Place(None, "format")):
        parse_format(_Version.model_validate_json(text).format)
    card = Card.model_validate_json(text)
    if card.crc32 not in (None, _checksum(weights)):
        raise ValueError("the weights are not those that were written")
    return card, weights


def network_of(name: str, card: Card, weights: Weights) -> Network:
    ruleset, per_role = get_ruleset(card.ruleset), card.crew_policy == "per_role"
    if card.actions == "whole_menu":
        weights, spaces = realigned(weights, card.inputs, entity_inputs(ruleset)), outline_spaces(ruleset)
        if card.crew_policy == "per_member":
            return MembersAgent(name, spaces, weights, Roster(spaces, card.posts, card.observations == "station"))
        return EntityAgent(name, ruleset, weights, per_role)
    if card.policy == "scorer":
        return ScorerAgent(name, ruleset, realigned(weights, card.inputs, scorer_inputs(ruleset)), per_role)
    flat = Spaces(ruleset, MODES[card.actions], card.shape)
    if card.policy not in PLAYERS:
        raise InputError(f"this agent's policy is {card.policy!r}; pass the --plugin that registers it")
    if inputs_of(flat, card.policy) != card.inputs:
        raise InputError("this agent was trained on other observation columns or actions than this vehenv has")
    return PLAYERS[card.policy](name, flat, weights, per_role, card.trained_on)


def crew_policy_of(network: Network) -> CrewPolicyName:
    return "per_member" if isinstance(network, MembersAgent) else "per_role" if network.per_role else "shared"


def _try_out(network: Network) -> None:
    """Fail now, and not in mid-battle, if the weights do not fit together."""
    if isinstance(network, ScorerAgent):
        network.network  # noqa: B018 (laying the actors out checks them, and needs nothing compiled)
        outputs = network.value(np.ones((1, network.spaces.without_rows[1]), np.float32))
    elif isinstance(network, MembersAgent):
        outputs = np.concatenate([actor.network.weights for actor in network.actors])
    else:
        floats, flags = network.spaces.sizes
        observations = np.eye(floats, dtype=np.float32)[:_PROBES]
        outputs = network.logits(observations, np.ones((len(observations), flags), bool))
    if not np.isfinite(outputs).all():
        raise ValueError("its weights are not finite")


def load_network(path: Path, ruleset: str) -> Network:
    """Read an agent file for a battle of the given ruleset."""
    try:
        card, weights = read_network(path)
        if card.ruleset != ruleset:
            raise InputError(f"this agent plays {card.ruleset}, and the battle is {ruleset}")
        network = network_of(path.parent.name if path.name == RUN_AGENT else path.stem, card, weights)
        _try_out(network)
    except InputError as error:
        raise InputError(*(Problem(each.cause, str(path)) for each in error.problems)) from None
    except (SafetensorError, OSError, ValidationError, ValueError, LookupError, TypeError, AssertionError):
        raise InputError(Problem("this is not a vehenv agent file, or it is cut short or damaged", str(path))) from None
    return network
