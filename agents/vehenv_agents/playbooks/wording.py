"""Playbook lines that can be said in plain words, and that ask only what a GM can see at a glance."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple

from vehenv import Encounter
from vehenv.battle.view import view_of
from vehenv.files.reading import read
from vehenv.files.source import as_id, plain
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.playbooks.scripts import MOST_LINES, Keys

MOST_SIGNS: Final = 2
_PERSONAL: Final = ("name", "notes", "at", "heading", "hp")


@cache
def tactics_of(ruleset: Ruleset) -> dict[str, Any]:
    """The common words and the ruleset's own. One that has no card gets a line for each verb, by its name."""
    common, own = plain(read(Path(__file__).with_name("tactics.yaml")).node), ruleset.tactics
    verbs = [
        {"do": verb.id, "says": verb.id.replace("_", " ") + " {target}" * ("ship" in verb.parameters)}
        for verb in ruleset.own_verbs
    ]
    card = own["card"] or ["first", {"role": "Crew", "orders": verbs}, "last"]
    return dict(
        common,
        card=[common["moves"][group] if isinstance(group, str) else group for group in card],
        signs=common["signs"] | own["signs"],
        styles=common["styles"] | own["styles"],
        leaders=own["leaders"],
        habits=common["habits"] | own.get("habits", {}),
    )


class Phrase(NamedTuple):
    """A part of a line: its keys, as JSON, and its words."""

    keys: str
    words: str


class Option(NamedTuple):
    """An order that a card may give, with the conditions that only it can have."""

    group: int
    phrase: Phrase
    signs: tuple[Phrase, ...]


@dataclass(frozen=True)
class WordedLine:
    """One if-then line. `sign` is about the order and `signs` about the situation."""

    option: Option
    aim: Phrase | None = None
    weapon: Phrase | None = None
    sign: Phrase | None = None
    signs: tuple[Phrase, ...] = ()

    @property
    def keys(self) -> Keys:
        line, tests = Keys(), list[str]()
        for phrase in filter(None, (self.option.phrase, self.aim, self.weapon, self.sign, *self.signs)):
            keys = json.loads(phrase.keys)
            tests += keys.pop("if", [])
            line |= keys
        return line | ({"if": tests} if tests else {})

    @property
    def condition(self) -> str:
        return " and ".join(each.words for each in filter(None, (*self.signs, self.sign)))

    @property
    def action(self) -> str:
        words = self.option.phrase.words.replace("{weapon}", self.weapon.words if self.weapon else "a gun")
        return words.replace("{target}", self.aim.words if self.aim else "")

    @property
    def text(self) -> str:
        return (
            f"If {self.condition}, {self.action}." if self.condition else f"{self.action[:1].upper()}{self.action[1:]}."
        )


def _phrase(entry: Mapping[str, Any], tests: Sequence[str] = ()) -> Phrase:
    keys = {key: value for key, value in entry.items() if key not in ("says", "signs")}
    says = entry["says"].replace(" 1 squares", " 1 square")
    return Phrase(json.dumps(keys | {"if": [*tests, *entry.get("if", ())]}), says)


@dataclass(frozen=True)
class Kind:
    """Enemy ships that are built alike and so share a card, and the words that their lines can use."""

    name: str
    ships: tuple[int, ...]
    tags: tuple[str, ...]
    """What a line's `own` must be to reach these ships and no other enemy."""
    options: tuple[Option, ...]
    aims: tuple[Phrase, ...]
    weapons: tuple[Phrase, ...]
    signs: tuple[Phrase, ...]
    errands: tuple[WordedLine, ...]
    """The moves that its side's objectives call for. They head its card, and no search changes them."""

    def shapes(self, option: Option) -> Iterator[WordedLine]:
        """An option with each aim, and with one weapon or one sign of its own."""
        for aim in self.aims if "{target}" in option.phrase.words else (None,):
            plain_line = WordedLine(option, aim)
            yield plain_line
            yield from (replace(plain_line, sign=sign) for sign in option.signs)
            yield from (replace(plain_line, weapon=each) for each in self.weapons if "{weapon}" in option.phrase.words)


def _build(part: Any) -> Any:
    if isinstance(part, Mapping):
        return {key: _build(value) for key, value in part.items() if key not in _PERSONAL}
    return list(map(_build, part)) if isinstance(part, list) else part


def _errands(encounter: Encounter, ship: int) -> Iterator[WordedLine]:
    words, view = tactics_of(encounter.ruleset), view_of(encounter)
    options, name = encounter.record["options"][0], encounter.ships[ship].name
    found = []
    for aim in view["objectives"]["enemies"]:
        typed = aim["objective"] if isinstance(aim["objective"], Mapping) else {}
        if "reach" in typed and name in (aim["ships"] or [name]):
            found.append((words["errands"]["reach"], {"square": typed["reach"]}))
        for prize in aim["ships"] if "capture" in typed else ():
            hull = view["ships"][prize]["max_hp"] * int(options["capture_hull_percent"]) // 100
            found.append((words["errands"]["capture"] | {"target": prize}, {"prize": prize, "hull": hull}))
    for at, group in enumerate(words["card"]):
        for order, fields in found if group in words["moves"].values() else ():
            phrase = _phrase(order | {"says": order["says"].format(**fields)}, group["if"])
            signs = [_phrase({"says": says.format(**fields)}, [test]) for test, says in order.get("signs", {}).items()]
            yield WordedLine(Option(at, phrase, ()), signs=tuple(signs))


def _kind(encounter: Encounter, ships: Sequence[int]) -> Kind:
    words, sheets, record = tactics_of(encounter.ruleset), encounter.ships, encounter.record["ships"][0, ships[0]]
    numbers = {"range": int(record["close_range"]), "reach": int(record["close_range"] + record["speed"])}

    def signs(listed: Mapping[str, str]) -> tuple[Phrase, ...]:
        return tuple(
            _phrase({"says": says.format(**numbers)}, [test.format(**numbers)]) for test, says in listed.items()
        )

    def option(group: int, order: Mapping[str, Any]) -> Option:
        is_shot = "{target}" in order["says"] and order["do"] != "move"
        own = order.get("signs", {}) | (words["target_signs"] if is_shot else {})
        says = order["says"].replace("{range}", str(numbers["range"]))
        return Option(group, _phrase({**order, "says": says}, words["card"][group].get("if", ())), signs(own))

    party = [sheet.name for sheet in sheets if sheet.side == "players"]
    aims = [*words["aims"], *({"target": name, "says": name} for name in party)]
    weapons = list(dict.fromkeys(part.name.rstrip("0123456789 ") for part in sheets[ships[0]].manifest.weapons))
    others = [sheet for index, sheet in enumerate(sheets) if sheet.side == "enemies" and index not in ships]
    taken = {as_id(name) for sheet in others for name in (sheet.name, *sheet.known_as)}
    names = [[sheets[index].name, *sheets[index].known_as][: len(record["tags"])] for index in ships]
    shared = [name for name in names[0] if all(name in each for each in names) and as_id(name) not in taken]
    return Kind(
        name=", ".join(each[0] for each in names),
        ships=tuple(ships),
        tags=tuple(shared[:1] or (each[0] for each in names)),
        options=tuple(option(at, order) for at, group in enumerate(words["card"]) for order in group["orders"]),
        aims=tuple(map(_phrase, aims if len(party) > 1 else [{"says": party[0]}])),
        weapons=tuple(_phrase({"weapon": name, "says": f"the {name}"}) for name in weapons if len(weapons) > 1),
        signs=signs(words["signs"]),
        errands=tuple(_errands(encounter, ships[0])),
    )


def kinds_of(encounter: Encounter) -> list[Kind]:
    """A ship that an objective names, or whose motives differ, is a kind of its own."""
    view, groups = view_of(encounter), dict[str, list[int]]()
    for index, (name, ship) in enumerate(view["ships"].items()):
        if ship["side"] == "enemies":
            is_named = any(name in each["ships"] for each in view["objectives"]["enemies"])
            guns = [weapon["name"] for weapon in ship["weapons"]]
            groups.setdefault(str((_build(ship), guns, is_named, ship["motives"])), []).append(index)
    return [_kind(encounter, ships) for ships in groups.values()]


def most_lines(kinds: Sequence[Kind], wanted: int) -> int:
    """So many for each kind as fit one playbook, beside their errands."""
    errands = sum(len(kind.tags) * len(kind.errands) for kind in kinds)
    return max(1, min(wanted, (MOST_LINES - errands) // sum(len(kind.tags) for kind in kinds)))


def in_turn_order(lines: Sequence[WordedLine]) -> tuple[WordedLine, ...]:
    """Grouped as a card prints them, so that the playbook and the card agree on which line comes first."""
    return tuple(sorted(dict.fromkeys(lines), key=lambda line: line.option.group))
