"""A player's own socket, which keeps their counts of turns and unread notices live."""

import asyncio
import logging
from typing import Any

from django.db import DatabaseError

from accounts.models import User
from games.outbound.broadcast import player_group
from games.queries.notices import counts
from games.serializers.encoding import as_text, from_row
from games.serializers.frames import CountsFrame
from games.sockets.background import in_background
from games.sockets.base import Socket
from games.sockets.database import in_database_thread

logger = logging.getLogger(__name__)

_GATHER_SECONDS = 0.2  # one count serves a burst of changes


class MySocket(Socket):
    _is_count_due = False

    async def connect(self) -> None:
        await self.identify()
        if self.user_id is None:
            await self.close()
            return
        await self.join(player_group(self.user_id))
        await self.open()
        await self._send_counts()

    async def counts_changed(self, message: dict[str, Any]) -> None:
        if self.is_open and not self._is_count_due:
            self._is_count_due = True
            in_background(self._count_shortly())

    async def _count_shortly(self) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        self._is_count_due = False
        if self.is_open:
            await self._send_counts()

    async def _send_counts(self) -> None:
        assert self.user_id is not None
        user_id = self.user_id
        try:
            found = await in_database_thread(lambda: counts(User.objects.get(pk=user_id)))
        except DatabaseError as error:
            logger.warning("Could not count a player's turns: %s", error)
        else:
            await self.send(as_text(from_row(CountsFrame, found, type="counts")))
