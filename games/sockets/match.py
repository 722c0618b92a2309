"""The socket on which players and spectators follow a match."""

import logging
import time
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone

from games.errors import Invalid, NotFound, Problem, Unauthenticated, Unavailable
from games.outbound.broadcast import (
    SPECTATOR,
    LiveNews,
    browsers_group,
    credential_group,
    live_news,
    match_group,
)
from games.queries.presence import presence_at
from games.queries.sitting import load_sitting
from games.rules.speedy_ants.refusals import Refusal
from games.sockets import catch_up
from games.sockets.database import in_database_thread
from games.sockets.identity import Credential, credential_in
from games.sockets.incoming import FloodGate, Flooding, read_frame, read_ping_id
from games.sockets.live.racer import Racer
from games.wire.frames import connections_frame, error_frame, frame, snapshot_frame

logger = logging.getLogger(__name__)

CREDENTIAL_REVOKED, FLOODING = 4401, 4429


class MatchSocket(AsyncWebsocketConsumer):
    match_id: str
    user_id: int | None = None
    racer: Racer | None = None
    version = 0  # of the last snapshot sent; 0 while none may be

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.gate = FloodGate()
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._stop()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class visits one shared thread before every message, to tidy connections
        # that this socket never holds.
        await getattr(self, get_handler_name(message))(message)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # The client has gone, but a grab of theirs and the news of their going may still be queued.
        with suppress(OSError, RuntimeError):
            await super().send(*args, **kwargs)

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
            frames, news = await in_database_thread(lambda: self._first_look(credential))
        except NotFound:
            await self.close()
            return
        if credential and not credential.is_token and self.user_id:
            await self._join(browsers_group(self.user_id))
        await self.accept()
        for text in frames:
            await self.send(text)
        catch_up.follow(self)
        if news:
            self.racer = Racer(self.match_id, self.user_id, self.send, news)
            await self.racer.follow_seating(news)

    async def disconnect(self, code: int) -> None:
        self._stop(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        read_at = time.monotonic()
        if not self.version:
            return
        try:
            self.gate.admit(len(text_data or bytes_data or ""))
            await self._answer(read_frame(text_data), read_at)
        except (Problem, Refusal) as refusal:
            await self.send(error_frame(refusal.code, refusal.detail))
        except DatabaseError as error:
            logger.error("The database failed a frame: %s", error)
            await self.send(error_frame(Unavailable.code, Unavailable().detail))
        except Flooding:
            self._stop()
            await self.close(FLOODING)

    async def match_changed(self, message: dict[str, Any]) -> None:
        if self.version and self.racer:
            await self.racer.relay(message["live"])
        frames = message["frames"]
        snapshot = frames.get(str(self.user_id), frames.get(SPECTATOR))
        if self.version and message["version"] > self.version and snapshot:
            self.version = message["version"]
            await self.send(snapshot)
            if self.version and self.racer:
                await self.racer.follow_seating(message["live"])

    async def connections_changed(self, message: dict[str, Any]) -> None:
        if self.version:
            await self.send(message["frame"])

    async def credential_revoked(self, message: dict[str, Any]) -> None:
        if self.version:
            self._stop()
            await self.close(CREDENTIAL_REVOKED)

    async def _answer(self, sent: dict[str, Any], read_at: float) -> None:
        if sent["type"] == "ping":
            await self.send(frame("pong", id=read_ping_id(sent)))
        elif self.racer:
            await self.racer.receive(sent, read_at)
        elif sent["type"] != "pong":
            raise Invalid("An Antsy socket takes only pings. Turns go to the REST API.")

    def _stop(self, close_code: int | None = None) -> None:
        self.version = 0
        catch_up.unfollow(self)
        if self.racer:
            self.racer.stop(close_code)

    async def _join(self, group: str) -> None:
        self.groups = [*self.groups, group]  # the base class leaves these on disconnecting
        await self.channel_layer.group_add(group, self.channel_name)

    def _first_look(self, credential: Credential | None) -> tuple[list[str], LiveNews | None]:
        self.user_id = credential.owner_id() if credential else None
        sitting = load_sitting(self.match_id)
        self.version = sitting.match.version
        frames = [snapshot_frame(sitting, self.user_id)]
        if credential and credential.is_token and self.user_id is None:
            detail = "That token is not valid, so you are watching as a spectator."
            frames.append(error_frame(Unauthenticated.code, detail))
        if not sitting.match.is_live:
            return frames, None
        if not (sitting.match.is_over or sitting.seat_of(self.user_id)):  # a player's comes later
            now = timezone.now()
            frames.append(connections_frame(sitting, presence_at(self.match_id, now).live, now))
        return frames, live_news(sitting)
