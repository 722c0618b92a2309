"""Guests: players known only by a nickname and a cookie, until they register."""

import re
import secrets
import unicodedata
from collections.abc import Callable
from datetime import timedelta

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.links import names_a_site, without_address
from accounts.models import Trust, User, first_trust
from accounts.names import NO_ADDRESS, RESERVED, refusal
from accounts.requests import viewer
from accounts.reserved_names import is_reserved

MAX_NICKNAME = 20
_RENEWED_AFTER = timedelta(days=1)
_FOR_GUESTS = ("account_logout", "people", "my_data", "safe_mode")
_BLANK_LETTERS = re.compile("[\u115f\u1160\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f]")

View = Callable[[HttpRequest], HttpResponse]


def clean_nickname(typed: str) -> str:
    nickname = " ".join(unicodedata.normalize("NFKC", typed).replace("\u2019", "'").split())
    plain = "".join(c for c in nickname if unicodedata.category(c)[0] in "LMN" or c in " _-.'")
    plain = " ".join(re.sub(r"^[\W_]+", "", _BLANK_LETTERS.sub("", plain)).split())
    shortened = plain[:MAX_NICKNAME].strip()
    suggestion = shortened if shortened and not is_reserved(shortened) else "Player"
    suggestion = without_address(suggestion)
    if not nickname or nickname != plain:
        rule = gettext(
            "A nickname starts with a letter or digit, and may also hold spaces, dots, _ - and '."
        )
        raise refusal(rule, suggestion)
    if len(nickname) > MAX_NICKNAME:
        message = ngettext(
            "A nickname has at most %(count)s character.",
            "A nickname has at most %(count)s characters.",
            MAX_NICKNAME,
        )
        raise refusal(message % {"count": MAX_NICKNAME}, suggestion)
    if is_reserved(nickname):
        raise refusal(str(RESERVED), suggestion)
    if names_a_site(nickname):
        raise refusal(str(NO_ADDRESS), suggestion)
    return nickname


def sign_in_as_guest(request: HttpRequest, nickname: str, *, is_checked: bool) -> User | None:
    """Takes a cleaned nickname. None means that this address has made too many guests."""
    if not ratelimit.consume(request, action="guest"):
        return None
    guest = _new_guest(nickname, first_trust(is_checked=is_checked))
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    return guest


def _new_guest(nickname: str, trust: Trust) -> User:
    # Account names cannot hold a #, so a guest's name never clashes with one or imitates it.
    for digits in range(4, 10):
        name = f"{nickname}#{secrets.randbelow(10**digits):0{digits}}"
        try:
            with transaction.atomic():
                return User.objects.create(
                    username=name, is_guest=True, trust=trust, password=make_password(None)
                )
        except IntegrityError:
            continue
    raise IntegrityError("Every number tried for that nickname is taken.")


def guests_have_no_account(get_response: View) -> View:
    """On the account pages a guest counts as signed out, and so can sign up or sign in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        is_account_page = path.startswith(("/accounts/", "/oauth/authorize")) and path not in map(
            reverse, _FOR_GUESTS
        )
        if is_account_page and (user := viewer(request)) and user.is_guest:
            request.guest = user  # type: ignore[attr-defined]
            request.user = AnonymousUser()
        return get_response(request)

    return middleware


def guests_stay_while_they_visit(get_response: View) -> View:
    """A guest cannot sign in again, so the day's first page renews their cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Pages only: a picture may be kept by a shared cache, and a turn must not pay for it.
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and response.status_code == 200 and (user := viewer(request)) and user.is_guest:
            _renew(request, user)
        return response

    return middleware


def _renew(request: HttpRequest, guest: User) -> None:
    if (now := timezone.now()) - (guest.last_login or guest.date_joined) < _RENEWED_AFTER:
        return
    try:
        request.session.save()  # here first, where a full disk does not cost them the page
        User.objects.filter(pk=guest.pk).update(last_login=now)
    except (DatabaseError, UpdateError):
        return
    request.session.modified = True  # which sends the cookie


def take_over_guest(request: HttpRequest) -> User | None:
    """The guest who is registering, whose row becomes the account and keeps its matches."""
    guest: User | None = getattr(request, "guest", None)
    if guest is None:
        return None
    if not User.objects.filter(pk=guest.pk, is_guest=True).update(is_guest=False):
        raise IntegrityError("This guest has just registered.")
    guest.is_guest = False
    if guest.trust == Trust.UNCHECKED:
        guest.trust = first_trust()
    return guest
