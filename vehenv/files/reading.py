"""Reading YAML and JSON. Encounters, playbooks, rules and configs all come in here, from the disk or the page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode
from ruamel.yaml.reader import Reader, ReaderError

from vehenv.errors import InputError, Problem
from vehenv.files.scanning import TypedYAML
from vehenv.files.source import MAX_DEPTH, MAX_VALUES, Comment, Fields, Items, Located, Place, Text, as_id, overlay
from vehenv.files.validation import Findings

MAX_BYTES: Final = 256 * 1024
MAX_EXPORT_BYTES: Final = 64 * 1024 * 1024
"""Of a picture, or a file that another program wrote."""
MAX_WRITTEN: Final = 15_000
"""Keys and values, as they stand in a file. The YAML library reads this many in under a second."""

_HARD_SPACES: Final = "\u00a0\u2007\u202f"
_HARD_INDENT: Final = re.compile(rf"[ \t]*[{_HARD_SPACES}]\s*[^\s#]")
_STANDS_FOR_SPACE: Final = re.compile(rf"[{_HARD_SPACES}]|(?<=[:,-])\t")
_CLOSE_COMMENT: Final = re.compile(r" (#\S{1,80})")
_BULLET: Final = re.compile(r" *[\u2010-\u2015\u2212\u2022] ")
_BULLET_CAUSE: Final = "an item of a list starts with a plain hyphen, and this is a dash or a bullet"
_NOT_TEXT: Final = "this is not UTF-8 text, or it holds a control character; save it as plain text in UTF-8"

_deferred: ContextVar[Findings | None] = ContextVar("deferred", default=None)


@contextmanager
def all_errors_at_once() -> Iterator[None]:
    """Read on past slips that leave a file's shape clear, such as a repeated key, and raise them with all else."""
    findings = Findings()
    token = _deferred.set(findings)
    try:
        with findings.collecting():
            yield
    finally:
        _deferred.reset(token)
    findings.raise_any()


def text_of(data: bytes | str, file: str | None = None) -> str:
    """As the YAML library decodes it, with the spaces that come of pasting made plain."""
    try:
        text: str = Reader(data).buffer.strip("\0\ufeff")
    except ReaderError as error:
        line = data[: error.position].count(b"\n") + 1 if isinstance(data, bytes) else None
        raise InputError(Problem(_NOT_TEXT, file, line)) from None
    if lines := [number for number, line in enumerate(text.split("\n"), 1) if _HARD_INDENT.match(line)]:
        others = f", as are {len(lines) - 1} more" if lines[1:] else ""
        raise InputError(
            Problem(f"this line is indented with non-breaking spaces{others}; retype them", file, lines[0])
        )
    return _STANDS_FOR_SPACE.sub(" ", text)


def compose(text: str, file: str | None = None) -> tuple[Any, list[Comment]]:
    """The library's tree of nodes, or None if the text holds nothing, and the comments."""
    depth = written = 0

    class Limited(Composer):
        def compose_node(self, parent: Any, index: Any) -> Any:
            nonlocal depth, written
            depth, written = depth + 1, written + 1
            if depth > MAX_DEPTH or written > MAX_WRITTEN:
                cause = f"more than {MAX_DEPTH} levels" if depth > MAX_DEPTH else f"more than {MAX_WRITTEN:,} values"
                raise InputError(Problem(cause, file, self.parser.peek_event().start_mark.line + 1))
            node = super().compose_node(parent, index)
            depth -= 1
            return node

    yaml = TypedYAML(text)
    yaml.Composer = Limited
    try:
        return yaml.compose(text), yaml.comments
    except MarkedYAMLError as error:
        raise InputError(_syntax_problem(error, text, file)) from None
    except InputError:
        raise
    except (AssertionError, ValueError, OverflowError):  # from an unknown %YAML version, or an escape past Unicode
        raise InputError(Problem("not valid YAML: a % directive or a \\ escape cannot be read", file)) from None


def _syntax_problem(error: MarkedYAMLError, text: str, file: str | None) -> Problem:
    problem, hint = str(error.problem), None
    line = error.problem_mark.line + 1 if error.problem_mark else 0
    if bullets := [number for number, each in enumerate(text.split("\n")[:line], 1) if _BULLET.match(each)]:
        hint = f"See line {bullets[-1]}: {_BULLET_CAUSE}."
    elif "'\\t'" in problem:
        hint = "Indent with spaces, not tabs."
    elif "mapping values" in problem:
        hint = "Check the indentation, and put text that holds a colon in quotes."
    elif error.context_mark is not None:
        hint = f"Check the indentation, brackets and quotes from line {error.context_mark.line + 1} on."
    return Problem(f"not valid YAML: {problem}", file, line if file else None, hint=hint)


def _touch(left: Node, right: Node) -> bool:
    """Whether only a comma parts the digits of two bare values."""
    return (
        all(isinstance(node, ScalarNode) and not node.style for node in (left, right))
        and right.start_mark.index == left.end_mark.index + 1
        and left.value[-1:].isdigit()
        and right.value.isdigit()
    )


def _is_cut_number(left: Node, right: Node, is_spaced: bool) -> bool:
    """`[64,128]` holds two numbers. `[1,024]`, `[1,500, 2,750]` and `[own_hp < 0,2]` each hold a cut one."""
    if not _touch(left, right):
        return False
    return bool(re.match(r"0\d", right.value)) or " " in left.value or (is_spaced and len(right.value) == 3)


class _Rejoined(Text):
    """A number whose comma has been reported."""


class _Converter:
    def __init__(self, text: str, comments: Sequence[Comment], file: str | None) -> None:
        self.text, self.comments, self.file = text, comments, file
        self.aliases = set(re.findall(r"\*([^\s,\[\]{}]+)", text))
        self.values = 0
        self.problems: list[Problem] = []

    def convert(self, node: Node, depth: int = 0) -> Any:
        self.values += 1
        line = node.start_mark.line + 1
        if depth > MAX_DEPTH or self.values > MAX_VALUES:
            cause = f"more than {MAX_DEPTH} levels or {MAX_VALUES:,} values, counting aliases"
            raise InputError(Problem(cause, self.file, line))
        value: Located
        if isinstance(node, ScalarNode):
            if not node.style and node.value in ("", "~", "null"):
                return None
            value = self._scalar(node)
        elif isinstance(node, MappingNode):
            value = self._mapping(node, depth)
        else:
            value = self._sequence(node, depth)
        value.file, value.line = self.file, line
        return value

    def _scalar(self, node: ScalarNode) -> Text:
        """JSON escapes an emoji as two halves, which the library leaves apart."""
        value = Text(node.value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass"))
        if not node.style and node.anchor and node.anchor not in self.aliases:
            value.lost = f"&{node.anchor}"
        elif not node.style and (found := _CLOSE_COMMENT.match(self.text, node.end_mark.index)):
            value.lost = found[1]
        return value

    def _rejoined(self, start: Text, digits: str, key: str | None = None) -> Text:
        """Report a number that a comma cut in two, and give it as it was meant, so that no other error follows."""
        is_thousands = len(digits) == 3 and not re.search(r"(?<![\d,])0$", start)
        mend = "put the number in quotes" if is_thousands else "write decimals with a point"
        if not isinstance(start, _Rejoined):
            cause = f"a comma inside {'braces starts a new key' if key else 'brackets starts a new item'}, so {mend}"
            self.problems.append(Problem(cause, self.file, start.line, key, f"{start},{digits}"))
        whole = _Rejoined(f"{start}{',' if is_thousands else '.'}{digits}")
        whole.file, whole.line = start.file, start.line
        return whole

    def _sequence(self, node: Node, depth: int) -> Items:
        items = Items()
        is_spaced = any(right.start_mark.index > left.end_mark.index + 1 for left, right in pairwise(node.value))
        for index, item in enumerate(node.value):
            value = self.convert(item, depth + 1)
            if index and _is_cut_number(node.value[index - 1], item, is_spaced):
                items[-1] = self._rejoined(items[-1], value)
            else:
                items.append(value)
        return items

    def _mapping(self, node: MappingNode, depth: int) -> Fields:
        fields, inherited = Fields(), Fields()
        first_lines: dict[str, int] = {}
        last = ""
        ends = [each.start_mark.index for each, _ in node.value[1:]] + [node.end_mark.index]
        for (key_node, value_node), end in zip(node.value, ends, strict=False):
            key, value = self.convert(key_node, depth + 1), self.convert(value_node, depth + 1)
            line = key_node.start_mark.line + 1
            if not isinstance(key, Text):
                self.problems.append(Problem("a key must be a word", self.file, line))
            elif _BULLET.match(key):
                raise InputError(Problem(_BULLET_CAUSE, self.file, line))
            elif key == "<<" and isinstance(value, Fields):
                inherited = overlay(inherited, value)
            elif as_id(key) in first_lines:
                cause = f"this key was already given on line {first_lines[as_id(key)]}"
                self.problems.append(Problem(cause, self.file, line, str(key)))
            elif node.flow_style and value is None and key.isdigit() and isinstance(fields.get(last), Text):
                fields[last] = self._rejoined(fields[last], key, str(last))
            else:
                first_lines[as_id(key)] = line
                key.span, key.file_comments = range(key_node.start_mark.index, end), self.comments
                if isinstance(value, Text):
                    value.block = value_node.style == "|"
                    value.folded = not value.block and value_node.end_mark.line + 1 > line
                fields[key], last = value, key
        return overlay(inherited, fields)


def parse(data: bytes | str, file: str | None = None) -> Place:
    """Read YAML, or JSON, which is a kind of YAML."""
    text = text_of(data, file)
    document, comments = compose(text, file)
    converter = _Converter(text, comments, file)
    node = None if document is None else converter.convert(document)
    if findings := _deferred.get():
        findings.problems += converter.problems
    elif converter.problems:
        raise InputError(*converter.problems)
    return Place(node, "", file, node.line if file and node is not None else None)


def within_limit(data: bytes, name: str, limit: int) -> bytes:
    if len(data) > limit:
        raise InputError(Problem(f"larger than the limit of {limit // 1024:,} KiB", name))
    return data


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(limit + 1), str(path), limit)
    except OSError as error:
        raise InputError(Problem(f"cannot be read: {error.strerror}", str(path))) from None


def parse_keys(data: bytes, name: str) -> Place:
    """Parse a file that must hold keys and values."""
    place = parse(data, name)
    if not isinstance(place.node, Mapping):
        raise place.error("the file is empty" if place.node is None else "expected lines of the form `key: value`")
    return place


def read(path: Path) -> Place:
    return parse_keys(read_bytes(path, MAX_BYTES), str(path))


def assignments(pairs: Sequence[str], flag: str) -> list[tuple[str, Any]]:
    """Read `KEY=VALUE` arguments, each value as YAML."""
    found: list[tuple[str, Any]] = []
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not (equals and key.strip() and value.strip()):
            raise InputError(Problem("expected KEY=VALUE", key=flag, value=pair))
        typed = Text(key.strip())
        typed.file = flag
        found.append((typed, parse(value.strip()).node))
    return found
