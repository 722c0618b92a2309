"""What players may see: the tabletop, one player's view of it, and their turn so far."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from games.antsy.rules.board import Board
from games.antsy.rules.ruleset import Allowance, Rondel, Ruleset, Segment
from games.antsy.rules.steps import MoveBug, Step
from games.antsy.rules.tiles import COUNTS, Tile, Tiles, without
from games.core.errors import IllegalStep
from games.core.places import shared_places
from games.core.translation import gettext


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


@dataclass(frozen=True)
class Draft:
    """A turn in the making. It holds nothing that its player may not see."""

    table: Tabletop
    seat: int
    hand: Tiles
    steps: tuple[Step, ...] = ()
    actions_left: tuple[Allowance, ...] = ()

    @classmethod
    def begin(cls, view: View) -> "Draft":
        if view.seat is None or view.hand is None or view.seat != view.table.to_move:
            raise ValueError("Only the player to move can begin a turn.")
        return cls(view.table, view.seat, view.hand)

    @property
    def board(self) -> Board:
        return self.table.board

    @property
    def segment(self) -> Segment | None:
        if self.steps and isinstance(first := self.steps[0], MoveBug):
            return self.table.ruleset.segment(first.to)
        return None

    def seen_from(self, view: View) -> View:
        """The view that this draft began with, as it looks now."""
        sizes = list(view.hand_sizes)
        sizes[self.seat] = len(self.hand)
        return replace(view, table=self.table, hand=self.hand, hand_sizes=tuple(sizes))

    def spending(self, tile: Tile) -> "Draft":
        if tile not in self.hand:
            detail = gettext("You have no %(tile)s tile in your hand.")
            raise IllegalStep("tile_not_in_hand", detail % {"tile": tile.label})
        return replace(self, hand=without(self.hand, tile))

    def with_table(self, table: Tabletop) -> "Draft":
        return replace(self, table=table)

    def with_board(self, board: Board, discarding: Tiles = ()) -> "Draft":
        discards = self.table.discards + discarding
        return self.with_table(replace(self.table, board=board, discards=discards))


def places(table: Tabletop) -> tuple[int, ...]:
    """Each seat's place, were the match to end as it stands."""
    return shared_places([_score(table, seat) for seat in range(table.players)])


def places_when_stopped(table: Tabletop) -> tuple[int, ...]:
    """Like `places`, but fair to a match that a time limit stops during setup."""
    if table.ending or not table.in_setup:
        return places(table)
    # An unsettled hill has no open end, so the usual order would reward holding things up.
    seats = range(table.players)
    return shared_places([_score(table, seat) if seat in table.left else (0,) for seat in seats])


def _score(table: Tabletop, seat: int) -> tuple[int, ...]:
    if seat in table.finished:
        return 0, table.finished.index(seat)
    if seat in table.left:
        return 2, -table.left.index(seat)
    board = table.board
    invaded = sum(invasion.victim == seat for invasion in table.invasions)
    return 1, -len(board.chambers(seat)), board.open_ends(seat) + board.covered(seat) + invaded
