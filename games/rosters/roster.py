"""A club's list of people, as it was pasted or saved."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from games.core.translation import gettext
from games.rosters.cells import addresses_in, is_well_formed, name_in
from games.rosters.lines import Line, UnreadableRoster, lines_of

MAX_ROWS = 1_000
MAX_COLUMNS = 100
EVERY_COLUMN = 0
_MOST_TITLES = 10
_LONGEST_TEXT = 200


class Row(NamedTuple):
    """A person has one of an address, an account's name (both in lower case) and a bare `name`."""

    line: int
    text: str
    username: str = ""
    address: str = ""
    heading: bool = False
    name: str = ""


class Roster(NamedTuple):
    rows: list[Row]  # in the list's order, without blanks and repeats
    columns: dict[int, str]  # a table's top cells, if any row is read by its username
    column: int  # the column that the usernames came from


class UnclearColumn(UnreadableRoster):
    def __init__(self, message: str, columns: dict[int, str]) -> None:
        super().__init__(message)
        self.columns = columns


def parse_roster(
    text: str, accounts_among: Callable[[set[str]], Collection[str]], column: int | None = None
) -> Roster:
    """`accounts_among` decides what is a username. Headings are found by shape, not by wording."""
    lines = lines_of(text)
    top = heading_size(lines)
    head, body = lines[:top], lines[top:]
    labels = head[-1] if head and len(head[-1].cells) > 1 else None
    named = [line for line in body if not _addresses(line)]
    known = accounts_among({name_in(part) for line in named for part in _parts(line.filled)})
    columns = columns_of([labels, *named] if labels else named) if named else {}
    check_column(column, columns)
    if len(columns) < 2 or (len(body) == 1 and not labels):
        column, columns = EVERY_COLUMN, {}
    elif column is None:
        column = _username_column(named, labels, columns, known)

    people: dict[str, Row] = {}
    for line in body:
        for row in _rows(line, column, known):
            people.setdefault(row.address or row.username or row.text.lower(), row)
    check_size(len(people))
    headings = [Row(line.number, shown(line.filled), heading=True) for line in head]
    return Roster([*headings, *people.values()], columns, column)


def check_column(column: int | None, columns: dict[int, str]) -> None:
    if column and column not in columns and columns:
        message = gettext("The list has no column %(number)d.") % {"number": column}
        raise UnclearColumn(message, columns)


def check_size(people: int) -> None:
    if not people:
        raise UnreadableRoster(gettext("The list has no names or emails in it."))
    if people > MAX_ROWS:
        message = gettext("The list has more than %(limit)d people. Split it.")
        raise UnreadableRoster(message % {"limit": MAX_ROWS})


def heading_size(lines: Sequence[Line]) -> int:
    """How many lines at the top are titles and column labels, where that is clear."""
    for at, line in enumerate(lines[:_MOST_TITLES]):
        if _addresses(line):
            break
        is_widest = all(len(above.filled) < len(line.filled) for above in lines[:at])
        if (is_widest and _is_labels(line, lines[at + 1 :])) or own_label(line):
            return at + 1
    return int(bool(lines) and lines[0].filled[-1].endswith(":"))


def _is_labels(line: Line, below: Sequence[Line]) -> bool:
    """Whether it is all words, with one above a column of mostly addresses or numbers."""
    if len(line.filled) < 2 or any(map(is_value, line.filled)):
        return False
    for column, label in enumerate(line.cells[:MAX_COLUMNS], 1):
        cells = [each.cell(column) for each in below if each.cell(column)]
        if label and cells and 2 * sum(map(is_value, cells)) >= len(cells):
            return True
    return False


def is_value(cell: str) -> bool:
    return bool(addresses_in(cell)) or (
        any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell))
    )


def own_label(line: Line) -> int | None:
    """The column headed "username", as in the site's own exports."""
    labels = [cell.lower() for cell in line.cells[:MAX_COLUMNS]]
    return labels.index("username") + 1 if "username" in labels else None


def columns_of(lines: Sequence[Line]) -> dict[int, str]:
    tops: dict[int, str] = {}
    for line in lines:
        for column, cell in enumerate(line.cells[:MAX_COLUMNS], 1):
            if cell:
                tops.setdefault(column, cell[:30])
    return dict(sorted(tops.items()))


def _username_column(
    lines: Sequence[Line], labels: Line | None, columns: dict[int, str], known: Collection[str]
) -> int:
    if labels and (column := own_label(labels)):
        return column
    names = {column: {name_in(line.cell(column)) for line in lines} for column in columns}
    found = {column: sum(name in known for name in names[column]) for column in columns}
    some = [column for column in columns if found[column]]
    # In a labelled table, the odd town or "yes" that is also somebody's name raises no doubt.
    most = [column for column in some if labels and 2 * found[column] > len(lines)]
    if len(likely := most or some) < 2:
        return (likely or list(columns))[0]
    message = gettext("More than one column holds usernames: %(columns)s. Choose the column.")
    listed = ", ".join(f"{column} ({columns[column]})" for column in likely)
    raise UnclearColumn(message % {"columns": listed}, columns)


def _rows(line: Line, column: int, known: Collection[str]) -> Iterator[Row]:
    if addresses := _addresses(line):
        for address in addresses:
            text = shown(line.filled if len(addresses) == 1 else [address])
            yield Row(line.number, text, address=address if is_well_formed(address) else "")
        return
    for cell in [line.cell(column)] if column else _parts(line.filled):
        name, text = name_in(cell), shown(line.filled if column else [cell])
        yield Row(line.number, text, username=name if name in known else "")


def _addresses(line: Line) -> list[str]:
    return list(dict.fromkeys(addresses_in(" ".join(line.cells))))


def _parts(cells: Sequence[str]) -> list[str]:
    """Splits "@a @b", since @names need no other separator."""
    return [part for cell in cells for part in (cell.split(" @") if cell[0] == "@" else [cell])]


def shown(cells: Sequence[str]) -> str:
    text = ", ".join(cells)
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
