"""Data as the text of a file that people will read and edit. Whatever it holds, it reads back the same."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from io import StringIO
from textwrap import dedent
from typing import Any, Final

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.representer import SafeRepresenter
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

_ROOM: Final = 100
_NO_FOLDING: Final = 1 << 24  # the library can add a space where it folds a quoted line
# What the writers leave raw between double quotes, and our reader would refuse or take for a space or a line break.
_FRAGILE: Final = re.compile(r"[\x7f-\xa0\u2007\u2028\u2029\u202f\ud800-\udfff\ufeff\ufffe\uffff]")


def _escaped(text: str) -> str:
    """For text in which only double-quoted strings hold anything that is not printable."""
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _is_simple(text: str) -> bool:
    """Whether the library may choose its quotes. Inside braces it wrongly leaves a first `?` or `:` bare."""
    return text.isprintable() and not text.startswith(("?", ":"))


def suits_a_block(text: str) -> bool:
    """Whether it can stand line for line below a `|`."""
    lines = text.split("\n")
    is_tidy = all(line.isprintable() and line == line.strip() for line in lines)
    return is_tidy and len(lines) > 1 and bool(lines[0]) and not text.endswith("\n\n")


def _styled(text: str) -> Any:
    """Several lines stand as a block if they can. What cannot be seen goes between double quotes, as an escape."""
    if _is_simple(text):
        return text
    return LiteralScalarString(text) if suits_a_block(text) else DoubleQuotedScalarString(text)


class _AllText(VersionedResolver):
    """Our readers take every value as text, so `+7` and `007` need no quotes."""

    def add_version_implicit_resolver(self, version: Any, tag: Any, regexp: Any, first: Any) -> None:
        if tag.endswith((":null", ":merge")):
            super().add_version_implicit_resolver(version, tag, regexp, first)


def _fits_a_line(node: Any) -> bool:
    """A member or a playbook's line does, and a list of several does not, nor a whole ship."""
    inner = list(node.values() if isinstance(node, Mapping) else node) if isinstance(node, Mapping | list) else []
    is_table = isinstance(node, list) and any(isinstance(each, Mapping) for each in inner)
    is_table = is_table and (len(node) > 1 or len(str(node)) > _ROOM)
    return not is_table and not (isinstance(node, str) and "\n" in node) and all(map(_fits_a_line, inner))


def _laid_out(value: Any) -> Any:
    if isinstance(value, Mapping):
        node: Any = CommentedMap({_styled(str(key)): _laid_out(each) for key, each in value.items()})
    elif isinstance(value, list):
        node = CommentedSeq(map(_laid_out, value))
    else:
        return None if value is None else _styled(str(value))
    (node.fa.set_flow_style if _fits_a_line(value) else node.fa.set_block_style)()
    return node


def _dumped(tree: Any) -> str:
    yaml, text = YAML(pure=True), StringIO()
    yaml.Resolver, yaml.width = _AllText, _NO_FOLDING
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(tree, text)
    return _escaped(dedent(text.getvalue()))


def as_typed(data: Mapping[str, Any] | list[Any]) -> str:
    """Laid out as a person would type it."""
    tree = _laid_out(data)
    tree.fa.set_block_style()
    return _dumped(tree)


def as_inline(data: Mapping[str, Any] | list[Any]) -> str | None:
    """Its entries as they would stand between braces or brackets, or None if any needs lines of its own."""
    if not all(map(_fits_a_line, data.values() if isinstance(data, Mapping) else data)):
        return None
    tree = _laid_out(data)
    tree.fa.set_flow_style()
    return _dumped(tree).strip()[1:-1]


class _QuotingRepresenter(SafeRepresenter):
    def represent_text(self, text: str) -> Any:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if _is_simple(text) else '"')


_QuotingRepresenter.add_representer(str, _QuotingRepresenter.represent_text)


def as_yaml(data: object) -> str:
    """Plain data, for any reader of YAML: text that looks like a number is quoted."""
    yaml, text = YAML(typ="safe", pure=True), StringIO()
    yaml.Representer = _QuotingRepresenter
    yaml.default_flow_style, yaml.sort_base_mapping_type_on_output = None, False  # type: ignore[assignment]
    yaml.width = _NO_FOLDING
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(data, text)
    return _escaped(text.getvalue())


def as_json_text(data: object, indent: int, sort_keys: bool = False) -> str:
    return _escaped(json.dumps(data, indent=indent, sort_keys=sort_keys, ensure_ascii=False))
