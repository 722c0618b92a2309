"""From text to lines of cells."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_DELIMITERS = "\t;,|"  # of two that are on as many lines, the earlier one wins
_LINE_END = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\t;,]*', re.IGNORECASE)
_BLANK_OR_RULE = re.compile(r"[-=_*:+ ]*|```\w*")
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(cell for cell in self.cells if cell)


def lines_of(text: str) -> list[Line]:
    """Without those that are blank or mere decoration."""
    raw = _LINE_END.split(text.lstrip("\ufeff").rstrip("\x1a"))
    if hint := _EXCEL_HINT.fullmatch(raw[0]):
        raw[0] = ""
    delimiter = hint[1] if hint and hint[1] in _DELIMITERS else _delimiter(text)
    lines = (Line(number, tuple(map(_tidy, cells))) for number, cells in _records(raw, delimiter))
    return [line for line in lines if not _BLANK_OR_RULE.fullmatch("".join(line.cells))]


def _delimiter(text: str) -> str:
    # A delimiter at the edge of a line may be stray, so it only settles a tie.
    unquoted = _LINE_END.split(_QUOTED.sub("x", text))
    return max(
        _DELIMITERS,
        key=lambda each: (
            sum(each in line.strip(_DELIMITERS + " ") for line in unquoted),
            any(each in line for line in unquoted),
        ),
    )


def _records(raw: Sequence[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # A quoted cell may span lines, but a stray quote must not swallow the people below it.
    start = 0
    while start < len(raw):
        end = _record_end(raw, start, delimiter)
        record = " ".join(raw[start:end])
        yield start + 1, next(csv.reader([record], delimiter=delimiter, skipinitialspace=True))
        start = end


def _record_end(raw: Sequence[str], start: int, delimiter: str) -> int:
    if raw[start].count('"') % 2:
        for at in range(start + 1, len(raw)):
            if raw[at].count('"') % 2:
                _, _, after = raw[at].replace('""', "").partition('"')
                return at + 1 if after[:1] in ("", delimiter) else start + 1
    return start + 1


def _tidy(cell: str) -> str:
    """Without the invisible characters that come along from web pages and chats."""
    return " ".join("".join(c for c in cell if unicodedata.category(c) != "Cf").split())
