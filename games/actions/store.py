"""The one place where a change to a match is stored and then announced."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction

from accounts.compiled.writes import insert, update, write_together
from games.actions.events import emit, emit_on_save
from games.actions.notices.writing import notify, notify_on_save
from games.actions.ratings import rate
from games.actions.timekeeping import start_clock, stop_clock
from games.models import Closure, EventType, NoticeKind, Seat, Status, Turn, TurnKind
from games.models.match import Unrated
from games.outbound.broadcast import broadcast_match, recount_on_commit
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
    write_together([*sitting.unsaved, update(match)])
    sitting.unsaved.clear()

    def announce() -> None:
        if match.bot_due_at:
            queue_bot_job(match)
        broadcast_match(sitting, seen_by)

    transaction.on_commit(announce, robust=True)


def record(sitting: Sitting, entry: Entry, now: datetime) -> None:
    """Plays a turn, a resignation or a time-out, and adds it to the history."""
    match, seat = sitting.match, sitting.seat_numbered(entry.seat)
    assert sitting.position is not None
    position = play(sitting.position, entry, match.seed)
    turn = Turn(
        match_id=match.id,
        number=match.turn,
        seat_id=seat.pk,
        kind=entry.kind,
        steps=[step_to_json(step) for step in entry.steps],
        at=now,
    )
    sitting.unsaved.append(insert(turn))
    if entry.kind == TurnKind.TIMEOUT and sitting.position.table.in_setup and match.tournament_id:
        mark_no_show(seat)
    if entry.kind != TurnKind.TIMEOUT:
        sitting.actor_id = seat.user_id
    elif entry.seat in position.table.left and not position.table.ending:
        notify(sitting, [seat.user], NoticeKind.RESULT, now)
    move_to(sitting, position, now)
    save(sitting)


def move_to(sitting: Sitting, position: Position, now: datetime) -> None:
    match, table = sitting.match, position.table
    sitting.position = position
    match.position, match.turn = position_to_json(position), position.turn
    if table.to_move is not None:
        _put_on_move(sitting, sitting.seat_numbered(table.to_move), now)
    elif table.aborted:
        end(sitting, Status.ABORTED, str(table.ending), now)
    else:
        award_places(sitting, places(table))
        finish(sitting, str(table.ending), now)


def mark_no_show(seat: Seat) -> None:
    seat.no_show = True
    seat.save(update_fields=["no_show"])


def award_places(sitting: Sitting, by_seat: Sequence[int]) -> None:
    for number, place in enumerate(by_seat):
        sitting.seat_numbered(number).played_place = place


def finish(sitting: Sitting, ended_by: str, now: datetime, *, was_played: bool = True) -> None:
    """Once the places are awarded. They count only for those who came, and if there was play."""
    match, seats = sitting.match, sitting.seats
    if match.tournament_id and sum(not seat.no_show for seat in seats) < 2:
        match.unrate(Unrated.NO_SHOW)
        was_played = False
    elif not was_played:
        match.unrate(Unrated.NOT_PLAYED)
    for seat in seats:
        seat.place = seat.played_place if was_played and not seat.no_show else None
    Seat.objects.bulk_update(seats, ["place", "played_place"])
    ended_at = rate(sitting, now) if match.rated else now
    end(sitting, Status.FINISHED, ended_by, ended_at)


def end(sitting: Sitting, status: Status, ended_by: str, now: datetime) -> None:
    match = sitting.match
    players = [seat.user for seat in sitting.seats]
    kind = EventType.MATCH_FINISHED if match.started_at else EventType.TABLE_CLOSED
    emit(match, [*players, *sitting.awaited], kind, now)
    match.status, match.ended_by, match.ended_at = status, ended_by, now
    match.to_move = match.bot_due_at = match.due_at = match.expires_at = None
    stop_clock(match)
    if not match.is_live or ended_by == Closure.ANNULLED:  # a race is watched to its end
        notify(sitting, players, NoticeKind.RESULT, now)


def _put_on_move(sitting: Sitting, seat: Seat, now: datetime) -> None:
    match = sitting.match
    if match.to_move_id == seat.user_id:
        return  # somebody else left, which must not refill this clock
    recount_on_commit(match.to_move_id)
    match.to_move_id = seat.user_id
    match.bot_due_at = now + BOT_LEASE if seat.bot_level else None
    start_clock(match, seat.user, now)
    notify_on_save(sitting, seat.user, NoticeKind.YOUR_TURN, now)
    emit_on_save(sitting, seat.user, EventType.YOUR_TURN, now)
