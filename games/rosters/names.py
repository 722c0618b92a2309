"""The names of people who have no account, and lists of them."""

import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence

from games.core.translation import gettext
from games.rosters.cells import BULLET, addresses_in, is_well_formed, name_in
from games.rosters.lines import Line, lines_of
from games.rosters.roster import (
    EVERY_COLUMN,
    Roster,
    Row,
    check_column,
    check_size,
    columns_of,
    heading_size,
    is_value,
    own_label,
    shown,
)

Finder = Callable[[set[str]], Collection[str]]


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing, width or invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def parse_names(
    text: str, accounts_among: Finder, column: int | None = None, *, members_among: Finder
) -> Roster:
    """A row is an account only if it is marked as one, or a member's: any Anna is not `anna`."""
    lines = lines_of(text)
    top = heading_size(lines) or int(bool(lines) and _has_name_label(lines[0]))
    head, body = lines[:top], lines[top:]
    labels = head[-1] if head else None
    if len(body) == 1 and not labels and not any(map(is_value, body[0].cells)):
        body = [Line(body[0].number, (cell,)) for cell in body[0].filled]
    check_size(len(body))
    columns = columns_of([labels, *body] if labels and len(labels.cells) > 1 else body)
    check_column(column, columns)
    usernames = own_label(labels) if labels else None
    if column is None:
        column = usernames or _name_column(body, columns)
    typed = [(line, _name_at(line, column)) for line in body]
    marked = {name_in(name) for _, name in typed if column == usernames or name.startswith("@")}
    known = {*accounts_among(marked), *members_among({name_in(name) for _, name in typed})}
    rows = [row for line, name in typed for row in _rows(line, name, known)]
    check_size(len(rows))
    headings = [Row(line.number, shown(line.filled), heading=True) for line in head]
    if len(columns) < 2:
        return Roster([*headings, *rows], {}, EVERY_COLUMN)
    return Roster([*headings, *rows], columns, column)


def _has_name_label(line: Line) -> bool:
    """A label over nothing but words has no shape to tell it by."""
    labels = {"name", "player", folded(gettext("Name")), folded(gettext("Player"))}
    return any(folded(cell) in labels for cell in line.cells)


def _name_column(lines: Sequence[Line], columns: Collection[int]) -> int:
    """The first that is mostly words."""
    for column in columns:
        if 2 * sum(any(map(str.isalpha, _name_at(line, column))) for line in lines) > len(lines):
            return column
    return next(iter(columns), EVERY_COLUMN)


def _name_at(line: Line, column: int) -> str:
    """Every column together is a name in parts. An address is never part of one."""
    cells = [line.cell(column)] if column else line.filled
    words = [word for cell in cells for word in cell.split() if "@" not in word[1:]]
    if not column and len(cells) > 1:
        words = [word for word in words if not is_value(word)]
    # '007 is how a spreadsheet keeps a name as text.
    return BULLET.sub("", " ".join(words)).removeprefix("'")


def _rows(line: Line, name: str, known: Collection[str]) -> Iterator[Row]:
    text = shown(line.filled)
    if name_in(name) in known:
        yield Row(line.number, text, username=name_in(name))
    elif name and not name.startswith("@"):
        yield Row(line.number, text, name=name)
    elif addresses := addresses_in(" ".join(line.cells)):
        for address in addresses:
            usable = address if is_well_formed(address) else ""
            yield Row(line.number, shown([address]), address=usable)
    else:
        yield Row(line.number, text)
