"""Loading a training config, with all that it refers to, before any training starts."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Final

from pydantic import Field

from vehenv import Agent, Encounter, Problem, generate_encounter, load_agent, load_encounter
from vehenv.crews.lookup import agent_names
from vehenv.crews.playbook import Scripted
from vehenv.envs.rewards import RewardFunction, RewardWeights, load_reward
from vehenv.envs.tasks import Task
from vehenv.files.house_abilities import with_numbers_folded
from vehenv.files.options import options_record
from vehenv.files.reading import all_errors_at_once, read
from vehenv.files.source import Fields, Place, Text, as_id, overlay, plain
from vehenv.files.validation import FORMAT, Findings, Spec, blaming, validate
from vehenv.files.values import Prose, parse_choice, real, whole
from vehenv.rulesets.ruleset import Ruleset, get_ruleset
from vehenv_agents.agent_file import Network
from vehenv_agents.entity import EntityAgent
from vehenv_agents.scorer import ScorerAgent
from vehenv_agents.shipped import load_first_ace
from vehenv_training.evening import evened
from vehenv_training.schema import BUDGETS, ConfigSpec, PoolSpec

DEFAULT_STEPS: Final = 1_000_000
RUN_CONFIG: Final = "config.yaml"
ConfigSource = Mapping[str, Any] | str | os.PathLike[str] | Place
SWEEP_KEYS: Final = ("seeds", "grid")
_MOST_TIME_COST: Final = 0.02
_SIZED_MODES: Final = ("seat", "joint")


class _Generated(Spec):
    generate: PoolSpec = Field(default_factory=PoolSpec)


class _Repeated(Spec):
    encounter: Prose
    count: Annotated[int, whole(1, 500)] = 1


class _Opponent(Spec):
    agent: Any
    weight: Annotated[float, real(1e-6, 1e6)] = 1.0


@dataclass(frozen=True)
class TrainingConfig:
    """A checked config. `document` is the same with every default written out."""

    spec: ConfigSpec
    name: str
    ruleset: Ruleset
    sources: tuple[Encounter | PoolSpec, ...]
    opponents: tuple[tuple[Agent, float], ...]
    init: Agent | None
    reward: RewardWeights | RewardFunction
    document: dict[str, Any]
    anchor: Agent | None = None

    @property
    def parent(self) -> Network | None:
        """`init`, if its weights are carried on. Any other is imitated."""
        return self.init if isinstance(self.init, Network) and self.init.policy == self.spec.network else None

    @property
    def forebear(self) -> ScorerAgent | None:
        """`init`, or what it hands over to, if that is a scorer whose weights an `entity` network inherits."""
        inherits = self.spec.action_mode == "whole_menu" and self.parent is None
        last = self.init.fallback if isinstance(self.init, Scripted) else self.init
        return last if inherits and type(last) is ScorerAgent and not last.per_role else None

    @property
    def opponent_names(self) -> list[str]:
        names = [agent.name for agent, _ in self.opponents]
        return [name if names.count(name) == 1 else f"{name}_{index}" for index, name in enumerate(names)]

    def encounters(self, purpose: str, most: int | None = None) -> list[Encounter]:
        """The encounters that were listed, and those generated for one purpose: `most` of each kind, if given."""
        pool = []
        for number, source in enumerate(self.sources):
            if isinstance(source, Encounter):
                pool.append(source)
                continue
            arguments: dict[str, Any] = {"seed": self.spec.seed, "settings": source, "options": self.spec.options}
            for index in range(most or source.count):
                encounter = generate_encounter(self.ruleset.name, index, purpose=f"{purpose} {number}", **arguments)
                pool.append(evened(encounter, index) if source.even else encounter)
        return pool


def _with_setting(node: Any, keys: Sequence[str], value: Any, typed: str) -> Fields:
    fields = node if isinstance(node, Mapping) else {}
    key = Text(keys[0])
    key.file, key.line = getattr(typed, "file", None), getattr(typed, "line", None)
    inner = _with_setting(Place(fields).get(key), keys[1:], value, typed) if keys[1:] else value
    merged = overlay(fields, {key: inner})
    merged.file, merged.line = getattr(node, "file", None), getattr(node, "line", None)
    return merged


def _entries(place: Place) -> list[Place]:
    return [place.at(index) for index in range(len(place.node))] if isinstance(place.node, list | tuple) else [place]


def _as_written(place: Place, names: Collection[str] = ()) -> Any:
    """A path is made absolute, so that the resolved config means the same from inside the run folder."""
    if isinstance(place.node, Mapping) and place.get("then") is not None:
        return plain(overlay(place.node, {"then": _as_written(place.at("then"), names)}))
    is_path = isinstance(place.node, str | os.PathLike) and as_id(str(place.node)) not in names
    if is_path and os.path.exists(place.folder / place.node):  # noqa: PTH110 (`Path.exists` raises for a long name)
        return str((place.folder / place.node).resolve())
    return plain(place.node)


def _source(place: Place, ruleset: Ruleset, options: Mapping[str, Any]) -> tuple[Encounter | PoolSpec, Any]:
    node = place.node
    if node is None or (isinstance(node, str) and as_id(node) in ("generate", "generator")):
        node = {}
    if isinstance(node, Mapping) and place.get("players") is None:
        pool = validate(_Generated, place.holding(node)).generate
        for hull in _entries(place.at("generate", "hulls")) if pool.hulls else ():
            with blaming(hull):
                parse_choice(hull.node, ruleset.stock_ships, "hull")
        return pool, {"generate": pool.model_dump(mode="json", warnings=False)}
    return listed_encounter(place, ruleset, options), _as_written(place)


def listed_encounter(place: Place, ruleset: Ruleset, options: Mapping[str, Any]) -> Encounter:
    """An entry of a config's `encounters`: a path from the config's folder, a stock id or the encounter itself."""
    written = _as_written(place)
    if isinstance(place.node, Mapping | Encounter):
        encounter = load_encounter(place.node, options)
    elif isinstance(written, str) and (Path(written).is_absolute() or as_id(written) in ruleset.stock_encounters):
        encounter = load_encounter(written, options)
    else:
        raise place.error("no such file or stock encounter", ruleset.stock_encounters)
    if encounter.ruleset is not ruleset:
        raise place.error(f"this encounter is {encounter.ruleset.name}, and the config is {ruleset.name}")
    return encounter


def _opponents(place: Place) -> list[tuple[Place, float]]:
    """`drilled`, `{drilled: 3, raider: 1}`, or a list of names and `{agent, weight}`."""
    found = []
    for entry in _entries(place if place.node is not None else place.holding("drilled")):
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
    if isinstance(place.node, str) and as_id(place.node) not in names and not Path(_as_written(place)).is_absolute():
        raise place.error("no such agent or file", names)
    agent = load_agent(place if place.node is not None else place.holding(spec.init), ruleset.name)
    if spec.network == "scorer" and isinstance(place.node, str) and as_id(place.node) == "ace":
        agent = load_first_ace(ruleset.name)  # the one that is a scorer
    if isinstance(agent, Network) and not (spec.action_mode == "whole_menu" and agent.policy != spec.network):
        mode = "whole_menu" if isinstance(agent, EntityAgent) else agent.spaces.mode.id
        crew_policy = "per_role" if agent.per_role else "shared"
        if (mode, agent.policy, crew_policy) != (spec.action_mode, spec.network, spec.crew_policy):
            keys = f"`actions: {mode}`, `policy: {agent.policy}` and `crew_policy: {crew_policy}`"
            raise place.error(f"to continue from this agent, set {keys}")
    return agent


def _clashes(
    root: Place,
    spec: ConfigSpec,
    sources: Sequence[Encounter | PoolSpec],
    opponents: int,
    reward: RewardWeights | RewardFunction,
) -> Iterator[Problem]:
    """Parts that are sound, and do not go together."""
    if not sources:
        yield root.at("encounters").problem("expected at least one encounter")
    elif spec.action_mode in _SIZED_MODES and (len(sources) > 1 or isinstance(sources[0], PoolSpec)):
        cause = f"`{spec.action_mode}` actions are sized to one encounter, so name just one; or use `menu`"
        yield root.at("encounters").problem(cause)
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
        for entry in _entries(listed):
            with findings.collecting():
                count = 1 if entry.get("encounter") is None else validate(_Repeated, entry).count
                place = entry if entry.get("encounter") is None else entry.at("encounter")
                sources += [_source(place, ruleset, root.get("options") or {})] * count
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
        sources = [_source(listed.holding(f"{ruleset.name}/duel"), ruleset, root.get("options") or {})]
    findings.problems += _clashes(root, spec, [each for each, _ in sources], len(opponents), reward)
    findings.raise_any()

    spec = spec.model_copy(update={"steps": spec.steps or (None if spec.ship_turns or spec.minutes else DEFAULT_STEPS)})
    names = agent_names(ruleset.name)
    name = spec.name or (Path(root.file).stem if root.file else ruleset.name)
    loaded = {"encounters", "init", "anchor", "opponents", "reward"}
    document = spec.model_dump(mode="json", exclude=loaded, warnings=False) | {
        "format": FORMAT,
        "name": name,
        "ruleset": ruleset.name,
        "actions": spec.action_mode,
        "policy": spec.network,
        "encounters": [written for _, written in sources],
        "init": _as_written(root.at("init"), ["scratch", *names]) or spec.init,
        "anchor": _as_written(root.at("anchor"), names),
        "opponents": [{"agent": _as_written(place, names), "weight": weight} for place, weight in rivals],
        "reward": reward.model_dump() if isinstance(reward, RewardWeights) else plain(root.get("reward")),
    }
    document = {key: value for key, value in document.items() if value is not None}
    return TrainingConfig(
        spec, name, ruleset, tuple(each for each, _ in sources), tuple(opponents), init, reward, document, anchor
    )
