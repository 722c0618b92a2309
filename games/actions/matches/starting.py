"""The one way to start a match."""

from games.actions.matches.change import Change
from games.actions.turn_based.clock import lock_vacations
from games.actions.turn_based.turns import move_to
from games.core.game_type import Deal, SeatedPlayer
from games.core.instants import from_ms, to_ms
from games.models import EventType, Seat, Status


def start_match(change: Change) -> None:
    """Deals, and starts the clock. The seats must have their numbers."""
    loaded, match, game = change.loaded, change.match, change.match.game_type
    change.emit(loaded.awaited, EventType.TABLE_CLOSED)
    change.emit([seat.user for seat in loaded.seats], EventType.MATCH_STARTED)
    match.status, match.started_at, match.expires_at = Status.ACTIVE, change.now, None
    match.seat_count = len(loaded.seats)
    deal = Deal(
        ruleset=match.ruleset,
        players=match.seat_count,
        seed=match.seed,
        options=match.options,
        rated=match.rated,
        in_tournament=match.tournament_id is not None,
        bots=[n for n in range(match.seat_count) if loaded.seat_numbered(n).bot_level],
        now_ms=to_ms(change.now),
    )
    position = game.deal(deal)
    if match.is_live:
        loaded.position, match.position = position, game.dump(position)
        match.deadline = match.due_at = from_ms(position.deadline)
    else:
        move_to(change, position)


def start_as_seated(change: Change) -> None:
    """Draws the order of play at an open table, and starts the match."""
    match, seats = change.match, change.loaded.seats
    entrants = [SeatedPlayer(seat.burned_ants, seat.user.birth_year) for seat in seats]
    order = match.game_type.playing_order(entrants, match.seed, match.options)
    for number, index in enumerate(order):
        seats[index].number = number
    Seat.objects.bulk_update(seats, ["number"])
    if match.honours_vacation and not (first := seats[order[0]]).bot_level:
        lock_vacations([first.user])
    start_match(change)


def start_if_full(change: Change) -> None:
    match = change.match
    # A live quick-play table is started by its timer, which knows who is still connected.
    if len(change.loaded.seats) == match.seat_count and not (match.is_live and match.queue):
        start_as_seated(change)
