"""Runs Django's WSGI application in a fixed pool of threads.

Most answers are whole when the view returns, and cross to the event loop in one step.
"""

import asyncio
import sys
from collections.abc import Callable, Hashable
from functools import partial
from io import BytesIO
from typing import Any

from django.conf import settings
from django.http import FileResponse, parse_cookie

from antsite.hosting.body_limit import Message, Receive, Send
from antsite.hosting.request_threads import Batches, RequestThreads
from games.api.turn_batches import answer_turns, read_turn

_STALL_SECONDS = 30  # a stream keeps its thread, so one that nobody reads is cut off


class WSGIThreads:
    """Goes behind `BodyLimit`, which gives it the whole body in one message."""

    def __init__(self, app: Callable[..., Any], threads: int) -> None:
        self.app = app
        self.threads = RequestThreads(threads)
        self.turns = Batches(self.threads, answer_turns)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        environ, loop = _environ(scope, (await receive())["body"]), asyncio.get_running_loop()

        def send_now(message: Message) -> None:
            sending: Any = send(message)
            asyncio.run_coroutine_threadsafe(
                asyncio.wait_for(sending, _STALL_SECONDS), loop
            ).result()

        async with self.threads.share_of(_caller(environ)):
            if (turn := read_turn(environ)) and (played := await self.turns.add(turn)):
                messages: list[Message] = [
                    {"type": "http.response.start", "status": 201, "headers": played[0]},
                    {"type": "http.response.body", "body": played[1]},
                ]
            else:
                messages = await self.threads.run(partial(self._answer, environ, send_now))
        for message in messages:
            await send(message)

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


def _caller(environ: dict[str, Any]) -> Hashable:
    """As far as can be told before a thread is spent on asking the database."""
    return (
        environ.get("HTTP_AUTHORIZATION")
        or parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        or environ["REMOTE_ADDR"]
    )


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
