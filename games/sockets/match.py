"""The socket on which players and spectators follow a match."""

import asyncio
import logging
from typing import Any

from django.utils.translation import gettext

from accounts.scopes import Scope
from games.actions.live.refereeing import live_game
from games.errors import Invalid, NotFound, Unauthenticated
from games.models import Room
from games.outbound.broadcast import SPECTATOR, TableUpdate, match_group, table_update
from games.queries.match import LoadedMatch, load_match
from games.serializers.encoding import as_text
from games.serializers.frames import ChatFrame, error_frame, snapshot_frame
from games.sockets import catch_up
from games.sockets.background import in_background
from games.sockets.base import TRY_AGAIN_LATER, Socket
from games.sockets.database import in_database_thread
from games.sockets.live.player import LivePlayer

logger = logging.getLogger(__name__)


class MatchSocket(Socket):
    match_id: str
    live: LivePlayer | None = None
    version = 0  # of the last snapshot sent
    _news = ""  # its channel in the match's group
    _following: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def receive_all_but_frames() -> Any:
            # A frame is timed as it is read, so it must not queue behind what is being sent.
            while (message := await receive())["type"] == "websocket.receive":
                await self.websocket_receive(message)
            return message

        try:
            await super().__call__(scope, receive_all_but_frames, send)
        finally:
            if self._following:
                self._following.cancel()
            self._following = self.live = None  # cycles, which would wait for a full collection
            if self._news:
                await self.channel_layer.group_discard(match_group(self.match_id), self._news)

    async def connect(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        await self.identify()
        # Join first and read second, so that no change can fall between the two.
        self._news = await self.channel_layer.new_channel()
        await self.channel_layer.group_add(match_group(self.match_id), self._news)
        try:
            frames, loaded, update = await in_database_thread(self._first_look)
            match = loaded.match
            if not loaded.seat_of(self.user_id):
                await self.keep_to_members(match.club_id)
        except NotFound:
            await self.close()
            return
        await self.open()
        for text in frames:
            await self.send(text)
        catch_up.follow(self)
        if update and self.is_open:
            may_play = self.access and Scope.PLAY in self.access.scopes
            self.live = live_game(match).player(
                match.id, self.user_id if may_play else None, self.send, update
            )
            await self.live.follow(update, self.version)
        self._following = in_background(self._follow())

    async def _follow(self) -> None:
        """On the consumer's own channel, each message would cost a task and four loop turns."""
        try:
            while True:
                await self.dispatch(await self.channel_layer.receive(self._news))
        except Exception:
            logger.exception("A socket could not follow match %s", self.match_id)
            self.stop()
            await self.close(TRY_AGAIN_LATER)

    async def match_changed(self, message: dict[str, Any]) -> None:
        if self.is_open and self.live:
            await self.live.tell(message["live"]["news"])
        frames = message["frames"]
        snapshot = frames.get(str(self.user_id), frames.get(SPECTATOR))
        if self.is_open and message["version"] > self.version and snapshot:
            self.version = message["version"]
            await self.send(snapshot)
            if self.is_open and self.live:
                await self.live.follow(message["live"], self.version)

    async def connections_changed(self, message: dict[str, Any]) -> None:
        if self.is_open:
            await self.send(message["frame"])

    async def chat_grew(self, message: dict[str, Any]) -> None:
        room = Room.PLAYERS if self.user_id in message["seated"] else Room.SPECTATORS
        if self.is_open and message["room"] == room:
            await self.send(as_text(ChatFrame(type="chat", room=room)))

    async def answer(self, sent: dict[str, Any], read_at: float) -> None:
        if self.live:
            self.live.receive(sent, read_at)
        elif sent["type"] != "pong":
            raise Invalid(
                gettext("This match's socket takes only pings. Turns go to the REST API.")
            )

    def stop(self, close_code: int | None = None) -> None:
        super().stop(close_code)
        catch_up.unfollow(self)
        if self.live:
            self.live.stop()

    def _first_look(self) -> tuple[list[str], LoadedMatch, TableUpdate | None]:
        loaded = load_match(self.match_id)
        self.version = loaded.match.version
        frames = [snapshot_frame(loaded, self.user_id)]
        if self.credential and self.credential.is_token and not self.access:
            detail = gettext(
                "That token or ticket is not valid or may not read, so you are a spectator."
            )
            frames.append(error_frame(Unauthenticated.code, detail))
        return frames, loaded, table_update(loaded)
