"""Changing an encounter's text through a form, which knows only the standard keys and the long way to write things."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal

from vehenv.encounters.roster import spec_of
from vehenv.errors import InputError, Problem
from vehenv.files.creature import CreatureSpec
from vehenv.files.options import HOUSE_ABILITIES
from vehenv.files.reading import parse
from vehenv.files.rewriting import Regrouped, rewritten
from vehenv.files.source import Place, as_id, plain
from vehenv.files.stat_blocks import StatBlock, parts_of
from vehenv.rulesets.ruleset import Ruleset, get_ruleset

SIDES: Final = ("players", "enemies")
Step = str | int


@dataclass(frozen=True)
class Patch:
    """`path` leads through the standard form. `insert` puts `value` before the item that it ends at."""

    op: Literal["set", "remove", "insert"]
    path: Sequence[Step]
    value: Any = None


@dataclass(frozen=True)
class _Shape:
    """What may be typed at one place in an encounter."""

    ruleset: Ruleset
    kind: Literal["encounter", "side", "options", "designs", "ship", "part", "other"]
    is_list: bool = False
    """A list of that kind, for which one item may stand alone."""
    spec: type[StatBlock] | None = None
    bare: str | None = None
    """The key whose value may stand for the whole mapping."""

    def of(self, node: Any) -> _Shape:
        """A ship's labels depend on whether it is a creature."""
        if self.kind != "ship" or self.is_list or not isinstance(node, Mapping):
            return self
        is_stock_creature = as_id(str(Place(node).get("base"))) in self.ruleset.stock_creatures
        return replace(self, spec=CreatureSpec if is_stock_creature else spec_of(self.ruleset, node))

    def key(self, typed: str) -> str:
        return self.spec.standard_key(typed) if self.spec else as_id(typed)

    def below(self, step: Step) -> _Shape:
        if self.is_list:
            return replace(self, is_list=False)
        if self.kind == "encounter" and step in (*SIDES, "options", "designs"):
            return _Shape(self.ruleset, "options" if step == "options" else "designs" if step == "designs" else "side")
        if (self.kind, step) == ("encounter", "map"):
            return _Shape(self.ruleset, "other", bare="from")
        if self.kind == "designs" or (self.kind, step) == ("side", "ships"):
            return _Shape(self.ruleset, "ship", self.kind == "side", bare="base")
        if self.kind in ("options", "ship", "part") and step == HOUSE_ABILITIES:
            return _Shape(self.ruleset, "part", True, bare="base")
        if self.spec and (part := parts_of(self.spec).get(self.spec.FOLDED.get(str(step), str(step)))):
            return _Shape(self.ruleset, "part", True, part, "role" if step == "crew" else "base")
        return _Shape(self.ruleset, "other")

    def in_full(self, node: Any) -> Any:
        if node is None or isinstance(node, list):
            return node
        if self.is_list:
            return [node]
        return {self.bare: node} if self.bare and not isinstance(node, Mapping) else node


def _standard(node: Any, shape: _Shape) -> Any:
    node = shape.in_full(node)
    shape = shape.of(node)
    if isinstance(node, list):
        return [_standard(each, shape.below(index)) for index, each in enumerate(node)]
    if isinstance(node, Mapping):
        keys = {shape.key(key): value for key, value in node.items() if value is not None}
        return {key: _standard(value, shape.below(key)) for key, value in keys.items()}
    return plain(node)


def _top(root: Place) -> _Shape:
    return _Shape(get_ruleset(root.at("ruleset")), "encounter")


def standard_form(root: Place) -> dict[str, Any]:
    """A document with each key under its standard name, and each bare word or lone item written out."""
    return dict(_standard(root.node, _top(root)))


def standard_ship(ship: Mapping[str, Any], ruleset: Ruleset) -> dict[str, Any]:
    return dict(_standard(ship, _Shape(ruleset, "ship", bare="base")))


def _as_typed(value: Any, shape: _Shape) -> Any:
    """A form's value, as short as a person would make it."""
    shape = shape.of(value)
    if isinstance(value, list):
        return [_as_typed(each, shape.below(index)) for index, each in enumerate(value)]
    if isinstance(value, Mapping):
        keys = {key: _as_typed(each, shape.below(key)) for key, each in value.items()}
        is_bare = shape.kind == "part" and list(keys) == [shape.bare] and isinstance(keys[shape.bare], str)
        return keys[shape.bare] if is_bare else keys
    return str(value).lower() if isinstance(value, bool) else value


def _applied(node: Any, shape: _Shape, patch: Patch, depth: int = 0) -> Any:
    step, is_last = patch.path[depth], depth == len(patch.path) - 1
    node = {} if node is None else shape.in_full(node)
    shape = shape.of(node)

    def changed(old: Any) -> Any:
        below = shape.below(step)
        return _as_typed(patch.value, below) if is_last else _applied(old, below, patch, depth + 1)

    if isinstance(node, Mapping) and isinstance(step, str) and not (is_last and patch.op == "insert"):
        typed = next((key for key in node if shape.key(key) == step), step)
        if is_last and patch.op == "remove":
            return {key: value for key, value in node.items() if key != typed}
        return {**node, typed: changed(node.get(typed))}
    is_insertion = is_last and patch.op == "insert"
    if not (isinstance(node, list) and isinstance(step, int) and 0 <= step < len(node) + is_insertion):
        raise InputError(Problem("the encounter has no such place", key=".".join(map(str, patch.path))))
    groups = [[each] for each in node]
    if not is_insertion:
        groups[step] = [] if is_last and patch.op == "remove" else [changed(node[step])]
    elif groups:
        groups[max(step - 1, 0)].insert(min(step, 1), changed(None))
    else:
        return [changed(None)]
    return Regrouped(groups)


def patched(text: str, patches: Sequence[Patch]) -> str:
    """The text with the changes made, and every other line as it was."""
    ending = "\r\n" if "\r\n" in text else "\n"
    for patch in patches:
        root = parse(text)
        new = _applied(plain(root.node), _top(root), patch)
        text = rewritten(text.encode(errors="replace"), new).replace("\n", ending)
    return text
