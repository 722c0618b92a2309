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
    late_ms: int = 0  # the most of `elapsed_ms` that the server's own delays can account for

    def credited_to(self, seat: int) -> Grab:
        reaction = self._reaction(self.elapsed_ms)
        doubt = reaction - self._reaction(self.elapsed_ms - self.late_ms)
        timing = self.elapsed_ms, allowance(self.round_trip_ms), self.reported_ms
        return Grab(seat, self.card, reaction, self.arrived_at, *timing, self.round_trip_ms, doubt)

    def _reaction(self, elapsed: int) -> int:
        if self.reported_ms is None:
            return max(elapsed - min(MAX_ALLOWANCE_MS, self.round_trip_ms), 0)
        return max(min(max(self.reported_ms, elapsed - allowance(self.round_trip_ms)), elapsed), 0)
