"""A club's list of people, as it was pasted or saved."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from games.rosters.candidates import emails_in, is_address, is_number, mentions_in, name_in
from games.rosters.decoding import text_of
from games.rosters.errors import UnreadableRoster
from games.rosters.headings import heading_of, is_label
from games.rosters.lines import Line, lines_of
from games.rules.words import gettext

MAX_ROWS = 1_000
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class Row:
    """One person. Candidates are in lower case, and an email is surer than a name."""

    line: int
    text: str
    usernames: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    # It looks like a title or labels, so it is no fault if it matches nobody. It keeps any
    # candidates that are in doubt, because a first row of "player" may be someone's name.
    heading: bool = False


def parse_roster(source: bytes | str) -> tuple[Row, ...]:
    """Rows in the list's order, without blanks and duplicates. Raises `UnreadableRoster`."""
    lines = lines_of(text_of(source))
    heading = heading_of(lines)
    body, columns = lines[heading.lines :], heading.name_columns
    if sum(map(bool, heading.labels)) < 2:
        body, columns = list(_one_person_each(body)), None

    people: dict[object, Row] = {}
    for line in body:
        row = _row(line, columns)
        known_by = (row.usernames, row.emails) if row.usernames or row.emails else row.text.lower()
        people.setdefault(known_by, row)
        if len(people) > MAX_ROWS:
            message = gettext("The list has more than %(limit)d people. Split it.")
            raise UnreadableRoster("too_many_rows", message % {"limit": MAX_ROWS})

    rows = (*map(_heading_row, lines[: heading.lines]), *people.values())
    if not people and not any(row.usernames for row in rows):
        raise UnreadableRoster("empty", gettext("The list has no names or emails in it."))
    return rows


def _one_person_each(lines: Sequence[Line]) -> Iterator[Line]:
    """With no labels to say so, several cells may be one person's columns or several people."""
    cells = [cell for line in lines for cell in line.filled]
    ragged = len({len(line.cells) for line in lines}) > 1
    only_names = not any(is_address(cell) or is_number(cell) for cell in cells)
    for line in lines:
        all_alike = all(map(emails_in, line.filled)) or all(map(mentions_in, line.filled))
        if len(lines) == 1 or all_alike or (ragged and only_names):
            parts = (part for cell in line.filled for part in _addresses(cell))
            yield from (Line(line.number, (part,)) for part in parts)
        else:
            yield line


def _addresses(cell: str) -> list[str]:
    """Nothing but spaces need stand between addresses."""
    words = cell.split()
    return words if all(map(is_address, words)) else [cell]


def _row(line: Line, name_columns: Sequence[int] | None) -> Row:
    cells = line.filled
    if name_columns is not None:
        named = [line.cells[at] for at in name_columns if at < len(line.cells)]
    else:
        # Beside a name, a number is a rank or a rating. Alone, it can be a name: 007.
        named = [cell for cell in cells if not is_number(cell)] or list(cells)
    mentions = [name for cell in cells for name in mentions_in(cell)]
    return Row(
        line.number,
        _shown(line),
        usernames=_distinct(mentions or map(name_in, named)),
        emails=_distinct(email for cell in cells for email in emails_in(cell)),
    )


def _heading_row(line: Line) -> Row:
    doubtful = [at for at, cell in enumerate(line.cells) if not is_label(cell)]
    return replace(_row(line, None if len(line.filled) == 1 else doubtful), heading=True)


def _shown(line: Line) -> str:
    text = ", ".join(line.filled)
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"


def _distinct(values: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if value))
