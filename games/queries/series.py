"""A series: who may see and run it, and what has become of each of its dates."""

import re
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext

from accounts.models import User
from games.errors import NotFound
from games.models import DateChange, Membership, Series, SeriesEvent, Stage, Tournament
from games.models.club import ORGANISING
from games.models.match import ID_PATTERN
from games.models.series import HORIZON
from games.queries.club_access import club_ids_of, in_sight, may_organise, may_see
from games.queries.free_text import (
    reaching,
)
from games.queries.strangers import is_child, is_run_for, run_for

PLANNED, SKIPPED = "planned", "skipped"


class SeriesDate(NamedTuple):
    date: date
    usual_start: datetime
    starts_at: datetime
    is_skipped: bool
    tournament: Tournament | None

    @property
    def status(self) -> str:
        if self.is_skipped:
            return SKIPPED
        return self.tournament.status if self.tournament else PLANNED

    @property
    def is_moved(self) -> bool:
        return self.starts_at != self.usual_start

    @property
    def is_off(self) -> bool:
        return self.status in (SKIPPED, Stage.CANCELLED)

    @property
    def has_begun(self) -> bool:
        return bool(self.tournament and self.tournament.started_at) and not self.is_off


def find_series(series_id: str, *, lock: bool = False) -> Series:
    """Whoever asks. Lock a series after its club, and before its tournaments."""
    rows = Series.objects.select_for_update(no_key=True) if lock else Series.objects.all()
    if re.fullmatch(ID_PATTERN, series_id) and (found := rows.filter(pk=series_id).first()):
        return found
    raise _no_such_series()


def load_series(series_id: str, viewer: User | None, *, lock: bool = False) -> Series:
    """To an outsider, a private club's series is as none."""
    series = find_series(series_id, lock=lock)
    if not (may_see(series.club_id, viewer) and is_run_for(series, viewer)):
        raise _no_such_series()
    return series


def may_run(series: Series, user: User | None) -> bool:
    if series.club_id:
        return may_organise(series.club_id, user)
    return user is not None and user.pk == series.creator_id


def run_by(user: User) -> Q:
    return Q(club=None, creator=user) | Q(club__in=club_ids_of(user, *ORGANISING))


def series_for(viewer: User | None) -> QuerySet[Series]:
    """Those that this viewer may find in a list."""
    listed = Q(private=False) & reaching(Series, viewer)
    if viewer:
        listed |= run_by(viewer) | Q(club__private=True)
    found = Series.objects.filter(listed, in_sight(viewer), run_for(viewer, "creator"))
    return found.select_related("creator", "club")


def coming_dates(series: Series, now: datetime) -> list[SeriesDate]:
    """Soonest first: the next year's, and any whose event is not over."""
    events = series.events.filter(Q(tournament__ended_at=None) | Q(tournament__starts_at__gt=now))
    days = set(events.values_list("date", flat=True))
    if series.ended_at is None:
        days.update(series.recurrence.days_after(now, HORIZON))
        days.update(series.changes.filter(moved_to__gt=now).values_list("date", flat=True))
    coming = (
        each
        for each in _dates(series, days)
        if (each.tournament and not each.tournament.is_over)
        or (each.starts_at > now and not each.has_begun)
    )
    return sorted(coming, key=lambda each: (each.starts_at, each.date))


def past_events(series: Series) -> QuerySet[SeriesEvent]:
    """Those that were played out."""
    return series.events.filter(tournament__status=Stage.FINISHED).select_related("tournament")


def dates_of(series: Series, events: list[SeriesEvent]) -> list[SeriesDate]:
    changes = _changes(series, {event.date for event in events})
    return [_date(series, event.date, event, changes.get(event.date)) for event in events]


def load_date(series: Series, day: date, now: datetime) -> SeriesDate:
    """Any that is on the schedule, up to a year ahead, or that has an event."""
    is_in_reach = series.created_at.date() - HORIZON < day <= now.date() + HORIZON
    if is_in_reach:
        [found] = _dates(series, {day})
        if found.tournament or series.recurrence.falls_on(day) or _changes(series, {day}):
            return found
    raise NotFound(gettext("This series has nothing on that date, or it is over a year away."))


def calendar_key(series: Series, viewer: User | None) -> str:
    """Empty if visitors may see its club. Each member has their own, which ends when they leave."""
    if not (viewer and series.club and (series.club.is_hidden or is_child(None))):
        return ""
    own = Membership.objects.filter(club=series.club, user=viewer).first()
    return _key(series, own.pk) if own else ""


def load_for_calendar(series_id: str, key: str, viewer: User | None) -> Series:
    """A calendar program cannot sign in, so the key stands for that."""
    series = find_series(series_id)
    has_key = _is_key(series, key)
    is_in_sight = has_key or not (series.club and series.club.is_hidden)
    if is_in_sight and ((has_key and viewer is None) or is_run_for(series, viewer)):
        return series
    raise _no_such_series()


def _is_key(series: Series, key: str) -> bool:
    found = re.match(r"([0-9]{1,15})-", key)
    if not (found and constant_time_compare(key, _key(series, int(found[1])))):
        return False
    return Membership.objects.filter(club=series.club, user__is_active=True, pk=found[1]).exists()


def _key(series: Series, membership: int) -> str:
    digest = salted_hmac("calendar", str(membership), series.calendar_salt, algorithm="sha256")
    return f"{membership}-{digest.hexdigest()[:32]}"


def _dates(series: Series, days: set[date]) -> list[SeriesDate]:
    made = series.events.filter(date__in=days).select_related("tournament")
    events, changes = {event.date: event for event in made}, _changes(series, days)
    return [_date(series, day, events.get(day), changes.get(day)) for day in days]


def _changes(series: Series, days: set[date]) -> dict[date, DateChange]:
    return {change.date: change for change in series.changes.filter(date__in=days)}


def _date(
    series: Series, day: date, event: SeriesEvent | None, change: DateChange | None
) -> SeriesDate:
    is_skipped = change is not None and change.moved_to is None
    if event:
        start = event.tournament.starts_at or event.usual_start
        return SeriesDate(day, event.usual_start, start, is_skipped, event.tournament)
    usual = series.recurrence.moment_on(day)
    return SeriesDate(day, usual, (change and change.moved_to) or usual, is_skipped, None)


def _no_such_series() -> NotFound:
    return NotFound(gettext("There is no series with that id."))
