"""Live tables that have not started: starting quick ones, and clearing deserted ones away."""

from datetime import datetime, timedelta

from games.actions.matches.change import Change
from games.actions.matches.ending import abort
from games.actions.matches.seating import free_seat
from games.actions.matches.starting import start_as_seated
from games.core.live_game import CalledOff
from games.models import Status

# Long enough to switch to another app and send the link round.
TABLE_KEPT = timedelta(minutes=15)
QUICK_SEAT_KEPT = timedelta(seconds=15)
WAIT_FOR_MORE = timedelta(seconds=5)  # how long a quick table waits for one more player


def advance_open_table(change: Change) -> None:
    loaded, match = change.loaded, change.match
    before = match.status, len(loaded.seats)
    due_at = _advance_quick_table(change) if match.queue else _advance_hosted_table(change)
    was_due_at = match.due_at
    if match.status == Status.OPEN:
        match.due_at = due_at
    if (match.status, len(loaded.seats)) != before:
        change.save()
    elif due_at != was_due_at:
        change.save(seen_by=[])


def _advance_hosted_table(change: Change) -> datetime | None:
    people = [seat for seat in change.loaded.seats if not seat.bot_level]
    absences = [seat.absent_since for seat in people if seat.absent_since]
    if len(absences) < len(people):
        return None
    due_at = max(absences) + TABLE_KEPT
    if due_at <= change.now:
        abort(change, CalledOff.ABANDONED)
    return due_at


def _advance_quick_table(change: Change) -> datetime | None:
    loaded, now = change.loaded, change.now
    for seat in list(loaded.seats):
        if seat.absent_since and seat.absent_since + QUICK_SEAT_KEPT <= now:
            free_seat(change, seat, CalledOff.ABANDONED)
    if absences := [seat.absent_since for seat in loaded.seats if seat.absent_since]:
        return min(absences) + QUICK_SEAT_KEPT
    if len(loaded.seats) < 2:
        return None
    due_at = max(seat.taken_at or now for seat in loaded.seats) + WAIT_FOR_MORE
    if due_at <= now:
        start_as_seated(change)
    return due_at
