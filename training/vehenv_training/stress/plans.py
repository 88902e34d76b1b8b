"""What a stress run is asked to do, from a ruleset's name, an encounter or a config."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Final

from pydantic import Field

from vehenv import Encounter, InputError, load_encounter
from vehenv.encounters.loading import EncounterSource, build_encounter, open_encounter
from vehenv.files.folders import DISK
from vehenv.files.reading import all_errors_at_once
from vehenv.files.source import Fields, Place, as_id, overlay, plain
from vehenv.files.validation import Findings, Format, Spec, validate
from vehenv.files.values import Many, Name, Prose, Switch, one_of, real, whole
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv_training.sources import as_written, listed_encounter
from vehenv_training.stress.claims import KINDS
from vehenv_training.stress.scenes import scenes_of, ships_of, stock_scenes
from vehenv_training.stress.testbeds import Scene

_DEPTHS: Final = {"quick": 1.0, "full": 2.0}
_MOST_ENCOUNTERS: Final = 40


class StressSpec(Spec):
    format: Format | None = None
    name: Name | None = None
    notes: Prose | None = None
    ruleset: Prose
    encounters: Many[Any] = ()
    options: dict[str, Any] = Field(default_factory=dict)
    kinds: Many[Annotated[str, one_of(KINDS, "kind")]] = KINDS
    budget: Annotated[str, one_of(list(_DEPTHS), "budget")] = "quick"
    effort: Annotated[float, real(0.01, 100)] = 1.0
    fixes: Switch = True
    stock: Switch = True
    seed: Annotated[int, whole(0, 2**32 - 1)] = 0


@dataclass(frozen=True)
class Plan:
    """It names no file, so a job can carry it anywhere."""

    name: str
    ruleset: str
    rules: dict[str, Any]
    scenes: tuple[Scene, ...]
    ships: dict[str, dict[str, Any]]
    """Those that are matched against each other, by name."""
    hulls: tuple[str, ...]
    kinds: tuple[str, ...]
    budget: str
    effort: float
    fixes: bool
    seed: int
    method: int = 1
    """A run that an earlier release began keeps its method. Since 2 it seeks niches, and checks its fixes together."""
    stock: Plan | None = None
    """The same without house rules, if there are any and the ships can do without them."""
    hunts_stock: bool = False

    @property
    def depth(self) -> float:
        """A run's cost goes with its square."""
        return float(_DEPTHS[self.budget] * self.effort**0.5)

    @property
    def is_stock(self) -> bool:
        """Whether it was given no encounters. An encounter's ships have their bases written in."""
        return all("base" in ship for ship in self.ships.values())


def _as_config(target: EncounterSource, options: Mapping[str, Any] | None) -> Place:
    if isinstance(target, str) and as_id(target) in ruleset_names():
        return Place({"ruleset": target})
    if isinstance(target, str) and "/" not in target and not os.path.exists(target):  # noqa: PTH110 (a long name raises)
        raise Place(target).error("no such ruleset, encounter or file", ruleset_names())
    root = open_encounter(target)
    if root.get("players") is None and root.get("enemies") is None:
        if root.get("ruleset") is None:
            raise root.error("this names no `ruleset`; for a file of house rules, give a ruleset and --rules FILE")
        return root
    loaded = load_encounter(target, options)
    return Place({"ruleset": loaded.ruleset.name, "name": loaded.name, "encounters": [target]})


def _without_rules(place: Place) -> Encounter:
    root = (
        place
        if isinstance(place.node, Mapping)
        else open_encounter(as_written(place) if isinstance(place.node, str | os.PathLike) else place.node)
    )
    return build_encounter(root.holding(overlay(root.node, {"options": {}})), DISK)


def _encounters(root: Place, spec: StressSpec, rules: Mapping[str, Any] | None) -> Sequence[Encounter]:
    """With None for `rules`, even their own are left out."""
    listed, findings, found = root.at("encounters"), Findings(), []
    if len(spec.encounters) > _MOST_ENCOUNTERS:
        raise listed.error(f"at most {_MOST_ENCOUNTERS} encounters")
    for index in range(len(spec.encounters)):
        with findings.collecting():
            place = listed.at(index) if isinstance(listed.node, list | tuple) else listed
            found.append(
                _without_rules(place) if rules is None else listed_encounter(place, get_ruleset(spec.ruleset), rules)
            )
    findings.raise_any()
    return found


def _shared_rules(encounters: Sequence[Encounter]) -> Fields:
    """The house rules that all have. They hold too where these ships are matched against each other."""
    first, *others = (Place(each.document["options"]) for each in encounters)
    return Fields({key: each for key, each in first.node.items() if all(other.get(key) == each for other in others)})


def _plan(root: Place, spec: StressSpec, given: Mapping[str, Any] | None) -> Plan:
    ruleset, rules = get_ruleset(root.at("ruleset")), given or {}
    if encounters := _encounters(root, spec, given):
        scenes, ships, rules = scenes_of(encounters), ships_of(encounters), _shared_rules(encounters)
        known = {name for each in encounters for sheet in each.ships for name in sheet.known_as}
        hulls = [hull for hull in ruleset.stock_ships if hull in known]
    else:
        scenes, hulls = stock_scenes(ruleset, rules), list(ruleset.stock_ships)
        ships = {hull.replace("_", " "): {"base": hull} for hull in hulls}
    name = spec.name or (Path(root.file).stem if root.file else ruleset.name)
    typed = {as_id(key): value for key, value in plain(rules).items() if as_id(key) != "format"}
    kinds = tuple(kind for kind in KINDS if kind in spec.kinds)
    settings = spec.budget, spec.effort, spec.fixes, spec.seed
    return Plan(name, ruleset.name, typed, tuple(scenes), ships, tuple(hulls), kinds, *settings, method=2)


@all_errors_at_once()
def plan_stress(
    target: EncounterSource, settings: Mapping[str, Any] | None = None, options: Mapping[str, Any] | None = None
) -> Plan:
    """`settings` replace a config's keys, and `options` its house rules."""
    root = _as_config(target, options)
    root = root.holding(overlay(root.node, settings or {}))
    get_ruleset(root.at("ruleset"))
    spec = validate(StressSpec, root)
    if not spec.kinds:
        raise InputError(root.at("kinds").problem("expected at least one kind", KINDS))
    plan = _plan(root, spec, overlay(root.get("options") or {}, options or {}))
    if plan.rules or (spec.encounters and any(json.loads(each.document).get("options") for each in plan.scenes)):
        with suppress(InputError):  # the ships may need their house rules
            return replace(plan, stock=replace(_plan(root, spec, None), fixes=False), hunts_stock=spec.stock)
    return plan
