"""Reading a list of people that was pasted or uploaded, and saying whom each row matches."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from enum import StrEnum
from threading import Lock
from typing import NamedTuple, Protocol

from django.db.models.functions import Lower
from django.utils.translation import gettext

from accounts.models import User
from games.actions.limits import CLUB_LISTS
from games.errors import Invalid, RateLimited
from games.queries.strangers import without_strangers
from games.rosters.files import Sheet, UnclearSheet, choose_sheet, is_workbook, sheets_of
from games.rosters.lines import UnreadableRoster
from games.rosters.roster import Roster, Row, UnclearColumn, parse_roster

_NAMES_AT_ONCE = 5_000  # a query to SQLite takes only so many values
_INVITED_AT_ONCE = 50
_WORKBOOKS_AT_ONCE = 3  # each holds a request thread, and a child process
_readers: set[int] = set()
_claiming = Lock()


class SentList(NamedTuple):
    content: str | bytes  # text, or a file
    column: int | None = None
    sheet: str = ""


class LineStatus(StrEnum):
    NEW = "new"
    ALREADY = "already"  # invited by name, or in already
    NOBODY = "nobody"
    HEADING = "heading"
    ENTERS = "enters"  # in person, with no invitation
    REPEAT = "repeat"  # likewise, a name that is further up too


class Finding(NamedTuple):
    row: Row
    finding: LineStatus
    username: str | None
    mailed: bool | None  # for an address: whether its owner is told, with or without an account


class Findings(NamedTuple):
    lines: list[Finding]
    columns: dict[int, str]
    column: int
    text: str  # what was read, which can be sent in place of a file


class Batch(NamedTuple):
    users: list[User]
    addresses: list[str]


class People(NamedTuple):
    text: str
    roster: Roster
    named: dict[str, User]

    @property
    def addresses(self) -> list[str]:
        return [row.address for row in self.roster.rows if row.address]

    def batches(self, seen: Collection[int]) -> Iterator[Batch]:
        """Those to invite, a transaction's worth at a time. `seen` are known to be in already."""
        new = {name: user for name, user in self.named.items() if user.pk not in seen}
        rows = [row for row in self.roster.rows if row.address or row.username in new]
        for start in range(0, len(rows), _INVITED_AT_ONCE):
            batch = rows[start : start + _INVITED_AT_ONCE]
            users = [new[row.username] for row in batch if row.username]
            yield Batch(users, [row.address for row in batch if row.address])

    def findings(self, seen: Collection[int], mailed: Collection[str]) -> Findings:
        rows, columns, column = self.roster
        lines = [_finding(row, self.named.get(row.username), seen, mailed) for row in rows]
        return Findings(lines, columns, column, self.text)


class Invite(Protocol):
    def __call__(
        self, to: str, by: User, now: datetime, sent: SentList, /, *, preview: bool
    ) -> Findings: ...


class ChooseColumn(Invalid):
    columns: dict[int, str]
    text: str


class ChooseSheet(Invalid):
    sheets: Collection[Sheet]


def read_list(
    sent: SentList, user: User, now: datetime, parse_names: Callable[..., Roster] | None = None
) -> People:
    """With `parse_names`, any line can be somebody, with an account or without."""
    CLUB_LISTS.spend(user, now)
    text = _text(sent, user, of_names=parse_names is not None)
    try:
        roster = (parse_names or parse_roster)(text, _accounts, sent.column)
    except UnclearColumn as error:
        problem = ChooseColumn(str(error), fields={"column": [str(error)]})
        problem.columns, problem.text = error.columns, text
        raise problem from None
    except UnreadableRoster as error:
        field = "list" if isinstance(sent.content, str) else "file"
        raise Invalid.field(field, str(error)) from None
    named = without_strangers(user, _accounts({row.username for row in roster.rows}).values())
    return People(text, roster, {each.username.lower(): each for each in named})


def _text(sent: SentList, user: User, *, of_names: bool) -> str:
    if isinstance(data := sent.content, str):
        return data
    try:
        with _a_place_for(user) if is_workbook(data) else nullcontext():
            return choose_sheet(sheets_of(data), _accounts, sent.sheet, of_names=of_names)
    except UnclearSheet as error:
        problem = ChooseSheet(str(error), fields={"sheet": [str(error)]})
        problem.sheets = error.sheets
        raise problem from None
    except UnreadableRoster as error:
        raise Invalid.field("file", str(error)) from None


@contextmanager
def _a_place_for(user: User) -> Iterator[None]:
    with _claiming:
        if user.person_id in _readers or len(_readers) >= _WORKBOOKS_AT_ONCE:
            detail = gettext("Another workbook is being read just now. Try again in a moment.")
            raise RateLimited(detail, retry_after=2)
        _readers.add(user.person_id)
    try:
        yield
    finally:
        _readers.discard(user.person_id)


def _finding(
    row: Row, user: User | None, seen: Collection[int], mailed: Collection[str]
) -> Finding:
    if row.address:
        return Finding(row, LineStatus.NEW, None, row.address in mailed)
    if user:
        status = LineStatus.ALREADY if user.pk in seen else LineStatus.NEW
        return Finding(row, status, user.username, None)
    return Finding(row, LineStatus.HEADING if row.heading else LineStatus.NOBODY, None, None)


def _accounts(names: set[str]) -> dict[str, User]:
    users = User.objects.filter(is_active=True, is_guest=False).alias(folded=Lower("username"))
    listed = list(names)
    return {
        user.username.lower(): user
        for start in range(0, len(listed), _NAMES_AT_ONCE)
        for user in users.filter(folded__in=listed[start : start + _NAMES_AT_ONCE])
    }
