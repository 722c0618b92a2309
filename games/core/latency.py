"""How much of a connection's delay a live game refunds."""

from collections.abc import Sequence
from statistics import median

PINGS_COUNTED = 5
SLACK_MS = 80
MAX_ALLOWANCE_MS = 300
# A reveal held up for longer may have been seen in another tab, so the timer is already running.
LATEST_FRESH_MS = 500
TOLERATED_MS = 20  # of the server's own delay, where it decides nothing
NOISE_MS = 5  # an idle server reads as this late, since its timers are no finer


def round_trip(pings_ms: Sequence[float]) -> int:
    """From a socket's measured pings, oldest first."""
    return round(median(pings_ms[-PINGS_COUNTED:])) if pings_ms else 0


def allowance(round_trip_ms: int) -> int:
    return min(MAX_ALLOWANCE_MS, round_trip_ms + SLACK_MS)


def unrefunded(round_trip_ms: int) -> int:
    """The lag beyond the largest refund, which adds to each of a player's reaction times."""
    return max(round_trip_ms - MAX_ALLOWANCE_MS, 0)
