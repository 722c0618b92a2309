"""Inviting a club from a list of names or addresses.

Nothing that the director can read may depend on who has an address, or on whether anyone does.
"""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models.functions import Lower

from accounts.models import User
from games.actions.limits import CLUB_LISTS
from games.actions.tournaments.addresses import invite_addresses, plan_mail
from games.actions.tournaments.directing import load_as_director
from games.actions.tournaments.entering import require_not_over
from games.actions.tournaments.store import add_invitees, log, save
from games.errors import Invalid
from games.models import LogKind
from games.rosters.lines import UnreadableRoster
from games.rosters.roster import Row, UnclearColumn, parse_roster

_NAMES_AT_ONCE = 5_000  # a query to SQLite takes only so many values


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


@transaction.atomic
def invite_club(
    tournament_id: str,
    director: User,
    now: datetime,
    listed: str,
    column: int | None = None,
    *,
    preview: bool,
) -> Club:
    tournament = load_as_director(tournament_id, director, lock=not preview)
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
    fresh = [named[row.username] for row in rows if row.username in named]
    fresh = [user for user in fresh if user.pk not in seen]
    addresses = [row.address for row in rows if row.address]
    mail = plan_mail(tournament, addresses, now)
    if not preview and (fresh or addresses):
        invitees = add_invitees(tournament, fresh, is_hidden=False)
        invitees += invite_addresses(tournament, addresses, mail.due, now)
        log(tournament, LogKind.INVITED, now, tell=invitees)
        save(tournament)
    lines = [_line(row, named.get(row.username), seen, mail.covered) for row in rows]
    return Club(lines, columns, column)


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
