"""The YAML library, made to take tabs and exclamation marks as people mean them, and to keep the comments."""

from __future__ import annotations

import re
from typing import Any, Final

from ruamel.yaml import YAML
from ruamel.yaml.reader import Reader
from ruamel.yaml.scanner import Scanner

from vehenv.files.source import Comment

_PAST_INDENTATION: Final = re.compile(r"[^ \t\r\n][^\r\n]*|(?<![^\r\n])[ \t]+(?![^#\r\n])")
# YAML's own tags, and any other that stands before quotes, brackets or a block, where it cannot be part of the text.
_TAG: Final = re.compile(
    r"""!!(?:(?:str|int|float|bool|null|seq|map|set|omap|binary|timestamp)\s|python/)|!<|!\S*[ \t]+["'\[{|>]"""
)
_TAG_ABOVE: Final = re.compile(r"!\S*[ \t]*\r?\n( *)(?:- |[\w ]+:\s)")


class _Reader(Reader):
    """The library decides by `peek` and copies by `prefix`. So a tab parts words as a space does, and stays in text."""

    def peek(self, index: int = 0) -> str:
        character: str = self.loader.spaced[self.pointer + index]
        return character


class _Scanner(Scanner):
    def fetch_tag(self) -> None:
        """Our files have no use for tags, so `!Kung Star` is a name and `!..~` is a row of a map."""
        text, start = self.loader.spaced, self.reader.index
        above = _TAG_ABOVE.match(text, start)
        is_tag = _TAG.match(text, start) or (above and len(above[1]) > self.indent)
        (super().fetch_tag if is_tag else self.fetch_plain)()

    def _keep_comments(self, start: int, line: int, column: int) -> None:
        for offset, skipped in enumerate(re.split(r"\r\n?|\n", self.loader.spaced[start : self.reader.index])):
            if "#" in skipped:
                is_alone = offset > 0 or not self.loader.spaced[start - column : start].strip()
                self.loader.comments.append(Comment(start, line + offset + 1, skipped.strip(), is_alone))

    def scan_to_next_token(self) -> Any:
        before = self.reader.index, self.reader.line, self.reader.column
        super().scan_to_next_token()
        if self.reader.index > before[0] + 1 or self.loader.spaced[before[0]] == "#":
            self._keep_comments(*before)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        before = self.reader.index, self.reader.line, self.reader.column
        super().scan_block_scalar_ignored_line(start_mark)
        self._keep_comments(*before)


class TypedYAML(YAML):
    """For one pass over one text."""

    def __init__(self, text: str) -> None:
        super().__init__(typ="safe", pure=True)
        self.Reader, self.Scanner = _Reader, _Scanner
        self.spaced = _PAST_INDENTATION.sub(lambda found: found[0].replace("\t", " "), text) + "\0"
        self.comments: list[Comment] = []
