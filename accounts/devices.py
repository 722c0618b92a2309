"""The browsers in which an account is signed in. allauth notes each as it signs in."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set, user_logged_in
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal, receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User
from accounts.requests import viewer
from accounts.sessions import SessionStore
from accounts.tokens import digest

MAX_DEVICES = 100
UNKNOWN_ADDRESS = "0.0.0.0"  # of one that signed in before devices were listed
SEEN_PRECISION = timedelta(hours=1)

# The first that fits, since each user agent also names those that it descends from.
_BROWSERS = {
    **{"Edg": "Edge", "OPR/": "Opera", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox"},
    **{"FxiOS": "Firefox", "CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari"},
}
_SYSTEMS = {
    **{"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "ChromeOS"},
    **{"Windows": "Windows", "Macintosh": "Mac", "Linux": "Linux"},
}

View = Callable[[HttpRequest], HttpResponse]

signing_out = Signal()  # with the `device`, and its `session` while that can still be read


def devices_of(user: User) -> list[UserSession]:
    """The last seen first."""
    devices = UserSession.objects.purge_and_list(user)
    return sorted(devices, key=lambda each: (each.last_seen_at, each.pk), reverse=True)


def device_name(user_agent: str) -> str:
    """Such as "Firefox, Android". Empty if it is neither a known browser nor a known system."""
    found = (
        next((name for mark, name in names.items() if mark in user_agent), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found))


def sign_out(devices: Iterable[UserSession]) -> None:
    """Deleting a session also closes its sockets."""
    for device in devices:
        signing_out.send(UserSession, device=device, session=SessionStore(device.session_key))
        device.end()


def signed_out_devices(now: datetime) -> QuerySet[UserSession]:
    session = Session.objects.filter(session_key=OuterRef("session_key"), expire_date__gt=now)
    gone: QuerySet[UserSession] = UserSession.objects.filter(~Exists(session))
    return gone


@receiver(user_logged_in)
def _sign_out_the_oldest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Signing in checks each of them, so their number has a limit."""
    sign_out(_others(request, user).order_by("-last_seen_at")[MAX_DEVICES - 1 :])


@receiver([password_changed, password_reset, password_set])
def _sign_out_the_others(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Their sessions are void already, and would leave the list with their push still on."""
    sign_out(_others(request, user))


def _others(request: HttpRequest, user: User) -> QuerySet[UserSession]:
    theirs: QuerySet[UserSession] = UserSession.objects.filter(user=user)
    return theirs.exclude(session_key=request.session.session_key)


def devices_are_seen(get_response: View) -> View:
    """Once an hour, and on pages only. allauth's own middleware writes on every request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/") and _is_due(request):
            with suppress(DatabaseError, PermissionDenied):  # a full disk; no address
                UserSession.objects.create_from_request(request)
        return get_response(request)

    return middleware


def _is_due(request: HttpRequest) -> bool:
    user, key = viewer(request), request.session.session_key
    if user is None or user.is_guest or not key:
        return False
    if user.last_login and timezone.now() - user.last_login < SEEN_PRECISION:
        return False
    return cache.add(f"device-seen:{digest(key)}", 1, SEEN_PRECISION.total_seconds())
