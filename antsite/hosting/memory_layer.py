"""The channel layer of the one-process default."""

import asyncio
from collections.abc import Sequence
from typing import Any

from channels.layers import InMemoryChannelLayer

_TEN_YEARS = 10 * 365 * 24 * 3600
_SEND_TIMEOUT_SECONDS = 5


class ThreadSafeMemoryLayer(InMemoryChannelLayer):
    """Hands each group send to the sockets' own loop, which another thread cannot wake."""

    def __init__(self) -> None:
        # By default a socket falls out of its groups after a day.
        super().__init__(group_expiry=_TEN_YEARS)
        self._sockets_loop: asyncio.AbstractEventLoop | None = None
        self._clean_at = 0.0

    def _clean_expired(self) -> None:
        """The base class visits every channel and group for each message sent or received."""
        if (now := asyncio.get_running_loop().time()) >= self._clean_at:
            self._clean_at = now + self.expiry
            super()._clean_expired()  # type: ignore[misc]

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    def send_to_groups(self, messages: Sequence[tuple[str, dict[str, Any]]]) -> None:
        async def send_all() -> None:
            for group, message in heard:
                await self.group_send(group, message)

        heard = [(group, message) for group, message in messages if group in self.groups]
        if heard and (loop := self._sockets_loop):
            asyncio.run_coroutine_threadsafe(send_all(), loop).result(_SEND_TIMEOUT_SECONDS)
