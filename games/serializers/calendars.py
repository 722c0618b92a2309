"""iCalendar files: one tournament's, and a series' feed."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext

from games.errors import NotFound
from games.models import Series, Stage, Tournament
from games.queries.series import SeriesDate, coming_dates, dates_of
from games.queries.tournaments import LoadedTournament
from games.serializers.series import DATES_SHOWN
from games.serializers.tournaments import length_json

_LONGEST_SHOWN = timedelta(hours=6)  # a match by correspondence should not fill a calendar
_PAST_SHOWN, _USUAL_FIELD = 30, 8


def calendar_file(event: LoadedTournament, now: datetime) -> bytes:
    tournament = event.tournament
    if (start := tournament.started_at or tournament.starts_at) is None:
        raise NotFound(gettext("This tournament has no start time yet."))
    entry = _entry(tournament.id, tournament, start, _length(tournament, event.size), now)
    return _file([entry | _state(tournament.version, tournament.status == Stage.CANCELLED)])


def series_feed(series: Series, pattern: Tournament, now: datetime) -> bytes:
    """An entry for each date, in UTC and with no rule, so that every program agrees with the site.

    An entry keeps its id when its event is made, moved or cancelled.
    """
    latest = series.events.select_related("tournament").order_by("-date")
    past = dates_of(series, list(latest.exclude(tournament__ended_at=None)[:_PAST_SHOWN]))
    dates = {each.date: each for each in (*past, *coming_dates(series, now)[:DATES_SHOWN])}
    length = _length(pattern, _USUAL_FIELD)

    def entry(each: SeriesDate) -> dict[str, Any]:
        event, uid = each.tournament, f"{series.id}-{each.date:%Y%m%d}"
        start = event.started_at or each.starts_at if event else each.starts_at
        state = _state(series.version + (event.version if event else 0), each.is_off)
        return _entry(uid, event or series, start, length, now) | state

    about = {"name": series.name, "x-wr-calname": series.name}
    return _file((entry(dates[day]) for day in sorted(dates)), about)


def _length(tournament: Tournament, entrants: int) -> timedelta:
    seconds = length_json(tournament, entrants)["usual_seconds"]
    length = timedelta(seconds=seconds) if seconds else _LONGEST_SHOWN
    return length if length < _LONGEST_SHOWN else timedelta(hours=1)


def _entry(
    uid: str, subject: Tournament | Series, start: datetime, length: timedelta, now: datetime
) -> dict[str, Any]:
    url = settings.SITE_URL + subject.get_absolute_url()
    return {
        "uid": f"{uid}@{urlsplit(url).hostname}",
        "dtstamp": now,
        "dtstart": start,
        "dtend": start + length,
        "summary": subject.name,
        "description": f"{subject.description}\n\n{settings.SITE_NAME}\n{url}".strip(),
        "url": url,
    }


def _state(version: int, is_off: bool) -> dict[str, Any]:
    return {"sequence": version, "status": "CANCELLED" if is_off else "CONFIRMED"}


def _file(entries: Iterable[Mapping[str, Any]], about: Mapping[str, str] = {}) -> bytes:
    import icalendar  # 2.5 MB that most processes never need

    calendar = icalendar.Calendar()
    maker = f"-//{settings.SITE_NAME}//Tournaments//EN"
    for name, text in {"version": "2.0", "prodid": maker, **about}.items():
        calendar.add(name, icalendar.vText(text))
    for facts in entries:
        entry = icalendar.Event()
        for name, value in facts.items():
            entry.add(name, value)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())
