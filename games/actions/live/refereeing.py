"""Letting a live game's referee act, and storing what it has done.

Each action returns when the table is next due.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction

from games.actions.matches.change import BOT_LEASE, Change
from games.actions.matches.ending import conclude, mark_no_show
from games.core.errors import NotPlaying, NotUnderWay
from games.core.instants import from_ms, to_ms
from games.core.latency import MAX_ALLOWANCE_MS, allowance
from games.core.live_game import Connections, LiveGame, Referee
from games.models import Closure, Match, Status, TurnKind
from games.queries.match import LoadedMatch
from games.queries.presence import Presence, presence_at


@transaction.atomic
def mark_ready(match_id: str, user_id: int, now: datetime) -> datetime | None:
    change = Change.begin(match_id, now)
    seat = playing_seat(change.loaded, user_id)
    with refereeing(change) as referee:
        referee.mark_ready(seat)
    return change.match.due_at


@transaction.atomic
def plan_bots(match_id: str, now: datetime) -> None:
    """Each bot picks its move and its moment; the table's timer does the rest. Safe to repeat."""
    change = Change.begin(match_id, now)
    loaded = change.loaded
    if change.match.status == Status.ACTIVE and (bots := loaded.position.undecided_bots):
        levels = {seat: loaded.seat_numbered(seat).bot_level for seat in bots}
        with refereeing(change) as referee:
            live_game(change.match).plan_bots(referee, levels)


def playing_seat(loaded: LoadedMatch, user_id: int) -> int:
    seat = loaded.seat_of(user_id)
    if seat is None:
        raise NotPlaying
    if loaded.position is None or seat.number is None or loaded.match.ended_by in Closure.values:
        raise NotUnderWay
    return seat.number


@contextmanager
def refereeing(change: Change, *, secret_of: int | None = None) -> Iterator[Any]:
    """Yields the game's referee, then stores its work. Only `secret_of` may see a hidden move."""
    presence = presence_at(change.match.id, change.now)
    referee = referee_for(change, presence)
    yield referee
    if not presence.lost:  # after an outage, `advance_table` must see to the clocks first
        referee.advance()
    store_refereed(change, referee, secret_of)


def referee_for(change: Change, presence: Presence) -> Referee:
    allowances, absent_since = {}, {}
    for seat in change.loaded.seats:
        assert seat.number is not None
        if seat.absent_since:
            absent_since[seat.number] = to_ms(seat.absent_since)
        if trips := [each.round_trip_ms for each in presence.live if each.seat_id == seat.pk]:
            allowances[seat.number] = max(
                MAX_ALLOWANCE_MS if trip is None else allowance(trip) for trip in trips
            )
    match, connections = change.match, Connections(allowances, absent_since, presence.site_is_down)
    position = change.loaded.position
    return live_game(match).referee(position, match.seed, to_ms(change.now), connections)


def store_refereed(change: Change, referee: Referee, secret_of: int | None = None) -> None:
    """Writes nothing if nothing has changed."""
    loaded, match, game = change.loaded, change.match, live_game(change.match)
    position, before = loaded.position, match.position
    after, due_at = game.dump(position), from_ms(referee.due_at())
    assert before is not None
    if (after, due_at) == (before, match.due_at):
        return
    match.position, match.due_at, match.deadline = after, due_at, from_ms(position.deadline)
    bot_due_at = match.bot_due_at or change.now + BOT_LEASE
    match.bot_due_at = bot_due_at if position.undecided_bots else None
    for entry in map(game.stored_entry, referee.entries):
        change.add_to_history(entry)
        if entry.kind == TurnKind.TIMEOUT and entry.seat not in position.ready:
            mark_no_show(loaded.seat_numbered(entry.seat or 0))
    if loaded.progress.ending:
        conclude(change)
    if any(before[name] != after[name] for name in game.public_fields):
        change.save()
    else:
        change.save(seen_by=[secret_of] if secret_of else [])  # still wakes the table's timers


def live_game(match: Match) -> LiveGame[Any]:
    game = match.game_type
    assert isinstance(game, LiveGame)
    return game
