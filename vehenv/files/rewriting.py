"""Changing a YAML file's data by splicing its text. The library's round trip drops some comments, and spacing."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.tokens import ScalarToken

from vehenv.errors import InputError
from vehenv.files.layout import as_inline, as_typed, suits_a_block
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


def _groups(old: Sequence[Any], new: list[Any]) -> Sequence[Sequence[Any]] | None:
    """What each old item has become, if that is known."""
    groups = new.groups if isinstance(new, Regrouped) else [[each] for each in new]
    return groups if len(groups) == len(old) else None


class _Text:
    def __init__(self, text: str) -> None:
        self.text, yaml = text, TypedYAML(text)
        bare = list(text)
        for token in (each for each in yaml.scan(text) if isinstance(each, ScalarToken)):
            start, end = token.start_mark.index, token.end_mark.index
            start = self._line(start)[1] if token.style in ("|", ">") else start  # a comment may follow the sign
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

    def _rescued(self, start: int, end: int) -> _Splice:
        """The comments from `start` to `end`, put above the line."""
        first, _ = self._line(start)
        margin = re.match(" *", self.text[first:])[0]  # type: ignore[index]
        return _Splice(first, first, "".join(f"{margin}{it[0]}\n" for it in self.comments if start <= it.start() < end))

    def _replace(self, start: int, end: int, text: str) -> list[_Splice]:
        """With no `text`, the lines go too."""
        text, (first, _), (_, last) = self._indented(text, start), self._line(start), self._line(end)
        end = end if text and "\n" not in text else last
        return [self._rescued(start, end), _Splice(start, end, text) if text else _Splice(first, last + 1, "")]

    def _append(self, start: int, end: int, text: str) -> _Splice:
        """Below what runs from `start` to `end`, and in line with it."""
        below = self._line(end)[1] + 1
        return _Splice(below, below, self._indented(f"\n{text}", start)[1:] + "\n")

    def _span(self, key: Node, value: Node) -> tuple[int, int]:
        return key.start_mark.index, max(self._end(value), key.end_mark.index + 1)

    def _of_mapping(self, node: Node, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[_Splice] | None:
        own = {as_id(key.value): (key, value) for key, value in node.value}
        old, wanted = as_read(old), {as_id(key): (key, value) for key, value in new.items()}
        added = {
            key: value for name, (key, value) in wanted.items() if name not in own and old.get(name) != as_read(value)
        }
        gone = [name in old and name not in wanted for name in own]
        spans, splices = [self._span(*pair) for pair in own.values()], list[_Splice]()
        if all(gone):
            return None
        for (name, (key, value)), span in zip(own.items(), spans, strict=True):
            if name in wanted:
                inner = self.splices(value, old[name], wanted[name][1], node)
                inner = self._anew(node, span, {key.value: wanted[name][1]}) if inner is None else inner
                if inner is None:
                    return None
                splices += inner
        return self._resized(node, splices, spans, gone, {len(spans) - 1: added})

    def _of_sequence(self, node: Node, old: Sequence[Any], groups: Sequence[Sequence[Any]]) -> list[_Splice] | None:
        spans, splices = list[tuple[int, int]](), list[_Splice]()
        for item, before, group in zip(node.value, old, groups, strict=True):
            start = item.start_mark.index
            spans.append((start if _is_flow(node) else self.text.rfind("-", 0, start), self._end(item)))
            inner = self.splices(item, before, group[0], node) if group else []
            inner = self._anew(node, spans[-1], [group[0]]) if inner is None else inner
            if inner is None:
                return None
            splices += inner
        added = {index: list(group[1:]) for index, group in enumerate(groups)}
        return self._resized(node, splices, spans, [not group for group in groups], added)

    def _anew(self, holder: Node, span: tuple[int, int], entry: Any) -> list[_Splice] | None:
        """One entry of a mapping or a list, written again."""
        if not _is_flow(holder):
            return self._replace(*span, as_typed(entry))
        text = as_inline(entry)
        return None if text is None else [self._rescued(*span), _Splice(*span, text)]

    def _resized(
        self, node: Node, splices: list[_Splice], spans: list[tuple[int, int]], gone: list[bool], added: dict[int, Any]
    ) -> list[_Splice] | None:
        """`splices`, with those that drop the entries that are `gone`, and that add others after an index."""
        kept = gone.index(False)
        is_indented = not self.text[self._line(spans[0][0])[0] : spans[0][0]].strip()
        for index, (start, end) in enumerate(spans):
            if gone[index] and index < kept and (_is_flow(node) or not is_indented):
                cut = start, spans[index + 1][0]  # the next entry takes its place after a brace or a dash
                splices += [self._rescued(*cut), _Splice(*cut, "")]
            elif gone[index] and _is_flow(node):
                splices += [self._rescued(spans[index - 1][1], end), _Splice(spans[index - 1][1], end, "")]
            elif gone[index]:
                splices += self._replace(start, end, "")
            if added.get(index) and _is_flow(node):
                if (text := as_inline(added[index])) is None:
                    return None
                splices.append(_Splice(end, end, f", {text}"))
            elif added.get(index):
                splices.append(self._append(start, end, as_typed(added[index])))
        return splices

    def _of_scalar(self, node: ScalarNode, new: str, holder: Node) -> list[_Splice] | None:
        start, end = node.start_mark.index, self._end(node)
        body = self._line(start)[1] + 1 if node.style == "|" else end
        if body < end and suits_a_block(new) and (sign := re.compile(r"\|-?(?=\s)").match(self.text, start)):
            margin = re.match(r"\n*( *)", self.text[body:])[1]  # type: ignore[index]
            lines = "\n".join(line and margin + line for line in new.removesuffix("\n").split("\n"))
            return [_Splice(*sign.span(), "|" if new.endswith("\n") else "|-"), _Splice(body, end, lines)]
        if "\n" in new or not node.value or node.style in ("|", ">"):
            return None
        text = as_inline([new]) if _is_flow(holder) else as_typed([new]).removeprefix("- ").rstrip("\n")
        return [_Splice(start, end, str(text))]

    def splices(self, node: Node, old: Any, new: Any, holder: Node) -> list[_Splice] | None:
        """None if the node has to be written anew, by whatever holds it."""
        if as_read(old) == as_read(new):
            return []
        if not new and isinstance(new, Mapping | list | None):
            return None
        if isinstance(new, Mapping):
            is_closed = not _is_flow(node) or self.text[self._end(node) - 1] == "}"  # as `[a: b]` is not
            return self._of_mapping(node, old, new) if isinstance(node, MappingNode) and is_closed else None
        if isinstance(new, list):
            groups = isinstance(node, SequenceNode) and _groups(old, new)
            return self._of_sequence(node, old, groups) if groups else None
        return self._of_scalar(node, str(new), holder) if isinstance(node, ScalarNode) else None


def _is_flow(node: Node) -> bool:
    return bool(getattr(node, "flow_style", False))


def rewritten(typed: bytes, new: Mapping[str, Any]) -> str:
    """The file, holding `new`. If aliases or JSON's braces defeat splicing, it is written anew below its comments."""
    source = _Text(re.sub(r"\r\n?", "\n", text_of(typed)).removesuffix("\n") + "\n")
    text = source.text
    root = compose(text)[0]
    splices = None if _is_flow(root) else source.splices(root, plain(parse(text).node), new, root)
    for start, end, piece in sorted(splices or (), key=lambda splice: splice[:2])[::-1]:
        text = text[:start] + piece + text[end:]
    with suppress(InputError):
        if as_read(parse(text).node) == as_read(new):
            return text
    return "".join(f"{each[0]}\n" for each in source.comments) + as_typed(new)
