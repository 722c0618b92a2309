"""The one place where a change to a match is stored and then announced."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction

from games.models import Match, Seat, Status, Turn
from games.outbound.broadcast import broadcast_match
from games.outbound.jobs import queue_bot_job
from games.queries.sitting import Sitting
from games.rules.antsy.game import Entry, play
from games.rules.antsy.notation import step_to_json
from games.rules.antsy.position import Position
from games.rules.antsy.standings import places
from games.rules.antsy.storage import position_to_json

BOT_LEASE = timedelta(seconds=5)


def save(sitting: Sitting, *, seen_by: Collection[int] | None = None) -> None:
    """The match's row must be locked, or new. `seen_by` names the only users who can tell."""
    sitting.match.version += 1
    _write(sitting, seen_by)


def save_quietly(sitting: Sitting) -> None:
    """For a change that no viewer can see, though a live table's timers must hear of it."""
    _write(sitting, seen_by=())


def _write(sitting: Sitting, seen_by: Collection[int] | None) -> None:
    match = sitting.match
    match.seats_taken = len(sitting.seats)
    match.save(force_update=True)

    def announce() -> None:
        if match.bot_due_at:
            queue_bot_job(match)
        broadcast_match(sitting, seen_by)

    transaction.on_commit(announce, robust=True)


def record(sitting: Sitting, entry: Entry, now: datetime) -> None:
    """Plays a turn, a resignation or a time-out, and adds it to the history."""
    match = sitting.match
    assert sitting.position is not None
    position = play(sitting.position, entry, match.seed)
    Turn.objects.create(
        match=match,
        number=match.turn,
        seat=sitting.seat_numbered(entry.seat),
        kind=entry.kind,
        steps=[step_to_json(step) for step in entry.steps],
        at=now,
    )
    move_to(sitting, position, now)
    save(sitting)


def move_to(sitting: Sitting, position: Position, now: datetime) -> None:
    match, table = sitting.match, position.table
    sitting.position = position
    match.position, match.turn = position_to_json(position), position.turn
    if table.to_move is not None:
        _put_on_move(match, sitting.seat_numbered(table.to_move), now)
    elif table.aborted:
        end(match, Status.ABORTED, str(table.ending), now)
    else:
        finish(sitting, places(table), str(table.ending), now)


def finish(sitting: Sitting, by_seat: Sequence[int], ended_by: str, now: datetime) -> None:
    for number, place in enumerate(by_seat):
        sitting.seat_numbered(number).place = place
    Seat.objects.bulk_update(sitting.seats, ["place"])
    end(sitting.match, Status.FINISHED, ended_by, now)


def end(match: Match, status: Status, ended_by: str, now: datetime) -> None:
    match.status, match.ended_by, match.ended_at = status, ended_by, now
    match.to_move = match.deadline = match.bot_due_at = match.due_at = None


def _put_on_move(match: Match, seat: Seat, now: datetime) -> None:
    if match.to_move_id == seat.user_id:
        return  # somebody else left, which must not refill this clock
    match.to_move_id = seat.user_id
    match.deadline = now + timedelta(seconds=match.turn_seconds) if match.turn_seconds else None
    match.bot_due_at = now + BOT_LEASE if seat.bot_level else None
