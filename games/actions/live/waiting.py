"""Live tables that have not started: starting quick ones, and clearing deserted ones away."""

from datetime import datetime, timedelta

from games.actions.seating import free_seat, start_as_seated
from games.actions.store import end, save, save_quietly
from games.models import Status
from games.queries.sitting import Sitting
from games.rules.speedy_ants.table import Ending

# Long enough to switch to another app and send the link round.
TABLE_KEPT = timedelta(minutes=15)
QUICK_SEAT_KEPT = timedelta(seconds=15)
GATHERING = timedelta(seconds=5)  # for one more to arrive at a quick table


def tend_open_table(sitting: Sitting, now: datetime) -> None:
    match = sitting.match
    before = match.status, len(sitting.seats)
    due_at = _tend_quick_table(sitting, now) if match.queue else _tend_hosted_table(sitting, now)
    was_due_at = match.due_at
    if match.status == Status.OPEN:
        match.due_at = due_at
    if (match.status, len(sitting.seats)) != before:
        save(sitting)
    elif due_at != was_due_at:
        save_quietly(sitting)


def _tend_hosted_table(sitting: Sitting, now: datetime) -> datetime | None:
    people = [seat for seat in sitting.seats if not seat.bot_level]
    absences = [seat.absent_since for seat in people if seat.absent_since]
    if len(absences) < len(people):
        return None
    due_at = max(absences) + TABLE_KEPT
    if due_at <= now:
        end(sitting, Status.ABORTED, Ending.ABANDONED, now)
    return due_at


def _tend_quick_table(sitting: Sitting, now: datetime) -> datetime | None:
    for seat in list(sitting.seats):
        if seat.absent_since and seat.absent_since + QUICK_SEAT_KEPT <= now:
            free_seat(sitting, seat, now, Ending.ABANDONED)
    if absences := [seat.absent_since for seat in sitting.seats if seat.absent_since]:
        return min(absences) + QUICK_SEAT_KEPT
    if len(sitting.seats) < 2:
        return None
    due_at = max(seat.taken_at or now for seat in sitting.seats) + GATHERING
    if due_at <= now:
        start_as_seated(sitting, now)
    return due_at
