"""Which puzzle a player may see or gets next, and how they stand."""

import re
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import Abs
from django.utils.translation import gettext

from accounts.local_time import latest_day, today_for
from accounts.models import User
from games.antsy.models import PlayStatus, PuzzlePlay, Shelf, StoredPuzzle
from games.antsy.puzzles.rating import START
from games.core.streaks import StreakJson, streak
from games.errors import NotFound

_ID = re.compile("[0-9a-f]{12}")


class Standing(NamedTuple):
    rating: int
    rated: int
    solved: int


def load_puzzle(puzzle_id: str, user: User | None, now: datetime) -> StoredPuzzle:
    stored = StoredPuzzle.objects.filter(pk=puzzle_id).first() if _ID.fullmatch(puzzle_id) else None
    if stored is None or not _may_see(stored, user, now):
        raise NotFound(gettext("There is no such puzzle."))
    return stored


def _may_see(stored: StoredPuzzle, user: User | None, now: datetime) -> bool:
    if stored.date and user is None:  # who may be in any time zone
        return stored.date <= latest_day(now)
    if stored.date:  # learning or changing their time zone takes nobody's puzzle away
        is_out = stored.date <= max(today_for(user, now), today_for(None, now))
        return is_out or play_of(user, stored) is not None
    if stored.shelf == Shelf.MISSED:
        return user is not None and stored.owner_id == user.pk
    return stored.shelf == Shelf.RUN


def play_of(user: User | None, stored: StoredPuzzle) -> PuzzlePlay | None:
    return user.puzzle_plays.filter(puzzle=stored).first() if user else None


def standing_of(user: User) -> Standing:
    totals = user.puzzle_plays.aggregate(
        gained=Sum("rating_change", default=0),
        rated=Count("rating_change"),
        solved=Count("pk", filter=Q(status=PlayStatus.SOLVED)),
    )
    return Standing(START + totals["gained"], totals["rated"], totals["solved"])


def streak_of(user: User, now: datetime) -> StreakJson:
    days = user.puzzle_plays.values_list("streak_day", flat=True).filter(streak_day__isnull=False)
    return streak(filter(None, days), today_for(user, now))


def unplayed(user: User | None) -> QuerySet[StoredPuzzle]:
    """Of the endless run."""
    run = StoredPuzzle.objects.filter(shelf=Shelf.RUN)
    return run.exclude(pk__in=user.puzzle_plays.values("puzzle")) if user else run


def next_in_run(user: User | None) -> StoredPuzzle:
    """One that they are at, or else the nearest new one, or else the longest forgotten."""
    distance = Abs(F("rating") - (standing_of(user).rating if user else START))
    nearest = unplayed(user).order_by(distance, "pk").values_list("pk", flat=True)
    plays = PuzzlePlay.objects.filter(user=user.pk if user else 0, puzzle__shelf=Shelf.RUN)
    played = plays.order_by("played_at", "pk").values_list("puzzle", flat=True)
    chosen = played.filter(status=PlayStatus.TRYING).first() or nearest.first() or played[0]
    return StoredPuzzle.objects.get(pk=chosen)
