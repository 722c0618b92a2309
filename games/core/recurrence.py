"""The dates and moments of something that repeats at one time of day, on a zone's own clocks."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

_WEEK = timedelta(days=7)


class Repeat(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    MONTHLY = "monthly"  # such as the second Thursday
    MONTHLY_LAST = "monthly_last"  # the last Thursday


_DAYS_APART = {Repeat.DAILY: 1, Repeat.WEEKLY: 7, Repeat.FORTNIGHTLY: 14}


def week_of_month(day: date) -> int:
    """2 for the second Thursday."""
    return (day.day + 6) // 7


def is_in_last_week(day: date) -> bool:
    return (day + _WEEK).month != day.month


class Recurrence(NamedTuple):
    repeat: Repeat
    first: date
    last: date | None
    at: time
    zone: ZoneInfo

    def falls_on(self, day: date) -> bool:
        if not self.first <= day <= (self.last or day):
            return False
        if (day - self.first).days % _DAYS_APART.get(self.repeat, 7):
            return False
        if self.repeat == Repeat.MONTHLY:
            return week_of_month(day) == week_of_month(self.first)
        return self.repeat != Repeat.MONTHLY_LAST or is_in_last_week(day)

    def moment_on(self, day: date) -> datetime:
        """As in RFC 5545: a skipped time is later by the gap, and a repeated one is the first."""
        return datetime.combine(day, self.at, self.zone).astimezone(UTC)

    def days_after(self, moment: datetime, within: timedelta) -> Iterator[date]:
        """Those whose moment is later than this one."""
        today = moment.astimezone(self.zone).date()
        # From yesterday, whose time a gap can push past midnight.
        days = (today + timedelta(offset) for offset in range(-1, within.days + 1))
        return (day for day in days if self.falls_on(day) and self.moment_on(day) > moment)
