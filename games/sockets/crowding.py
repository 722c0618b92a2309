"""How many sockets one account, or one address with nobody signed in, may hold in a process."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext

from accounts.requests import network_around
from games.core.allowance import Line, WaitedTooLong
from games.errors import TooManySockets

FOR_AN_ACCOUNT = 100
FOR_AN_ADDRESS = 300  # a hall of spectators can be behind one router
LONGEST_WAIT_SECONDS = 8
_OPENING_CPU_SECONDS = 0.005  # roughly: it is spread over the loop and a thread

Holder = int | str
_held: Counter[Holder] = Counter()


def take_place(user_id: int | None, scope: Mapping[str, Any]) -> Holder:
    """Returns what to give to `leave_place`."""
    holder = user_id or _network_of(scope)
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


async def wait_to_open(digest: str | None, scope: Mapping[str, Any]) -> None:
    """Before the database is asked whose the credential is."""
    if not settings.RATE_LIMITS:
        return
    line = _line_of(digest or _network_of(scope))
    try:
        async with line.turn(LONGEST_WAIT_SECONDS):
            line.allowance.spend(_OPENING_CPU_SECONDS)
    except WaitedTooLong:
        detail = gettext("Too many of your live connections are opening at once. Try again.")
        raise TooManySockets(detail) from None


@lru_cache(2000)
def _line_of(opener: str) -> Line:
    return Line(1)


def _network_of(scope: Mapping[str, Any]) -> str:
    return network_around((scope.get("client") or [""])[0])


def leave_place(holder: Holder) -> None:
    _held[holder] -= 1
    if not _held[holder]:
        del _held[holder]
