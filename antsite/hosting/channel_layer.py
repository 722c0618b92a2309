"""The channel layer of one process: groups of sockets, to which any thread can send."""

import asyncio
from collections.abc import Sequence
from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Message = dict[str, Any]

_MOST_UNREAD = 100
_SEND_TIMEOUT_SECONDS = 5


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
        await asyncio.to_thread(self.send_to_groups, [(group, message)])

    def send_to_groups(self, messages: Sequence[tuple[str, Message]]) -> None:
        """From any thread but the sockets' own."""

        async def deliver_all() -> None:
            for group, message in heard:
                self.deliver(group, message)

        heard = [(group, message) for group, message in messages if group in self.groups]
        if heard and self._loop:
            sending = asyncio.run_coroutine_threadsafe(deliver_all(), self._loop)
            sending.result(_SEND_TIMEOUT_SECONDS)

    def deliver(self, group: str, message: Message) -> None:
        for inbox in self.groups.get(group, ()):
            if inbox.full():
                inbox.get_nowait()  # a slow reader needs the latest news most
            inbox.put_nowait(message)

    def _inbox(self, channel: str) -> _Inbox:
        return self._inboxes.get(channel) or self._inboxes.setdefault(channel, _Inbox())
