"""Measuring one socket's round trip."""

import asyncio
import time
from collections import deque
from itertools import count

from django.utils.translation import gettext

from games.core.latency import PINGS_COUNTED, TOLERATED_MS, round_trip
from games.errors import Invalid
from games.serializers.encoding import as_text
from games.serializers.frames import PingFrame
from games.sockets.live.lateness import LOOP

_UNANSWERED_KEPT = 30
_SILENT_MS = 5000


class Pinger:
    def __init__(self) -> None:
        self._ids = count(1)
        self._unanswered: dict[int | str, float] = {}
        self._trips_ms: deque[float] = deque(maxlen=PINGS_COUNTED)
        self._heard_at = 0.0
        self.answered = asyncio.Event()

    @property
    def round_trip_ms(self) -> int:
        return round_trip(list(self._trips_ms))

    @property
    def has_measured(self) -> bool:
        return bool(self._trips_ms)

    @property
    def connection_ms(self) -> int:
        """What others are shown: the round trip, or `_SILENT_MS` if pongs have stopped."""
        is_silent = self.has_measured and time.monotonic() - self._heard_at > _SILENT_MS / 1000
        return _SILENT_MS if is_silent else self.round_trip_ms

    def ping(self) -> str:
        """A frame to send at once."""
        if len(self._unanswered) == _UNANSWERED_KEPT:
            del self._unanswered[next(iter(self._unanswered))]
        self._unanswered[ping_id := next(self._ids)] = time.monotonic()
        return as_text(PingFrame(type="ping", id=ping_id))

    def pong(self, ping_id: int | str, read_at: float) -> None:
        if ping_id not in self._unanswered:
            raise Invalid(gettext("That pong answers no ping that is waiting for one."))
        self._heard_at = read_at
        self.answered.set()
        trip_ms, late_ms = 1000 * (read_at - self._unanswered.pop(ping_id)), LOOP.late_ms()
        # Or a stall of ours would pass for a slow line, and be refunded in later rounds.
        self._trips_ms.append(trip_ms if late_ms <= TOLERATED_MS else max(trip_ms - late_ms, 0))
