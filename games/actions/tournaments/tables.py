"""A round's matches: opening them, cutting them short, and reading their results."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import User
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.ending import abort, finish, mark_no_show
from games.actions.matches.resign import resign
from games.actions.matches.starting import start_match
from games.actions.turn_based.clock import lock_vacations
from games.core.live_game import CalledOff
from games.errors import Forbidden
from games.models import (
    Closure,
    Match,
    Round,
    Seat,
    Status,
    Table,
    Tournament,
    Unrated,
)
from games.queries.lists import played_by
from games.queries.match import LoadedMatch, load_match, lock_matches
from games.queries.tournaments import LoadedTournament
from games.scoring.played import RoundResult

AT_ONCE = 50  # matches ended in one transaction, which on SQLite holds up every other


def open_rounds(loaded: LoadedTournament, pairings: Sequence[RoundResult], now: datetime) -> None:
    """Starts their matches in a few statements, however many tables there are."""
    tournament, limit = loaded.tournament, loaded.tournament.round_seconds
    users = {user_id: entrant.user for user_id, entrant in loaded.entrants.items()}
    if not tournament.is_live:
        lock_vacations(users.values())
    ends_at = now + timedelta(seconds=limit) if limit else None
    changes, tables = [], []
    for number, pairing in enumerate(pairings, len(loaded.rounds) + 1):
        round_ = Round.objects.create(
            tournament=tournament, number=number, byes=pairing.byes, started_at=now, ends_at=ends_at
        )
        for index, table in enumerate(pairing.tables, 1):
            changes.append(_started(tournament, [users[each] for each in table.players], now))
            match = changes[-1].match
            tables.append(Table(round=round_, number=index, match=match, players=table.players))
    Change.save_new(changes)
    Table.objects.bulk_create(tables)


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


def abort_a_batch(tournament: Tournament, now: datetime) -> None:
    """Aborts some matches of a cancelled tournament, which stays due until none is left."""
    running = tournament.matches.filter(status=Status.ACTIVE)
    some = Match.objects.filter(pk__in=list(running.values_list("id", flat=True)[:AT_ONCE]))
    for loaded in lock_matches(some):
        if not loaded.match.is_over:
            change = Change(loaded, now)
            abort(change, Closure.TOURNAMENT_CANCELLED)
            change.save()
    tournament.due_at = now if running.exists() else None


def resign_all(tournament: Tournament, user: User, now: datetime) -> None:
    running = tournament.matches.filter(played_by(user), status=Status.ACTIVE)
    for loaded in lock_matches(running):
        if not (loaded.match.is_over or loaded.match.game_type.has_begun(loaded.position)):
            mark_no_show(loaded.own_seat(user.pk))
        with suppress(Forbidden):  # a player who has finished may be unable to resign
            if not loaded.match.is_over:
                resign(loaded.match.id, user.pk, now)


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
    Change(loaded, now).save()


def _has_had_most_of_the_time(match: Match, now: datetime) -> bool:
    latest = match.history.last()
    return latest is None or now - latest.at > latest.at - match.created_at


def _started(tournament: Tournament, players: list[User], now: datetime) -> Change:
    """Starts a match without saving it. Players sit in the order given."""
    terms = NewMatch(
        tournament.game,
        rated=tournament.rated,
        private=tournament.private,
        turn_seconds=tournament.turn_seconds,
        options=tournament.options,
    )
    match = new_table(terms, len(players), now)
    match.tournament = tournament
    is_mixed = len({player.is_bot for player in players}) > 1
    if is_mixed or len({player.person_id for player in players}) < len(players):
        match.unrate(Unrated.BOTS)
    absent_since = now if match.is_live else None
    seats = [
        Seat(match=match, user=player, number=number, taken_at=now, absent_since=absent_since)
        for number, player in enumerate(players)
    ]
    change = Change(LoadedMatch(match, seats, []), now)
    start_match(change)
    return change
