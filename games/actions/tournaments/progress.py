"""Moving a tournament on: starting it, and taking in its results."""

import threading
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from accounts.models import User
from games.actions.batches import fair_batch, try_each
from games.actions.tournaments.chores import BATCHES_A_SWEEP, sweep_chores
from games.actions.tournaments.pairing import pair_if_due
from games.actions.tournaments.standings import sweep_standings
from games.actions.tournaments.store import close, entered, log, save, withdraw_all
from games.actions.tournaments.tables import call_time_on_all, places_of, running_matches
from games.core.registry import game_names
from games.models import Entrant, EntryState, LogKind, Match, Round, Stage, Table, Tournament
from games.queries.club_access import directors_of
from games.queries.match import as_loaded, with_people
from games.queries.tournaments import (
    ENTRANT_KEY,
    LoadedTournament,
    load_tournament,
    tables_without_result,
)
from games.scoring.duration import BREAK_SECONDS
from venue.banners import stop_until

_RESULTS_AT_ONCE = 25
_LONGEST_POSTPONEMENT = timedelta(minutes=10)
# Pairing can take seconds. If every sweep's thread were at it, the site would seem to be down.
_sweeping = threading.Lock()


def sweep_tournaments(now: datetime) -> None:
    if not _sweeping.acquire(blocking=False):
        return
    try:
        _restart_limits_of_waiting_rounds(now)
        due = due_tournaments(now, league=None)
        ids = [row[0] for row in fair_batch(due, "director", "created_at", "id")]
        try_each(ids, lambda each: advance(each, now))
        sweep_chores(now)
        sweep_standings(now)
    finally:
        _sweeping.release()


def due_tournaments(now: datetime, **among: object) -> QuerySet[Tournament]:
    """Those with a result to take in, a time limit to call, or a round to pair."""
    tables = _online_tables().filter(
        round__tournament__chores=None, **{f"round__tournament__{k}": v for k, v in among.items()}
    )
    stopped_at = Coalesce("round__tournament__paused_at", Value(now))
    moved_on = tables.filter(Q(match__ended_at__isnull=False) | Q(round__ends_at__lte=stopped_at))
    has_news = Q(pk__in=moved_on.values("round__tournament"))
    return Tournament.objects.filter(has_news | Q(due_at__lte=now, paused_at=None, **among))


def advance(tournament_id: str, now: datetime) -> None:
    """Does whatever is due. It is safe to call from any process, at any time."""
    for _ in range(BATCHES_A_SWEEP):
        with transaction.atomic():
            tournament = load_tournament(tournament_id, lock=True)
            if tournament.started_at is None and tournament.is_due(now):
                if not begin(tournament, now):
                    close(tournament, LogKind.TOO_FEW, now)
                save(tournament)
            if tournament.status != Stage.ACTIVE or tournament.chores.exists():
                break  # a round may have tables still to start
            is_late = Q(table__round__ends_at__lte=tournament.paused_at or now)
            call_time_on_all(tournament, running_matches(tournament, is_late), now)
            if _take_in_results(tournament, now) < _RESULTS_AT_ONCE:
                break
    pair_if_due(tournament_id, now)


def begin(tournament: Tournament, now: datetime) -> bool:
    """Seeds the field, best rating first, and makes the first round due. False with too few."""
    seeded = LoadedTournament(tournament).field.entrants
    entries = tournament.entrants.filter(state=EntryState.ENTERED)
    if tournament.check_in:
        here = entries.filter(Q(checked_in=True) | Q(user=None))
        present = set(here.values_list(ENTRANT_KEY, flat=True))
        seeded = tuple(each for each in seeded if each in present)
    if len(seeded) < 2:
        return False
    with connection.cursor() as cursor:  # `bulk_update` would take ten times as long
        rows = dict(tournament.entrants.values_list(ENTRANT_KEY, "pk"))
        cursor.executemany(
            f"UPDATE {Entrant._meta.db_table} SET seed = %s WHERE id = %s",
            [(seed, rows.get(key)) for seed, key in enumerate(seeded, 1)],
        )
    absent = list(entries.filter(seed=None).values_list(ENTRANT_KEY, flat=True))
    withdraw_all(tournament, absent, LogKind.NOT_CHECKED_IN, now)
    tournament.started_at, tournament.due_at, tournament.paused_at = now, now, None
    return True


def give_back_to_tournaments(silence: timedelta, now: datetime) -> None:
    """After an outage, extends round limits and delays live tournaments for people to return."""
    delayed = now + min(silence, _LONGEST_POSTPONEMENT)
    waiting = Tournament.objects.filter(due_at__lt=delayed, game__in=game_names(is_live=True))
    waiting = waiting.filter(in_person=False)
    waiting.filter(started_at=None).update(starts_at=delayed)
    waiting.update(due_at=delayed, version=F("version") + 1)
    running = _online_tables().filter(round__tournament__paused_at=None).values("round")
    Round.objects.filter(pk__in=running).update(ends_at=F("ends_at") + silence)


def _online_tables() -> QuerySet[Table]:
    """Without a result. In person the clock ends nothing, and play goes on in an outage."""
    return tables_without_result().filter(match__isnull=False)


def _restart_limits_of_waiting_rounds(now: datetime) -> None:
    """A round's time limit runs from when the site had room for the last of its tables.

    In a planned stop every live table counts, since one that nobody has come to is queued late.
    """
    live = Match.objects.filter(Q(referee__isnull=False) | Q(due_at__isnull=False))
    queued = live if stop_until(now) else live.filter(queued_at__isnull=False)
    tables = Table.objects.filter(match__in=queued, round__ends_at__isnull=False)
    terms = "round", "round__tournament__round_seconds", "round__tournament__paused_at"
    for pk, seconds, paused_at in set(tables.values_list(*terms)):
        ends_at = (paused_at or now) + timedelta(seconds=seconds or 0)  # resuming adds the pause
        Round.objects.filter(pk=pk, ends_at__lt=ends_at).update(ends_at=ends_at)


def _take_in_results(tournament: Tournament, now: datetime) -> int:
    """Returns how many."""
    unsettled = tables_without_result().filter(round__tournament=tournament)
    ended = unsettled.exclude(match__ended_at=None).values_list("match", flat=True)
    some = tournament.matches.filter(pk__in=list(ended[:_RESULTS_AT_ONCE]))
    if not (matches := list(with_people(some).select_related("table"))):
        return 0
    for match in matches:
        match.table.places = places_of(as_loaded(match))
    Table.objects.bulk_update([match.table for match in matches], ["places"])
    if not unsettled.exists():
        _end_round(tournament, now)
    save(tournament)
    return len(matches)


def _end_round(tournament: Tournament, now: datetime) -> None:
    last = tournament.rounds.latest("number")
    rests = tournament.is_live and last.number < LoadedTournament(tournament).planned_rounds
    tournament.due_at = now + timedelta(seconds=BREAK_SECONDS if rests else 0)
    results = last.tables.values_list("places", flat=True)
    is_deserted = rests and not any(any(places or ()) for places in results)
    if is_deserted and not tournament.paused_at and _can_be_resumed(tournament):
        # Probably the venue's network is down, or everyone is taking a break.
        tournament.paused_at = now
        told = {*directors_of(tournament), *entered(tournament)}
        log(tournament, LogKind.NOBODY_CAME, now, tell=told)


def _can_be_resumed(tournament: Tournament) -> bool:
    return User.objects.filter(pk__in=directors_of(tournament), is_active=True).exists()
