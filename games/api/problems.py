"""Every failure under /api becomes one kind of answer."""

import logging
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from django.utils.translation import gettext
from rest_framework import exceptions

from games import errors
from games.actions.disk import note_failure
from games.serializers.encoding import encode
from games.serializers.problems import problem_json

logger = logging.getLogger(__name__)


def problem_response(problem: errors.Problem) -> HttpResponse:
    response = HttpResponse(encode(problem_json(problem)), problem.media_type, problem.status)
    if isinstance(problem, errors.Unauthenticated):
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in problem.extra:
        response["Retry-After"] = problem.extra["retry_after"]
    return response


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    problem = _as_problem(error)
    return problem_response(problem) if problem else None


def _as_problem(error: Exception) -> errors.Problem | None:
    match error:
        case errors.Problem():
            return error
        case exceptions.ValidationError():
            return errors.Invalid.at_paths(dict(_by_path(error.detail, "")))
        case exceptions.ParseError():
            return errors.Invalid(str(error))
        case exceptions.UnsupportedMediaType():
            return errors.Invalid(
                gettext("Send JSON, with the header Content-Type: application/json.")
            )
        case exceptions.NotAuthenticated():
            return errors.Unauthenticated(
                gettext("Sign in, or send the header Authorization: Bearer TOKEN.")
            )
        case exceptions.AuthenticationFailed():
            return errors.Unauthenticated(str(error))
        case exceptions.PermissionDenied():
            return errors.Forbidden(str(error))
        case exceptions.MethodNotAllowed():
            return errors.MethodNotAllowed(str(error))
        case OperationalError() | InterfaceError():
            logger.error("The database failed a request: %s", error)
            return note_failure(error)
    return None


def _by_path(detail: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    """Flattens DRF's nested errors to paths such as `steps.2`."""
    if not isinstance(detail, dict):
        yield path, [str(message) for message in detail]
        return
    for key, inner in detail.items():
        name = "" if key == "non_field_errors" else str(key)
        yield from _by_path(inner, ".".join(filter(None, (path, name))))
