"""The channel layer of one process: groups of sockets, to which any thread can send."""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Message = dict[str, Any]

_MOST_UNREAD = 100


class _Inbox(asyncio.Queue[Message]):
    def __init__(self) -> None:
        super().__init__(_MOST_UNREAD)
        self.groups: set[str] = set()


class LocalLayer(BaseChannelLayer):
    """Channels' in-memory layer cannot be woken by another thread, and it visits every socket for
    each message. Here a group's members share one message, so they must not change it."""

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.groups: dict[str, set[_Inbox]] = {}
        # An inbox lasts while it is in a group or being read.
        self._inboxes: WeakValueDictionary[str, _Inbox] = WeakValueDictionary()
        self._loop: asyncio.AbstractEventLoop | None = None

    async def new_channel(self) -> str:
        return uuid4().hex

    async def receive(self, channel: str) -> Message:
        inbox = self._inbox(channel)
        try:
            return await inbox.get()
        except asyncio.CancelledError:  # the socket has ended, perhaps without leaving its groups
            for group in list(inbox.groups):
                await self.group_discard(group, channel)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self._loop, inbox = asyncio.get_running_loop(), self._inbox(channel)
        self.groups.setdefault(group, set()).add(inbox)
        inbox.groups.add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        if group in (inbox := self._inbox(channel)).groups:
            inbox.groups.remove(group)
            self.groups[group].remove(inbox)
            if not self.groups[group]:
                del self.groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        self.publish(group, message)

    def publish(self, group: str, message: Message) -> None:
        """From any thread, without waiting."""
        if group in self.groups and self._loop:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self.deliver, group, message)

    def deliver(self, group: str, message: Message) -> None:
        for inbox in self.groups.get(group, ()):
            if inbox.full():
                inbox.get_nowait()  # a slow reader needs the latest news most
            inbox.put_nowait(message)

    def _inbox(self, channel: str) -> _Inbox:
        return self._inboxes.get(channel) or self._inboxes.setdefault(channel, _Inbox())
