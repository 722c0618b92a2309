from datetime import datetime, timedelta

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import F, QuerySet
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext

from accounts.models import User
from games.core.recurrence import Repeat, week_of_month
from games.models import Club, Series
from games.queries.series import SeriesDate, series_for
from games.serializers.wording import ordinal

register = template.Library()


@register.filter
def schedule(series: Series) -> str:
    words = {
        Repeat.DAILY: gettext("Every day at %(time)s, %(zone)s"),
        Repeat.WEEKLY: gettext("Every %(weekday)s at %(time)s, %(zone)s"),
        Repeat.FORTNIGHTLY: gettext("Every other %(weekday)s at %(time)s, %(zone)s"),
        Repeat.MONTHLY: gettext("The %(nth)s %(weekday)s of each month at %(time)s, %(zone)s"),
        Repeat.MONTHLY_LAST: gettext("The last %(weekday)s of each month at %(time)s, %(zone)s"),
    }
    return words[Repeat(series.repeat)] % {
        "weekday": WEEKDAYS[series.first_date.weekday()],
        "nth": ordinal(week_of_month(series.first_date)),
        "time": f"{series.time:%H:%M}",
        "zone": series.time_zone.replace("_", " "),
    }


@register.filter
def entries_open(found: SeriesDate, series: Series) -> datetime:
    return found.starts_at - timedelta(days=series.days_ahead)


@register.filter
def clock_change(found: SeriesDate, series: Series) -> str:
    """Explains a start at a time that daylight saving skips or repeats."""
    local = found.starts_at.astimezone(series.zone)
    wall = datetime.combine(found.date, series.time, series.zone)
    if found.is_moved or found.is_off or wall.utcoffset() == wall.replace(fold=1).utcoffset():
        return ""
    if local.time() == series.time:
        return gettext("The clocks go back, and this is the first %(time)s.") % {
            "time": f"{series.time:%H:%M}"
        }
    return gettext("The clocks go forward, so there is no %(time)s.") % {
        "time": f"{series.time:%H:%M}"
    }


@register.simple_tag
def series_of(club: Club, user: User | AnonymousUser) -> QuerySet[Series]:
    found = series_for(user if isinstance(user, User) else None).filter(club=club)
    return found.order_by(F("ended_at").desc(nulls_first=True), "-created_at")[:20]
