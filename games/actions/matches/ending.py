"""The one way to end a match: `finish` places the players, and `abort` does not."""

from datetime import datetime

from django.db.models import Case, Exists, OuterRef, Q, Value, When

from games.actions.matches.change import Change
from games.actions.matches.ratings import rate
from games.models import Closure, EventType, NoticeKind, Seat, Status, TurnKind, Unrated
from games.queries.match import LoadedMatch


def conclude(change: Change) -> None:
    """Finishes or aborts a match that the game's rules have ended."""
    progress = change.loaded.progress
    (abort if progress.aborted else finish)(change, str(progress.ending))


def finish(change: Change, ended_by: str, *, was_played: bool = True) -> None:
    """A no-show gets no counted place, and nobody does unless the match `was_played`."""
    loaded, match, seats = change.loaded, change.match, change.loaded.seats
    for number, place in enumerate(match.game_type.places(loaded.position)):
        loaded.seat_numbered(number).played_place = place
    change.store_history()
    match.game_type.after_play(loaded, change.now)
    if match.tournament_id and sum(not seat.no_show for seat in seats) < 2:
        match.unrate(Unrated.NO_SHOW)
        was_played = False
    elif not was_played:
        match.unrate(Unrated.NOT_PLAYED)
    for seat in seats:
        seat.place = seat.played_place if was_played and not seat.no_show else None
    Seat.objects.bulk_update(seats, ["place", "played_place"])
    _end(change, Status.FINISHED, ended_by, rate(loaded, change.now) if match.rated else change.now)


def abort(change: Change, ended_by: str) -> None:
    change.store_history()
    _end(change, Status.ABORTED, ended_by, change.now)


def mark_no_show(seat: Seat) -> None:
    seat.no_show = True
    seat.save(update_fields=["no_show"])


def file_result(loaded: LoadedMatch) -> None:
    """Puts an ended match in its players' histories and completion, or takes it out."""
    match = loaded.match
    has_result = (match.status == Status.FINISHED or match.corrected) and match.seat_count > 1
    finished_at = match.ended_at if has_result else None
    for seat in loaded.seats:
        seat.finished_at, seat.game, seat.private = finished_at, match.game, match.private
    timed_out = Exists(match.history.filter(kind=TurnKind.TIMEOUT, seat=OuterRef("pk")))
    counts = Q(user__in=_counted_players(loaded)) & (Q(timed_out) | Q(place__isnull=False))
    match.seats.update(
        finished_at=finished_at,
        game=match.game,
        private=match.private,
        timed_out=timed_out,
        counted_at=Case(When(counts, then=Value(match.ended_at))),
    )


def _counted_players(loaded: LoadedMatch) -> list[int]:
    match = loaded.match
    # Anyone can read the totals, and only a rated private match may leave a public trace.
    if match.ended_by == Closure.ANNULLED or (match.private and not match.was_rated):
        return []
    people = {seat.user_id for seat in loaded.seats if not seat.user.is_bot}
    return [seat.user_id for seat in loaded.seats if not seat.bot_level and people - {seat.user_id}]


def _end(change: Change, status: Status, ended_by: str, ended_at: datetime) -> None:
    match, players = change.match, [seat.user for seat in change.loaded.seats]
    kind = EventType.MATCH_FINISHED if match.started_at else EventType.TABLE_CLOSED
    change.emit([*players, *change.loaded.awaited], kind)
    match.status, match.ended_by, match.ended_at = status, ended_by, ended_at
    match.to_move = match.bot_due_at = match.due_at = match.expires_at = None
    match.deadline = match.warn_at = match.paused_until = match.referee = match.queued_at = None
    file_result(change.loaded)
    if not match.is_live or ended_by == Closure.ANNULLED:  # live players saw it end
        change.notify(players, NoticeKind.RESULT)
