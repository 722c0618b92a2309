"""The channel layer of several processes, joined by Redis's pub/sub.

Unlike with channels-redis, sockets open while Redis is down, and hear from it once it is back.
"""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from antsite.hosting.channel_layer import LocalLayer, Message
from antsite.hosting.redis.pipeline import run_commands

logger = logging.getLogger(__name__)

_CONNECT_SECONDS = 1
_QUIET_SECONDS = 5  # before asking whether Redis is there, and again before giving it up


class RedisLayer(LocalLayer):
    """One connection subscribes to every group that has a member in this process."""

    def __init__(self, prefix: str) -> None:
        super().__init__()
        self._prefix = prefix
        self._subscriber: PubSub | None = None
        self._listening: asyncio.Task[None] | None = None

    async def group_add(self, group: str, channel: str) -> None:
        if self._listening is None or self._listening.done():
            self._has_tried = asyncio.Event()
            self._listening = asyncio.create_task(self._keep_listening())
        await self._has_tried.wait()
        is_new = group not in self.groups
        await super().group_add(group, channel)
        if is_new:
            await self._tell("subscribe", [group])

    async def group_discard(self, group: str, channel: str) -> None:
        had_members = group in self.groups
        await super().group_discard(group, channel)
        if had_members and group not in self.groups:
            await self._tell("unsubscribe", [group])

    def send_to_groups(self, messages: Sequence[tuple[str, Message]]) -> None:
        run_commands(
            [
                ("PUBLISH", self._prefix + group, msgspec.json.encode(said))
                for group, said in messages
            ]
        )

    async def _tell(self, command: str, groups: Iterable[str]) -> None:
        if subscriber := self._subscriber:
            try:
                async with asyncio.timeout(_CONNECT_SECONDS):
                    await getattr(subscriber, command)(*(self._prefix + each for each in groups))
            except (RedisError, OSError):
                if self._subscriber is subscriber:
                    self._subscriber = None  # so another takes its place

    async def _keep_listening(self) -> None:
        assert settings.REDIS_URL
        client = Redis.from_url(settings.REDIS_URL, **settings.REDIS_TLS)
        while True:
            subscriber = client.pubsub()
            try:
                await self._listen(subscriber)
            except Exception as error:
                logger.warning("Sockets will be slow, with no connection to Redis: %r", error)
            finally:
                self._subscriber = None
                self._has_tried.set()
                with suppress(RedisError, OSError):
                    await subscriber.aclose()
            await asyncio.sleep(0.5)

    async def _listen(self, subscriber: PubSub) -> None:
        async with asyncio.timeout(_CONNECT_SECONDS):
            await subscriber.subscribe(self._prefix)  # unused, but it opens the connection
        self._subscriber = subscriber
        self._has_tried.set()
        if self.groups:
            await self._tell("subscribe", self.groups)
        heard_at = time.monotonic()
        while self._subscriber is subscriber:
            if message := await subscriber.get_message(timeout=1):
                heard_at = time.monotonic()
                if message["type"] == "message":
                    group = message["channel"].decode().removeprefix(self._prefix)
                    self.deliver(group, msgspec.json.decode(message["data"]))
            elif (quiet := time.monotonic() - heard_at) > 2 * _QUIET_SECONDS:
                raise TimeoutError("Redis has gone silent")
            elif quiet > _QUIET_SECONDS:
                await subscriber.ping()
