"""The Redis cache, with this process's memory standing in while Redis is down.

It holds only throttles, which then count for each process alone. Failing open would allow
unlimited guessing of passwords, and failing closed would lock everybody out.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from antsite.hosting.cache import LocalCache
from antsite.hosting.redis.client import redis_client
from antsite.hosting.redis.pipeline import run_commands

logger = logging.getLogger(__name__)

# A sign-in that the outage cut short leaves allauth's lock in Redis for this long.
_SETTLING_SECONDS = 10
_stand_in = LocalCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_outage = threading.Lock()  # held for as long as it lasts
_COUNT = """
local counts = {}
for index, key in ipairs(KEYS) do
    counts[index] = redis.call('INCR', key)
    if counts[index] == 1 then redis.call('EXPIRE', key, ARGV[index]) end
end
return counts
"""


class CountingRedisCache(RedisCache):
    def count(self, keys: Sequence[tuple[str, int]]) -> list[int]:
        """As `LocalCache.count`, in one step, so that no key is ever left without an expiry."""
        names, seconds = [self.make_key(key) for key, _ in keys], [kept for _, kept in keys]
        (counts,) = run_commands([("EVAL", _COUNT, len(keys), *names, *seconds)])
        return list(counts)


def _forgiving(name: str) -> Callable[..., Any]:
    in_redis, in_memory = getattr(CountingRedisCache, name), getattr(_stand_in, name)

    def call(self: CountingRedisCache, *args: Any, **kwargs: Any) -> Any:
        if not _outage.locked():
            try:
                return in_redis(self, *args, **kwargs)
            except RedisError as error:
                if _outage.acquire(blocking=False):
                    logger.error("Redis is down, so throttles count in memory: %s", error)
                    threading.Thread(target=_await_redis, name="cache", daemon=True).start()
        return in_memory(*args, **kwargs)

    return call


def _await_redis() -> None:
    answers = 0
    while answers <= _SETTLING_SECONDS:
        time.sleep(1)
        try:
            redis_client().ping()
            answers += 1
        except RedisError:
            answers = 0
    logger.warning("Redis is back, and counts the throttles again.")
    _outage.release()


class ForgivingRedisCache(CountingRedisCache):
    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    incr = _forgiving("incr")
    count = _forgiving("count")
    touch = _forgiving("touch")
    delete = _forgiving("delete")
    has_key = _forgiving("has_key")
    get_many = _forgiving("get_many")
    set_many = _forgiving("set_many")
    delete_many = _forgiving("delete_many")
