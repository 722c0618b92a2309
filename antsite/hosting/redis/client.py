"""The client for this package's own few commands.

The library takes 7 MB, so nothing imports it until a site that has Redis needs it.
"""

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis


@cache
def redis_client() -> "Redis":
    from redis import Redis

    assert settings.REDIS_URL
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_OPTIONS)


def redis_error() -> type[Exception]:
    from redis import RedisError

    return RedisError
