"""Inviting a club from a list of names or addresses."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models.functions import Lower

from accounts.models import User
from accounts.relations import estranged_from
from games.actions.limits import CLUB_LISTS
from games.actions.tournaments.directing import directed
from games.actions.tournaments.entering import require_not_over
from games.actions.tournaments.store import log, save
from games.errors import Invalid
from games.models import Entrant, EntryState, HappeningKind, Tournament
from games.rosters.errors import UnreadableRoster
from games.rosters.roster import Row, parse_roster


class Finding(StrEnum):
    NEW = "new"
    ALREADY = "already"  # invited or entered
    NOBODY = "nobody"
    HEADING = "heading"


class Line(NamedTuple):
    row: Row
    finding: Finding
    user: User | None = None

    @property
    def shown_name(self) -> str | None:
        """Whose address is whose is private, so a row with an address names nobody."""
        return self.user.username if self.user and not self.row.emails else None


@transaction.atomic
def invite_club(
    tournament_id: str, director: User, now: datetime, listed: str, *, preview: bool
) -> list[Line]:
    tournament = directed(tournament_id, director, lock=not preview)
    require_not_over(tournament)
    try:
        rows = parse_roster(listed)
    except UnreadableRoster as error:
        raise Invalid.field("list", error.detail) from None
    CLUB_LISTS.spend(director, now)
    lines = _look_up(tournament, rows)
    found = dict.fromkeys(line.user for line in lines if line.user)
    # Left out in silence, so that a list cannot be used to learn who has blocked whom.
    shunned = set(estranged_from(director).values_list("pk", flat=True))
    shunned.update(tournament.entrants.values_list("user", flat=True))
    if not preview and (invitees := [user for user in found if user.pk not in shunned]):
        Entrant.objects.bulk_create(
            Entrant(tournament=tournament, user=user, state=EntryState.INVITED, was_invited=True)
            for user in invitees
        )
        log(tournament, HappeningKind.INVITED, now, tell=invitees)
        save(tournament)
    return lines


def _look_up(tournament: Tournament, rows: Sequence[Row]) -> list[Line]:
    accounts = User.objects.filter(is_active=True, is_guest=False)
    names = {name for row in rows for name in row.usernames}
    named = accounts.alias(folded=Lower("username")).filter(folded__in=names)
    by_name = {user.username.lower(): user for user in named}
    by_email = _owners({email for row in rows for email in row.emails})
    seen = set(tournament.entrants.values_list("user", flat=True))
    lines = []
    for row in rows:
        candidates = (*map(by_email.get, row.emails), *map(by_name.get, row.usernames))
        if (user := next(filter(None, candidates), None)) is None:
            lines.append(Line(row, Finding.HEADING if row.heading else Finding.NOBODY))
        else:
            is_known = user.pk in seen and not row.emails  # nor may it narrow an address down
            lines.append(Line(row, Finding.ALREADY if is_known else Finding.NEW, user))
    return lines


def _owners(emails: set[str]) -> dict[str, User]:
    """Whoever has verified each, or else its only claimant: a site may have no mail server."""
    claims = defaultdict(list)
    stored = EmailAddress.objects.filter(email__in=emails, user__is_active=True)
    for address in stored.select_related("user").order_by("-verified"):
        claims[address.email].append(address)
    return {
        email: first.user for email, (first, *rest) in claims.items() if first.verified or not rest
    }
