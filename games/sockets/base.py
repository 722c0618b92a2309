"""What every socket does: knowing who is behind it, reading frames, and closing when told to."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from random import uniform
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext

from accounts.tokens import Access
from games.actions.disk import note_failure
from games.core.errors import Refusal
from games.errors import Invalid, Problem, TooManySockets, Unavailable
from games.outbound.broadcast import browsers_group, club_group, credential_group
from games.queries.club_access import is_member, is_private, no_such_club
from games.serializers.frames import error_frame, pong_frame
from games.sockets.background import in_background
from games.sockets.crowding import Holder, leave_place, take_place, wait_to_open
from games.sockets.database import in_database_thread
from games.sockets.identity import Credential, credential_in
from games.sockets.idle import STILL_GOOD
from games.sockets.incoming import FloodGate, Flooding, read_frame, read_language, read_ping_id

logger = logging.getLogger(__name__)

TRY_AGAIN_LATER, CREDENTIAL_REVOKED, FLOODING = 1013, 4401, 4429
RECHECK_SECONDS = 60


class Socket(AsyncWebsocketConsumer):
    credential: Credential | None = None
    access: Access | None = None
    is_open = False
    _club_id: str | None = None  # if only its members may hold this socket
    _watch: asyncio.Task[None] | None = None
    _holder: Holder | None = None

    @property
    def user_id(self) -> int | None:
        return self.access.user.pk if self.access else None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.gate = FloodGate()
        try:
            with translation.override(read_language(scope)):
                await super().__call__(scope, receive, send)
        finally:
            self.stop()
            if self._holder is not None:
                leave_place(self._holder)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class tidies database connections on a shared thread before every message.
        # This socket holds none, so it skips that.
        try:
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            logger.error("The database failed a socket: %s", error)
            await self._close_for_now(TRY_AGAIN_LATER)
        except TooManySockets as refusal:
            await self._close_for_now(FLOODING, error_frame(refusal.code, refusal.detail))

    async def _close_for_now(self, code: int, reason: str = "") -> None:
        was_open = self.is_open
        self.stop()
        with suppress(OSError, RuntimeError):  # the client has gone already
            if not was_open:
                await self.accept()  # a refused handshake is a 403, which says never to try again
            if reason:
                await self.send(reason)
            await self.close(code)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # Ignore a closed client: their grab and their disconnect may still be waiting to be
        # handled.
        with suppress(OSError, RuntimeError):
            await super().send(*args, **kwargs)

    async def join(self, group: str) -> None:
        self.groups = [*self.groups, group]
        await self.channel_layer.group_add(group, self.channel_name)

    async def identify(self) -> None:
        """Refuses the socket if whoever is behind it holds too many."""
        self.credential = await credential_in(self.scope)
        await wait_to_open(self.credential.digest if self.credential else None, self.scope)
        if self.credential:
            await self._sign_in(self.credential)
        self._holder = take_place(self.user_id, self.scope)

    async def _sign_in(self, credential: Credential) -> None:
        # Joined before it is checked, so that no revocation can fall between the two.
        await self.join(credential_group(credential.digest))
        self.access = await in_database_thread(credential.access)
        if self.access and not credential.is_token:
            await self.join(browsers_group(self.access.user.pk))

    async def keep_to_members(self, club_id: str | None) -> None:
        """Of a private club: refuses anyone else, and closes when they leave it."""
        if club_id is None:
            return
        await self.join(club_group(club_id))  # first, so that no departure or hiding is missed
        if await in_database_thread(partial(is_private, club_id)):
            self._club_id = club_id
            if await self._has_left():
                raise no_such_club()

    async def _has_left(self) -> bool:
        is_in = partial(is_member, self._club_id, self.user_id)
        return self._club_id is not None and not await in_database_thread(is_in)

    async def member_left(self, message: dict[str, Any]) -> None:
        if self._club_id and message["user"] in (None, self.user_id):
            await self.credential_revoked({})

    async def club_hidden(self, message: dict[str, Any]) -> None:
        self._club_id = message["club"]
        if await self._has_left():
            await self.credential_revoked({})

    async def open(self) -> None:
        await self.accept()
        self.is_open = True
        if self.credential and self.access:
            self._watch = in_background(self._close_when_invalid(self.credential, self.access))

    async def _close_when_invalid(self, credential: Credential, access: Access) -> None:
        """Closes when the credential expires, or was revoked and that broadcast was lost."""
        while True:
            seconds = RECHECK_SECONDS * uniform(0.8, 0.95)  # so that they do not all ask together
            if access.expires_at:
                seconds = min(seconds, max((access.expires_at - timezone.now()).total_seconds(), 1))
            await asyncio.sleep(seconds)
            with suppress(DatabaseError):
                if await self._has_left():
                    break
            is_in_date = not access.expires_at or access.expires_at > timezone.now()
            if is_in_date and await STILL_GOOD.passes(credential):
                continue
            with suppress(DatabaseError):
                if not await in_database_thread(partial(credential.access, is_use=False)):
                    break
        self._watch = None
        await self.credential_revoked({})

    async def websocket_disconnect(self, message: Mapping[str, Any]) -> None:
        # As the base class does, without its trip to a thread to tidy database connections.
        self.stop(message["code"])
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)
        raise StopConsumer

    def stop(self, close_code: int | None = None) -> None:
        self.is_open = False
        if self._watch:
            self._watch.cancel()
            self._watch = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        read_at = time.monotonic()
        if not self.is_open:
            return
        try:
            self.gate.admit(len(text_data or bytes_data or ""))
            sent = read_frame(text_data)
            if sent["type"] == "ping":
                await self.send(pong_frame(read_ping_id(sent)))
            else:
                await self.answer(sent, read_at)
        except (Problem, Refusal) as refusal:
            await self.send(error_frame(refusal.code, refusal.detail))
        except DatabaseError as error:
            logger.error("The database failed a frame: %s", error)
            await self.send(error_frame(Unavailable.code, note_failure(error).detail))
        except Flooding:
            self.stop()
            await self.close(FLOODING)

    async def answer(self, sent: dict[str, Any], read_at: float) -> None:
        """Handles any frame but a ping."""
        if sent["type"] != "pong":
            raise Invalid(gettext("This socket takes only pings."))

    async def credential_revoked(self, message: dict[str, Any]) -> None:
        if self.is_open:
            self.stop()
            await self.close(CREDENTIAL_REVOKED)
