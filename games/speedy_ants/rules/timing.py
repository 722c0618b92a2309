"""From what the server measured and the client reported, to the reaction that counts."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from games.speedy_ants.rules.verdict import Grab

PINGS_COUNTED = 5
SLACK_MS = 80
MAX_ALLOWANCE_MS = 300


def round_trip(pings_ms: Sequence[float]) -> int:
    """From a socket's measured pings, oldest first."""
    return round(median(pings_ms[-PINGS_COUNTED:])) if pings_ms else 0


def allowance(round_trip_ms: int) -> int:
    return min(MAX_ALLOWANCE_MS, round_trip_ms + SLACK_MS)


def unrefunded(round_trip_ms: int) -> int:
    """What a line adds to each of an honest player's reactions."""
    return max(round_trip_ms - MAX_ALLOWANCE_MS, 0)


class Attempt(NamedTuple):
    """A grab as its socket saw it."""

    round: int
    card: int
    arrived_at: int
    elapsed_ms: int
    round_trip_ms: int = 0
    reported_ms: int | None = None

    def credited_to(self, seat: int) -> Grab:
        elapsed, allowed = self.elapsed_ms, allowance(self.round_trip_ms)
        if self.reported_ms is None:
            reaction = elapsed - min(MAX_ALLOWANCE_MS, self.round_trip_ms)
        else:
            reaction = min(max(self.reported_ms, elapsed - allowed), elapsed)
        evidence = elapsed, allowed, self.reported_ms, self.round_trip_ms
        return Grab(seat, self.card, max(reaction, 0), self.arrived_at, *evidence)
