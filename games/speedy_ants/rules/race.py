"""A live match: its position, and how far the present phase has got."""

from dataclasses import dataclass, field
from enum import StrEnum

from games.speedy_ants.rules.position import Position
from games.speedy_ants.rules.table import Tabletop
from games.speedy_ants.rules.verdict import Grab, Verdict

READY_MS = 60_000
TOURNAMENT_READY_MS = 120_000  # a phone may have gone to sleep between rounds
COUNTDOWN_MS = 3000
ROUND_MS = 20_000
HOLD_MS = 15_000
ABSENCE_MS = 60_000
DEFAULT_PAUSE_MS, PAUSES_MS = 2000, range(200, 10_001)


class Phase(StrEnum):
    READY = "ready"
    QUEUED = "queued"  # everybody is ready and the site has no room yet, or a stop is planned
    COUNTDOWN = "countdown"
    RACE = "race"
    PAUSE = "pause"
    HELD = "held"  # waiting for players whom an outage cut off
    OVER = "over"


@dataclass
class Race:
    position: Position
    pause_ms: int
    bots: list[int]  # the seats of the site's bots
    since: int  # when the phase began
    phase: Phase = Phase.READY
    ready: list[int] = field(default_factory=list)
    grabs: list[Grab] = field(default_factory=list)  # secret until the verdict
    coming: list[Grab] = field(default_factory=list)  # bots' grabs whose moment is still ahead
    verdict: Verdict | None = None  # the latest
    in_tournament: bool = False  # then whoever is not ready forfeits, and the rest play on
    stopped_until: int | None = None  # while it is queued for a planned stop

    @property
    def table(self) -> Tabletop:
        return self.position.table

    @property
    def people(self) -> list[int]:
        """The seats that play through a socket."""
        return [seat for seat in self.table.staying if seat not in self.bots]

    @property
    def undecided_bots(self) -> list[int]:
        decided = {grab.seat for grab in (*self.grabs, *self.coming)}
        return [seat for seat in self.bots if self.phase == Phase.RACE and seat not in decided]

    @property
    def is_queued(self) -> bool:
        return self.phase == Phase.QUEUED

    @property
    def is_under_way(self) -> bool:
        return self.phase == Phase.COUNTDOWN or self.table.round > 0

    @property
    def deadline(self) -> int | None:
        """When the phase ends at the latest. It is public, so it ignores the secret grabs."""
        lengths = {
            Phase.READY: TOURNAMENT_READY_MS if self.in_tournament else READY_MS,
            Phase.COUNTDOWN: COUNTDOWN_MS,
            Phase.RACE: ROUND_MS,
            Phase.PAUSE: self.pause_ms,
            Phase.HELD: HOLD_MS,
        }
        return self.since + lengths[self.phase] if self.phase in lengths else None

    @property
    def timed_since(self) -> int | None:
        return self.since if self.phase == Phase.RACE else None

    def grab_of(self, seat: int | None) -> Grab | None:
        return next((grab for grab in self.grabs if grab.seat == seat), None)
