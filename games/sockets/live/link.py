"""This process's sockets at one live table, and their line to its referee, here or elsewhere."""

import asyncio
import time
from functools import partial
from itertools import count
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.utils import timezone

from games.core.errors import NotUnderWay, Refusal
from games.core.game_type import Json
from games.core.instants import to_ms
from games.core.latency import LATEST_FRESH_MS
from games.outbound.broadcast import match_group
from games.serializers.frames import LineJson, connections_frame
from games.sockets.live.lateness import after_reading
from games.sockets.live.process import PROCESS
from games.sockets.live.referee import TableReferee

_move_ids = count()


class Member(Protocol):
    """A player's or a spectator's socket."""

    @property
    def line(self) -> tuple[int, int | None] | None: ...  # a player's id and round trip
    def timed_ms(self, since: int, now: float) -> int: ...


class Link:
    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.members: dict[Member, None] = {}
        self.lines: list[LineJson] = []
        self._referee = ""  # the name of its process, or nothing once the match is over
        self._version = 0
        self._heard_in_time: int | None = None  # when the latest round to reach us so began
        self._has_heard = False
        self._unanswered: dict[int, tuple[Json, asyncio.Future[Refusal | None]]] = {}
        self._layer: Any = get_channel_layer()

    @classmethod
    def join(cls, match_id: str, member: Member) -> "Link":
        link = PROCESS.links.get(match_id)
        if not isinstance(link, Link):
            link = PROCESS.links[match_id] = cls(match_id)
            PROCESS.start()
        link.members[member] = None
        if not link._referee:
            link._turn_to(PROCESS.name)
        return link

    def leave(self, member: Member) -> None:
        del self.members[member]
        self.report()
        if not self.members:
            del PROCESS.links[self.match_id]

    def report(self) -> None:
        lines = [list(line) for member in self.members if (line := member.line)]
        sockets = lines if self.members else None
        self._send({"type": "report", "sockets": sockets, "version": self._version})

    def saw(self, version: int) -> None:
        """A change that the referee did not announce is one that it has yet to hear of."""
        if version > self._version:
            self._version = version
            self.report()

    def submit(self, user_id: int, move: Json | None) -> asyncio.Future[Refusal | None]:
        """With no move, the player is ready."""
        message = {
            "type": "move",
            "id": (move_id := next(_move_ids)),
            "user": user_id,
            "move": move,
        }
        answer = asyncio.get_running_loop().create_future()
        if self._referee:
            self._unanswered[move_id] = message, answer
            self._send(message)
        else:
            answer.set_result(NotUnderWay())
        return answer

    def each_second(self) -> None:
        if self._referee in ("", PROCESS.name):
            return
        if PROCESS.is_alive(self._referee):
            self.report()
            self._send_again()
        else:
            self._turn_to(PROCESS.name)

    def receive(self, sender: str, message: Json) -> None:
        match message["type"]:
            case "news":
                self._pass_on(message["news"], message["since"])
            case "lines":
                self.lines = message["players"]
                frame = connections_frame(self.lines, timezone.now())
                self._deliver({"type": "connections.changed", "frame": frame})
            case "done" if unanswered := self._unanswered.pop(message["id"], None):
                unanswered[1].set_result(message["refused"] and Refusal.of(*message["refused"]))
            case "call":
                after_reading(partial(self._answer, sender, message, time.monotonic()))
            case "moved" if sender == self._referee:
                self._turn_to(message.get("to", PROCESS.name) or "")

    def _turn_to(self, process: str) -> None:
        """A referee that is started here takes the table up, or finds out who has it."""
        self._referee = process
        if process == PROCESS.name and self.match_id not in PROCESS.referees:
            TableReferee(self.match_id)
        self.report()
        self._send_again()
        while not process and self._unanswered:
            self._unanswered.popitem()[1][1].set_result(NotUnderWay())

    def _pass_on(self, news: Json, since: int | None) -> None:
        self._version = max(news["version"], self._version)
        if since and (not self._has_heard or to_ms(timezone.now()) - since <= LATEST_FRESH_MS):
            self._heard_in_time = since
        self._has_heard = True
        self._deliver(news)

    def _answer(self, referee: str, call: Json, now: float) -> None:
        if referee != PROCESS.name:
            self._send_again()
        timed = [
            (line[0], member.timed_ms(call["since"], now))
            for member in self.members
            if (line := member.line)
        ]
        missed = self._has_heard and self._heard_in_time != call["since"]
        answer = {"type": "answer", "id": call["id"], "timed_ms": timed, "missed": missed}
        PROCESS.send(referee, "referees", self.match_id, answer)

    def _send_again(self) -> None:
        for message, _ in list(self._unanswered.values()):
            self._send(message)

    def _send(self, message: Json) -> None:
        if self._referee:
            PROCESS.send(self._referee, "referees", self.match_id, message)

    def _deliver(self, message: Json) -> None:
        self._layer.deliver(match_group(self.match_id), message)
