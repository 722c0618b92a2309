"""Finding, creating, reading and entering tournaments."""

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.tournaments import directing, entering
from games.actions.tournaments.create import NewTournament, create_tournament, unsaved_tournament
from games.api import idempotency
from games.api import tournament_inputs as inputs
from games.api.base import Endpoint
from games.api.downloads import saved_as
from games.api.fields import Body, Page
from games.api.paging import listed, page_of
from games.api.schema.answers import answers, file_answers, list_of
from games.errors import IdempotencyKeyReused, NameTaken, NotFound, TournamentClosed, TournamentFull
from games.models import Tournament
from games.queries.tournaments import (
    LoadedTournament,
    involving,
    load_tournament,
    load_visible,
    log_for,
    tournaments_for,
)
from games.serializers import tournaments as wire
from games.serializers.calendars import calendar_file
from games.serializers.tournament_files import standings_csv, standings_workbook
from games.serializers.tournament_log import HappeningJson, log_entry_json
from games.serializers.tournaments import (
    LengthJson,
    StandingJson,
    TournamentJson,
    TournamentSummaryJson,
)

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def whole(tournament: Tournament, request: Request, status: int = 200) -> Response:
    return Response(wire.tournament_json(LoadedTournament(tournament), viewer(request)), status)


class Tournaments(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="list_tournaments",
        parameters=[inputs.TournamentFilter],
        responses=answers(list_of("TournamentList", TournamentSummaryJson)),
    )
    def get(self, request: Request) -> Response:
        """Tournaments, newest first."""
        wanted, user = inputs.TournamentFilter.read(request.query_params), viewer(request)
        found = tournaments_for(user, paged=not wanted["mine"]).filter(
            **{name: wanted[name] for name in ("status", "game", "club") if name in wanted}
        )
        if wanted["mine"]:
            if user is None:
                raise NotAuthenticated
            found = found.filter(involving(user))
        page, following = page_of(found, request, "-created_at", wanted["limit"])
        results = [wire.summary_json(each, each.entered) for each in page]  # type: ignore[attr-defined]
        return listed(results, following)

    @extend_schema(
        operation_id="create_tournament",
        parameters=[idempotency.HEADER],
        request=inputs.CreateTournament,
        responses=answers(TournamentJson, 201, refusals=[NotFound, IdempotencyKeyReused]),
    )
    def post(self, request: Request) -> Response:
        """You direct it, and play only if you join."""
        user, form = signed_in(request), inputs.CreateTournament
        terms = NewTournament(**form.read_in(request.data, user.zone))
        made = create_tournament(user, terms, timezone.now(), idempotency.key(request))
        response = whole(made, request, 201)
        response["Location"] = f"/api/v1/tournaments/{made.id}"
        return response


class Estimate(Endpoint):
    scope = Scope.READ

    @extend_schema(
        operation_id="estimate_tournament",
        request=inputs.Estimate,
        responses=answers(LengthJson),
    )
    def post(self, request: Request) -> Response:
        """How long such a tournament could take. Nothing is stored."""
        fields = inputs.Estimate.read_in(request.data, signed_in(request).zone)
        entrants = fields.pop("entrants")
        return Response(wire.length_json(unsaved_tournament(NewTournament(**fields)), entrants))


class OneTournament(Endpoint):
    scope = Scope.ORGANISE

    @extend_schema(operation_id="get_tournament", responses=answers(TournamentJson))
    def get(self, request: Request, id: str) -> Response:
        """With its rounds and standings. `/ws/tournaments/{id}` says when it changes."""
        return whole(load_tournament(id), request)

    @extend_schema(
        operation_id="edit_tournament",
        request=inputs.Details,
        responses=answers(TournamentJson, refusals=[TournamentClosed]),
    )
    def patch(self, request: Request, id: str) -> Response:
        """For the director."""
        user = signed_in(request)
        changes = inputs.Details.read_in(request.data, user.zone)
        return whole(directing.edit(id, user, timezone.now(), **changes), request)


class Join(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="join_tournament",
        request=inputs.Enter,
        responses=answers(TournamentJson, refusals=[NameTaken, TournamentClosed, TournamentFull]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Enters, or comes back. While check-in is open it checks you in. Twice is harmless."""
        code, user = inputs.Enter.read(request.data)["code"], signed_in(request)
        return whole(entering.join_tournament(id, user, timezone.now(), code), request)


class CheckIn(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="check_in",
        request=None,
        responses=answers(TournamentJson, refusals=[TournamentClosed]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Says that you are here, in the half hour before the start."""
        Body.read(request.data)
        return whole(entering.check_in(id, signed_in(request), timezone.now()), request)


class Withdraw(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="withdraw",
        request=None,
        responses=answers(TournamentJson, refusals=[TournamentClosed]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Leaves, resigning your running matches in it, or declines an invitation."""
        Body.read(request.data)
        return whole(entering.withdraw(id, signed_in(request), timezone.now()), request)


class Log(Endpoint):
    @extend_schema(
        operation_id="get_log", parameters=[Page], responses=answers(list_of("Log", HappeningJson))
    )
    def get(self, request: Request, id: str) -> Response:
        """What has happened, newest first. Only those in the event see the director's messages."""
        log = log_for(load_tournament(id), viewer(request))
        page, following = page_of(log, request, "-pk", Page.read(request.query_params)["limit"])
        return listed([log_entry_json(each) for each in page], following)


class Standings(Endpoint):
    @extend_schema(
        operation_id="get_standings", responses=answers(list_of("Standings", StandingJson))
    )
    def get(self, request: Request, id: str) -> Response:
        """The standings alone."""
        return listed(wire.standings_json(LoadedTournament(load_tournament(id))))


class StandingsSheet(Endpoint):
    @extend_schema(operation_id="get_standings_csv", responses=file_answers("text/csv"))
    def get(self, request: Request, id: str) -> HttpResponse:
        """A name that a spreadsheet would take for a number or a formula gets an apostrophe."""
        return _download(
            standings_csv(LoadedTournament(load_tournament(id))), "text/csv", "standings.csv"
        )


class StandingsWorkbook(Endpoint):
    @extend_schema(operation_id="get_standings_xlsx", responses=file_answers(_XLSX, binary=True))
    def get(self, request: Request, id: str) -> HttpResponse:
        """The same columns as the CSV, with names as text and figures as numbers."""
        content = standings_workbook(LoadedTournament(load_visible(id, viewer(request))))
        return HttpResponse(content, _XLSX, headers=saved_as("standings.xlsx"))


class Calendar(Endpoint):
    @extend_schema(operation_id="get_calendar", responses=file_answers("text/calendar"))
    def get(self, request: Request, id: str) -> HttpResponse:
        """Its start, as an iCalendar file."""
        content = calendar_file(LoadedTournament(load_tournament(id)), timezone.now())
        return _download(content, "text/calendar", "tournament.ics")


def _download(content: str | bytes, media_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, f"{media_type}; charset=utf-8", headers=headers)
