"""The hills and the tiles on the grid, and what follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from games.rules.antsy.grid import OPPOSITE, Cell, Hill, neighbour, on_mat
from games.rules.antsy.tiles import CHAMBERS, Tile, Tiles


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
        pathways = [(h.cell, h.seat, h.opens) for h in self.hills if h.seat is not None]
        pathways += [(cell, laid.seat, laid.openings) for cell, laid in self.tiles.items()]
        claims: dict[Cell, Claim] = {}
        for cell, seat, openings in pathways:
            for side in openings:
                target = neighbour(cell, side)
                if target not in self.tiles and not on_mat(target):
                    waiting = claims[target].sides if target in claims else ""
                    claims[target] = Claim(seat, waiting + OPPOSITE[side])
        return MappingProxyType(claims)

    def colony(self, seat: int) -> dict[Cell, Laid]:
        return {cell: laid for cell, laid in self.tiles.items() if laid.seat == seat}

    def claims_of(self, seat: int) -> dict[Cell, Claim]:
        return {cell: claim for cell, claim in self.claims.items() if claim.seat == seat}

    def open_ends(self, seat: int) -> int:
        return sum(len(claim.sides) for claim in self.claims_of(seat).values())

    def chambers(self, seat: int) -> frozenset[Tile]:
        """The kinds of chamber that count in this colony."""
        return frozenset(laid.tile for laid in self.colony(seat).values() if laid.counts)

    def covered(self, seat: int) -> int:
        return sum(laid.hazard is not None for laid in self.colony(seat).values())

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
        return Board(self.hills, {**self.tiles, cell: laid})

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
