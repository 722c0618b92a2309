"""Live tables that have not started: starting quick ones, and clearing deserted ones away."""

from datetime import datetime, timedelta

from games.actions.matches.change import end, save, save_quietly
from games.actions.matches.seating import free_seat, start_as_seated
from games.models import Status
from games.queries.match import LoadedMatch
from games.speedy_ants.rules.table import Ending

# Long enough to switch to another app and send the link round.
TABLE_KEPT = timedelta(minutes=15)
QUICK_SEAT_KEPT = timedelta(seconds=15)
GATHERING = timedelta(seconds=5)  # for one more to arrive at a quick table


def advance_open_table(loaded: LoadedMatch, now: datetime) -> None:
    match = loaded.match
    before = match.status, len(loaded.seats)
    due_at = (
        _advance_quick_table(loaded, now) if match.queue else _advance_hosted_table(loaded, now)
    )
    was_due_at = match.due_at
    if match.status == Status.OPEN:
        match.due_at = due_at
    if (match.status, len(loaded.seats)) != before:
        save(loaded)
    elif due_at != was_due_at:
        save_quietly(loaded)


def _advance_hosted_table(loaded: LoadedMatch, now: datetime) -> datetime | None:
    people = [seat for seat in loaded.seats if not seat.bot_level]
    absences = [seat.absent_since for seat in people if seat.absent_since]
    if len(absences) < len(people):
        return None
    due_at = max(absences) + TABLE_KEPT
    if due_at <= now:
        end(loaded, Status.ABORTED, Ending.ABANDONED, now)
    return due_at


def _advance_quick_table(loaded: LoadedMatch, now: datetime) -> datetime | None:
    for seat in list(loaded.seats):
        if seat.absent_since and seat.absent_since + QUICK_SEAT_KEPT <= now:
            free_seat(loaded, seat, now, Ending.ABANDONED)
    if absences := [seat.absent_since for seat in loaded.seats if seat.absent_since]:
        return min(absences) + QUICK_SEAT_KEPT
    if len(loaded.seats) < 2:
        return None
    due_at = max(seat.taken_at or now for seat in loaded.seats) + GATHERING
    if due_at <= now:
        start_as_seated(loaded, now)
    return due_at
