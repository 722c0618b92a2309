"""A player's own tournaments, each as one line of a list."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from accounts.models import User
from games.models import Entrant, EntryState, Stage, Tournament
from games.pages.tournaments.terms import headline_terms
from games.queries.club_access import in_sight
from games.queries.free_text import reaching
from games.queries.tournaments import fit_for, involving

_MOST_SHOWN = 50


class EventRow(NamedTuple):
    tournament: Tournament
    detail: str
    is_invited: bool
    must_check_in: bool


def event_rows(user: User, now: datetime) -> list[EventRow]:
    """Those that they direct, play in or could still accept. Those that need them come first."""
    own = Entrant.objects.filter(tournament=OuterRef("pk"), user=user)
    found = Tournament.objects.filter(involving(user), in_sight(user), ended_at=None).annotate(
        entry=Subquery(own.values("state")), checked_in=Subquery(own.values("checked_in"))
    )
    found, rows = found.filter(reaching(Tournament, user), fit_for(user)), []
    for event in found.order_by("-created_at")[:_MOST_SHOWN]:
        is_in, takes_entries = event.entry == EntryState.ENTERED, event.status == Stage.OPEN
        is_invited = event.entry == EntryState.INVITED and (takes_entries or event.late_joining)
        if is_in or is_invited or event.director_id == user.pk:
            must_check_in = is_in and not event.checked_in and event.is_checking_in(now)
            detail = " · ".join(headline_terms(event))
            rows.append(EventRow(event, detail, is_invited, must_check_in))
    return sorted(rows, key=lambda row: (not row.must_check_in, not row.is_invited))
