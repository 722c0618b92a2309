"""The channel layer of the one-process default."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer

_TEN_YEARS = 10 * 365 * 24 * 3600


class ThreadSafeMemoryLayer(InMemoryChannelLayer):
    """Hands each group send to the sockets' own loop, which another thread cannot wake."""

    def __init__(self) -> None:
        # By default a socket falls out of its groups after a day.
        super().__init__(group_expiry=_TEN_YEARS)
        self._sockets_loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._sockets_loop and group in self.groups:
            send = super().group_send(group, message)
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(send, self._sockets_loop))
