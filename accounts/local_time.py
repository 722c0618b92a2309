"""Times of day in a user's own zone.

A time that daylight saving skips counts as an hour later, and one that it repeats as the first.
"""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from accounts.requests import note_viewer

View = Callable[[HttpRequest], HttpResponse]
_FURTHEST_EAST = timedelta(hours=14)


@cache
def zone_names() -> dict[str, str]:
    """Keyed by the name in lower case."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


def zone_named(typed: str) -> str | None:
    return zone_names().get(typed.strip().replace(" ", "_").lower())


def today_for(user: User | None, now: datetime) -> date:
    return now.astimezone(user.zone if user else UTC).date()


def latest_day(now: datetime) -> date:
    """The last that has begun anywhere."""
    return (now.astimezone(UTC) + _FURTHEST_EAST).date()


def moment_of(local: datetime, zone: ZoneInfo) -> datetime:
    """Raises `ValueError` for a time that daylight saving skips or repeats, and never guesses."""
    first, second = (local.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    facts = {"time": f"{local:%H:%M}", "zone": zone.key}
    if first > second:
        skipped = gettext(
            "There is no %(time)s in %(zone)s on that day, because the clocks go forward. "
            "Choose an earlier or a later time."
        )
        raise ValueError(skipped % facts)
    if first < second:
        doubled = gettext(
            "%(time)s happens twice in %(zone)s on that day, because the clocks go back: at "
            "%(first)s and at %(second)s UTC. Choose another time, or give one of those in UTC."
        )
        raise ValueError(
            doubled % {**facts, "first": f"{first:%H:%M}", "second": f"{second:%H:%M}"}
        )
    return first


def next_time(user: User, time_of_day: time, after: datetime) -> datetime:
    return min(moment for moment in _around(user, time_of_day, after) if moment > after)


def quiet_period(user: User, moment: datetime) -> tuple[datetime, datetime] | None:
    """The start and end of the quiet hours in which `moment` lies."""
    if user.quiet_from is None or user.quiet_until is None:
        return None
    start = max(each for each in _around(user, user.quiet_from, moment) if each <= moment)
    # Use the local date: daylight saving can push a skipped start past the end.
    day = start.astimezone(user.zone).date() + timedelta(user.quiet_until <= user.quiet_from)
    end = datetime.combine(day, user.quiet_until, user.zone).astimezone(UTC)
    return (start, end) if moment < end else None


def _around(user: User, time_of_day: time, moment: datetime) -> list[datetime]:
    today = moment.astimezone(user.zone).date()
    days = (today + timedelta(offset) for offset in range(-2, 3))
    return [datetime.combine(day, time_of_day, user.zone).astimezone(UTC) for day in days]


def pages_show_local_time(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/"):
            return get_response(request)  # in UTC, the site's own zone
        user = note_viewer(request)
        with timezone.override(user.zone if user else UTC):
            return get_response(request)

    return middleware
