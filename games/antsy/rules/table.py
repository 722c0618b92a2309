"""Everything that a spectator can see, and a player's view of it."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from games.antsy.rules.board import Board
from games.antsy.rules.rondel import Rondel
from games.antsy.rules.ruleset import Ruleset
from games.antsy.rules.tiles import COUNTS, Tile, Tiles


class Invasion(NamedTuple):
    raider: int
    victim: int


class Ending(StrEnum):
    COLONY = "colony"
    ROUND_LIMIT = "round_limit"
    RESIGN = "resign"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Tabletop:
    ruleset: Ruleset
    players: int
    board: Board
    rondel: Rondel
    to_move: int | None = 0
    round: int = 0  # 0 is setup
    invasions: tuple[Invasion, ...] = ()
    discards: Tiles = ()
    finished: tuple[int, ...] = ()  # in order of finishing
    left: tuple[int, ...] = ()  # in order of leaving
    ending: Ending | None = None
    aborted: bool = False

    @property
    def in_setup(self) -> bool:
        return self.round == 0

    @property
    def staying(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if seat not in self.left)

    def rivals(self, seat: int) -> tuple[int, ...]:
        """The opponents whom this seat can still harm."""
        return tuple(s for s in self.staying if s != seat and s not in self.finished)

    def discarding(self, *tiles: Tile) -> "Tabletop":
        return replace(self, discards=self.discards + tiles)

    def without_invasions(self, ended: list[Invasion]) -> "Tabletop":
        if not ended:
            return self
        standing = tuple(invasion for invasion in self.invasions if invasion not in ended)
        return replace(self, invasions=standing).discarding(*[Tile.INVASION] * len(ended))


@dataclass(frozen=True)
class View:
    """All that one viewer may know. A spectator has no seat and no hand."""

    table: Tabletop
    seat: int | None
    hand: Tiles | None
    hand_sizes: tuple[int, ...]
    deck_size: int

    def unseen(self) -> list[Tile]:
        """The tiles of the deck and of the others' hands, in a fixed order."""
        left = Counter(COUNTS)
        left.subtract(tile for laid in self.table.board.tiles.values() for tile in laid.stack)
        left.subtract((self.hand or ()) + self.table.discards)
        left[Tile.INVASION] -= len(self.table.invasions)
        return list(left.elements())
