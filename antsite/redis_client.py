"""The client for this package's own few commands."""

from functools import cache

from django.conf import settings
from redis import Redis


@cache
def redis_client() -> Redis:
    assert settings.REDIS_URL
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_QUICK_TIMEOUTS)
