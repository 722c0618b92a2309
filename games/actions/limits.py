"""How fast one account may open tables."""

import logging
from datetime import datetime

from django.conf import settings
from django.core.cache import cache

from accounts.models import User
from games.errors import RateLimited

logger = logging.getLogger(__name__)

MATCHES_A_MINUTE = 60


def count_new_match(creator: User, now: datetime) -> None:
    if not settings.RATE_LIMITS:
        return
    minute, second = divmod(int(now.timestamp()), 60)
    key = f"new-matches:{creator.pk}:{minute}"
    try:
        cache.add(key, 0, timeout=120)
        count = cache.incr(key)
    except Exception as error:  # losing the cache must not stop play
        logger.warning("Could not count a new match: %r", error)
        return
    if count > MATCHES_A_MINUTE:
        detail = f"You can open {MATCHES_A_MINUTE} tables a minute. Wait a moment."
        raise RateLimited(detail, retry_after=60 - second)
