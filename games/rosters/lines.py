"""From an upload or a paste to lines of cells."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import webencodings

from games.core.translation import gettext


class UnreadableRoster(ValueError):
    """The message tells a person what to do."""


MAX_CHARACTERS = 64 * 1024

_DELIMITERS = "\t;,|"  # of two that are on as many lines, the earlier one wins
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_BLANK_OR_RULE = re.compile(r"[-=_*:+ ]*|```\w*|sep=")


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        """Columns count from 1."""
        return self.cells[column - 1] if column <= len(self.cells) else ""


def text_of(data: bytes) -> str:
    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError:
        message = gettext(
            "This is not text in UTF-8: it is in another encoding, or is some other document. "
            "Save the list as .xlsx, .ods or CSV in UTF-8, or copy and paste it."
        )
        raise UnreadableRoster(message) from None


def lines_of(text: str) -> list[Line]:
    """Leaves out blank lines and decoration, such as a row of dashes."""
    if found := _CONTROL_CHARACTER.search(text):
        message = gettext(
            "Line %(line)d has a control character. Remove it, or save the list as CSV in UTF-8."
        )
        raise UnreadableRoster(message % {"line": len(text[: found.end()].splitlines())})
    if len(text) > MAX_CHARACTERS:
        message = gettext("The list is larger than %(limit)d KB. Remove some columns, or split it.")
        raise UnreadableRoster(message % {"limit": MAX_CHARACTERS // 1024})
    # Invisible characters come along from web pages and chats.
    visible = "".join(c for c in text.rstrip("\x1a") if unicodedata.category(c) != "Cf")
    return [line for line in _split(visible) if not _BLANK_OR_RULE.fullmatch("".join(line.cells))]


def _split(text: str) -> Iterator[Line]:
    unquoted = re.sub(r'"[^"]*"', "x", text).splitlines()
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line for line in unquoted))
    raw, start = [f"{line}\n" for line in text.splitlines()], 0
    reader = csv.reader(raw, delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        # A quoted cell may span lines, but a stray quote must not swallow the people below it.
        if len(spanned := raw[start : reader.line_num]) > 1:
            try:
                list(csv.reader(spanned, reader.dialect, strict=True))
            except csv.Error:
                message = gettext("Line %(line)d has a quotation mark that is not closed.")
                raise UnreadableRoster(message % {"line": start + 1}) from None
        yield Line(start + 1, tuple(" ".join(cell.split()) for cell in cells))
        start = reader.line_num
