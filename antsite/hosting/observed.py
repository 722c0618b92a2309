"""The site as `serve` runs it: with its request log and its metrics, if either is on."""

from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Any

from django.conf import settings

from antsite import asgi
from antsite.hosting.body_limit import Message, Receive, Send
from antsite.hosting.logs.requests import log_request
from antsite.hosting.metrics.exporter import is_measuring, note_measuring_process

_CLIENT_LEFT = 499  # as nginx has it
_HANDSHAKES = {"websocket.accept": 101, "websocket.close": 403}


class Observed:
    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app, self.meters = app, None
        self.logs = settings.REQUEST_LOG
        if is_measuring():
            from antsite.hosting.metrics import meters

            note_measuring_process()
            self.meters = meters

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        started, is_answered = perf_counter(), False

        def watch(message: Message) -> Awaitable[None]:
            nonlocal is_answered
            if not is_answered:
                is_answered = True
                self._note(scope, message.get("status") or _HANDSHAKES[message["type"]], started)
            return send(message)

        gauge = self.meters.open_gauge(scope) if self.meters else None
        if gauge:
            gauge.inc()
        status = 500
        try:
            await self.app(scope, receive, watch)
            status = _CLIENT_LEFT
        finally:
            if gauge:
                gauge.dec()
            if not is_answered:
                self._note(scope, status, started)

    def _note(self, scope: Message, status: int, started: float) -> None:
        seconds = perf_counter() - started
        if self.meters:
            self.meters.count_request(scope, status, seconds)
        if self.logs:
            log_request(scope, status, seconds)


application: Any = asgi.application
if settings.REQUEST_LOG or is_measuring():
    application = Observed(application)
