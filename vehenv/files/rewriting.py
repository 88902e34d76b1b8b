"""Changing a YAML file's data by splicing its text. The library's round trip drops some comments, and spacing."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.tokens import ScalarToken

from vehenv.errors import InputError
from vehenv.files.layout import as_typed
from vehenv.files.reading import compose, parse, text_of
from vehenv.files.scanning import TypedYAML
from vehenv.files.source import as_id, plain


class Regrouped(list[Any]):
    """A list in which each old item has become a group of none, one or several."""

    def __init__(self, groups: Sequence[Sequence[Any]]) -> None:
        super().__init__(item for group in groups for item in group)
        self.groups = groups


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def as_read(data: Any) -> Any:
    """As it would come back from a file, for comparing."""
    if isinstance(data, Mapping):
        return {as_id(str(key)): as_read(value) for key, value in data.items()}
    return list(map(as_read, data)) if isinstance(data, list) else None if data is None else str(data)


def _is_block(node: Node, kind: type[Node]) -> bool:
    return isinstance(node, kind) and not node.flow_style  # type: ignore[attr-defined]


class _Text:
    def __init__(self, text: str) -> None:
        self.text, yaml = text, TypedYAML(text)
        bare = list(text)
        for token in (each for each in yaml.scan(text) if isinstance(each, ScalarToken)):
            start, end = token.start_mark.index, token.end_mark.index
            bare[start:end] = re.sub(r"\S", "x", text[start:end])
        self.comments = list(re.finditer(r"(?<!\S)#.*", "".join(bare)))

    def _end(self, node: Node) -> int:
        """Of its last value, without the comments and blank lines that follow."""
        if isinstance(node, ScalarNode) or node.flow_style:  # type: ignore[attr-defined]
            return len(self.text[: node.end_mark.index].rstrip())
        inner = [each for pair in node.value for each in pair] if isinstance(node, MappingNode) else node.value
        return max(map(self._end, inner))

    def _line(self, index: int) -> tuple[int, int]:
        return self.text.rfind("\n", 0, index) + 1, self.text.index("\n", index)

    def _indented(self, text: str, start: int) -> str:
        return text.rstrip("\n").replace("\n", "\n" + " " * (start - self._line(start)[0]))

    def _replace(self, start: int, end: int, text: str) -> list[_Splice]:
        """Comments that lose their place go above the line. With no `text`, the lines go too."""
        text, (first, _), (_, last) = self._indented(text, start), self._line(start), self._line(end)
        end = end if text and "\n" not in text else last
        margin = re.match(" *", self.text[first:])[0]  # type: ignore[index]
        moved = "".join(f"{margin}{each[0]}\n" for each in self.comments if start <= each.start() < end)
        return [_Splice(first, first, moved), _Splice(start, end, text)] if text else [_Splice(first, last + 1, moved)]

    def _append(self, start: int, end: int, text: str) -> _Splice:
        """Below what runs from `start` to `end`, and in line with it."""
        return _Splice(self._line(end)[1], self._line(end)[1], self._indented(f"\n{text}", start))

    def _of_mapping(self, node: Node, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[_Splice]:
        own, splices = {as_id(key.value): (key, value) for key, value in node.value}, []
        old, wanted = as_read(old), {as_id(key): (key, value) for key, value in new.items()}
        for name, (key, value) in own.items():
            start, end = key.start_mark.index, max(self._end(value), key.end_mark.index + 1)
            if name in wanted:
                inner = self.splices(value, old[name], wanted[name][1])
                splices += self._replace(start, end, as_typed({key.value: wanted[name][1]})) if inner is None else inner
            elif name in old:
                splices += self._replace(start, end, "")
        added = {
            key: value for name, (key, value) in wanted.items() if name not in own and old.get(name) != as_read(value)
        }
        return splices + [self._append(node.value[0][0].start_mark.index, self._end(node), as_typed(added))] * bool(
            added
        )

    def _of_sequence(self, node: Node, old: Sequence[Any], groups: Sequence[Sequence[Any]]) -> list[_Splice]:
        splices = []
        for item, before, group in zip(node.value, old, groups, strict=True):
            dash, end = self.text.rfind("-", 0, item.start_mark.index), self._end(item)
            inner = self.splices(item, before, group[0]) if group else None
            splices += self._replace(dash, end, as_typed(list(group[:1])) if group else "") if inner is None else inner
            splices += [self._append(dash, end, as_typed(list(group[1:])))] * (len(group) > 1)
        return splices

    def splices(self, node: Node, old: Any, new: Any) -> list[_Splice] | None:
        """None if the node has to be written anew, by whatever holds it."""
        if as_read(old) == as_read(new):
            return []
        if _is_block(node, MappingNode) and isinstance(new, Mapping):
            return self._of_mapping(node, old, new)
        if _is_block(node, SequenceNode) and isinstance(new, list):
            groups = new.groups if isinstance(new, Regrouped) else [[each] for each in new]
            return self._of_sequence(node, old, groups) if len(groups) == len(old) else None
        return None


def rewritten(typed: bytes, new: Mapping[str, Any]) -> str:
    """The file, holding `new`. If aliases or JSON's braces defeat splicing, it is written anew below its comments."""
    source = _Text(re.sub(r"\r\n?", "\n", text_of(typed)).removesuffix("\n") + "\n")
    text = source.text
    splices = source.splices(compose(text)[0], plain(parse(text).node), new)
    for start, end, piece in sorted(splices or (), key=lambda splice: splice[:2])[::-1]:
        text = text[:start] + piece + text[end:]
    with suppress(InputError):
        if as_read(parse(text).node) == as_read(new):
            return text
    return "".join(f"{each[0]}\n" for each in source.comments) + as_typed(new)
