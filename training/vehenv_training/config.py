"""Loading a training config, with all that it refers to, before any training starts."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Final

from vehenv import Agent, Encounter, Problem, load_agent
from vehenv.battle.entity_spaces import OutlineSpaces
from vehenv.battle.spaces import shape_of
from vehenv.crews.lookup import RUN_CONFIG, agent_names
from vehenv.crews.playbook import Scripted
from vehenv.envs.rewards import RewardFunction, RewardWeights, load_reward
from vehenv.envs.tasks import Task
from vehenv.files.house_abilities import with_numbers_folded
from vehenv.files.options import options_record
from vehenv.files.reading import all_errors_at_once, read
from vehenv.files.source import Fields, Place, Text, as_id, overlay, plain
from vehenv.files.validation import FORMAT, Findings, Spec, validate
from vehenv.files.values import real
from vehenv.rulesets.ruleset import Ruleset, get_ruleset
from vehenv_agents.agent_file import Network, crew_policy_of
from vehenv_agents.arena.matches import GENERATED
from vehenv_agents.scorer import ScorerAgent
from vehenv_agents.shipped import load_first_ace
from vehenv_training.schema import BUDGETS, ConfigSpec, PoolSpec
from vehenv_training.sources import Source, as_written, drawn_from, entries, held_out_in, sources_in

DEFAULT_STEPS: Final = 1_000_000
ConfigSource = Mapping[str, Any] | str | os.PathLike[str] | Place
SWEEP_KEYS: Final = ("seeds", "grid")
_MOST_TIME_COST: Final = 0.02
_SIZED_MODES: Final = ("seat", "joint")


class _Opponent(Spec):
    agent: Any
    weight: Annotated[float, real(1e-6, 1e6)] = 1.0


@dataclass(frozen=True)
class TrainingConfig:
    """A checked config. `document` is the same with every default written out."""

    spec: ConfigSpec
    name: str
    ruleset: Ruleset
    sources: tuple[Source, ...]
    opponents: tuple[tuple[Agent, float], ...]
    init: Agent | None
    reward: RewardWeights | RewardFunction
    document: dict[str, Any]
    anchor: Agent | None = None
    held_out: Mapping[str, tuple[Source, ...]] = field(default_factory=dict)

    @property
    def parent(self) -> Network | None:
        """`init`, if its weights are carried on. Any other is imitated."""
        return self.init if isinstance(self.init, Network) and self.init.policy == self.spec.network else None

    @property
    def forebear(self) -> ScorerAgent | None:
        """`init`, or what it hands over to, if that is a scorer whose weights an `entity` network inherits."""
        inherits = self.spec.action_mode == "whole_menu" and self.parent is None and self.spec.crew_policy == "shared"
        last = self.init.fallback if isinstance(self.init, Scripted) else self.init
        return last if inherits and type(last) is ScorerAgent and not last.per_role else None

    @property
    def opponent_names(self) -> list[str]:
        names = [agent.name for agent, _ in self.opponents]
        return [name if names.count(name) == 1 else f"{name}_{index}" for index, name in enumerate(names)]

    def encounters(self, purpose: str, most: int | None = None) -> list[Encounter]:
        """The encounters that were listed, and those generated for one purpose: `most` of each kind, if given."""
        return drawn_from(self.sources, self.ruleset, purpose, self.spec.seed, self.spec.options, most)

    def sample(self, purpose: str, battles: int) -> list[Encounter]:
        """Enough of the training set for so many battles. What it generates is fresh, and equally of each kind."""
        generated = sum(isinstance(source, PoolSpec) for source in self.sources)
        return self.encounters(purpose, max(1, battles // 2 // max(1, generated)))

    @cached_property
    def held_out_encounters(self) -> dict[str, list[Encounter]]:
        """Those that are generated do not depend on the seed, so that every run of a sweep meets the same."""
        return {
            name: drawn_from(sources, self.ruleset, f"held out {name}", 0, self.spec.options, None)
            for name, sources in self.held_out.items()
        }

    @property
    def only_encounter(self) -> Encounter | None:
        return self.sources[0] if len(self.sources) == 1 and isinstance(self.sources[0], Encounter) else None

    @property
    def scored_on(self) -> str:
        """Where a run's final score comes from."""
        return self.only_encounter.name if self.only_encounter else GENERATED


def _with_setting(node: Any, keys: Sequence[str], value: Any, typed: str) -> Fields:
    fields = node if isinstance(node, Mapping) else {}
    key = Text(keys[0])
    key.file, key.line = getattr(typed, "file", None), getattr(typed, "line", None)
    inner = _with_setting(Place(fields).get(key), keys[1:], value, typed) if keys[1:] else value
    merged = overlay(fields, {key: inner})
    merged.file, merged.line = getattr(node, "file", None), getattr(node, "line", None)
    return merged


def _opponents(place: Place) -> list[tuple[Place, float]]:
    """`drilled`, `{drilled: 3, raider: 1}`, or a list of names and `{agent, weight}`."""
    found = []
    for entry in entries(place if place.node is not None else place.holding("drilled")):
        if not isinstance(entry.node, Mapping) or entry.get("lines") is not None:
            found.append((entry, 1.0))
        elif entry.get("agent") is not None:
            found.append((entry.at("agent"), validate(_Opponent, entry).weight))
        else:
            for name, weight in entry.node.items():
                named = entry.at(name)
                found.append(
                    (named.holding(name), validate(_Opponent, named.holding({"agent": name, "weight": weight})).weight)
                )
    if not 0 < len(found) <= Task.MOST_OPPONENTS:
        raise place.error(f"expected 1 to {Task.MOST_OPPONENTS} opponents")
    return found


def _init(place: Place, spec: ConfigSpec, ruleset: Ruleset) -> Agent | None:
    if isinstance(place.node, str) and as_id(place.node) == "scratch":
        return None
    names = ["scratch", *agent_names(ruleset.name)]
    if isinstance(place.node, str) and as_id(place.node) not in names and not Path(as_written(place)).is_absolute():
        raise place.error("no such agent or file", names)
    agent = load_agent(place if place.node is not None else place.holding(spec.init), ruleset.name)
    if spec.network == "scorer" and isinstance(place.node, str) and as_id(place.node) == "ace":
        agent = load_first_ace(ruleset.name)  # the one that is a scorer
    if isinstance(agent, Network) and not (spec.action_mode == "whole_menu" and agent.policy != spec.network):
        mode = "whole_menu" if isinstance(agent.spaces, OutlineSpaces) else agent.spaces.mode.id
        crew_policy = crew_policy_of(agent)
        if (mode, agent.policy, crew_policy) != (spec.action_mode, spec.network, spec.crew_policy):
            keys = f"`actions: {mode}`, `policy: {agent.policy}` and `crew_policy: {crew_policy}`"
            raise place.error(f"to continue from this agent, set {keys}")
    return agent


def _clashes(
    root: Place,
    spec: ConfigSpec,
    sources: Sequence[Source],
    held_out: Mapping[str, Sequence[Source]],
    opponents: int,
    reward: RewardWeights | RewardFunction,
) -> Iterator[Problem]:
    """Parts that are sound, and do not go together."""
    if not sources:
        yield root.at("encounters").problem("expected at least one encounter")
    elif spec.action_mode in _SIZED_MODES and (len(sources) > 1 or not isinstance(sources[0], Encounter)):
        cause = f"`{spec.action_mode}` actions are sized to one encounter, so name just one; or use `menu`"
        yield root.at("encounters").problem(cause)
    elif spec.action_mode in _SIZED_MODES:
        shapes = [
            shape_of([each]) if isinstance(each, Encounter) else None for each in chain(sources, *held_out.values())
        ]
        if len(set(shapes)) > 1:
            cause = f"`{spec.action_mode}` actions fit only encounters that are laid out like the one trained on"
            yield root.at("evaluation", "encounters").problem(f"{cause}; use `menu`")
    if spec.league and opponents + spec.evaluation.times + 1 + spec.league.exploiters > Task.MOST_OPPONENTS:
        yield root.at("league").problem(
            f"opponents, evaluations and exploiters must be under {Task.MOST_OPPONENTS} in all"
        )
    if spec.lookahead and (
        callable(reward) or reward != RewardWeights(hull=reward.hull, time=min(max(reward.time, 0), _MOST_TIME_COST))
    ):
        yield root.at("reward").problem(
            f"`lookahead` reads the critic as a chance to win, so set only `hull`, and `time` up to {_MOST_TIME_COST}"
        )


def open_config(
    source: ConfigSource, settings: Mapping[str, Any] | None = None, options: Mapping[str, Any] | None = None
) -> Place:
    """A config as it was typed, with `settings` and `options` written in. A run folder stands for its own."""
    if isinstance(source, Place):
        root = source
    elif isinstance(source, Mapping):
        root = Place(source)
    else:
        root = read(Path(source, RUN_CONFIG) if os.path.isdir(source) else Path(source))  # noqa: PTH112 (a long name raises)
    for key, value in (settings or {}).items():
        node = root.node
        if as_id(key) in BUDGETS:  # a new budget replaces one of any kind
            node = overlay(node, dict.fromkeys(BUDGETS))
        root = root.holding(_with_setting(node, key.split("."), value, key))
    for key, value in (options or {}).items():
        root = root.holding(_with_setting(root.node, ["options", key], value, key))
    return root


@all_errors_at_once()
def load_config(
    source: ConfigSource, settings: Mapping[str, Any] | None = None, options: Mapping[str, Any] | None = None
) -> TrainingConfig:
    """Read and check a config.

    `settings` replace its values, by dotted keys such as `ppo.learning_rate`; `options` add to its house rules.
    """
    root = open_config(source, settings, options)
    if root.get("players") is not None or root.get("lines") is not None:
        raise root.error("this is an encounter or a playbook, not a training config")
    for key in SWEEP_KEYS:
        if root.get(key) is not None:
            raise root.at(key).error("this makes the config a sweep of several runs; start it with `vehenv sweep`")
    ruleset, findings, listed, sources = get_ruleset(root.at("ruleset")), Findings(), root.at("encounters"), []
    with findings.collecting():
        typed = root.at("options").holding(root.get("options") or {})
        options_record(ruleset.options, ruleset.verbs, typed.holding(with_numbers_folded(typed)))
        sources = sources_in(listed, ruleset, root.get("options") or {})
    opponents = []
    with findings.collecting():
        for place, weight in (rivals := _opponents(root.at("opponents"))):
            with findings.collecting():
                opponents.append((load_agent(place, ruleset.name), weight))
    with findings.collecting():
        anchor = None if root.get("anchor") is None else load_agent(root.at("anchor"), ruleset.name)
    with findings.collecting():
        reward = load_reward(root.at("reward"))
    with findings.collecting():
        spec = validate(ConfigSpec, root)
        init = _init(root.at("init"), spec, ruleset)
    findings.raise_any()

    if listed.node is None and spec.action_mode in _SIZED_MODES:
        sources = sources_in(listed.holding(f"{ruleset.name}/duel"), ruleset, root.get("options") or {})
    sets = held_out_in(root.at("evaluation", "encounters"), sources, ruleset, root.get("options") or {})
    held_out = {name: tuple(each for each, _ in members) for name, members in sets.items()}
    findings.problems += _clashes(root, spec, [each for each, _ in sources], held_out, len(opponents), reward)
    findings.raise_any()

    spec = spec.model_copy(update={"steps": spec.steps or (None if spec.ship_turns or spec.minutes else DEFAULT_STEPS)})
    names = agent_names(ruleset.name)
    name = spec.name or (Path(root.file).stem if root.file else ruleset.name)
    loaded = {"encounters", "init", "anchor", "opponents", "reward", "evaluation"}
    evaluation = spec.evaluation.model_dump(exclude={"encounters"})
    if sets:
        evaluation["encounters"] = {name: [written for _, written in members] for name, members in sets.items()}
    document = spec.model_dump(mode="json", exclude=loaded, warnings=False) | {
        "format": FORMAT,
        "name": name,
        "ruleset": ruleset.name,
        "actions": spec.action_mode,
        "policy": spec.network,
        "encounters": [written for _, written in sources],
        "evaluation": evaluation,
        "init": as_written(root.at("init"), ["scratch", *names]) or spec.init,
        "anchor": as_written(root.at("anchor"), names),
        "opponents": [{"agent": as_written(place, names), "weight": weight} for place, weight in rivals],
        "reward": reward.model_dump() if isinstance(reward, RewardWeights) else plain(root.get("reward")),
    }
    document = {key: value for key, value in document.items() if value is not None}
    training = tuple(each for each, _ in sources)
    return TrainingConfig(spec, name, ruleset, training, tuple(opponents), init, reward, document, anchor, held_out)
