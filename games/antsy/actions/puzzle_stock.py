"""Keeping puzzles in stock: those shipped, one for each day, and more mined as they run low.

Nothing here needs a lease. A request that finds the stock low asks for a job, so a lost job is
asked for again, and a site that nobody visits mines nothing.
"""

import json
import secrets
from collections.abc import Callable
from datetime import date, datetime, timedelta
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from accounts.local_time import today_for
from accounts.models import User
from games.actions.limits import Limit
from games.actions.locks import lock_name
from games.antsy.models import Shelf, StoredPuzzle
from games.antsy.puzzle_queries import next_in_run, unplayed
from games.antsy.puzzles.mining import mine
from games.antsy.puzzles.puzzle import Goal
from games.antsy.puzzles.shipped import read_shipped
from games.errors import NotFound
from games.outbound.jobs import queue_job
from games.outbound.thinking import in_spare_time, think

DAYS_IN_RESERVE, FEWEST_UNPLAYED, MOST_IN_RUN = 14, 30, 5000
DAILY_RATINGS = range(1200, 1750)
_SHIPPED_IN_RESERVE = 28
_LONGEST_JOB, _MOST_MATCHES = timedelta(seconds=3), 10
_SECONDS_A_MATCH = 5.0
_JOBS = Limit("puzzle-mining", 4, 60, "")  # for the whole site


def daily_puzzle(day: date | None, today: date, now: datetime) -> tuple[date, StoredPuzzle]:
    """Today's by default. A day's puzzle never changes once anybody has been sent it."""
    if (day := day or today) > today:
        raise NotFound(gettext("That day's puzzle is not out yet."))
    stored = StoredPuzzle.objects.filter(date=day).first()
    if stored is None:
        _unpack_shipped()
        is_past_everywhere = day < today_for(None, now) - timedelta(days=1)
        stored = _stand_in(day) if is_past_everywhere else _choose_for(day)
    if _reserve_is_low():
        _ask_for_more(now)
    return day, stored


def run_puzzle(user: User | None, now: datetime) -> StoredPuzzle:
    _unpack_shipped()
    if unplayed(user)[:FEWEST_UNPLAYED].count() < FEWEST_UNPLAYED and _run_has_room():
        _ask_for_more(now)
    return next_in_run(user)


def mine_some(clock: Callable[[], datetime]) -> None:
    """One short job, so that it takes turns with reviews."""
    rest_at = clock() + _LONGEST_JOB
    for _ in range(_MOST_MATCHES):
        with in_spare_time():
            found = think(mine, secrets.token_hex(16), secrets.choice(list(Goal)), _SECONDS_A_MATCH)
        if found:
            fields = found.to_json()
            is_for_a_day = fields["rating"] in DAILY_RATINGS and _reserve_is_low()
            if is_for_a_day or _run_has_room():
                row = puzzle_row(fields, Shelf.RESERVE if is_for_a_day else Shelf.RUN)
                StoredPuzzle.objects.bulk_create([row], ignore_conflicts=True)
        if clock() >= rest_at:
            return


def puzzle_row(fields: dict[str, Any], shelf: Shelf, **more: Any) -> StoredPuzzle:
    """Its id follows from its position unless it is given, so that none is stored twice."""
    more.setdefault("id", puzzle_id(json.dumps(fields["setup"], sort_keys=True)))
    kept = {name: fields[name] for name in ("setup", "solution", "turns", "solving", "rating")}
    return StoredPuzzle(shelf=shelf, **kept, **more)


def puzzle_id(source: str) -> str:
    return sha256(source.encode()).hexdigest()[:12]


def _unpack_shipped() -> None:
    if StoredPuzzle.objects.filter(stand_in=0).exists():
        return
    rows = [puzzle_row(fields, Shelf.RUN) for fields in read_shipped()]
    rows.sort(key=lambda row: row.id)  # which mixes the goals
    for row in [row for row in rows if row.rating in DAILY_RATINGS][:_SHIPPED_IN_RESERVE]:
        row.shelf = Shelf.RESERVE
    for number, row in enumerate(row for row in rows if row.shelf == Shelf.RUN):
        row.stand_in = number
    with transaction.atomic():
        lock_name("puzzles")
        StoredPuzzle.objects.bulk_create(rows, ignore_conflicts=True)


@transaction.atomic
def _choose_for(day: date) -> StoredPuzzle:
    lock_name("puzzles")
    if chosen := StoredPuzzle.objects.filter(date=day).first():
        return chosen
    chosen = StoredPuzzle.objects.filter(shelf=Shelf.RESERVE).order_by("pk").first()
    if chosen is None:  # mining has failed for weeks, so an old one comes round again
        chosen = _stand_in(day)
        chosen.id, chosen.stand_in = puzzle_id(f"{chosen.id} {day}"), None
    chosen.shelf, chosen.date = Shelf.DAILY, day
    chosen.save()
    return chosen


def _stand_in(day: date) -> StoredPuzzle:
    """Stores nothing, since anybody can ask for any number of past days."""
    numbered = StoredPuzzle.objects.filter(stand_in__isnull=False)
    return numbered.get(stand_in=day.toordinal() % numbered.count())


def _reserve_is_low() -> bool:
    return StoredPuzzle.objects.filter(shelf=Shelf.RESERVE).count() < DAYS_IN_RESERVE


def _run_has_room() -> bool:
    return StoredPuzzle.objects.filter(shelf=Shelf.RUN).count() < MOST_IN_RUN


def _ask_for_more(now: datetime) -> None:
    quota = _JOBS.take("site", now)
    if quota is None or quota.left >= 0:
        queue_job("games.mine_puzzles", share="puzzles", expires=_JOBS.seconds)
