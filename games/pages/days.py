"""Which day a page is about. A visitor has no stored time zone, so their browser names one."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.http import Http404, HttpRequest

from accounts.local_time import today_for, zone_named
from accounts.requests import viewer


def today_on(request: HttpRequest, now: datetime) -> date:
    """The template `games/own_day.html` adds `zone` to the address, if it makes a difference."""
    user, zone = viewer(request), zone_named(request.GET.get("zone", ""))
    return now.astimezone(ZoneInfo(zone)).date() if zone and not user else today_for(user, now)


def date_in(request: HttpRequest) -> date | None:
    try:
        return date.fromisoformat(typed) if (typed := request.GET.get("date")) else None
    except ValueError:
        raise Http404 from None
