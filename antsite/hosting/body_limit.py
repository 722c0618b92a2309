"""Reads a request's body before a thread is spent on it, and refuses one that is too large."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from django.utils.translation import gettext, override

from games.errors import Problem, TooLarge
from games.serializers.encoding import encode
from games.serializers.problems import problem_json
from games.sockets.incoming import read_language

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
_FOR_ANY_ORIGIN = (b"access-control-allow-origin", b"*")
_TAKES_UPLOADS = re.compile(r"/(invite|invitations|invitations/preview)/?$|^/admin/venue/")


class BodyLimit:
    def __init__(self, app: Callable[..., Awaitable[None]], limit: int, for_lists: int = 0) -> None:
        self.app = app
        self.limit, self.for_lists = limit, max(limit, for_lists)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        sent = dict(scope["headers"])
        is_form = sent.get(b"content-type", b"").startswith(b"multipart/form-data")
        limit = self.for_lists if is_form and _TAKES_UPLOADS.search(scope["path"]) else self.limit
        if int(sent.get(b"content-length", 0)) > limit:
            return await self._refuse(scope, send, limit)
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > limit:
                return await self._refuse(scope, send, limit)

        async def receive_whole_body() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        # WSGI reads no further than Content-Length, which a chunked request lacks.
        headers = [
            (name, _plain_media_type(value) if name == b"content-type" else value)
            for name, value in scope["headers"]
            if name != b"content-length"
        ]
        headers.append((b"content-length", b"%d" % len(body)))
        return await self.app({**scope, "headers": headers}, receive_whole_body, send)

    async def _refuse(self, scope: Message, send: Send, limit: int) -> None:
        with override(read_language(scope)):
            detail = gettext("A request body may be at most %(size)s KB.")
        await send_problem(send, TooLarge(detail % {"size": limit // 1024}))


async def send_problem(send: Send, problem: Problem) -> None:
    """For a request that is refused before Django sees it."""
    headers = [(b"content-type", problem.media_type.encode()), _FOR_ANY_ORIGIN]
    if seconds := problem.extra.get("retry_after"):
        headers.append((b"retry-after", b"%d" % seconds))
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": encode(problem_json(problem))})


def _plain_media_type(value: bytes) -> bytes:
    """Bodies are always read as UTF-8, and Django fails outright on some odd parameters."""
    media_type, *parameters = value.split(b";")
    return b";".join([media_type, *(p for p in parameters if p.strip().startswith(b"boundary="))])
