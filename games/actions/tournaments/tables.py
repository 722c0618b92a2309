"""A round's matches: opening them, cutting them short, and reading their results."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import User
from games.actions.integrations.feed import events_of, store_events
from games.actions.live.refereeing import deal_race
from games.actions.matches.change import award_places, end, finish, mark_no_show, save
from games.actions.matches.create import NewMatch, RaceOptions, new_table
from games.actions.matches.resign import resign
from games.actions.notices.writing import notify_first_movers
from games.actions.turn_based.clock import start_clock
from games.antsy.rules.moves import deal
from games.antsy.rules.position import Stakes
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.standings import places_when_stopped
from games.antsy.rules.storage import position_to_json
from games.errors import Forbidden
from games.models import (
    Closure,
    EventType,
    FeedEvent,
    Match,
    Round,
    Seat,
    Status,
    Table,
    Tournament,
    Vacation,
)
from games.models.match import Unrated
from games.queries.lists import played_by
from games.queries.match import LoadedMatch, load_match, lock_matches
from games.queries.tournaments import LoadedTournament
from games.scoring import records
from games.speedy_ants.actions import flag_unfair_play
from games.speedy_ants.rules.race import Phase
from games.speedy_ants.rules.table import Ending

AT_ONCE = 50  # matches ended in one transaction, which on SQLite holds up every other


def open_rounds(event: LoadedTournament, pairings: Sequence[records.Round], now: datetime) -> None:
    """In a handful of statements, however many tables there are."""
    tournament, limit = event.tournament, event.tournament.round_seconds
    users = {user_id: entrant.user for user_id, entrant in event.entrants.items()}
    if not tournament.is_live:
        _load_vacations(users)
    ends_at = now + timedelta(seconds=limit) if limit else None
    sittings, tables = [], []
    for number, pairing in enumerate(pairings, len(event.rounds) + 1):
        round_ = Round.objects.create(
            tournament=tournament, number=number, byes=pairing.byes, started_at=now, ends_at=ends_at
        )
        for index, table in enumerate(pairing.tables, 1):
            sittings.append(_dealt(tournament, [users[each] for each in table.players], now))
            match = sittings[-1].match
            tables.append(Table(round=round_, number=index, match=match, players=table.players))
    matches = Match.objects.bulk_create(loaded.match for loaded in sittings)
    Seat.objects.bulk_create(seat for loaded in sittings for seat in loaded.seats)
    Table.objects.bulk_create(tables)
    notify_first_movers(matches, now)
    store_events(event for loaded in sittings for event in _opening_events(loaded, now))


@transaction.atomic
def call_time(match_id: str, now: datetime) -> None:
    """Places a match as it stands. One that has hardly begun counts as not played."""
    loaded = load_match(match_id, lock=True)
    match, race, position = loaded.match, loaded.race, loaded.position
    if match.is_over:
        return
    was_played = False
    if race:
        for seat in loaded.seats:
            if race.phase == Phase.READY and seat.number not in (*race.ready, *race.table.left):
                mark_no_show(seat)
        award_places(loaded, race.table.places())
        flag_unfair_play(loaded, now)
        was_played = any(race.table.won)
    elif position:
        award_places(loaded, places_when_stopped(position.table))
        was_played = not position.table.in_setup
        if not was_played and loaded.mover and _has_had_most_of_the_time(match, now):
            mark_no_show(loaded.mover)
    finish(loaded, Closure.TIME_LIMIT, now, was_played=was_played)
    save(loaded)


def abort_some(tournament: Tournament, now: datetime) -> None:
    """Of a cancelled tournament's matches. It stays due until there are no more."""
    running = tournament.matches.filter(status=Status.ACTIVE)
    some = Match.objects.filter(pk__in=list(running.values_list("id", flat=True)[:AT_ONCE]))
    for loaded in lock_matches(some):
        if not loaded.match.is_over:
            end(loaded, Status.ABORTED, Closure.TOURNAMENT_CANCELLED, now)
            save(loaded)
    tournament.due_at = now if running.exists() else None


def resign_all(tournament: Tournament, user: User, now: datetime) -> None:
    running = tournament.matches.filter(played_by(user), status=Status.ACTIVE)
    for loaded in lock_matches(running):
        with suppress(Forbidden):  # a finished colony keeps its place
            if not loaded.match.is_over:
                resign(loaded.match.id, user.pk, now)


def places_of(loaded: LoadedMatch) -> list[int | None]:
    """By seat, for a match that is over. None is a no-show."""
    seats = [loaded.seat_numbered(number) for number in range(loaded.match.seat_count)]
    if loaded.match.ended_by == Ending.NOT_READY:
        return [None for _ in seats]
    if loaded.match.ended_by == Ending.ABANDONED and loaded.race:
        found = list(loaded.race.table.places())
    else:
        found = [seat.played_place or 1 for seat in seats]  # an annulled match is a tie
    return [None if seat.no_show else place for seat, place in zip(seats, found, strict=True)]


def overrule(match_id: str, places: Sequence[int | None]) -> None:
    """Gives a match a director's places, by seat. Its record and ratings keep those played for."""
    loaded = load_match(match_id, lock=True)
    was_played = sum(place is not None for place in places) > 1
    for number, place in enumerate(places):
        seat = loaded.seat_numbered(number)
        seat.place, seat.no_show = place if was_played else None, place is None
    Seat.objects.bulk_update(loaded.seats, ["place", "no_show"])
    loaded.match.corrected = True
    save(loaded)


def _has_had_most_of_the_time(match: Match, now: datetime) -> bool:
    latest = match.history.last()
    return latest is None or now - latest.at > latest.at - match.created_at


def _opening_events(loaded: LoadedMatch, now: datetime) -> list[FeedEvent]:
    match, players = loaded.match, [seat.user for seat in loaded.seats]
    started = events_of(match, players, EventType.MATCH_STARTED, now)
    return started + events_of(
        match, [] if match.is_live else players[:1], EventType.YOUR_TURN, now
    )


def _load_vacations(users: dict[int, User]) -> None:
    """Locked, so that one which is starting or ending just now cannot miss a new match."""
    blanks = [Vacation(user_id=pk) for pk in sorted(users) if users[pk].is_active]
    Vacation.objects.bulk_create(blanks, ignore_conflicts=True)
    for vacation in Vacation.objects.select_for_update().filter(user__in=users).order_by("pk"):
        users[vacation.pk].vacation = vacation


def _dealt(tournament: Tournament, players: list[User], now: datetime) -> LoadedMatch:
    """In memory, and seated in the order given."""
    is_mixed = len({player.is_bot for player in players}) > 1
    has_siblings = len({player.owner_id or -player.pk for player in players}) < len(players)
    terms = NewMatch(
        tournament.game,
        rated=tournament.rated,
        private=tournament.private,
        turn_seconds=tournament.turn_seconds,
        race=RaceOptions(**tournament.options),
    )
    match = new_table(terms, len(players), now)
    if is_mixed or has_siblings:
        match.unrate(Unrated.BOTS)
    match.tournament, match.status, match.started_at = tournament, Status.ACTIVE, now
    match.seats_taken, match.version = len(players), 1
    absent_since = now if match.is_live else None
    seats = [
        Seat(match=match, user=player, number=number, taken_at=now, absent_since=absent_since)
        for number, player in enumerate(players)
    ]
    loaded = LoadedMatch(match, seats, [])
    if match.is_live:
        deal_race(loaded, now)
    else:
        position = deal(RULESETS[match.ruleset], len(players), match.seed, Stakes.TOURNAMENT)
        match.position, match.to_move = position_to_json(position), players[0]
        start_clock(match, players[0], now)
    return loaded
