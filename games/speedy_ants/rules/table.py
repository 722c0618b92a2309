"""What lies face up, which is the same for every player and spectator."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from games.core.places import shared_places
from games.speedy_ants.rules.cards import COLOURS, colour_of

PLAYERS = range(2, 7)
ANTS_OF_A_COLOUR = 5


class Count(StrEnum):
    """Whose ants are added to the revealed one."""

    TABLE = "table"
    OWN = "own"


class Ending(StrEnum):
    SEVEN_COLOURS = "seven_colours"
    FIVE_OF_A_COLOUR = "five_of_a_colour"
    LAST_ANT = "last_ant"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    NOT_READY = "not_ready"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Tabletop:
    count: Count
    anthill: tuple[int, ...]
    won: tuple[tuple[int, ...], ...]  # by seat
    round: int = 0
    ant: int | None = None  # the one being raced for
    left: tuple[int, ...] = ()  # seats, in the order of leaving
    ending: Ending | None = None

    @property
    def players(self) -> int:
        return len(self.won)

    @property
    def is_solo(self) -> bool:
        return self.players == 1

    @property
    def staying(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.left]

    @property
    def aborted(self) -> bool:
        return self.ending in (Ending.NOT_READY, Ending.ABANDONED) or not self.staying

    def left_by(self, seat: int) -> "Tabletop":
        return replace(self, left=(*self.left, seat))

    def target(self, seat: int) -> int:
        """The card that this seat should grab."""
        assert self.ant is not None
        piles = self.won if self.count == Count.TABLE else [self.won[seat]]
        colour = colour_of(self.ant)
        return self.ant + sum(colour_of(ant) == colour for pile in piles for ant in pile)

    def winning_set(self, seat: int) -> Ending | None:
        if self.is_solo:
            return None
        by_colour = Counter(map(colour_of, self.won[seat]))
        if len(by_colour) == len(COLOURS):
            return Ending.SEVEN_COLOURS
        return Ending.FIVE_OF_A_COLOUR if ANTS_OF_A_COLOUR in by_colour.values() else None

    def places(self) -> tuple[int, ...]:
        """Each seat's place, were the match to end as it stands."""
        return shared_places([self._score(seat) for seat in range(self.players)])

    def _score(self, seat: int) -> tuple[int, int]:
        if seat in self.left:
            return 2, -self.left.index(seat)
        return 0 if self.winning_set(seat) else 1, -len(self.won[seat])
