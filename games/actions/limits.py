"""How often one account or address may do something."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from games.errors import RateLimited

logger = logging.getLogger(__name__)


_REST_SECONDS = 5  # the cache is skipped for this long after a failure, to save waiting
_resting_until = 0.0


class Quota(NamedTuple):
    most: int
    left: int  # negative once the limit is exceeded
    seconds: int  # until it is full again

    @property
    def headers(self) -> dict[str, int]:
        return {
            "RateLimit-Limit": self.most,
            "RateLimit-Remaining": max(self.left, 0),
            "RateLimit-Reset": self.seconds,
        }


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int
    refusal: str

    def spend(self, user: User, now: datetime) -> None:
        self.enforce(self.take(user.pk, now))

    def take(self, who: int | str, now: datetime) -> Quota | None:
        """Counts one use. None if limits are off or the cache is down, so that play goes on."""
        return take_together([(self, who)], now)[0]

    def enforce(self, allowance: Quota | None) -> None:
        if allowance and allowance.left < 0:
            detail = gettext(self.refusal) % {"most": self.most}
            raise RateLimited(detail, retry_after=allowance.seconds)


Use = tuple[Limit, int | str]  # and by whom


def take_together(uses: Sequence[Use], now: datetime) -> Sequence[Quota | None]:
    """`Limit.take` for each, in one exchange with the cache."""
    global _resting_until
    if not settings.RATE_LIMITS or time.monotonic() < _resting_until:
        return [None] * len(uses)
    second = int(now.timestamp())
    keys = [(f"{one.name}:{who}:{second // one.seconds}", 2 * one.seconds) for one, who in uses]
    try:
        counts = cache.count(keys)  # type: ignore[attr-defined]
    except Exception as error:
        logger.warning("Could not count %s: %r", uses[0][0].name, error)
        _resting_until = time.monotonic() + _REST_SECONDS
        return [None] * len(uses)
    return [
        Quota(limit.most, limit.most - used, limit.seconds - second % limit.seconds)
        for (limit, _), used in zip(uses, counts, strict=True)
    ]


_TOO_MANY_REQUESTS = gettext_noop("That is more than %(most)s requests a minute. Wait a moment.")
ACCOUNT_REQUESTS = Limit("account-requests", 1200, 60, _TOO_MANY_REQUESTS)
ADDRESS_REQUESTS = Limit("address-requests", 6000, 60, _TOO_MANY_REQUESTS)
ANONYMOUS_REQUESTS = Limit("anonymous-requests", 1200, 60, _TOO_MANY_REQUESTS)
NEW_BOTS = Limit("bots", 10, 24 * 3600, gettext_noop("You can make %(most)s bots a day."))
WEBHOOK_TESTS = Limit(
    "webhook-tests", 10, 60, gettext_noop("You can test %(most)s times a minute.")
)
NEW_MATCHES = Limit(
    "new-matches", 60, 60, gettext_noop("You can open %(most)s tables a minute. Wait a moment.")
)
MESSAGES = Limit(
    "messages", 15, 60, gettext_noop("You can send %(most)s messages a minute. Wait a moment.")
)
REPORTS = Limit("reports", 10, 3600, gettext_noop("You can make %(most)s reports an hour."))
REVIEWS = Limit("reviews", 20, 3600, gettext_noop("You can ask for %(most)s reviews an hour."))
EXPORTS = Limit("exports", 5, 3600, gettext_noop("You can export %(most)s times an hour."))
PASSWORD_TRIES = Limit(
    "password-tries", 5, 300, gettext_noop("That was %(most)s tries. Wait a few minutes.")
)
NEW_TOURNAMENTS = Limit(
    "tournaments", 30, 3600, gettext_noop("You can create %(most)s tournaments an hour.")
)
SERIES_CHANGES = Limit(
    "series-changes", 60, 3600, gettext_noop("You can change series %(most)s times an hour.")
)
NEW_LEAGUES = Limit("leagues", 10, 3600, gettext_noop("You can create %(most)s leagues an hour."))
VACATIONS = Limit("vacations", 30, 3600, gettext_noop("You can start %(most)s vacations an hour."))
CLUB_LISTS = Limit("club-lists", 30, 3600, gettext_noop("You can send %(most)s lists an hour."))
INVITEES = Limit(
    "invitees", 200, 3600, gettext_noop("You can invite %(most)s players an hour one by one.")
)
NEW_PAIRINGS = Limit(
    "new-pairings", 30, 3600, gettext_noop("You can pair a round again %(most)s times an hour.")
)
ANNOUNCEMENTS = Limit(
    "announcements", 20, 3600, gettext_noop("You can write to entrants %(most)s times an hour.")
)
NEW_CLUBS = Limit("clubs", 10, 24 * 3600, gettext_noop("You can start %(most)s clubs a day."))
SAFE_CLUBS = Limit(
    "safe-clubs",
    5,
    3600,
    gettext_noop("You can turn a club's safe mode on %(most)s times an hour."),
)
CLUB_JOINS = Limit(
    "club-joins", 30, 3600, gettext_noop("You can join, or ask to join, %(most)s clubs an hour.")
)
CLUB_ANNOUNCEMENTS = Limit(
    "club-news", 10, 3600, gettext_noop("You can make %(most)s announcements an hour.")
)
CODE_TRIES = Limit(
    "code-tries", 20, 300, gettext_noop("That was %(most)s tries. Wait a few minutes.")
)
