"""This web process among the others: its lease, its load, and the messages between them."""

import asyncio
import logging
import time
from collections import defaultdict
from functools import partial
from typing import Any, Protocol
from uuid import UUID, uuid4

from channels.layers import get_channel_layer
from django.conf import settings
from django.utils import timezone

from games.actions.live.leases import Renewal, renew_lease
from games.core.game_type import Json
from games.models.lease import LEASE_LASTS
from games.outbound.broadcast import publish
from games.sockets.background import in_background
from games.sockets.database import in_referee_thread
from games.sockets.live.admission import Admission, Load
from games.sockets.live.committer import Committer
from games.sockets.live.garbage import collect_in_steps
from games.sockets.live.lateness import LOOP
from games.sockets.stopping import stop_signal

logger = logging.getLogger(__name__)

LEASE_SECONDS = LEASE_LASTS.total_seconds()


class Party(Protocol):
    """A match's referee, or the sockets that one process has at it."""

    def receive(self, sender: str, message: Json) -> None: ...
    def each_second(self) -> None: ...


class Process:
    """It runs while there is a live table to serve."""

    def __init__(self) -> None:
        self.lease = uuid4()
        self.name = self.lease.hex
        self.referees: dict[str, Party] = {}  # by match
        self.links: dict[str, Party] = {}
        self.admission, self.committer = Admission(), Committer()
        self.renewal = Renewal(set(), site_is_down=False)
        self.has_lease = asyncio.Event()  # has had one, since it began to run
        self.outages = 0
        self._renewed_at = 0.0
        self._is_running = False
        self._listening: asyncio.Task[None] | None = None
        self._outbox: defaultdict[str, list[Any]] = defaultdict(list)

    @property
    def is_down(self) -> bool:
        is_cut_off = self.renewal.site_is_down and bool(settings.REDIS_URL)  # else it is just late
        return is_cut_off or time.monotonic() - self._renewed_at > LEASE_SECONDS

    def is_alive(self, name: str) -> bool:
        return UUID(name) in self.renewal.held

    def start(self) -> None:
        if not self._is_running:
            self._is_running = True
            LOOP.start()
            in_background(self._run())
        if settings.REDIS_URL and self._listening is None:
            self._listening = in_background(self._listen())

    def send(self, process: str, role: str, match_id: str, message: Json) -> None:
        """`role` is "referees" or "links". Messages keep their order, but one can be lost."""
        if stop_signal().is_set():  # so that closing our sockets reads as an outage, not as leaving
            return
        if process == self.name:
            self._deliver(process, role, match_id, message)
            return
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outbox[process].append((role, match_id, message))

    def _flush(self) -> None:
        for process, messages in self._outbox.items():
            publish(f"process.{process}", {"type": "live", "from": self.name, "all": messages})
        self._outbox.clear()

    def _deliver(self, sender: str, role: str, match_id: str, message: Json) -> None:
        if party := (self.referees if role == "referees" else self.links).get(match_id):
            party.receive(sender, message)
        elif message["type"] == "report":
            self.send(sender, "links", match_id, {"type": "moved"})
        elif message["type"] == "call":
            answer = {"type": "answer", "id": message["id"], "timed_ms": [], "missed": False}
            self.send(sender, "referees", match_id, answer)

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add(f"process.{self.name}", channel)
        while True:
            batch = await layer.receive(channel)
            for message in batch["all"]:
                try:
                    self._deliver(batch["from"], *message)
                except Exception:
                    logger.exception("Could not take a message about match %s", message[1])

    async def _run(self) -> None:
        collecting = collect_in_steps(lambda: len(self.links))
        chores, before = [in_background(self._keep_lease()), in_background(collecting)], _meters()
        while (self.links or self.referees) and not stop_signal().is_set():
            await asyncio.sleep(1)
            now = _meters()
            seconds, busy, stalled = (a - b for a, b in zip(now, before, strict=True))
            before = now
            self.admission.review(
                Load(busy / seconds, stalled / seconds, self.committer.slow_share())
            )
            for count, party in enumerate([*self.links.values(), *self.referees.values()]):
                party.each_second()
                if count % 200 == 199:
                    await asyncio.sleep(0)
        for chore in chores:
            chore.cancel()
        self.has_lease.clear()
        LOOP.stop()
        self._is_running = False

    async def _keep_lease(self) -> None:
        while True:
            began = time.monotonic()
            try:
                renewal = await in_referee_thread(partial(renew_lease, self.lease, timezone.now()))
            except Exception as error:
                logger.warning("Could not renew the lease on live tables: %r", error)
            else:
                self.outages += self.has_lease.is_set() and self.is_down
                self.renewal, self._renewed_at = renewal, began
                self.has_lease.set()
            await asyncio.sleep(max(began + 1 - time.monotonic(), 0.01))


def _meters() -> tuple[float, float, float]:
    return time.monotonic(), time.thread_time(), LOOP.stalled_seconds


PROCESS = Process()
