"""What the faults and the players share while the drill runs."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bench.drill.cluster import wait_until
from bench.drill.ledger import Down, Ledger

TURN_SECONDS = 15


class CurtainError(Exception):
    """Raised in a player who is still at it when the drill ends."""


class Scene:
    def __init__(self, ports: list[str]) -> None:
        self.ports, self.ledger = ports, Ledger()
        self.calm = threading.Event()  # the faults are over, so play winds down
        self.over = threading.Event()
        self._at_their_boards = threading.Event()
        self._at_their_boards.set()
        self._down: Down | None = None
        self._in_flight = Counter[Down | None]()
        self._lock = threading.Lock()

    def pause(self, seconds: float) -> None:
        if self.over.wait(seconds):
            raise CurtainError

    @contextmanager
    def request(self) -> Iterator[Down | None]:
        """Gives what is sure to be down for the whole of it."""
        self._at_their_boards.wait()
        with self._lock:
            self._in_flight[down := self._down] += 1
        try:
            yield down
        finally:
            with self._lock:
                self._in_flight[down] -= 1

    @contextmanager
    def noting(self, down: Down) -> Iterator[None]:
        """It outlasts every request begun in it, so none can pass by waiting for the service."""
        self._down = down
        try:
            yield
        finally:
            with self._lock:
                self._down = None
        wait_until(lambda: not self._in_flight[down], f"answers with {down} down")

    @contextmanager
    def players_away(self) -> Iterator[None]:
        self._at_their_boards.clear()
        try:
            yield
        finally:
            self._at_their_boards.set()
