"""YAML that people will read and edit: laid out as they would type it, and keeping what they did type."""

from __future__ import annotations

from collections.abc import Mapping
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import LiteralScalarString


class _AsTyped(VersionedResolver):
    """Leaves `+7` and `007` as text, so that they are written as they were read."""

    def add_version_implicit_resolver(self, version: Any, tag: Any, regexp: Any, first: Any) -> None:
        if tag.endswith((":null", ":merge")):
            super().add_version_implicit_resolver(version, tag, regexp, first)


def round_trip() -> YAML:
    yaml = YAML(pure=True)
    yaml.Resolver, yaml.preserve_quotes, yaml.width, yaml.allow_duplicate_keys = _AsTyped, True, 4096, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def dumped(node: object) -> str:
    text = StringIO()
    round_trip().dump(node, text)
    return text.getvalue()


def is_short(node: Any) -> bool:
    inner = list(node.values() if isinstance(node, Mapping) else node) if isinstance(node, Mapping | list) else []
    is_table = isinstance(node, list) and len(node) > 2 and any(isinstance(each, Mapping) for each in inner)
    return not is_table and not (isinstance(node, str) and "\n" in node) and all(map(is_short, inner))


def laid_out(value: Any) -> Any:
    """Plain data as a person would type it: a member or a playbook's line in braces, on a line of its own."""
    if isinstance(value, Mapping):
        node: Any = CommentedMap({key: laid_out(each) for key, each in value.items()})
    elif isinstance(value, list):
        node = CommentedSeq(map(laid_out, value))
    elif isinstance(value, str) and "\n" in value:
        return LiteralScalarString(value)
    else:
        return value if value is None or isinstance(value, bool) else str(value)
    (
        node.fa.set_flow_style
        if is_short(value) and (isinstance(value, Mapping) or len(str(value)) < 160)
        else node.fa.set_block_style
    )()
    return node


def as_typed(data: Mapping[str, Any]) -> str:
    """For our own readers, which take every value as text."""
    tree = laid_out(data)
    tree.fa.set_block_style()
    return dumped(tree)
