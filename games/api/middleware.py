from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def optional_trailing_slash(get_response: View) -> View:
    """A redirect would lose a POST's body, so the slash is dropped before routing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_api(request) or request.path_info == "/healthz/":
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware
