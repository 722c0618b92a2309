"""From what the server measured and the client reported, to the reaction that counts."""

from typing import NamedTuple

from games.core.latency import MAX_ALLOWANCE_MS, allowance
from games.speedy_ants.rules.verdict import Grab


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
