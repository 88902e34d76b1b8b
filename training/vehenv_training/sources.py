"""Where a config's encounters come from: files, stock ids, generators and a benchmark's suites."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

from pydantic import Field

from vehenv import Encounter, generate_encounter, load_encounter
from vehenv.files.source import Place, as_id, overlay, plain
from vehenv.files.validation import Findings, Spec, blaming, validate
from vehenv.files.values import Prose, parse_choice, parse_name, whole
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.benchmark.suites import BENCHMARK, Suite, held_out_suites, suites_of
from vehenv_training.evening import evened
from vehenv_training.schema import PoolSpec

Source = Encounter | PoolSpec | Suite
Rules = Mapping[str, Any]
TRAINING: Final = "training"
"""In results, the name of the set that was trained on."""
_OF_ONE_ENTRY: Final = ("generate", "players", "encounter")
_MOST_SETS: Final = 32


class Listed(NamedTuple):
    source: Source
    written: Any
    """As a run folder's config has it."""


class _Generated(Spec):
    generate: PoolSpec = Field(default_factory=PoolSpec)


class _Repeated(Spec):
    encounter: Prose
    count: Annotated[int, whole(1, 500)] = 1


def entries(place: Place) -> list[Place]:
    return [place.at(index) for index in range(len(place.node))] if isinstance(place.node, list | tuple) else [place]


def as_written(place: Place, names: Collection[str] = ()) -> Any:
    """A path is made absolute, so that the resolved config means the same from inside the run folder."""
    if isinstance(place.node, Mapping) and place.get("then") is not None:
        return plain(overlay(place.node, {"then": as_written(place.at("then"), names)}))
    is_path = isinstance(place.node, str | os.PathLike) and as_id(str(place.node)) not in names
    if is_path and os.path.exists(place.folder / place.node):  # noqa: PTH110 (`Path.exists` raises for a long name)
        return str((place.folder / place.node).resolve())
    return plain(place.node)


def listed_encounter(place: Place, ruleset: Ruleset, options: Rules) -> Encounter:
    """An entry of a config's `encounters`: a path from the config's folder, a stock id or the encounter itself."""
    written = as_written(place)
    if isinstance(place.node, Mapping | Encounter):
        encounter = load_encounter(place.node, options)
    elif isinstance(written, str) and (Path(written).is_absolute() or as_id(written) in ruleset.stock_encounters):
        encounter = load_encounter(written, options)
    else:
        raise place.error("no such file or stock encounter", ruleset.stock_encounters)
    if encounter.ruleset is not ruleset:
        raise place.error(f"this encounter is {encounter.ruleset.name}, and the config is {ruleset.name}")
    return encounter


def _names_the_benchmark(node: Any) -> bool:
    return isinstance(node, str) and as_id(node).partition("/")[0] == as_id(BENCHMARK)


def _suite(place: Place, ruleset: Ruleset, options: Rules) -> Suite:
    if options:
        raise place.error("a benchmark's encounters are frozen, so `options` cannot apply to them")
    with blaming(place):
        return parse_choice(place.node, {as_id(each.id): each for each in suites_of(ruleset).values()}, "suite")


def _listed(place: Place, ruleset: Ruleset, options: Rules) -> Listed:
    node = place.node
    if node is None or (isinstance(node, str) and as_id(node) in ("generate", "generator")):
        node = {}
    if isinstance(node, Mapping) and place.get("players") is None:
        pool = validate(_Generated, place.holding(node)).generate
        for hull in entries(place.at("generate", "hulls")) if pool.hulls else ():
            with blaming(hull):
                parse_choice(hull.node, ruleset.stock_ships, "hull")
        return Listed(pool, {"generate": pool.model_dump(mode="json", warnings=False)})
    if _names_the_benchmark(node):
        return Listed(suite := _suite(place, ruleset, options), suite.id)
    return Listed(listed_encounter(place, ruleset, options), as_written(place))


def sources_in(place: Place, ruleset: Ruleset, options: Rules) -> list[Listed]:
    findings, found = Findings(), list[Listed]()
    for entry in entries(place):
        with findings.collecting():
            is_repeated = entry.get("encounter") is not None
            count = validate(_Repeated, entry).count if is_repeated else 1
            found += [_listed(entry.at("encounter") if is_repeated else entry, ruleset, options)] * count
    findings.raise_any()
    return found


def _own_name(listed: Listed) -> str:
    if isinstance(listed.source, PoolSpec):
        return "generated"
    is_named_by_id = isinstance(listed.written, str)
    return Path(listed.written).stem if is_named_by_id else listed.source.name


def _one_set(place: Place, ruleset: Ruleset, options: Rules) -> list[Listed]:
    if place.node is None or not (listed := sources_in(place, ruleset, options)):
        raise place.error("expected at least one encounter")
    return listed


def _named_sets(place: Place, ruleset: Ruleset, options: Rules) -> Iterator[tuple[str, list[Listed]]]:
    """A mapping names its sets. In a list, each entry is a set under its own name."""
    node = place.node
    is_entry = isinstance(node, Mapping) and any(as_id(str(key)) in _OF_ONE_ENTRY for key in node)
    if isinstance(node, Mapping) and not is_entry:
        for name in node:
            with blaming(place.at(name)):
                title = parse_name(name)
            yield title, _one_set(place.at(name), ruleset, options)
        return
    for entry in entries(place):
        is_whole = _names_the_benchmark(entry.node) and "/" not in entry.node
        for part in [entry.holding(each.id) for each in held_out_suites(ruleset)] if is_whole else [entry]:
            listed = _one_set(part, ruleset, options)
            yield _own_name(listed[0]), listed


def _fingerprints(listed: Sequence[Listed]) -> dict[str, str]:
    """The names of the fixed encounters, by all else that is in them."""
    fixed = [each.source for each in listed if not isinstance(each.source, PoolSpec)]
    return {
        json.dumps(encounter.document | {"name": None, "notes": None}, sort_keys=True): encounter.name
        for source in dict.fromkeys(fixed)
        for encounter in (source.encounters if isinstance(source, Suite) else [source])
    }


def held_out_in(place: Place, training: Sequence[Listed], ruleset: Ruleset, options: Rules) -> dict[str, list[Listed]]:
    """The sets of `evaluation.encounters`. None may share an encounter with `training`."""
    if place.node is None:
        return {}
    sets, findings, met = dict[str, list[Listed]](), Findings(), _fingerprints(training)
    for name, listed in _named_sets(place, ruleset, options):
        if as_id(name) in (TRAINING, *map(as_id, sets)):
            cause = f"the name {name!r} is taken; name each set, as in `encounters: {{big: ..., small: ...}}`"
            findings.problems.append(place.problem(cause))
        if shared := [title for key, title in _fingerprints(listed).items() if key in met]:
            findings.problems.append(place.problem(f"{shared[0]!r} is also trained on, so it is not held out"))
        sets[name] = listed
    findings.raise_any()
    if len(sets) > _MOST_SETS:
        raise place.error(f"at most {_MOST_SETS} sets; put several encounters under one name")
    return sets


def drawn_from(
    sources: Sequence[Source], ruleset: Ruleset, purpose: str, seed: int, options: Rules, most: int | None
) -> list[Encounter]:
    """The encounters that were listed, and those generated for one purpose: `most` of each kind, if given."""
    pool = list[Encounter]()
    for number, source in enumerate(sources):
        if not isinstance(source, PoolSpec):
            pool += source.encounters if isinstance(source, Suite) else [source]
            continue
        arguments: dict[str, Any] = {"seed": seed, "settings": source, "options": options}
        for index in range(most or source.count):
            encounter = generate_encounter(ruleset.name, index, purpose=f"{purpose} {number}", **arguments)
            pool.append(evened(encounter, index) if source.even else encounter)
    return pool


def spread(encounters: Sequence[Encounter], count: int) -> list[Encounter]:
    """So many of them, in turn. Where that is too few for all, they are taken evenly from first to last."""
    if count < len(encounters):
        return [encounters[index * len(encounters) // count] for index in range(count)]
    return [encounters[index % len(encounters)] for index in range(count)]
