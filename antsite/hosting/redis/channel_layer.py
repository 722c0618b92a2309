"""The Redis channel layer, whose sockets open without Redis and hear from it once it is back."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisSingleShardConnection
from redis import RedisError

from antsite.hosting.redis.pipeline import BatchingRedisLayer

logger = logging.getLogger(__name__)

_CONNECT_SECONDS = 1
_QUIET_SECONDS = 5  # before asking whether the line is alive, and again before giving it up


class ForgivingRedisLayer(BatchingRedisLayer):
    def _get_layer(self) -> Any:
        is_new = asyncio.get_running_loop() not in self._layers
        layer = super()._get_layer()
        if is_new:
            layer._shards = [_Shard(shard.host, layer) for shard in layer._shards]
        return layer


class _Shard(RedisSingleShardConnection):  # type: ignore[misc]
    """`_subscribed_to` is what is wanted. Each new line subscribes to all of it."""

    def __init__(self, host: Any, layer: Any) -> None:
        super().__init__(host, layer)
        self._line: Any = None
        self._has_tried = asyncio.Event()

    async def subscribe(self, channel: str) -> None:
        self._ensure_receiver()
        await self._has_tried.wait()
        if channel not in self._subscribed_to:
            self._subscribed_to.add(channel)
            await self._tell("subscribe", channel)

    async def unsubscribe(self, channel: str) -> None:
        if channel in self._subscribed_to:
            self._subscribed_to.remove(channel)
            await self._tell("unsubscribe", channel)

    async def _tell(self, command: str, *channels: str) -> None:
        if line := self._line:
            try:
                async with asyncio.timeout(_CONNECT_SECONDS):
                    await getattr(line, command)(*channels)
            except (RedisError, OSError):
                if self._line is line:
                    self._line = None

    async def _do_receiving(self) -> None:
        while True:
            self._ensure_redis()
            line = self._redis.pubsub()
            try:
                await self._listen(line)
            except Exception as error:
                logger.warning("Sockets will be slow, with no line to Redis: %r", error)
            finally:
                self._line = None
                self._has_tried.set()
                with suppress(RedisError, OSError):
                    await line.aclose()
            await asyncio.sleep(0.5)

    async def _listen(self, line: Any) -> None:
        async with asyncio.timeout(_CONNECT_SECONDS):
            await line.subscribe(self.channel_layer.prefix)  # unused, but it opens the line
        self._line = line
        self._has_tried.set()
        if self._subscribed_to:
            await self._tell("subscribe", *self._subscribed_to)
        heard_at = time.monotonic()
        while self._line is line:
            if message := await line.get_message(timeout=1):
                heard_at = time.monotonic()
                if message["type"] == "message":
                    self._receive_message(message)
            elif (quiet := time.monotonic() - heard_at) > 2 * _QUIET_SECONDS:
                raise TimeoutError("Redis has gone silent")
            elif quiet > _QUIET_SECONDS:
                await line.ping()
