"""Long polls and event streams, which wait on the event loop and hold no thread or connection.

Django answers each request at once, having checked all that it would for any other. If its view
leaves a `Wait`, that answer is held back or kept open here.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import DatabaseError
from django.utils.translation import gettext

from games.actions.integrations.feed import PAGE, SCOPE_KEY, Wait, read_feed
from games.errors import Problem, RateLimited
from games.models import FeedEvent
from games.outbound.broadcast import browsers_group, credential_group, player_group
from games.serializers.encoding import encode
from games.serializers.integrations import feed_json, server_sent
from games.serializers.problems import problem_json
from games.sockets.background import in_background
from games.sockets.database import in_database_thread
from games.sockets.identity import Credential
from games.sockets.idle import UP_TO_DATE, Reader
from games.sockets.stopping import stop_signal

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Page = tuple[list[FeedEvent], int]

MOST_AT_ONCE = 20  # for one account, in each process
_LOOK_AGAIN_SECONDS = 15  # a wake-up can be lost, and a proxy closes a silent connection


class EventWaiting:
    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app
        self.waiting: Counter[int] = Counter()

    async def __call__(self, scope: Message, receive: Any, send: Send) -> None:
        if not scope["path"].startswith("/api/v1/events"):
            return await self.app(scope, receive, send)
        waits: list[Wait] = []
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self.app({**scope, SCOPE_KEY: waits}, receive, keep)
        if not answer:  # the client went before it had finished asking
            return None
        start, body = answer[0], b"".join(part.get("body", b"") for part in answer[1:])
        if not waits or scope["method"] == "HEAD":
            return await _finish(send, start, body)
        (wait,) = waits
        if settings.RATE_LIMITS and self.waiting[wait.user_id] >= MOST_AT_ONCE:
            return await _refuse(send, start)
        serve = _stream if wait.is_stream else _poll
        self.waiting[wait.user_id] += 1
        serving = asyncio.create_task(serve(wait, start, body, send))
        tasks = [serving, asyncio.create_task(receive())]  # which returns when the client goes
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self.waiting[wait.user_id] -= 1
            if not self.waiting[wait.user_id]:
                del self.waiting[wait.user_id]
            for task in tasks:
                task.cancel()
        return None


async def _poll(wait: Wait, start: Message, body: bytes, send: Send) -> None:
    async with aclosing(_pages(wait)) as pages:
        async for events, cursor in pages:
            if events:
                body = await _answer(wait, events, cursor) or body
                break
    await _finish(send, start, body)


async def _answer(wait: Wait, events: list[FeedEvent], cursor: int) -> bytes | None:
    """None if the database fails, and then the next request finds the same events."""
    if not wait.with_turns:
        return encode(feed_json(events, cursor))
    with suppress(DatabaseError):
        return encode(await in_database_thread(partial(feed_json, events, cursor, with_turns=True)))
    return None


async def _stream(wait: Wait, start: Message, body: bytes, send: Send) -> None:
    await send(_without_length(start))
    await send({"type": "http.response.body", "body": body, "more_body": True})
    async with aclosing(_pages(wait)) as pages:
        async for page in pages:
            chunk = server_sent(*page).encode()
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body"})


async def _pages(wait: Wait) -> AsyncGenerator[Page, None]:
    """Yields a page at each check, until time is up or an error, which the next request reports."""
    give_up, cursor = time.monotonic() + wait.seconds, wait.cursor
    credential = Credential(wait.digest, wait.session_key)
    async with _wake_ups(wait) as woken:
        while True:
            woken.clear()
            page = await in_database_thread(partial(_look, credential, wait.user_id, cursor))
            if page is None:
                return
            yield page
            cursor, left = page[1], give_up - time.monotonic()
            if left <= 0 or stop_signal().is_set():
                return
            while len(page[0]) < PAGE and not await _is_woken(
                woken, min(left, _LOOK_AGAIN_SECONDS)
            ):
                if (left := give_up - time.monotonic()) <= 0:
                    break
                UP_TO_DATE.unless_passed(Reader(credential, wait.user_id, cursor), woken.set)
                yield [], cursor


async def _is_woken(woken: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await woken.wait()
    return woken.is_set()


def _look(credential: Credential, user_id: int, cursor: int) -> Page | None:
    with suppress(Problem, DatabaseError):
        if credential.access(is_use=False):
            return read_feed(user_id, cursor)
    return None


@asynccontextmanager
async def _wake_ups(wait: Wait) -> AsyncIterator[asyncio.Event]:
    """Is set when the player may have events or has been revoked, and when the server stops."""
    layer, woken, is_listening = get_channel_layer(), asyncio.Event(), asyncio.Event()
    assert layer is not None
    groups = [
        player_group(wait.user_id),
        browsers_group(wait.user_id),
        credential_group(wait.digest),
    ]

    async def listen() -> None:
        try:
            channel = await layer.new_channel()
            try:
                for group in groups:
                    await layer.group_add(group, channel)
                is_listening.set()
                while True:
                    woken.set()  # the first time, for whatever came before we were listening
                    await layer.receive(channel)
            finally:
                for group in groups:
                    await layer.group_discard(group, channel)
        except Exception as error:
            logger.warning("Events will be slow, with no way to be woken: %r", error)
        finally:
            is_listening.set()

    async def stop() -> None:
        await is_listening.wait()  # the Redis layer frees a channel only if it is being read
        listening.cancel()

    listening, stopping = in_background(listen()), asyncio.create_task(stop_signal().wait())
    stopping.add_done_callback(lambda _: woken.set())
    try:
        yield woken
    finally:
        stopping.cancel()
        in_background(stop())


async def _refuse(send: Send, start: Message) -> None:
    detail = gettext("An account can wait for events on %(most)s connections at once.")
    problem = RateLimited(detail % {"most": MOST_AT_ONCE}, retry_after=5)
    headers = [header for header in start["headers"] if header[0].lower() != b"content-type"]
    headers += [(b"content-type", problem.media_type.encode()), (b"retry-after", b"5")]
    refusal = {**start, "status": problem.status, "headers": headers}
    await _finish(send, refusal, encode(problem_json(problem)))


async def _finish(send: Send, start: Message, body: bytes) -> None:
    start = _without_length(start)
    await send({**start, "headers": [*start["headers"], (b"content-length", b"%d" % len(body))]})
    await send({"type": "http.response.body", "body": body})


def _without_length(start: Message) -> Message:
    headers = [header for header in start["headers"] if header[0].lower() != b"content-length"]
    return {**start, "headers": headers}
