"""Runs Django's WSGI application in a fixed pool of threads.

Most answers are whole when the view returns, and cross to the event loop in one step.
"""

import asyncio
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from io import BytesIO
from typing import Any

from django.http import FileResponse
from django.utils.translation import gettext, override

from antsite.hosting.body_limit import Message, Receive, Send, send_problem
from antsite.hosting.request_threads import Batches, RequestThreads
from antsite.hosting.shares import LONGEST_WAIT_SECONDS, Shares
from games.api.turn_batches import answer_turns, read_turn
from games.core.allowance import WaitedTooLong
from games.errors import RateLimited
from games.sockets.incoming import read_language

_STALL_SECONDS = 30  # a stream keeps its thread, so one that nobody reads is cut off


class WSGIThreads:
    """Goes behind `BodyLimit`, which gives it the whole body in one message."""

    def __init__(self, app: Callable[..., Any], threads: int) -> None:
        self.app = app
        self.threads = RequestThreads(threads)
        self.shares = Shares()
        self.turns = Batches(self.threads, answer_turns)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        environ, loop = _environ(scope, (await receive())["body"]), asyncio.get_running_loop()

        def send_now(message: Message) -> None:
            sending: Any = send(message)
            asyncio.run_coroutine_threadsafe(
                asyncio.wait_for(sending, _STALL_SECONDS), loop
            ).result()

        try:
            messages = await self._play(environ) or await self._run(environ, send_now)
        except WaitedTooLong:
            with override(read_language(scope)):
                detail = gettext("You are asking for too much at once. Try again shortly.")
            await send_problem(send, RateLimited(detail, retry_after=LONGEST_WAIT_SECONDS))
            return
        for message in messages:
            await send(message)

    async def _play(self, environ: dict[str, Any]) -> list[Message] | None:
        """The answer, if it is a program's turn that a batch can take."""
        if not (turn := read_turn(environ)):
            return None
        async with self.shares.named(turn.digest).threads:
            played = await self.turns.add(turn)
        return played and [
            {"type": "http.response.start", "status": 201, "headers": played[0]},
            {"type": "http.response.body", "body": played[1]},
        ]

    async def _run(
        self, environ: dict[str, Any], send_now: Callable[[Message], None]
    ) -> list[Message]:
        share, work = self.shares.of(environ), partial(self._answer, environ, send_now)
        paced = pace.admit(work) if (pace := share.pace_for(environ)) else nullcontext(work)
        async with paced as admitted, share.threads:
            messages = await self.threads.run(admitted)
        self.shares.learn_from(environ)
        return messages

    def _answer(self, environ: object, send_now: Callable[[Message], None]) -> list[Message]:
        """Returns what is left to send."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        response = self.app(environ, start_response)
        try:
            if not response.streaming:
                return [start, {"type": "http.response.body", "body": response.content}]
            if isinstance(response, FileResponse):  # static, and small enough to hand over whole
                return [start, {"type": "http.response.body", "body": b"".join(response)}]
            try:
                send_now(start)
                for chunk in response:  # here, since it may be reading this thread's connection
                    send_now({"type": "http.response.body", "body": chunk, "more_body": True})
            except TimeoutError:
                return []  # with no end sent, the server hangs up
            return [{"type": "http.response.body"}]
        finally:
            response.close()


def _environ(scope: Message, body: bytes) -> dict[str, Any]:
    """The request as PEP 3333 has it."""
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
        "asgi.scope": scope,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # it would pass for the header with hyphens, which a proxy may have set
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    return environ
