"""Streaks of days, counted on the player's own calendar."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Annotated, TypedDict

from games.core.shapes import doc

_DAY = timedelta(days=1)


class StreakJson(TypedDict):
    current: Annotated[int, doc("Days in a row, up to today or yesterday in your time zone.")]
    best: int


def streak(days: Iterable[date], today: date) -> StreakJson:
    """A streak stands until a whole day has been missed.

    Store each day as it was where the player then was, so that moving rewrites nothing. After a
    move west, the last may lie ahead of `today`.
    """
    run, best, last = 0, 0, None
    for day in sorted(set(days)):
        run = run + 1 if last == day - _DAY else 1
        best, last = max(best, run), day
    return {"current": run if last and last >= today - _DAY else 0, "best": best}
