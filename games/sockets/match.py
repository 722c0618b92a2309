"""The socket on which players and spectators follow a match."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from games.errors import Invalid, NotFound, Unauthenticated
from games.outbound.broadcast import SPECTATOR, credential_group, match_group
from games.queries.sitting import load_sitting
from games.sockets.identity import Credential, credential_in
from games.wire.frames import error_frame, snapshot_frame

T = TypeVar("T")

CREDENTIAL_REVOKED = 4401
_database_threads = ThreadPoolExecutor(settings.THREADS["sockets"], thread_name_prefix="sockets")


async def _in_database_thread(work: Callable[[], T]) -> T:
    return await DatabaseSyncToAsync(work, thread_sensitive=False, executor=_database_threads)()


class MatchSocket(AsyncWebsocketConsumer):
    user_id: int | None = None
    version = 0  # of the last snapshot sent; 0 while none may be

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class visits one shared thread before every message, to tidy connections
        # that this socket never holds.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        headers = {
            key.decode("latin-1"): text.decode("latin-1") for key, text in self.scope["headers"]
        }
        credential = credential_in(headers)
        # Join first and read second, so that no change can fall between the two.
        await self._join(match_group(match_id))
        if credential:
            await self._join(credential_group(credential.digest))
        try:
            frame = await _in_database_thread(lambda: self._first_frame(match_id, credential))
        except NotFound:
            await self.close()
            return
        await self.accept()
        await self.send(frame)
        if credential and credential.is_token and self.user_id is None:
            detail = "That token is not valid, so you are watching as a spectator."
            await self.send(error_frame(Unauthenticated.code, detail))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            frame = json.loads(text_data or "")
        except (ValueError, RecursionError):
            frame = None
        kind = frame.get("type") if isinstance(frame, dict) else None
        if kind == "ping" and type(frame.get("id")) in (int, str):
            await self.send(json.dumps({"type": "pong", "id": frame["id"]}))
        elif kind != "pong":
            detail = 'This socket takes only {"type": "ping", "id": 1}. Turns go to the REST API.'
            await self.send(error_frame(Invalid.code, detail))

    async def match_changed(self, message: dict[str, Any]) -> None:
        if self.version and message["version"] > self.version:
            self.version, frames = message["version"], message["frames"]
            await self.send(frames.get(str(self.user_id), frames[SPECTATOR]))

    async def credential_revoked(self, message: dict[str, Any]) -> None:
        self.user_id, self.version = None, 0
        await self.close(CREDENTIAL_REVOKED)

    async def _join(self, group: str) -> None:
        self.groups = [*self.groups, group]  # the base class leaves these on disconnecting
        await self.channel_layer.group_add(group, self.channel_name)

    def _first_frame(self, match_id: str, credential: Credential | None) -> str:
        self.user_id = credential.owner_id() if credential else None
        sitting = load_sitting(match_id)
        self.version = sitting.match.version
        return snapshot_frame(sitting, self.user_id)
