"""The one place where a change to a match is stored and then announced."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction

from games.actions.integrations.feed import emit, emit_on_save
from games.actions.matches.ratings import rate
from games.actions.notices.writing import notify, notify_on_save
from games.actions.turn_based.clock import start_clock, stop_clock
from games.antsy.rules.moves import Entry, play
from games.antsy.rules.notation import step_to_json
from games.antsy.rules.position import Position
from games.antsy.rules.standings import places
from games.antsy.rules.storage import position_to_json
from games.models import Closure, EventType, NoticeKind, Seat, Status, Turn, TurnKind
from games.models.match import Unrated
from games.models.sql.writes import insert, update, write_together
from games.outbound.broadcast import broadcast_match, recount_on_commit
from games.outbound.jobs import queue_bot_job
from games.queries.match import LoadedMatch

BOT_LEASE = timedelta(seconds=5)


def save(loaded: LoadedMatch, *, seen_by: Collection[int] | None = None) -> None:
    """The match's row must be locked, or new. `seen_by` names the only users who can tell."""
    loaded.match.version += 1
    _write(loaded, seen_by)


def save_quietly(loaded: LoadedMatch) -> None:
    """For a change that no viewer can see, though a live table's timers must hear of it."""
    _write(loaded, seen_by=())


def _write(loaded: LoadedMatch, seen_by: Collection[int] | None) -> None:
    match = loaded.match
    match.seats_taken = len(loaded.seats)
    write_together([*loaded.unsaved, update(match)])
    loaded.unsaved.clear()

    def announce() -> None:
        if match.bot_due_at:
            queue_bot_job(match)
        broadcast_match(loaded, seen_by)

    transaction.on_commit(announce, robust=True)


def record(loaded: LoadedMatch, entry: Entry, now: datetime) -> None:
    """Plays a turn, a resignation or a time-out, and adds it to the history."""
    match, seat = loaded.match, loaded.seat_numbered(entry.seat)
    assert loaded.position is not None
    position = play(loaded.position, entry, match.seed)
    turn = Turn(
        match_id=match.id,
        number=match.turn,
        seat_id=seat.pk,
        kind=entry.kind,
        steps=[step_to_json(step) for step in entry.steps],
        at=now,
    )
    loaded.unsaved.append(insert(turn))
    if entry.kind == TurnKind.TIMEOUT and loaded.position.table.in_setup and match.tournament_id:
        mark_no_show(seat)
    if entry.kind != TurnKind.TIMEOUT:
        loaded.actor_id = seat.user_id
    elif entry.seat in position.table.left and not position.table.ending:
        notify(loaded, [seat.user], NoticeKind.RESULT, now)
    move_to(loaded, position, now)
    save(loaded)


def move_to(loaded: LoadedMatch, position: Position, now: datetime) -> None:
    match, table = loaded.match, position.table
    loaded.position = position
    match.position, match.turn = position_to_json(position), position.turn
    if table.to_move is not None:
        _put_on_move(loaded, loaded.seat_numbered(table.to_move), now)
    elif table.aborted:
        end(loaded, Status.ABORTED, str(table.ending), now)
    else:
        award_places(loaded, places(table))
        finish(loaded, str(table.ending), now)


def mark_no_show(seat: Seat) -> None:
    seat.no_show = True
    seat.save(update_fields=["no_show"])


def award_places(loaded: LoadedMatch, by_seat: Sequence[int]) -> None:
    for number, place in enumerate(by_seat):
        loaded.seat_numbered(number).played_place = place


def finish(loaded: LoadedMatch, ended_by: str, now: datetime, *, was_played: bool = True) -> None:
    """Once the places are awarded. They count only for those who came, and if there was play."""
    match, seats = loaded.match, loaded.seats
    if match.tournament_id and sum(not seat.no_show for seat in seats) < 2:
        match.unrate(Unrated.NO_SHOW)
        was_played = False
    elif not was_played:
        match.unrate(Unrated.NOT_PLAYED)
    for seat in seats:
        seat.place = seat.played_place if was_played and not seat.no_show else None
    Seat.objects.bulk_update(seats, ["place", "played_place"])
    ended_at = rate(loaded, now) if match.rated else now
    end(loaded, Status.FINISHED, ended_by, ended_at)


def end(loaded: LoadedMatch, status: Status, ended_by: str, now: datetime) -> None:
    match = loaded.match
    players = [seat.user for seat in loaded.seats]
    kind = EventType.MATCH_FINISHED if match.started_at else EventType.TABLE_CLOSED
    emit(match, [*players, *loaded.awaited], kind, now)
    match.status, match.ended_by, match.ended_at = status, ended_by, now
    match.to_move = match.bot_due_at = match.due_at = match.expires_at = None
    stop_clock(match)
    if not match.is_live or ended_by == Closure.ANNULLED:  # a race is watched to its end
        notify(loaded, players, NoticeKind.RESULT, now)


def _put_on_move(loaded: LoadedMatch, seat: Seat, now: datetime) -> None:
    match = loaded.match
    if match.to_move_id == seat.user_id:
        return  # somebody else left, which must not refill this clock
    recount_on_commit(match.to_move_id)
    match.to_move_id = seat.user_id
    match.bot_due_at = now + BOT_LEASE if seat.bot_level else None
    start_clock(match, seat.user, now)
    notify_on_save(loaded, seat.user, NoticeKind.YOUR_TURN, now)
    emit_on_save(loaded, seat.user, EventType.YOUR_TURN, now)
