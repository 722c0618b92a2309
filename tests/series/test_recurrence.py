from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.core.recurrence import Recurrence, Repeat


def starts(repeat, first, zone="UTC", count=4):
    local = datetime.fromisoformat(first)
    rule = Recurrence(repeat, local.date(), None, local.time(), ZoneInfo(zone))
    days = rule.days_after(rule.moment_on(rule.first) - timedelta(seconds=1), timedelta(days=200))
    return [f"{rule.moment_on(day):%m-%d %H:%M}" for day in days][:count]


@pytest.mark.parametrize(
    ("repeat", "first", "days"),
    [
        (Repeat.DAILY, "2032-02-27", ["02-27", "02-28", "02-29", "03-01"]),
        (Repeat.WEEKLY, "2030-12-19", ["12-19", "12-26", "01-02", "01-09"]),
        (Repeat.FORTNIGHTLY, "2030-12-19", ["12-19", "01-02", "01-16", "01-30"]),
        (Repeat.MONTHLY, "2030-06-27", ["06-27", "07-25", "08-22", "09-26"]),
        (Repeat.MONTHLY_LAST, "2030-06-27", ["06-27", "07-25", "08-29", "09-26"]),
    ],
)
def test_the_dates_of_each_kind(repeat, first, days):
    assert starts(repeat, f"{first}T19:30") == [f"{day} 19:30" for day in days]


@pytest.mark.parametrize(
    ("zone", "first", "in_utc"),
    [
        ("Europe/Berlin", "2030-03-30T02:30", ["03-30 01:30", "03-31 01:30", "04-01 00:30"]),
        ("Europe/Berlin", "2030-10-26T02:30", ["10-26 00:30", "10-27 00:30", "10-28 01:30"]),
        ("Australia/Lord_Howe", "2030-10-05T02:15", ["10-04 15:45", "10-05 15:45", "10-06 15:15"]),
        ("America/Havana", "2030-03-09T00:30", ["03-09 05:30", "03-10 05:30", "03-11 04:30"]),
    ],
)
def test_a_skipped_time_is_later_and_a_repeated_one_is_the_first(zone, first, in_utc):
    assert starts(Repeat.DAILY, first, zone, 3) == in_utc


def test_a_date_that_a_gap_pushes_past_midnight_is_still_to_come():
    saturday = date(2030, 3, 30)  # Nuuk goes from 23:00 to 00:00
    rule = Recurrence(Repeat.WEEKLY, saturday, saturday, time(23, 30), ZoneInfo("America/Nuuk"))
    just_before = datetime(2030, 3, 31, 1, 29, tzinfo=UTC)
    assert just_before.astimezone(rule.zone).date() > saturday
    assert list(rule.days_after(just_before, timedelta(days=30))) == [saturday]
