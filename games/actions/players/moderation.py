"""Suspending a player and annulling a match. `games/actions/staff/` logs it and tells them."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from games.actions.integrations.credentials import bots_of, revoke_apps
from games.actions.matches.change import Change
from games.actions.matches.ending import abort
from games.actions.matches.rerating import request_rerating
from games.actions.players.account_deletion import leave_tables
from games.actions.tournaments import store as tournaments
from games.actions.tournaments.directing import resume
from games.actions.tournaments.standings import rescore_events_of
from games.actions.tournaments.tables import places_of
from games.models import Closure, Seat, Status, Table
from games.outbound.broadcast import browsers_group, close_sockets, credential_group
from games.queries.match import load_match
from games.queries.tournaments import load_tournament


def suspend(user: User, now: datetime) -> None:
    """Matches under way stay on the clock, since a suspension can be lifted."""
    for paused in user.directed.filter(club=None).exclude(paused_at=None):
        resume(paused.id, user, now)
    for bot in bots_of(user):
        suspend(bot, now)
    with transaction.atomic():
        rescore_events_of(user)
        User.objects.filter(pk=user.pk).update(is_active=False)
        revoke_apps(user)
    leave_tables(user, now, Status.OPEN)
    groups = [browsers_group(user.pk), *(credential_group(t.digest) for t in user.tokens.all())]

    def disconnect() -> None:
        for group in groups:
            close_sockets(group)

    transaction.on_commit(disconnect, robust=True)


@transaction.atomic
def reinstate(user: User) -> None:
    rescore_events_of(user)
    User.objects.filter(pk=user.pk, deleted_at=None).update(is_active=True)


@transaction.atomic
def annul(match_id: str, now: datetime) -> None:
    """Its history stays readable, but it has no places and counts for nothing."""
    tournament_id = load_match(match_id).match.tournament_id
    tournament = load_tournament(tournament_id, lock=True) if tournament_id else None
    loaded = load_match(match_id, lock=True)
    match = loaded.match
    if match.status == Status.ABORTED:
        return
    if match.rated and match.status == Status.FINISHED:
        request_rerating(match.game, now)
    for seat in loaded.seats:
        seat.place = seat.played_place = seat.rating_before = seat.rating_after = None
    match.corrected = False
    change = Change(loaded, now)
    abort(change, Closure.ANNULLED)
    change.save()
    Seat.objects.bulk_update(
        loaded.seats, ["place", "played_place", "rating_before", "rating_after"]
    )
    with_result = Table.objects.filter(match=match, places__isnull=False)
    if tournament and with_result.update(places=places_of(loaded), corrected=False):
        tournaments.save(tournament)
