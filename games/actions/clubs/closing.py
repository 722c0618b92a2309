"""Closing a club for good. Its row stays, since finished events and matches point to it."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.batches import delete_in_batches, giving_way
from games.actions.clubs.safe_members import held_by, make_own
from games.actions.leagues.terms import close as close_league
from games.actions.matches.change import Change
from games.actions.matches.ending import abort
from games.actions.series.settings import end_series_of
from games.actions.tournaments.directing import call_off
from games.errors import Forbidden
from games.models import Closure, Club, Delivery, Notice, Role, Status
from games.outbound.broadcast import announce_departure
from games.queries.club_access import load_club, role_in
from games.queries.leagues import find_league
from games.queries.tournaments import load_tournament


def close_club(club_id: str, owner: User, now: datetime) -> Club:
    with transaction.atomic():
        club = load_club(club_id, owner, lock=True)
        if role_in(club.id, owner) != Role.OWNER:
            raise Forbidden(gettext("Only the club's owners can close it."))
        mark_closed(club, now)
    wind_up(club, owner, now)
    return club


def mark_closed(club: Club, now: datetime) -> None:
    """The club must be locked. Call `wind_up` once it no longer is."""
    club.closed_at, club.description = now, ""
    club.save()
    make_own(held_by(club))
    club.memberships.all().delete()
    club.candidates.all().delete()
    club.webhooks.update(active=False, wants_test=False)
    club.announcements.update(told_up_to=None)
    announce_departure(club.id, None)


def wind_up(club: Club, closer: User, now: datetime) -> None:
    """Ends whatever a closed club had under way, but for matches outside its events."""
    end_series_of(club, now)
    for league_id in list(club.leagues.filter(closed_at=None).values_list("id", flat=True)):
        with giving_way():
            close_league(find_league(league_id, lock=True), now)
    for tournament_id in list(club.tournaments.filter(ended_at=None).values_list("id", flat=True)):
        with giving_way():
            if not (tournament := load_tournament(tournament_id, lock=True)).is_over:
                call_off(tournament, now, by=closer)
    for match_id in list(club.matches.filter(status=Status.OPEN).values_list("id", flat=True)):
        with giving_way():
            if (change := Change.begin(match_id, now)).match.status == Status.OPEN:
                abort(change, Closure.CANCELLED)
                change.save()
    delete_in_batches(Notice.objects.filter(club=club))
    if club.is_hidden:
        delete_in_batches(Notice.objects.filter(log_entry__tournament__club=club))
    delete_in_batches(club.announcements.all())
    delete_in_batches(Delivery.objects.filter(webhook__club=club))
    delete_in_batches(club.webhooks.all())
