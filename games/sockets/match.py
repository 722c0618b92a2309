"""The socket on which players and spectators follow a match."""

import json
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.errors import Invalid, NotFound, Unauthenticated
from games.outbound.broadcast import SPECTATOR, browsers_group, credential_group, match_group
from games.queries.sitting import load_sitting
from games.sockets import catch_up
from games.sockets.database import in_database_thread
from games.sockets.identity import Credential, credential_in
from games.wire.frames import error_frame, snapshot_frame

CREDENTIAL_REVOKED = 4401


class MatchSocket(AsyncWebsocketConsumer):
    match_id: str
    user_id: int | None = None
    version = 0  # of the last snapshot sent; 0 while none may be

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            catch_up.unfollow(self)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class visits one shared thread before every message, to tidy connections
        # that this socket never holds.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        headers = {
            key.decode("latin-1"): text.decode("latin-1") for key, text in self.scope["headers"]
        }
        credential = credential_in(headers)
        # Join first and read second, so that no change can fall between the two.
        await self._join(match_group(self.match_id))
        if credential:
            await self._join(credential_group(credential.digest))
        try:
            frame = await in_database_thread(lambda: self._first_frame(credential))
        except NotFound:
            await self.close()
            return
        if credential and not credential.is_token and self.user_id:
            await self._join(browsers_group(self.user_id))
        await self.accept()
        await self.send(frame)
        catch_up.follow(self)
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
        if self.version:
            self.version = 0
            catch_up.unfollow(self)
            await self.close(CREDENTIAL_REVOKED)

    async def _join(self, group: str) -> None:
        self.groups = [*self.groups, group]  # the base class leaves these on disconnecting
        await self.channel_layer.group_add(group, self.channel_name)

    def _first_frame(self, credential: Credential | None) -> str:
        self.user_id = credential.owner_id() if credential else None
        sitting = load_sitting(self.match_id)
        self.version = sitting.match.version
        return snapshot_frame(sitting, self.user_id)
