"""Runs Django's WSGI application in a fixed pool of threads.

Most answers are whole when the view returns, and cross to the event loop in one step.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.http import FileResponse

from antsite.body_limit import Message, Receive, Send

_STALL_SECONDS = 30  # a stream keeps its thread, so one that nobody reads is cut off


class WSGIThreads:
    """Goes behind `BodyLimit`, which gives it the whole body in one message."""

    def __init__(self, app: Callable[..., Any], threads: int) -> None:
        self.app = app
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix="http")

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        body: Any = BytesIO((await receive())["body"])
        environ, loop = build_environ(scope, body), asyncio.get_running_loop()

        def send_now(message: Message) -> None:
            sending: Any = send(message)
            asyncio.run_coroutine_threadsafe(
                asyncio.wait_for(sending, _STALL_SECONDS), loop
            ).result()

        for message in await loop.run_in_executor(self.threads, self._answer, environ, send_now):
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
