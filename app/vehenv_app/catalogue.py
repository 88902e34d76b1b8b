"""What `vehenv list` shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Final

from vehenv import Encounter, load_agent, load_encounter
from vehenv.battle.view import view_of
from vehenv.crews.lookup import agent_names
from vehenv.files.abilities import stock_abilities
from vehenv.files.options import choices_of, described_options
from vehenv.files.reading import read
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.rulesets.ruleset import Ruleset, get_ruleset, ruleset_names
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_app.checking import lone_ship

Row = dict[str, Any]

_COMMON_VERBS: Final = {
    "pass": "This member does nothing, or lets a reaction go by.",
    "wait": "This member acts after the others.",
    "end_turn": "Ends the ship's turn.",
    "step": "Moves one square.",
    "move": "Moves to a square, or by a stance.",
    "escape": "Leaves the map by the side's home edge.",
    "surrender": "The ship gives up and is out of the battle. If the enemy must capture it, it is captured.",
    "use": "Uses an ability, or makes one of a creature's attacks.",
}


def _rulesets(ruleset: Ruleset) -> Iterator[Row]:
    yield {"id": ruleset.name, "env": f"vehenv/{ruleset.name.title()}-v0"}


def _encounters(ruleset: Ruleset) -> Iterator[Row]:
    for name, path in ruleset.stock_encounters.items():
        sides = [sheet.side for sheet in load_encounter(path).ships]
        ships = f"{sides.count('players')} v {sides.count('enemies')}"
        yield {"id": name, "ships": ships, "about": str(read(path).get("notes") or "")}


def _first_ship(encounter: Encounter) -> Row:
    ship: Row = view_of(encounter)["ships"][encounter.ships[0].name]
    return ship


def _ships(ruleset: Ruleset) -> Iterator[Row]:
    for name in ruleset.stock_ships:
        encounter = lone_ship({"base": name}, ruleset)
        ship, manifest = _first_ship(encounter), encounter.ships[0].manifest
        figures = {key: ship[key] for key in ("hp", "ac", "speed")}
        fitted = ", ".join(part.kind for part in manifest.hardpoints or manifest.weapons)
        yield {"id": name, **figures, "crew": len(ship["crew"]), "fitted": fitted}


def _creatures(ruleset: Ruleset) -> Iterator[Row]:
    for name in ruleset.stock_creatures:
        beast = _first_ship(lone_ship({"base": name}, ruleset))
        figures = {key: beast[key] for key in ("hp", "ac", "speed", "attacks")}
        yield {"id": name, **figures, "has": ", ".join(each["name"] for each in beast["weapons"] + beast["abilities"])}


def _abilities(ruleset: Ruleset) -> Iterator[Row]:
    """With the figures that the most skilled of a stock crew gives them."""
    ship = _first_ship(
        lone_ship({"base": list(ruleset.stock_ships)[-1], "abilities": list(stock_abilities())}, ruleset)
    )
    for name, ability in zip(stock_abilities(), ship["abilities"], strict=True):
        yield {"id": name, "about": f"{ability['text']}. {ability['notes'] or ''}".strip()}


def _agents(ruleset: Ruleset) -> Iterator[Row]:
    for name in agent_names(ruleset.name):
        yield {"id": name, "about": str(getattr(load_agent(name, ruleset.name), "notes", None) or "")}


def _styles(ruleset: Ruleset) -> Iterator[Row]:
    yield from ({"id": name, "about": style["signature"]} for name, style in tactics_of(ruleset)["styles"].items())


def _verbs(ruleset: Ruleset) -> Iterator[Row]:
    for verb in ruleset.verbs:
        by = ["reaction"] if verb in ruleset.reactions else [role.id for role in ruleset.terms.owners(verb)]
        row = {"id": verb.id, "rule": verb.rule, "by": ", ".join(by), "parameters": ", ".join(verb.parameters)}
        yield row | {"about": _COMMON_VERBS.get(verb.id) or ruleset.glossary["verbs"].get(verb.id, "")}


def _as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return str(list(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _options(ruleset: Ruleset) -> Iterator[Row]:
    for name, option in described_options(ruleset.options).items():
        choices = choices_of(ruleset.options, name)
        about = option.text + (f" ({', '.join(choices)})" if choices else "")
        yield {"id": name, "default": _as_typed(option.default), "rule": option.rule, "about": about}


def _facts(ruleset: Ruleset) -> Iterator[Row]:
    for subject, facts in (("order", ruleset.terms.order_facts), ("situation", ruleset.terms.situation_facts)):
        yield from ({"id": fact.id, "of": subject, "about": fact.text} for fact in facts)


_KINDS: Final[dict[str, Callable[[Ruleset], Iterator[Row]]]] = {
    "rulesets": _rulesets,
    "encounters": _encounters,
    "ships": _ships,
    "creatures": _creatures,
    "abilities": _abilities,
    "agents": _agents,
    "styles": _styles,
    "verbs": _verbs,
    "options": _options,
    "facts": _facts,
}
_OVERVIEW: Final = ("rulesets", "encounters", "ships", "agents")


def catalogue(kind: str | None = None, ruleset: str | None = None) -> dict[str, list[Row]]:
    """Rows by kind: of one kind or the stock content, for one ruleset or all."""
    kinds: tuple[str, ...] = _OVERVIEW
    if kind is not None:
        with blaming(Place(kind, "KIND")):
            kinds = (parse_choice(kind, {name: name for name in _KINDS} | {"playbooks": "agents"}, "kind of list"),)
    rulesets = [get_ruleset(name) for name in ([ruleset] if ruleset else ruleset_names())]
    return {each: [{"ruleset": one.name, **row} for one in rulesets for row in _KINDS[each](one)] for each in kinds}
