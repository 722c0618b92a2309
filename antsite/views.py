"""Errors that happen outside any view."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views import defaults

from games.actions.disk import note_failure
from games.api.middleware import is_api
from games.api.problems import problem_response
from games.errors import Invalid, NotFound, ServerError, Unavailable


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        detail = gettext(
            "The request was refused. Check its Host header and its number of parameters."
        )
        return problem_response(Invalid(detail))
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return problem_response(NotFound(gettext("There is no such route. See /api/v1/docs.")))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _unavailable(request, note_failure(sys.exception()))
    if is_api(request):
        return problem_response(
            ServerError(gettext("Something broke on our side. It is safe to retry."))
        )
    return defaults.server_error(request)


def _unavailable(request: HttpRequest, problem: Unavailable) -> HttpResponse:
    if is_api(request) or request.path_info.startswith(("/oauth/token", "/oauth/revoke")):
        return problem_response(problem)
    # Without the request, whose user is in the database.
    page = render_to_string("503.html", {"is_disk_full": problem.is_disk_full})
    headers = {"Retry-After": problem.extra["retry_after"], "Cache-Control": "no-store"}
    return HttpResponse(page, status=problem.status, headers=headers)
