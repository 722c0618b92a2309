"""Inviting a club from a list of names or addresses.

Nothing that the director can read may depend on who has an address, or on whether anyone does.
"""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models.functions import Lower

from accounts.models import User
from games.actions.batches import giving_way
from games.actions.limits import CLUB_LISTS
from games.actions.tournaments.addresses import invite_addresses, plan_mail
from games.actions.tournaments.directing import load_as_director
from games.actions.tournaments.entering import require_not_over
from games.actions.tournaments.store import add_invitees, log, save, tell_of
from games.errors import Invalid
from games.models import LogKind, Tournament
from games.rosters.lines import UnreadableRoster
from games.rosters.roster import Row, UnclearColumn, parse_roster

_NAMES_AT_ONCE = 5_000  # a query to SQLite takes only so many values
_INVITED_AT_ONCE = 50


class LineStatus(StrEnum):
    NEW = "new"
    ALREADY = "already"  # invited by name, or entered
    NOBODY = "nobody"
    HEADING = "heading"


class ClubLine(NamedTuple):
    row: Row
    finding: LineStatus
    username: str | None
    mailed: bool | None  # for an address: whether its owner is told, with or without an account


class Club(NamedTuple):
    lines: list[ClubLine]
    columns: dict[int, str]
    column: int


class ChooseColumn(Invalid):
    columns: dict[int, str]


def invite_club(
    tournament_id: str,
    director: User,
    now: datetime,
    listed: str,
    column: int | None = None,
    *,
    preview: bool,
) -> Club:
    tournament = load_as_director(tournament_id, director, lock=False)
    require_not_over(tournament)
    CLUB_LISTS.spend(director, now)
    try:
        rows, columns, column = parse_roster(listed, _accounts, column)
    except UnclearColumn as error:
        problem = ChooseColumn(str(error), fields={"column": [str(error)]})
        problem.columns = error.columns
        raise problem from None
    except UnreadableRoster as error:
        raise Invalid.field("list", str(error)) from None
    named = _accounts({row.username for row in rows})
    seen = set(tournament.entrants.filter(is_hidden=False).values_list("user", flat=True))
    wanted = [
        row
        for row in rows
        if row.address or (row.username in named and named[row.username].pk not in seen)
    ]
    if preview or not wanted:
        mailed = plan_mail(tournament, [row.address for row in rows if row.address], now).covered
    else:
        mailed = _invite(tournament, wanted, named, now)
    return Club(
        [_line(row, named.get(row.username), seen, mailed) for row in rows], columns, column
    )


def _invite(
    tournament: Tournament, rows: list[Row], named: dict[str, User], now: datetime
) -> set[str]:
    """Returns the addresses that are mailed. If it is cut short, the list can be sent again."""
    mailed, log_entry = set[str](), None
    for start in range(0, len(rows), _INVITED_AT_ONCE):
        batch = rows[start : start + _INVITED_AT_ONCE]
        users = [named[row.username] for row in batch if row.username in named]
        addresses = [row.address for row in batch if row.address]
        with giving_way():
            tournament = load_as_director(tournament.id, tournament.director)
            require_not_over(tournament)
            if log_entry is None:
                log_entry = log(tournament, LogKind.INVITED, now)
                save(tournament)
            # Locked, so that lists for two tournaments cannot both use the same day's cap.
            User.objects.select_for_update(no_key=True).get(pk=tournament.director_id)
            mail = plan_mail(tournament, addresses, now)
            invitees = add_invitees(tournament, users, is_hidden=False)
            invitees += invite_addresses(tournament, addresses, mail.due, now)
            tell_of(log_entry, invitees, now)
        mailed |= mail.covered
    return mailed


def _line(row: Row, user: User | None, seen: Collection[int], mailed: Collection[str]) -> ClubLine:
    if row.address:
        return ClubLine(row, LineStatus.NEW, None, row.address in mailed)
    if user:
        return ClubLine(
            row, LineStatus.ALREADY if user.pk in seen else LineStatus.NEW, user.username, None
        )
    return ClubLine(row, LineStatus.HEADING if row.heading else LineStatus.NOBODY, None, None)


def _accounts(names: set[str]) -> dict[str, User]:
    users = User.objects.filter(is_active=True, is_guest=False).alias(folded=Lower("username"))
    listed = list(names)
    return {
        user.username.lower(): user
        for start in range(0, len(listed), _NAMES_AT_ONCE)
        for user in users.filter(folded__in=listed[start : start + _NAMES_AT_ONCE])
    }
