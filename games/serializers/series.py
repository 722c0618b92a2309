"""Series as JSON."""

from datetime import datetime
from typing import Annotated, TypedDict

from django.conf import settings

from accounts.models import User
from games.core.game_type import Json
from games.core.recurrence import Repeat
from games.core.shapes import Day, GameName, Link, Time, doc, like, words
from games.models import Series, Stage, Tournament
from games.queries.series import PLANNED, SKIPPED, SeriesDate, calendar_key, coming_dates, may_run
from games.queries.series_points import Row
from games.serializers.encoding import from_row, time_json
from games.serializers.match import UserJson, user_json

DATES_SHOWN = 60


class SeriesSummaryJson(TypedDict):
    id: str
    name: str
    description: str
    creator: UserJson
    club: str | None
    game: GameName
    private: bool
    repeat: Annotated[str, words("Repeat", Repeat)]
    first_date: Annotated[Day, doc("Of the present schedule. It gives the weekday.")]
    until: Day | None
    time: Annotated[str, doc("Of day in `time_zone`, such as `19:30:00`.")]
    time_zone: str
    days_ahead: int
    scale: list[int]
    best: int | None
    created_at: Time
    ended_at: Time | None


class SeriesTermsJson(TypedDict):
    options: Annotated[Json, like("TournamentOptions")]
    format: Annotated[str, like("TournamentFormat")]
    table_size: int
    rounds: Annotated[int | None, doc("Of a Swiss.")]
    double: bool
    all_at_once: bool
    in_person: bool
    rated: bool
    turn_seconds: int | None
    bank_seconds: int
    round_seconds: int | None
    check_in: bool
    late_joining: bool
    allow_bots: bool
    members_only: bool
    max_entrants: int
    min_rating: int | None
    max_rating: int | None
    needs_good_record: bool
    needs_code: bool
    entry_code: Annotated[str | None, doc("For those who run the series.")]


class SeriesDateJson(TypedDict):
    date: Annotated[Day, doc("By the schedule. A move does not change it.")]
    starts_at: Time
    moved: bool
    status: Annotated[str, words("SeriesDateStatus", (PLANNED, SKIPPED, *Stage))]
    tournament: Annotated[str | None, doc("Once it is made.")]


class SeriesJson(SeriesSummaryJson):
    terms: Annotated[SeriesTermsJson, doc("Of the events yet to be made.")]
    dates: Annotated[list[SeriesDateJson], doc(f"The next {DATES_SHOWN}, within a year.")]
    calendar: Annotated[Link, doc("In a private club it is your own, and secret.")]
    you_run_it: bool


class SeriesScoreJson(TypedDict):
    tournament: str
    place: int
    points: int
    counts: bool


class SeriesStandingJson(TypedDict):
    place: int
    username: str
    by_name: Annotated[bool, doc("With no account, at events in person. `username` is any text.")]
    points: int
    results: Annotated[list[SeriesScoreJson], doc("Oldest first.")]


def series_summary_json(series: Series) -> SeriesSummaryJson:
    return from_row(
        SeriesSummaryJson,
        series,
        creator=user_json(series.creator),
        club=series.club_id,
        first_date=series.first_date.isoformat(),
        until=series.until and series.until.isoformat(),
        time=series.time.isoformat(),
    )


def series_json(
    series: Series, pattern: Tournament, viewer: User | None, now: datetime
) -> SeriesJson:
    runs_it = may_run(series, viewer)
    terms = from_row(
        SeriesTermsJson,
        pattern,
        rounds=pattern.swiss_rounds,
        needs_code=bool(pattern.entry_code),
        entry_code=(pattern.entry_code or None) if runs_it else None,
    )
    return {
        **series_summary_json(series),
        "terms": terms,
        "dates": [date_json(each) for each in coming_dates(series, now)[:DATES_SHOWN]],
        "calendar": settings.SITE_URL + calendar_path(series, viewer),
        "you_run_it": runs_it,
    }


def calendar_path(series: Series, viewer: User | None) -> str:
    key = calendar_key(series, viewer)  # in the query, which logs leave out
    return f"/api/v1/series/{series.id}/calendar.ics" + (f"?key={key}" if key else "")


def date_json(found: SeriesDate) -> SeriesDateJson:
    return {
        "date": found.date.isoformat(),
        "starts_at": time_json(found.starts_at),
        "moved": found.is_moved,
        "status": found.status,
        "tournament": found.tournament.id if found.tournament else None,
    }


def series_standing_json(row: Row) -> SeriesStandingJson:
    return {
        "place": row.total.place,
        "username": row.name,
        "by_name": row.user is None,
        "points": row.total.points,
        "results": [from_row(SeriesScoreJson, s, tournament=s.event) for s in row.total.scores],
    }
