"""The hills and the tiles on the square grid, where x grows east and y grows south."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from games.antsy.rules.tiles import CHAMBERS, Tile, Tiles
from games.core.translation import gettext_noop

SIDES = "NESW"
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
SIDE_NAMES = {
    "N": gettext_noop("north"),
    "E": gettext_noop("east"),
    "S": gettext_noop("south"),
    "W": gettext_noop("west"),
}
_OFFSETS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

Cell = tuple[int, int]


class Hill(NamedTuple):
    name: str
    cell: Cell
    opens: str
    seat: int | None = None


_FOUR_HILLS = (
    Hill("north", (0, -1), "N"),
    Hill("east", (1, 0), "E"),
    Hill("south", (0, 1), "S"),
    Hill("west", (-1, 0), "W"),
)
_THREE_HILLS = (Hill("north", (0, -1), "N"), Hill("east", (1, 1), "E"), Hill("west", (-1, 1), "W"))
HILLS_FOR_PLAYERS = {2: _FOUR_HILLS, 3: _THREE_HILLS, 4: _FOUR_HILLS}
HILL_NAMES = tuple(hill.name for hill in _FOUR_HILLS)


def neighbour(cell: Cell, side: str) -> Cell:
    dx, dy = _OFFSETS[side]
    return cell[0] + dx, cell[1] + dy


def on_mat(cell: Cell) -> bool:
    return abs(cell[0]) <= 1 and abs(cell[1]) <= 1


def distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def in_order(sides: str) -> str:
    return "".join(side for side in SIDES if side in sides)


class Laid(NamedTuple):
    seat: int
    tile: Tile
    openings: str
    face_down: bool = False
    hazard: Tile | None = None

    @property
    def counts(self) -> bool:
        return self.tile in CHAMBERS and not self.face_down and self.hazard is None

    @property
    def stack(self) -> Tiles:
        return (self.tile, self.hazard) if self.hazard else (self.tile,)


class Claim(NamedTuple):
    """An empty cell's owner, and the sides on which pathways wait to be met."""

    seat: int
    sides: str


class _Tally(NamedTuple):
    chambers: frozenset[Tile]
    covered: int

    def adding(self, laid: Laid) -> "_Tally":
        if laid.hazard:
            return _Tally(self.chambers, self.covered + 1)
        return _Tally(self.chambers | {laid.tile}, self.covered) if laid.counts else self


_NOTHING = _Tally(frozenset(), 0)


@dataclass(frozen=True)
class Board:
    hills: tuple[Hill, ...]
    tiles: Mapping[Cell, Laid]

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", MappingProxyType(dict(self.tiles)))

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.hills, dict(self.tiles))  # a read-only mapping does not pickle

    @cached_property
    def claims(self) -> Mapping[Cell, Claim]:
        claims: dict[Cell, Claim] = {}
        for hill in self.hills:
            if hill.seat is not None:
                self._add_claims(claims, hill.cell, hill.seat, hill.opens)
        for cell, laid in self.tiles.items():
            self._add_claims(claims, cell, laid.seat, laid.openings)
        return MappingProxyType(claims)

    @cached_property
    def _tallies(self) -> Mapping[int, _Tally]:
        tallies: dict[int, _Tally] = {}
        for laid in self.tiles.values():
            tallies[laid.seat] = tallies.get(laid.seat, _NOTHING).adding(laid)
        return tallies

    def colony(self, seat: int) -> dict[Cell, Laid]:
        return {cell: laid for cell, laid in self.tiles.items() if laid.seat == seat}

    def claims_of(self, seat: int) -> dict[Cell, Claim]:
        return {cell: claim for cell, claim in self.claims.items() if claim.seat == seat}

    def open_ends(self, seat: int) -> int:
        return sum(len(claim.sides) for claim in self.claims.values() if claim.seat == seat)

    def chambers(self, seat: int) -> frozenset[Tile]:
        """The kinds of chamber that count in this colony."""
        return self._tallies.get(seat, _NOTHING).chambers

    def covered(self, seat: int) -> int:
        return self._tallies.get(seat, _NOTHING).covered

    def is_complete(self, seat: int) -> bool:
        has_all = len(self.chambers(seat)) == len(CHAMBERS)
        return has_all and not self.open_ends(seat) and not self.covered(seat)

    def holds_together_without(self, cell: Cell) -> bool:
        """Whether the colony's other tiles would still reach its hill."""
        seat = self.tiles[cell].seat
        unreached = self.colony(seat)
        del unreached[cell]
        frontier = [neighbour(hill.cell, hill.opens) for hill in self.hills if hill.seat == seat]
        while frontier:
            here = frontier.pop()
            if laid := unreached.pop(here, None):
                frontier += (neighbour(here, side) for side in laid.openings)
        return not unreached

    def with_tile(self, cell: Cell, laid: Laid) -> "Board":
        board = Board(self.hills, {**self.tiles, cell: laid})
        if cell not in self.tiles:
            # Laying is the commonest step, so it carries the claims and counts forward.
            claims = {at: claim for at, claim in self.claims.items() if at != cell}
            board._add_claims(claims, cell, laid.seat, laid.openings)
            tally = self._tallies.get(laid.seat, _NOTHING).adding(laid)
            tallies = {**self._tallies, laid.seat: tally}
            vars(board).update(claims=MappingProxyType(claims), _tallies=tallies)
        return board

    def with_hazard(self, cell: Cell, hazard: Tile) -> "Board":
        return self.with_tile(cell, self.tiles[cell]._replace(hazard=hazard))

    def without_tile(self, cell: Cell) -> "Board":
        return Board(self.hills, {at: laid for at, laid in self.tiles.items() if at != cell})

    def with_settler(self, hill_name: str, seat: int) -> "Board":
        hills = tuple(h._replace(seat=seat) if h.name == hill_name else h for h in self.hills)
        return Board(hills, self.tiles)

    def without_colony(self, seat: int) -> "Board":
        hills = tuple(h._replace(seat=None) if h.seat == seat else h for h in self.hills)
        return Board(hills, {at: laid for at, laid in self.tiles.items() if laid.seat != seat})

    def _add_claims(self, claims: dict[Cell, Claim], cell: Cell, seat: int, openings: str) -> None:
        for side in openings:
            target = neighbour(cell, side)
            if target not in self.tiles and not on_mat(target):
                sides = OPPOSITE[side]
                if target in claims:
                    sides = in_order(claims[target].sides + sides)
                claims[target] = Claim(seat, sides)
