"""How often one account may do something."""

import logging
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from games.errors import RateLimited

logger = logging.getLogger(__name__)


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int
    refusal: str

    def spend(self, user: User, now: datetime) -> None:
        if not settings.RATE_LIMITS:
            return
        window, second = divmod(int(now.timestamp()), self.seconds)
        key = f"{self.name}:{user.pk}:{window}"
        try:
            cache.add(key, 0, timeout=2 * self.seconds)
            count = cache.incr(key)
        except Exception as error:  # losing the cache must not stop play
            logger.warning("Could not count %s: %r", self.name, error)
            return
        if count > self.most:
            detail = gettext(self.refusal) % {"most": self.most}
            raise RateLimited(detail, retry_after=self.seconds - second)


NEW_MATCHES = Limit(
    "new-matches", 60, 60, gettext_noop("You can open %(most)s tables a minute. Wait a moment.")
)
MESSAGES = Limit(
    "messages", 15, 60, gettext_noop("You can send %(most)s messages a minute. Wait a moment.")
)
REPORTS = Limit("reports", 10, 3600, gettext_noop("You can make %(most)s reports an hour."))
EXPORTS = Limit("exports", 5, 3600, gettext_noop("You can export %(most)s times an hour."))
PASSWORD_TRIES = Limit(
    "password-tries", 5, 300, gettext_noop("That was %(most)s tries. Wait a few minutes.")
)
NEW_TOURNAMENTS = Limit(
    "tournaments", 30, 3600, gettext_noop("You can create %(most)s tournaments an hour.")
)
CLUB_LISTS = Limit("club-lists", 30, 3600, gettext_noop("You can send %(most)s lists an hour."))
ANNOUNCEMENTS = Limit(
    "announcements", 20, 3600, gettext_noop("You can write to entrants %(most)s times an hour.")
)
CODE_TRIES = Limit(
    "code-tries", 20, 300, gettext_noop("That was %(most)s tries. Wait a few minutes.")
)
