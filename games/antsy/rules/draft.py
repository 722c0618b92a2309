"""A turn in the making. It holds nothing that its player may not see."""

from dataclasses import dataclass, replace

from games.antsy.rules.board import Board
from games.antsy.rules.ruleset import Allowance, Segment
from games.antsy.rules.steps import MoveBug, Step
from games.antsy.rules.table import Tabletop, View
from games.antsy.rules.tiles import Tile, Tiles, without
from games.core.errors import IllegalStep
from games.core.translation import gettext


@dataclass(frozen=True)
class Draft:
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
