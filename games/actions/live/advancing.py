"""Doing whatever has fallen due at a live table. It is safe from any process, at any time."""

from datetime import datetime

from django.db import transaction

from games.actions.live.open_tables import advance_open_table
from games.actions.live.refereeing import referee_for, store_refereed
from games.actions.matches.change import Change
from games.core.instants import to_ms
from games.core.live_game import LivePosition
from games.models import Connection, Seat, Status
from games.outbound.broadcast import broadcast_connections
from games.queries.match import LoadedMatch, load_match
from games.queries.presence import Presence, presence_at


@transaction.atomic
def advance_table(match_id: str, now: datetime) -> datetime | None:
    return advance_locked(load_match(match_id, lock=True), now)


def advance_locked(
    loaded: LoadedMatch, now: datetime, *, announce: bool = False
) -> datetime | None:
    """Returns when the table is next due. `announce` broadcasts who is connected."""
    match, presence = loaded.match, presence_at(loaded.match.id, now)
    if presence.lost:
        Connection.objects.filter(pk__in=[each.pk for each in presence.lost]).delete()
    if not match.is_over:
        _note_absences(loaded, presence, now, afresh=presence.site_is_down or bool(presence.lost))

    if match.status == Status.OPEN:
        advance_open_table(Change(loaded, now))
    elif match.status == Status.ACTIVE:
        change = Change(loaded, now)
        referee = referee_for(change, presence)
        if presence.site_is_down or _was_cut_off(loaded, presence):
            referee.interrupt()
        referee.advance()
        store_refereed(change, referee)

    if announce or presence.lost:
        transaction.on_commit(
            lambda: broadcast_connections(loaded, presence.live, now), robust=True
        )
    return match.due_at


def _note_absences(loaded: LoadedMatch, presence: Presence, now: datetime, *, afresh: bool) -> None:
    """After an outage, `afresh` restarts each absence, since nobody could reconnect during it."""
    connected = {connection.seat_id for connection in presence.live}
    for seat in loaded.seats:
        is_here = seat.bot_level or seat.pk in connected
        since = None if is_here else now if afresh else seat.absent_since or now
        if since != seat.absent_since:
            seat.absent_since = since
            Seat.objects.filter(pk=seat.pk).update(absent_since=since)


def _was_cut_off(loaded: LoadedMatch, presence: Presence) -> bool:
    position: LivePosition = loaded.position
    # A socket that opened after the timing began has missed its start.
    unharmed = {
        connection.seat_id
        for connection in presence.live
        if position.timed_since is None or to_ms(connection.opened_at) < position.timed_since
    }
    playing = {loaded.seat_numbered(number).pk for number in position.people}
    return any(connection.seat_id in playing - unharmed for connection in presence.lost)
