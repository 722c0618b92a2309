"""Events that repeat."""

from collections.abc import Callable

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.series import dates, settings
from games.actions.series.making import pattern_of
from games.api import idempotency
from games.api import series_inputs as inputs
from games.api.base import Endpoint
from games.api.fields import Body, Page
from games.api.paging import listed, page_of, slice_of
from games.api.schema.answers import answers, file_answers, list_of
from games.api.schema.problems import Refusals
from games.api.tournament_inputs import Details
from games.errors import IdempotencyKeyReused, NotFound, TournamentClosed
from games.models import Series
from games.queries.series import dates_of, load_for_calendar, load_series, run_by, series_for
from games.queries.series_points import named, points_of
from games.serializers import series as wire
from games.serializers.calendars import series_feed
from games.serializers.series import (
    SeriesDateJson,
    SeriesJson,
    SeriesStandingJson,
    SeriesSummaryJson,
)


def _whole(series: Series, request: Request, status: int = 200) -> Response:
    answer = wire.series_json(series, pattern_of(series), viewer(request), timezone.now())
    return Response(answer, status)


class AllSeries(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="list_series",
        parameters=[inputs.SeriesFilter],
        responses=answers(list_of("SeriesList", SeriesSummaryJson)),
    )
    def get(self, request: Request) -> Response:
        """Series, newest first."""
        wanted, user = inputs.SeriesFilter.read(request.query_params), viewer(request)
        found = series_for(user)
        if "club" in wanted:
            found = found.filter(club=wanted["club"])
        if wanted["mine"]:
            if user is None:
                raise NotAuthenticated
            found = found.filter(run_by(user))
        page, following = page_of(found, request, "-created_at", wanted["limit"])
        return listed(map(wire.series_summary_json, page), following)

    @extend_schema(
        operation_id="create_series",
        parameters=[idempotency.HEADER],
        request=inputs.CreateSeries,
        responses=answers(SeriesJson, 201, refusals=[IdempotencyKeyReused, NotFound]),
    )
    def post(self, request: Request) -> Response:
        """A tournament that repeats. You run it, or its club's organisers do."""
        user = signed_in(request)
        fields = inputs.CreateSeries.read_in(request.data, user.zone)
        fields.setdefault("time_zone", user.zone.key)
        terms, key = settings.NewSeries(**fields), idempotency.key(request)
        made = settings.create_series(user, terms, timezone.now(), key)
        response = _whole(made, request, 201)
        response["Location"] = f"/api/v1/series/{made.id}"
        return response


class OneSeries(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(operation_id="get_series", responses=answers(SeriesJson))
    def get(self, request: Request, id: str) -> Response:
        """With its coming dates."""
        return _whole(load_series(id, viewer(request)), request)

    @extend_schema(
        operation_id="edit_series",
        request=inputs.EditSeries,
        responses=answers(SeriesJson, refusals=[TournamentClosed]),
    )
    def patch(self, request: Request, id: str) -> Response:
        """Events already made keep their terms, but take a new time of day."""
        user = signed_in(request)
        zone = settings.load_to_run(id, user, lock=False).zone
        changes = inputs.EditSeries.read_in(request.data, zone)
        return _whole(settings.edit_series(id, user, timezone.now(), **changes), request)


class Events(Endpoint):
    @extend_schema(
        operation_id="list_series_events",
        parameters=[Page],
        responses=answers(list_of("SeriesEventList", SeriesDateJson)),
    )
    def get(self, request: Request, id: str) -> Response:
        """Every event that it has made, the latest date first."""
        series, limit = load_series(id, viewer(request)), Page.read(request.query_params)["limit"]
        made = series.events.select_related("tournament")
        page, following = page_of(made, request, "-date", limit)
        return listed(map(wire.date_json, dates_of(series, page)), following)


class Standings(Endpoint):
    @extend_schema(
        operation_id="get_series_standings",
        parameters=[Page],
        responses=answers(list_of("SeriesStandings", SeriesStandingJson)),
    )
    def get(self, request: Request, id: str) -> Response:
        """The points table, over its finished events."""
        series, limit = load_series(id, viewer(request)), Page.read(request.query_params)["limit"]
        page, following = slice_of(points_of(series).totals, request, limit)
        return listed(map(wire.series_standing_json, named(page)), following)


class Calendar(Endpoint):
    @extend_schema(
        operation_id="get_series_calendar",
        parameters=[inputs.CalendarKey],
        responses=file_answers("text/calendar"),
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """An iCalendar feed, for a calendar program to subscribe to."""
        key = inputs.CalendarKey.read(request.query_params)["key"]
        series = load_for_calendar(id, key, viewer(request))
        feed = series_feed(series, pattern_of(series), timezone.now())
        return HttpResponse(feed, "text/calendar; charset=utf-8")


def _order(
    name: str,
    action: Callable[..., Series],
    body: type[Body],
    description: str,
    refusals: Refusals = (TournamentClosed,),
) -> type[Endpoint]:
    class Order(Endpoint):
        scope = Scope.ORGANISE

        @extend_schema(
            operation_id=name,
            description=description,
            request=None if body is Body else body,
            responses=answers(SeriesJson, refusals=refusals),
        )
        def post(self, request: Request, id: str) -> Response:
            user = signed_in(request)
            if issubclass(body, Details):
                fields = body.read_in(request.data, settings.load_to_run(id, user, lock=False).zone)
            else:
                fields = body.read(request.data)
            return _whole(action(id, user, timezone.now(), **fields), request)

    return Order


ROUTES: dict[str, type[Endpoint]] = {
    "series": AllSeries,
    "series/<str:id>": OneSeries,
    "series/<str:id>/events": Events,
    "series/<str:id>/standings": Standings,
    "series/<str:id>/calendar.ics": Calendar,
    "series/<str:id>/skip": _order(
        "skip_date", dates.skip, inputs.SkipDate, "Skips one date, and cancels any event it has."
    ),
    "series/<str:id>/move": _order(
        "move_date", dates.move, inputs.MoveDate, "Holds one date's event at another time."
    ),
    "series/<str:id>/restore": _order(
        "restore_date", dates.restore, inputs.SeriesDay, "Undoes a skip or a move."
    ),
    "series/<str:id>/end": _order(
        "end_series",
        settings.end_series,
        Body,
        "Makes no more events, and cancels those that have not started.",
        (),
    ),
    "series/<str:id>/new-calendar-keys": _order(
        "replace_calendar_keys",
        settings.replace_calendar_keys,
        Body,
        "Gives every member of a private club a new `calendar`. The old ones stop working.",
        (),
    ),
}
