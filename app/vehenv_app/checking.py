"""What `vehenv check` does: tell what kind each file is, load it as that, and say what was understood."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Final

from vehenv import Battle, Encounter, InputError, Problem, load_agent, load_encounter
from vehenv.battle.view import view_of
from vehenv.crews.fights import crew_warnings, crews_for
from vehenv.crews.playbook import Playbook
from vehenv.encounters.loading import at_any_scale
from vehenv.encounters.parties import PartySpec
from vehenv.files.creature import CreatureSpec
from vehenv.files.encounter import EncounterSpec
from vehenv.files.options import HOUSE_ABILITIES, STOCK_CHANGES, described_options
from vehenv.files.playbook import PlaybookSpec
from vehenv.files.reading import MAX_EXPORT_BYTES, all_errors_at_once, read, read_bytes
from vehenv.files.saves import is_save
from vehenv.files.source import Place, as_id
from vehenv.files.validation import Findings, keys_of
from vehenv.files.vtt.exports import Export, mistaken, read_any
from vehenv.rulesets.ruleset import Ruleset, get_ruleset, ruleset_names
from vehenv_app.map_summary import summarise_map
from vehenv_app.reports.text import encounter_report, stat_block
from vehenv_training.config import SWEEP_KEYS
from vehenv_training.schema import ConfigSpec
from vehenv_training.stress.plans import StressSpec, plan_stress
from vehenv_training.sweeps.plans import plan_sweep

_KINDS: Final = {
    "config": "a training config",
    "encounter": "an encounter",
    "stress": "a stress config",
    "playbook": "a playbook",
    "ship": "a ship",
    "party": "a party",
    "rules": "a file of house rules",
}


@dataclass(frozen=True)
class Checked:
    file: str
    kind: str
    text: str
    ships: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()


def lone_ship(ship: Mapping[str, Any], ruleset: Ruleset, options: Mapping[str, Any] | None = None) -> Encounter:
    """An encounter whose first ship is this one, at the first scale that suits it."""
    foe = {"name": "(no one)", "base": list(ruleset.stock_ships)[-1]}
    return at_any_scale({"players": {"ships": [ship]}, "enemies": {"ships": [foe]}}, ruleset, options)


def _likeness(key: str, known: frozenset[str]) -> float:
    return max(SequenceMatcher(None, key[:80], each).ratio() for each in known) ** 2


def _keys_by_kind(ruleset: Ruleset) -> dict[str, frozenset[str]]:
    return {
        "config": keys_of(ConfigSpec) | frozenset(SWEEP_KEYS),
        "encounter": keys_of(EncounterSpec),
        "stress": keys_of(StressSpec),
        "playbook": keys_of(PlaybookSpec),
        "ship": frozenset().union(*(keys_of(spec) | spec.other_keys() for spec in (ruleset.ship_spec, CreatureSpec))),
        "party": keys_of(PartySpec),
        "rules": frozenset({"format", STOCK_CHANGES, HOUSE_ABILITIES, *described_options(ruleset.options)}),
    }


def _kind_of(root: Place, ruleset: Ruleset) -> str:
    """The kind whose keys are most like the file's, so that a misspelt key is reported as just that."""
    known, keys = _keys_by_kind(ruleset), {as_id(key) for key in root.node}
    if HOUSE_ABILITIES in keys and keys <= known["rules"]:  # a ship has more to it
        return "rules"
    return max(known, key=lambda kind: sum(_likeness(key, known[kind]) for key in keys))


def refuse_other_kinds(source: str | None, *wanted: str) -> None:
    """Say what a file is, if its keys suit another kind and none of those wanted."""
    if source is None or not os.path.isfile(source):  # noqa: PTH113 (`Path.is_file` raises for a name that is too long)
        return
    try:
        export, root = read_any(read_bytes(Path(source), MAX_EXPORT_BYTES), source)
    except InputError:
        return  # its loader reports this with all else
    others = " or ".join(_KINDS[kind] for kind in wanted)
    if export:
        raise mistaken(export, others, source)
    keys = {as_id(key) for key in root.node}
    suits = [kind for kind, known in _keys_by_kind(get_ruleset(ruleset_names()[0])).items() if keys <= known]
    if suits and not set(suits) & set(wanted):
        raise root.error(f"this is {_KINDS[suits[0]]}, and not {others}")


def is_encounter(source: str) -> bool:
    """A stock id, or a file that has sides."""
    if not os.path.exists(source):  # noqa: PTH110 (`Path.exists` raises for a name that is too long)
        return as_id(source).partition("/")[0] in ruleset_names()
    if Path(source).is_dir():
        return False
    root = read(Path(source))
    return bool(root.get("players") or root.get("enemies"))


def _check_encounter(file: str, options: Mapping[str, Any]) -> Checked:
    encounter = load_encounter(file, options)
    crews = crews_for(encounter)
    text = encounter_report(encounter, {ship: agent.name for ship, agent in crews.items()})
    warnings = (*encounter.warnings, *crew_warnings(encounter, crews))
    return Checked(file, "encounter", text, view_of(encounter)["ships"], warnings)


@all_errors_at_once()
def check_file(file: str, ruleset: str | None = None, options: Mapping[str, Any] | None = None) -> Checked:
    """`ruleset` is for the files that do not name their own."""
    path, options = Path(file), options or {}
    rules = get_ruleset(ruleset or ruleset_names()[0])
    if not os.path.exists(path):  # noqa: PTH110 (`Path.exists` raises for a name that is too long)
        return _check_encounter(file, options)
    if path.is_dir() or path.suffix.lower() == ".safetensors":
        return Checked(file, "agent", f"{file}: the {rules.name} agent {load_agent(path.resolve(), rules.name).name}.")
    data = read_bytes(path, MAX_EXPORT_BYTES)
    if is_save(data):
        view = Battle.load(path).view()
        return Checked(file, "save", f"{file}: {view['name']}, saved in round {view['round']}.", view["ships"])
    export, root = read_any(data, str(path))
    if export and export != Export.ACTOR:
        text, warnings = summarise_map(file)
        return Checked(file, "picture" if export == Export.PICTURE else "map", text, warnings=warnings)
    rules = rules if root.get("ruleset") is None else get_ruleset(root.at("ruleset"))
    kind = "ship" if export else _kind_of(root, rules)
    if kind == "encounter":
        return _check_encounter(file, options)
    if kind == "ship":
        encounter = lone_ship({"from": file}, rules, options)
        name, ship = next(iter(view_of(encounter)["ships"].items()))
        return Checked(file, kind, stat_block(name, ship, rules.figures), {name: ship}, encounter.warnings)
    if kind == "party":
        encounter = lone_ship({"from": file}, rules, options)
        ships = {name: ship for name, ship in view_of(encounter)["ships"].items() if ship["side"] == "players"}
        text = "\n\n".join(stat_block(name, ship, rules.figures) for name, ship in ships.items())
        return Checked(file, kind, text, ships, encounter.warnings)
    if kind == "playbook":
        playbook = load_agent(path.resolve(), rules.name)
        assert isinstance(playbook, Playbook)
        lines = f"{len(playbook)} line{'s' * (len(playbook) != 1)}"
        return Checked(file, kind, f"{file}: the {rules.name} playbook {playbook.name}, of {lines}.")
    if kind == "rules":
        lone_ship({"base": list(rules.stock_ships)[-1]}, rules, root.node)
        changed = ", ".join(key for key in root.node if as_id(key) != "format")
        return Checked(file, kind, f"{file}: house rules for {rules.name}: {changed or 'none'}.")
    if kind == "stress":
        plan = plan_stress(file, options=options)
        hunt = f"a {plan.budget} stress test of {plan.ruleset}, in {len(plan.scenes)} scenes"
        return Checked(file, kind, f"{file}: {hunt}, for {', '.join(plan.kinds)}.")
    first, *others = plan_sweep(path, options=options)
    spec, start = first.config.spec, f"a sweep of {len(others) + 1} runs. The first " if others else ""
    budget = f"{spec.budget[1]:,} {spec.budget[0].replace('_', ' ')}"
    return Checked(
        file, kind, f"{file}: {start}trains {spec.network} on {rules.name}, {spec.action_mode} actions, {budget}."
    )


def check_files(files: Sequence[str], ruleset: str | None, options: Mapping[str, Any]) -> list[Checked]:
    """Raises one error with the problems of all the files."""
    findings, results = Findings(), []
    for file in files:
        with findings.collecting():
            results.append(check_file(file, ruleset, options))
    findings.raise_any()
    return results
