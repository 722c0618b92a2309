"""A round's matches: cutting them short, and reading their results."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import F, Q

from games.actions.matches.change import Change
from games.actions.matches.ending import abort, file_result, finish, mark_no_show
from games.actions.matches.resign import resign
from games.actions.tournaments.chores import in_batches
from games.core.live_game import CalledOff
from games.errors import Forbidden
from games.models import Closure, Match, Seat, Status, Tournament, Unrated
from games.queries.match import LoadedMatch, load_match, lock_matches

_ENDED_AT_ONCE = 6


@transaction.atomic
def call_time(match_id: str, now: datetime) -> None:
    """Places a match as it stands. One that has hardly begun counts as not played."""
    change = Change.begin(match_id, now)
    loaded, match = change.loaded, change.match
    if match.is_over:
        return
    was_played = match.game_type.has_begun(loaded.position)
    if match.is_live:
        for number in set(loaded.position.people) - set(loaded.position.ready):
            mark_no_show(loaded.seat_numbered(number))
    elif not was_played and loaded.mover and _has_had_most_of_the_time(match, now):
        mark_no_show(loaded.mover)
    finish(change, Closure.TIME_LIMIT, was_played=was_played)
    change.save()


@in_batches("abort", _ENDED_AT_ONCE)
def abort_all(
    tournament: Tournament, match_ids: Sequence[str], now: datetime, by: int | None = None
) -> None:
    for loaded in _lock_running(match_ids):
        if _is_lost_by(by or tournament.director_id, loaded):
            call_time(loaded.match.id, now)
        else:
            change = Change(loaded, now)
            abort(change, Closure.TOURNAMENT_CANCELLED)
            change.save()


@in_batches("call time", _ENDED_AT_ONCE)
def call_time_on_all(tournament: Tournament, match_ids: Sequence[str], now: datetime) -> None:
    for loaded in _lock_running(match_ids):
        call_time(loaded.match.id, now)


@in_batches("end", _ENDED_AT_ONCE)
def end_early(
    tournament: Tournament, match_ids: Sequence[str], now: datetime, by: int | None = None
) -> None:
    for loaded in _lock_running(match_ids):
        if not _is_lost_by(by or tournament.director_id, loaded):
            _stop_rating(loaded.match)
        call_time(loaded.match.id, now)


@in_batches("resign", _ENDED_AT_ONCE)
def resign_from(
    tournament: Tournament,
    match_ids: Sequence[str],
    now: datetime,
    user_id: int,
    is_ordered: bool,
    by: int | None = None,
) -> None:
    """If it `is_ordered` they are unrated, so that a director cannot change ratings this way."""
    for loaded in _lock_running(match_ids):
        if is_ordered and _is_lost_by(by or tournament.director_id, loaded):
            call_time(loaded.match.id, now)
            continue
        if is_ordered:
            _stop_rating(loaded.match)
        if not loaded.match.game_type.has_begun(loaded.position):
            mark_no_show(loaded.own_seat(user_id))
        with suppress(Forbidden):  # a player who has finished may be unable to resign
            resign(loaded.match.id, user_id, now)


def running_matches(tournament: Tournament, *conditions: Q) -> list[str]:
    running = tournament.matches.filter(*conditions, status=Status.ACTIVE)
    return list(running.values_list("id", flat=True))


def places_of(loaded: LoadedMatch) -> list[int | None]:
    """By seat, for a match that is over. None is a no-show."""
    seats = [loaded.seat_numbered(number) for number in range(loaded.match.seat_count)]
    if loaded.match.ended_by == CalledOff.NOT_READY:
        return [None for _ in seats]
    if loaded.match.ended_by == CalledOff.ABANDONED:
        found = list(loaded.match.game_type.places(loaded.position))
    else:
        found = [seat.played_place or 1 for seat in seats]  # an annulled match is a tie
    return [None if seat.no_show else place for seat, place in zip(seats, found, strict=True)]


def overrule(match_id: str, places: Sequence[int | None], now: datetime) -> None:
    """Sets a director's places, by seat. The record and the ratings keep the original places."""
    loaded = load_match(match_id, lock=True)
    if loaded.match.ended_by == Closure.ANNULLED:
        return  # the standings need a result, but the match stays in nobody's wins
    was_played = sum(place is not None for place in places) > 1
    for number, place in enumerate(places):
        seat = loaded.seat_numbered(number)
        seat.place, seat.no_show = place if was_played else None, place is None
    Seat.objects.bulk_update(loaded.seats, ["place", "no_show"])
    loaded.match.corrected = True
    file_result(loaded)
    Change(loaded, now).save()


def _has_had_most_of_the_time(match: Match, now: datetime) -> bool:
    latest = match.history.last()
    return latest is None or now - latest.at > latest.at - match.created_at


def _lock_running(match_ids: Sequence[str]) -> list[LoadedMatch]:
    """All are locked before any ends, which takes the lock on ratings."""
    locked = lock_matches(Match.objects.filter(pk__in=match_ids))
    return [loaded for loaded in locked if not loaded.match.is_over]


def _is_lost_by(director_id: int, loaded: LoadedMatch) -> bool:
    """Such a match is rated as it stands, so that their order cannot void it."""
    game, number = loaded.match.game_type, loaded.number_of(director_id)
    if number is None or not loaded.match.rated or not game.has_begun(loaded.position):
        return False
    places = game.places(loaded.position)
    own = places[number]
    return sum(place < own for place in places) > sum(place > own for place in places)


def _stop_rating(match: Match) -> None:
    changes = {"rated": False, "unrated_reason": Unrated.DIRECTOR, "version": F("version") + 1}
    Match.objects.filter(pk=match.id, rated=True).update(**changes)
