"""Playing Speedy Ants over a socket, and connecting again whenever it is cut."""

import json
import time
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from bench.drill.ledger import AcknowledgedGrab, AnnouncedVerdict, Json
from bench.drill.players.client import RETRY_SECONDS, Client

_ROUNDS_TO_SHOW_LIFE = 2
_RESEND_SECONDS = 1


class Racer:
    """It resigns after `rounds`, or once the race has moved on since the last fault."""

    def __init__(self, client: Client, match_id: str, rng: Random, rounds: int = 99) -> None:
        self.client, self.match_id, self.rng, self.rounds = client, match_id, rng, rounds
        self.match: Json = {"status": "active", "state": None}
        self._send_at = 0.0

    def race(self) -> None:
        while self._has_more_to_do():
            url = f"ws://{self.client.any_web_process}/ws/matches/{self.match_id}"
            with (
                suppress(OSError, WebSocketException),
                connect(url, additional_headers=self.client.authorization, proxy=None) as socket,
            ):
                while self._has_more_to_do():
                    self.client.scene.pause(0)
                    with suppress(TimeoutError):
                        self._hear(socket, json.loads(socket.recv(timeout=0.2)))
                    self._act(socket)
            self.client.scene.pause(RETRY_SECONDS)

    def _has_more_to_do(self) -> bool:
        return bool(self.match["status"] == "active")

    def _hear(self, socket: ClientConnection, frame: Json) -> None:
        ledger = self.client.scene.ledger
        if frame["type"] == "ping":
            socket.send(json.dumps({"type": "pong", "id": frame["id"]}))
        elif frame["type"] == "reveal":
            self._send_at = time.monotonic() + self.rng.uniform(0.4, 1.2)
        elif frame["type"] == "verdict":
            ledger.verdicts.add(AnnouncedVerdict(self.match_id, frame["round"], frame["winner"]))
        elif frame["type"] == "snapshot":
            self.match = frame["match"]
            state, seat = self.match["state"], self.match["you"]
            if state["grabbed"]:
                grab = AcknowledgedGrab(self.match_id, state["round"], seat, state["card"])
                ledger.grabs.add(grab)

    def _act(self, socket: ClientConnection) -> None:
        state = self.match["state"]
        if not state or not self._has_more_to_do() or time.monotonic() < self._send_at:
            return
        if state["phase"] == "ready" and self.match["you"] not in state["ready"]:
            socket.send('{"type": "ready"}')
        elif state["phase"] == "race" and not state["grabbed"]:
            self._take_part(socket, state)
        else:
            return
        self._send_at = time.monotonic() + _RESEND_SECONDS

    def _take_part(self, socket: ClientConnection, state: Json) -> None:
        if self.client.scene.calm.is_set():
            self.rounds = min(self.rounds, state["round"] + _ROUNDS_TO_SHOW_LIFE)
        if state["round"] >= self.rounds:
            self.client.resign(self.match_id)
            return
        ant, won = state["ant"], [ant for pile in state["won"] for ant in pile]
        card = ant["value"] + sum(each["colour"] == ant["colour"] for each in won)
        socket.send(json.dumps({"type": "grab", "round": state["round"], "card": card}))


class Walker(Racer):
    """It goes for good once it is ready."""

    def _has_more_to_do(self) -> bool:
        state = self.match["state"]
        return super()._has_more_to_do() and not (state and self.match["you"] in state["ready"])


class Bystander(Racer):
    """It stays and never grabs, so that nothing but a time-out can end the race soon."""

    def _take_part(self, socket: ClientConnection, state: Json) -> None:
        pass
