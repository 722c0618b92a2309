"""The site's health and activity, for staff. Every read is from an index, or of bounded size."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, Q, QuerySet
from django.template.defaultfilters import filesizeformat
from django.utils.formats import number_format
from django.utils.translation import gettext

from accounts.models import User
from antsite.hosting.health import LATE_SWEEP, is_redis_up, overdue_seconds, sweep_lag
from games.actions.disk import is_disk_full
from games.models import (
    Match,
    Message,
    Outcome,
    Report,
    StaffAction,
    Stage,
    Status,
    Tournament,
    Turn,
)
from games.queries.races import races_under_way
from games.serializers.wording import span
from venue.backups import backup_health
from venue.banners import stop_until

MOST_COUNTED = 10_000
_PERIODS = (timedelta(hours=1), timedelta(days=1), timedelta(days=7))
_LITTLE_ROOM = 1024**3
_LATE_PLAY, _LATE_POST = 30, 900  # seconds


class Check(NamedTuple):
    name: str
    state: str
    is_bad: bool = False


def checks(now: datetime) -> Iterator[Check]:
    yield Check(gettext("Database"), *_database())
    free = shutil.disk_usage(settings.DATA_DIR).free
    room = gettext("%(size)s free") % {"size": filesizeformat(free)}
    yield Check(gettext("Disk of the data directory"), room, free < _LITTLE_ROOM)
    if settings.REDIS_URL:
        is_up = is_redis_up()
        yield Check("Redis", gettext("Answering") if is_up else gettext("Down"), not is_up)
    lag = sweep_lag()
    if lag is None:
        yield Check(gettext("Scheduler"), gettext("It has never run"), True)
    else:
        yield _lateness(gettext("Scheduler"), lag.total_seconds(), LATE_SWEEP.seconds)
    late = overdue_seconds()
    yield _lateness(gettext("Clocks and races"), max(late["time_out"], late["race"]), _LATE_PLAY)
    yield _lateness(gettext("Queue for races"), late["race_queue"], 10 * _LATE_PLAY)
    if settings.HAS_NO_MAIL_SERVER:
        yield Check(gettext("Mail"), gettext("No mail server is set"))
    else:
        yield _lateness(gettext("Mail"), max(late["mail"], late["mail_queue"]), _LATE_POST)
    yield _lateness(gettext("Push"), late["push"], _LATE_POST)
    backups = backup_health(now)
    age = span(now - backups.latest.started_at) if backups.latest else ""
    made = backups.problem or gettext("Made %(time)s ago") % {"time": age}
    yield Check(gettext("Backups"), made, backups.is_failing)
    if stop_until(now):
        races = gettext("Races still under way: %(count)s") % {"count": races_under_way(now)}
        yield Check(gettext("Planned stop"), races)


def _database() -> tuple[str, bool]:
    if is_disk_full():
        return gettext("Its disk is full"), True
    size = (
        "SELECT pg_database_size(current_database())"
        if connection.vendor == "postgresql"
        else "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    )
    with connection.cursor() as cursor:
        cursor.execute(size)
        return f"{connection.display_name}, {filesizeformat(cursor.fetchone()[0])}", False


def _lateness(name: str, seconds: float, allowed: int) -> Check:
    if seconds < 5:
        return Check(name, gettext("On time"))
    behind = gettext("%(time)s behind") % {"time": span(timedelta(seconds=seconds))}
    return Check(name, behind, seconds > allowed)


def open_reports() -> str:
    return _count(Report.objects.filter(outcome=Outcome.OPEN))


def at_present() -> list[tuple[str, str]]:
    matches, events = Match.objects.all(), Tournament.objects.all()
    return [
        (gettext("Open reports"), open_reports()),
        (gettext("Matches under way"), _count(matches.filter(status=Status.ACTIVE))),
        (gettext("Open tables"), _count(matches.filter(status=Status.OPEN))),
        (gettext("Events under way"), _count(events.filter(status=Stage.ACTIVE))),
        (gettext("Events open for entries"), _count(events.filter(status=Stage.OPEN))),
    ]


def lately(now: datetime) -> list[tuple[str, list[str]]]:
    """How many of each were made in the last hour, day and week."""
    users = User.objects.order_by("-pk")
    person = Q(is_bot=False, deleted_at=None)
    kinds: list[tuple[str, QuerySet[Any], str, Q]] = [
        (gettext("Accounts"), users, "date_joined", person & Q(is_guest=False)),
        (gettext("Guests"), users, "date_joined", person & Q(is_guest=True)),
        (gettext("Tables"), Match.objects.order_by("-created_at"), "created_at", Q()),
        (gettext("Turns and rounds"), Turn.objects.order_by("-pk"), "at", Q()),
        (gettext("Events"), Tournament.objects.order_by("-created_at"), "created_at", Q()),
        (gettext("Chat messages"), Message.objects.order_by("-pk"), "at", Q()),
        (gettext("Reports"), Report.objects.order_by("-pk"), "at", Q()),
        (gettext("Staff actions"), StaffAction.objects.order_by("-pk"), "at", Q()),
    ]
    return [(name, _by_period(rows, field, which, now)) for name, rows, field, which in kinds]


def _by_period(newest: QuerySet[Any], field: str, which: Q, now: datetime) -> list[str]:
    """Reads only the newest rows. If they all fall in a period, there may be more."""
    counts = {}
    for number, period in enumerate(_PERIODS):
        within = Q(**{f"{field}__gte": now - period})
        counts[f"all{number}"] = Count(field, filter=within)
        counts[f"wanted{number}"] = Count(field, filter=within & which)
    found = newest[:MOST_COUNTED].aggregate(**counts)
    return [
        _figure(found[f"wanted{number}"], found[f"all{number}"]) for number in range(len(_PERIODS))
    ]


def _count(rows: QuerySet[Any]) -> str:
    return _figure(count := rows.values("pk")[:MOST_COUNTED].count(), count)


def _figure(count: int, read: int) -> str:
    return number_format(count, force_grouping=True) + "+" * (read >= MOST_COUNTED)
