"""What players and bots do in a race. Each action returns when the table is next due."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from random import Random

from django.db import transaction

from games.actions.live.refereeing import store_race
from games.core.instants import to_ms
from games.models import Closure
from games.queries.match import LoadedMatch, load_match
from games.queries.presence import Presence, presence_at
from games.speedy_ants.bots import plan_grab
from games.speedy_ants.rules import refusals
from games.speedy_ants.rules.referee import Referee
from games.speedy_ants.rules.table import Ending
from games.speedy_ants.rules.timing import MAX_ALLOWANCE_MS, Attempt, allowance


@transaction.atomic
def mark_ready(match_id: str, user_id: int, now: datetime) -> datetime | None:
    loaded = load_match(match_id, lock=True)
    seat = _seat_number(loaded, user_id)
    with _refereeing(loaded, now) as referee:
        referee.mark_ready(seat)
    return loaded.match.due_at


@transaction.atomic
def grab(match_id: str, user_id: int, attempt: Attempt, now: datetime) -> datetime | None:
    loaded = load_match(match_id, lock=True)
    seat = _seat_number(loaded, user_id)
    with _refereeing(loaded, now, grabber_id=user_id) as referee:
        referee.grab(seat, attempt)
    return loaded.match.due_at


@transaction.atomic
def plan_bot_grabs(match_id: str, now: datetime) -> None:
    """Each bot picks its card and its moment; the table's timer does the rest. Safe to repeat."""
    loaded = load_match(match_id, lock=True)
    if not (race := loaded.race) or not race.undecided_bots or loaded.match.is_over:
        return
    with _refereeing(loaded, now) as referee:
        for seat in race.undecided_bots:
            # Fresh dice: any that a player could reproduce would give the bot's card away.
            plan = plan_grab(race.table, seat, Random(), loaded.seat_numbered(seat).bot_level)
            referee.plan_bot_grab(seat, *plan)


def leave_race(loaded: LoadedMatch, seat: int, now: datetime) -> None:
    with _refereeing(loaded, now) as referee:
        if seat not in referee.race.table.left:
            referee.leave(seat, Ending.RESIGN)


def referee_for(loaded: LoadedMatch, presence: Presence, now: datetime) -> Referee:
    assert loaded.race is not None
    allowances, absent_since = {}, {}
    for seat in loaded.seats:
        assert seat.number is not None
        if seat.absent_since:
            absent_since[seat.number] = to_ms(seat.absent_since)
        if trips := [each.round_trip_ms for each in presence.live if each.seat_id == seat.pk]:
            allowances[seat.number] = max(
                MAX_ALLOWANCE_MS if trip is None else allowance(trip) for trip in trips
            )
    race, seed = loaded.race, loaded.match.seed
    return Referee(race, seed, to_ms(now), allowances, absent_since, presence.site_is_down)


@contextmanager
def _refereeing(
    loaded: LoadedMatch, now: datetime, *, grabber_id: int | None = None
) -> Iterator[Referee]:
    presence = presence_at(loaded.match.id, now)
    referee = referee_for(loaded, presence, now)
    yield referee
    if not presence.lost:  # otherwise the clocks are not to be trusted yet
        referee.advance()
    store_race(loaded, referee, now, grabber_id=grabber_id)


def _seat_number(loaded: LoadedMatch, user_id: int) -> int:
    seat = loaded.seat_of(user_id)
    if seat is None:
        raise refusals.NotPlaying
    if loaded.race is None or seat.number is None or loaded.match.ended_by in Closure.values:
        raise refusals.NotUnderWay
    return seat.number
