"""The two things that every turn asks of Redis, each in one exchange on a line of its own.

redis-py's client and pool cost more CPU for a command than the exchange does.
"""

import threading
from collections.abc import Sequence
from typing import Any

import hiredis
import redis
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from django.core.cache.backends.redis import RedisCache

_INCREASE_IF_THERE = """
return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('INCRBY', KEYS[1], ARGV[1])
"""
_own = threading.local()


class CountingRedisCache(RedisCache):
    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        key = self.make_and_validate_key(key, version=version)
        (count,) = _exchange([("EVAL", _INCREASE_IF_THERE, 1, key, delta)])
        if count is None:
            raise ValueError(f"Key '{key}' not found.")
        return int(count)


class BatchingRedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def send_to_groups(self, messages: Sequence[tuple[str, dict[str, Any]]]) -> None:
        prefix = f"{self._kwargs['prefix']}__group__"
        _exchange([("PUBLISH", prefix + group, self.serialize(said)) for group, said in messages])


def _exchange(commands: Sequence[tuple[Any, ...]]) -> list[Any]:
    if not hasattr(_own, "line"):
        assert settings.REDIS_URL
        pool = redis.ConnectionPool.from_url(settings.REDIS_URL, **settings.REDIS_QUICK_TIMEOUTS)
        _own.line = pool.make_connection()
    was_connected = _own.line.is_connected
    try:
        return _exchange_on(_own.line, commands)
    except redis.ConnectionError:
        if not was_connected:
            raise
        return _exchange_on(_own.line, commands)  # Redis may have restarted since the last


def _exchange_on(line: Any, commands: Sequence[tuple[Any, ...]]) -> list[Any]:
    try:
        line.send_packed_command(
            [b"".join(map(hiredis.pack_command, commands))], check_health=False
        )
        return [line.read_response() for _ in commands]
    except BaseException:
        line.disconnect()  # or an unread reply would answer the next command
        raise
