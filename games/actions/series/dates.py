"""Skipping or moving one date of a series, before or after its event is made."""

from datetime import date, datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.limits import ANNOUNCEMENTS, SERIES_CHANGES
from games.actions.series.making import catch_up
from games.actions.series.settings import load_to_run, require_running
from games.actions.tournaments.create import check_start
from games.actions.tournaments.directing import call_off, clean_reason, reschedule
from games.errors import Invalid, TournamentClosed
from games.models import Series
from games.queries.series import SeriesDate, load_date
from games.queries.tournaments import load_tournament


@transaction.atomic
def skip(series_id: str, user: User, now: datetime, date: date, reason: str = "") -> Series:
    """Cancels its event, if it has one. Asking twice is harmless."""
    series, found = _load_to_change(series_id, user, date, now)
    if found.tournament and not found.is_off:
        call_off(found.tournament, now, clean_reason(user, reason))
    series.changes.update_or_create(date=date, defaults={"moved_to": None})
    catch_up(series, now)
    return series


@transaction.atomic
def move(series_id: str, user: User, now: datetime, date: date, starts_at: datetime) -> Series:
    series, found = _load_to_change(series_id, user, date, now)
    check_start(starts_at, now)
    _hold_at(series, user, found, starts_at, now)
    return series


@transaction.atomic
def restore(series_id: str, user: User, now: datetime, date: date) -> Series:
    """Undoes a skip or a move."""
    series, found = _load_to_change(series_id, user, date, now)
    if found.usual_start <= now:
        raise Invalid.field("date", gettext("Its usual time has passed. Move it to another."))
    _hold_at(series, user, found, found.usual_start, now)
    return series


def _load_to_change(
    series_id: str, user: User, day: date, now: datetime
) -> tuple[Series, SeriesDate]:
    series = load_to_run(series_id, user)
    require_running(series)
    found = load_date(series, day, now)
    if found.tournament:
        found = found._replace(tournament=load_tournament(found.tournament.id, lock=True))
    if found.has_begun:
        raise TournamentClosed(gettext("This tournament has started."))
    SERIES_CHANGES.spend(user, now)
    return series, found


def _hold_at(series: Series, user: User, found: SeriesDate, start: datetime, now: datetime) -> None:
    if found.tournament and not found.is_off:
        if found.tournament.starts_at != start:
            ANNOUNCEMENTS.spend(user, now)
            reschedule(found.tournament, user, start, now)
    else:
        if found.tournament:  # nothing reopens a cancelled event, so the date gets a new one
            series.events.filter(date=found.date).delete()
            series.version += found.tournament.version  # a calendar's sequence must not fall
        schedule = series.recurrence
        if schedule.falls_on(found.date) and schedule.moment_on(found.date) == start:
            series.changes.filter(date=found.date).delete()
        else:
            series.changes.update_or_create(date=found.date, defaults={"moved_to": start})
    catch_up(series, now)
