from datetime import UTC, datetime, time

import pytest

from accounts.local_time import next_time, quiet_period
from accounts.models import User

pytestmark = pytest.mark.once


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("2031-03-29 12:00", "2031-03-30 01:30"),  # skipped: 02:30 on the new clock
        ("2031-10-25 12:00", "2031-10-26 00:30"),  # repeated: the first
        ("2031-10-26 00:30", "2031-10-27 01:30"),  # and not the second as well
    ],
)
def test_a_time_of_day_when_the_clocks_change(after, expected):
    assert next_time(User(time_zone="Europe/London"), time(1, 30), utc(after)) == utc(expected)


def test_quiet_hours_follow_the_wall_clock():
    user = User(time_zone="Europe/London", quiet_from=time(22), quiet_until=time(7))
    night = utc("2031-03-29 22:00"), utc("2031-03-30 06:00")
    assert quiet_period(user, night[0]) == quiet_period(user, utc("2031-03-30 05:59")) == night
    assert quiet_period(user, night[1]) is None
