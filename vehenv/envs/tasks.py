"""What a learner is set to do, from an env's arguments."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final

from vehenv.battle.entity_spaces import EntitySpaces
from vehenv.battle.spaces import MODES, AnySpaces, Spaces, shape_of
from vehenv.crews.agent import Agent
from vehenv.crews.lookup import AgentSource, load_agent
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import EncounterSource, load_encounter
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.running.episodes import MAX_OPPONENTS
from vehenv.engine.state import MAX_SHIPS, Side
from vehenv.envs.rewards import RewardFunction, RewardSource, RewardWeights, load_reward
from vehenv.errors import InputError
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import SWITCHES, parse_choice, parse_whole
from vehenv.rulesets.ruleset import get_ruleset

SIDES: Final = {side.id: int(side) for side in Side} | {"either": NONE}
RENDER_MODES: Final = ("ansi", "rgb_array")
EncounterSources = EncounterSource | Sequence[EncounterSource]


def load_encounters(sources: Any, options: Mapping[str, Any] | None) -> list[Encounter]:
    """One, or a list of them."""
    return [load_encounter(each, options) for each in (sources if isinstance(sources, list | tuple) else [sources])]


def _mode(version: int, actions: str, v1_arguments: Mapping[str, object]) -> Mode:
    with blaming(Place(version, "version")):
        is_v1 = parse_whole(version, 0, 1) == 1
    for key, value in v1_arguments.items():
        if value is not None and not is_v1:
            raise Place(value, key).error("only the v1 envs take this")
    with blaming(Place(actions, "actions")):
        if is_v1:
            return parse_choice(actions, dict.fromkeys(("seat", "menu"), Mode.ENTITY), "action mode in v1")
        return parse_choice(actions, MODES, "action mode")


@dataclass(frozen=True)
class Task:
    MOST_OPPONENTS: ClassVar[int] = MAX_OPPONENTS

    encounters: Sequence[Encounter]
    opponents: Sequence[tuple[Agent, float]]
    """With none, the learner crews both sides."""
    side: int
    mode: Mode
    reward: RewardWeights | RewardFunction
    options: Mapping[str, Any] | None = None
    """The house rules for any encounter that a reset brings."""
    facts: bool = True
    max_ships: int = MAX_SHIPS

    @classmethod
    def from_arguments(
        cls,
        ruleset: str,
        encounter: EncounterSources | None = None,
        opponent: AgentSource = "drilled",
        side: str = "enemies",
        actions: str = "seat",
        options: Mapping[str, Any] | None = None,
        reward: RewardSource = None,
        version: int = 0,
        facts: bool | None = None,
        max_ships: int | None = None,
    ) -> Task:
        """From an env's keyword arguments."""
        name = get_ruleset(ruleset).name
        encounters = load_encounters(encounter if encounter or encounter in ([], ()) else f"{name}/duel", options)
        if not encounters or any(each.ruleset.name != name for each in encounters):
            raise InputError(f"this env plays {name} encounters, and needs at least one")
        with blaming(Place(side, "side")):
            learner = parse_choice(side, SIDES, "side")
        mode = _mode(version, actions, {"facts": facts, "max_ships": max_ships})
        with blaming(Place(facts, "facts")):
            has_facts = facts is None or parse_choice(facts, SWITCHES, "setting")
        with blaming(Place(max_ships, "max_ships")):
            most = MAX_SHIPS if max_ships is None else parse_whole(max_ships, 2, MAX_SHIPS)
        opponents = [(load_agent(Place(opponent, "opponent"), name), 1.0)]
        return cls(encounters, opponents, learner, mode, load_reward(reward), options, has_facts, most)

    def spaces(self) -> AnySpaces:
        ruleset = self.encounters[0].ruleset
        if self.mode != Mode.ENTITY:
            return Spaces(ruleset, self.mode, None if self.mode == Mode.MENU else shape_of(self.encounters))
        spaces = EntitySpaces(ruleset, self.facts, self.max_ships)
        for encounter in self.encounters:
            refuse_misfit(spaces, encounter)
        return spaces


def refuse_misfit(spaces: AnySpaces, encounter: Encounter) -> None:
    if encounter.ruleset is not spaces.ruleset:
        raise InputError(f"this env plays {spaces.ruleset.name}, and {encounter.name} is {encounter.ruleset.name}")
    if misfits := spaces.misfits(encounter):
        mend = "" if spaces.mode == Mode.ENTITY else ". List it in the env's `encounter`, or use a v1 env"
        raise InputError(f"{encounter.name} does not fit this env's spaces: it has {'; '.join(misfits)}{mend}")


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise Place(mode, "render_mode").error("no such render mode", RENDER_MODES)
    return mode


def checked_options(options: Mapping[str, Any] | None, known: Collection[str]) -> Mapping[str, Any]:
    """Those of a reset."""
    for key in options or ():
        if key not in known:
            cause = f"a reset has no such option, only {' and '.join(known)}. House rules go to `make`, as `options`"
            raise InputError(Place(None, f"options.{key}").problem(cause, known, str(key)))
    return options or {}
