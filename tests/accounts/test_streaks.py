from datetime import UTC, date, datetime

import pytest

from accounts.local_time import today_for
from accounts.models import User
from games.core.streaks import streak


@pytest.mark.parametrize(
    ("days", "current", "best"),
    [
        ([], 0, 0),
        ([10], 1, 1),
        ([8, 9], 2, 2),  # today can still be played
        ([7, 8], 0, 2),
        ([10, 1, 2, 3, 9, 9], 2, 3),
        ([10, 11], 2, 2),  # after a flight west
    ],
)
def test_a_streak_stands_until_a_whole_day_is_missed(days, current, best):
    played = [date(2026, 3, day) for day in days]
    assert streak(played, date(2026, 3, 10)) == {"current": current, "best": best}


def test_a_day_is_the_players_own():
    moment = datetime(2026, 3, 10, 10, 30, tzinfo=UTC)
    zones = ["Pacific/Pago_Pago", "UTC", "Pacific/Kiritimati"]
    assert [today_for(User(time_zone=zone), moment).day for zone in zones] == [9, 10, 11]
