"""The channel layer of several processes, joined by Redis's pub/sub.

Unlike with channels-redis, sockets open while Redis is down, and hear from it once it is back.
"""

import asyncio
import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from antsite.hosting.channel_layer import LocalLayer, Message
from antsite.hosting.redis.pipeline import Command, run_commands

logger = logging.getLogger(__name__)

MOST_UNSENT = 5000  # beyond that the oldest is lost, and its sockets catch up by themselves
_CONNECT_SECONDS = 1
_QUIET_SECONDS = 5  # before asking whether Redis is there, and again before giving it up


class RedisLayer(LocalLayer):
    """One connection subscribes to every group that has a member in this process."""

    def __init__(self, prefix: str) -> None:
        super().__init__()
        self._prefix = prefix
        self._signature = secrets.token_bytes(8)  # by which it knows its own messages
        self._unsent: deque[tuple[str, Message]] = deque(maxlen=MOST_UNSENT)
        self._has_unsent, self._sender_started = threading.Event(), threading.Lock()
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

    def publish(self, group: str, message: Message) -> None:
        """Sockets here get it at once. A thread tells Redis, so that no request waits for that."""
        super().publish(group, message)
        self._unsent.append((group, message))
        self._has_unsent.set()
        if self._sender_started.acquire(blocking=False):
            threading.Thread(target=self._keep_sending, name="publisher", daemon=True).start()

    def _keep_sending(self) -> None:
        while self._has_unsent.wait():
            self._has_unsent.clear()
            batch = [self._unsent.popleft() for _ in range(len(self._unsent))]
            try:
                run_commands([self._command(*each) for each in batch])
            except Exception as error:
                logger.warning("Could not broadcast %s messages: %r", len(batch), error)

    def _command(self, group: str, message: Message) -> Command:
        return "PUBLISH", self._prefix + group, self._signature + msgspec.msgpack.encode(message)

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
                if message["type"] == "message" and not message["data"].startswith(self._signature):
                    group = message["channel"].decode().removeprefix(self._prefix)
                    said = message["data"][len(self._signature) :]
                    self.deliver(group, msgspec.msgpack.decode(said))
            elif (quiet := time.monotonic() - heard_at) > 2 * _QUIET_SECONDS:
                raise TimeoutError("Redis has gone silent")
            elif quiet > _QUIET_SECONDS:
                await subscriber.ping()
