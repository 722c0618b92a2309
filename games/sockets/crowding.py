"""How many sockets one account, or one address with nobody signed in, may hold in a process."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.utils.translation import gettext

from accounts.requests import network_around
from games.errors import TooManySockets

FOR_AN_ACCOUNT = 100
FOR_AN_ADDRESS = 300  # a hall of spectators can be behind one router

Holder = int | str
_held: Counter[Holder] = Counter()


def take_place(user_id: int | None, scope: Mapping[str, Any]) -> Holder:
    """Returns what to give to `leave_place`."""
    holder = user_id or network_around((scope.get("client") or [""])[0])
    most = FOR_AN_ACCOUNT if user_id else FOR_AN_ADDRESS
    if settings.RATE_LIMITS and _held[holder] >= most:
        detail = (
            gettext("Your account has %(most)s live connections open. Close some tabs or programs.")
            if user_id
            else gettext("Your network has %(most)s live connections open. Sign in, or close some.")
        )
        raise TooManySockets(detail % {"most": most})
    _held[holder] += 1
    return holder


def leave_place(holder: Holder) -> None:
    _held[holder] -= 1
    if not _held[holder]:
        del _held[holder]
