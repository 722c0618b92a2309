"""Moving leagues on, in short transactions. Each finds in the database what is left to do.

A thousand players' divisions all end at once, so leagues have their own share of the sweep.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connection, transaction
from django.db.models import Q
from django.utils.translation import gettext

from accounts.models import User
from accounts.subqueries import in_subquery
from games.actions.batches import fair_batch, giving_way, try_each
from games.actions.leagues.opening import draw_season, make_divisions
from games.actions.leagues.settling import settle
from games.actions.leagues.terms import require_not_closed
from games.actions.tournaments.chores import work_off
from games.actions.tournaments.progress import advance, due_tournaments
from games.core.allowance import Allowance
from games.errors import TooFewEntrants
from games.models import Chore, Division, League, Season, Tournament
from games.queries.leagues import find_league, is_running, load_as_director

_SECONDS_AT_A_TIME, _SECONDS_A_REQUEST = 0.8, 3
_BATCHES_AT_A_TIME = 3
_allowance = Allowance()
_sweeping = threading.Lock()


def sweep_leagues(now: datetime) -> None:
    if not _sweeping.acquire(blocking=False):
        return
    try:
        until = time.monotonic() + _SECONDS_AT_A_TIME
        half_made = Season.objects.filter(ended_at=None, started_at=None).values("league")
        due = League.objects.filter(Q(due_at__lte=now) | in_subquery("pk", half_made))
        leagues = fair_batch(due, "director", "due_at", "id")
        try_each(leagues, lambda row: _open_if_due(row[0], now, until))
        _move_divisions_on(now, until, league__isnull=False)
    finally:
        _sweeping.release()


def start_season(league_id: str, user: User, now: datetime) -> League:
    """Does nothing while one is running, so asking twice is harmless."""
    _settle_corrections(load_as_director(league_id, user), now)
    with transaction.atomic():
        league = load_as_director(league_id, user, lock=True)
        require_not_closed(league)
        if is_running(league):
            return league
        if not draw_season(league, now):
            require_not_closed(league)
            raise TooFewEntrants(gettext("A season needs at least two players."))
    _make_divisions(league_id, now, time.monotonic() + _SECONDS_A_REQUEST)
    _move_divisions_on(now, time.monotonic() + _SECONDS_AT_A_TIME, league=league_id)
    return find_league(league_id)


def _open_if_due(league_id: str, now: datetime, until: float) -> None:
    if not _has_time(until):
        return
    _settle_corrections(find_league(league_id), now)
    with _step():
        league = find_league(league_id, lock=True)
        if league.due_at and league.due_at <= now:
            draw_season(league, now)
    _make_divisions(league_id, now, until)


def _settle_corrections(league: League, now: datetime) -> None:
    changed = Division.objects.filter(season__league=league, needs_settling=True, is_settled=True)
    for tournament_id in changed.values_list("tournament", flat=True):
        with _step():
            settle(league.id, tournament_id, now)


def _make_divisions(league_id: str, now: datetime, until: float) -> None:
    while True:
        with _step():
            has_more = make_divisions(find_league(league_id, lock=True), now)
        if not has_more or time.monotonic() > until:
            return


def _move_divisions_on(now: datetime, until: float, **among: object) -> None:
    ended = in_subquery("pk", Division.objects.filter(needs_settling=True).values("tournament"))
    begun = in_subquery("pk", Chore.objects.values("tournament"))
    waiting = due_tournaments(now, **among) | Tournament.objects.filter(ended | begun, **among)
    rows = fair_batch(waiting, "director", "created_at", "league", "id")
    try_each(rows, lambda row: _move_on(row[0], row[1], now, until))


def _move_on(league_id: str, tournament_id: str, now: datetime, until: float) -> None:
    if not _has_time(until):
        return
    while True:
        with _allowance.spending():
            advance(tournament_id, now)
        if not (work_off(tournament_id, now, _BATCHES_AT_A_TIME, _allowance) and _has_time(until)):
            break
    if Division.objects.filter(tournament=tournament_id, needs_settling=True).exists():
        with _step():
            settle(league_id, tournament_id, now)


@contextmanager
def _step() -> Iterator[None]:
    with _allowance.spending(), giving_way():
        yield


def _has_time(until: float) -> bool:
    """Stopping frees nobody inside a caller's transaction."""
    if connection.in_atomic_block:
        return True
    return time.monotonic() < until and not _allowance.is_used_up()
