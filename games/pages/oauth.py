"""OAuth 2: django-oauth-toolkit's views for the authorisation code flow, and no other."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import DisallowedRedirect, ObjectDoesNotExist
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import include, path, re_path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from oauth2_provider import views
from oauth2_provider.http import OAuth2ResponseRedirect
from oauth2_provider.models import Application

from accounts.redirects import destination, is_safe
from accounts.requests import network_of
from games.actions.limits import ANONYMOUS_REQUESTS

View = Callable[..., HttpResponse]
_GRANT_TYPES = ("authorization_code", "refresh_token")


class Consent(views.AuthorizationView):  # type: ignore[misc]
    template_name = "accounts/consent.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Any program can pose as a native app, so the player is asked each time (RFC 8252, 8.6).
        query = request.GET.copy()
        query["approval_prompt"] = "force"
        request.GET = query  # type: ignore[assignment]
        return super().get(request, *args, **kwargs)  # type: ignore[no-any-return]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        returns_to = destination(kwargs.get("redirect_uri") or "")
        return {**super().get_context_data(**kwargs), "returns_to": returns_to}

    def redirect(self, redirect_to: str, application: Application | None) -> HttpResponse:
        if not is_safe(redirect_to):
            raise DisallowedRedirect("No app can have that redirect address.")
        response: HttpResponse = OAuth2ResponseRedirect(redirect_to, [urlsplit(redirect_to).scheme])
        if "text/html" not in self.request.headers.get("Accept", ""):
            return response
        # Browsers apply CSP's `form-action` to redirects after a form, so redirect from a page.
        context = {"url": response["Location"], "returns_to": destination(redirect_to)}
        page = render(self.request, "accounts/back_to_app.html", context)
        page["Refresh"] = f"0; url={context['url']}"
        return page


class Token(views.TokenView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.POST.get("grant_type") not in _GRANT_TYPES:
            known = "Send a form with grant_type authorization_code or refresh_token."
            return _refusal("unsupported_grant_type", known)
        return super().post(request, *args, **kwargs)  # type: ignore[no-any-return]


def _guarded(view: View) -> View:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        allowance = ANONYMOUS_REQUESTS.take(network_of(request), timezone.now())
        if allowance and allowance.left < 0:
            response = _refusal("slow_down", "Too many requests.", 429)
            response["Retry-After"] = allowance.seconds
            return response
        try:
            return view(request)
        except (ObjectDoesNotExist, ValueError, DataError, DisallowedRedirect):
            # The toolkit raises these for a NUL in a parameter, or a deleted app.
            return _refusal("invalid_request", "A parameter is malformed, or names no app.")

    return guarded


def _refusal(error: str, description: str, status: int = 400) -> HttpResponse:
    return JsonResponse({"error": error, "error_description": description}, status=status)


_routes = [
    re_path(r"^oauth/authorize/?$", _guarded(Consent.as_view()), name="authorize"),
    re_path(r"^oauth/token/?$", _guarded(Token.as_view()), name="token"),
    re_path(r"^oauth/revoke/?$", _guarded(views.RevokeTokenView.as_view()), name="revoke-token"),
    path(
        ".well-known/oauth-authorization-server",
        views.OAuthServerMetadataView.as_view(),
        name="oauth-server-metadata",
    ),
]
urlpatterns = [path("", include((_routes, "oauth2_provider")))]
