"""The health check, and errors that happen outside any view."""

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views import defaults
from django.views.decorators.cache import never_cache

from games.api.middleware import is_api
from games.api.problems import problem_response
from games.errors import Invalid, NotFound, ServerError, Unavailable


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return problem_response(Unavailable())
    return JsonResponse({"status": "ok"})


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
    if is_api(request):
        return problem_response(
            ServerError(gettext("Something broke on our side. It is safe to retry."))
        )
    return defaults.server_error(request)
