"""YAML that people will read and edit, laid out as they would type it."""

from __future__ import annotations

from collections.abc import Mapping
from io import StringIO
from textwrap import dedent
from typing import Any, Final

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import LiteralScalarString

_ROOM: Final = 100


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
        node: Any = CommentedMap({str(key): _laid_out(each) for key, each in value.items()})
    elif isinstance(value, list):
        node = CommentedSeq(map(_laid_out, value))
    elif isinstance(value, str) and "\n" in value:
        return LiteralScalarString(value)
    else:
        return None if value is None else str(value)
    (node.fa.set_flow_style if _fits_a_line(value) else node.fa.set_block_style)()
    return node


def as_typed(data: Mapping[str, Any] | list[Any]) -> str:
    yaml, text, tree = YAML(pure=True), StringIO(), _laid_out(data)
    yaml.Resolver, yaml.width = _AllText, 1 << 16
    yaml.indent(mapping=2, sequence=4, offset=2)
    tree.fa.set_block_style()
    yaml.dump(tree, text)
    return dedent(text.getvalue())
