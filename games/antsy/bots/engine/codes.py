"""Tiles, cells, sides and moves as integers. A set of sides or of tiles is a bit mask."""

from games.antsy.rules import tiles
from games.antsy.rules.board import SIDES, Cell
from games.antsy.rules.tiles import Tile

TILES = tuple(Tile)
CODE = {tile: code for code, tile in enumerate(TILES)}
BARRACKS, DEAD_END = CODE[Tile.ARMY_BARRACKS], CODE[Tile.DEAD_END]
FOUR_WAY, THREE_WAY = CODE[Tile.FOUR_WAY], CODE[Tile.THREE_WAY]
CURVE, STRAIGHT = CODE[Tile.CURVE], CODE[Tile.STRAIGHT]
COLLAPSE, INFECTION = CODE[Tile.COLLAPSE], CODE[Tile.INFECTION]
POISON, INVASION = CODE[Tile.POISON], CODE[Tile.INVASION]
ALL_CHAMBERS = sum(1 << CODE[tile] for tile in tiles.CHAMBERS)
HAZARD_OF = {CODE[t]: CODE[hazard] for hazard, family in tiles.FAMILIES.items() for t in family}
UNHARMED = 0  # no hazard has this code

ROW = 1024  # no colony of 120 tiles is half as wide
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
_EXITS = ((NORTH, -ROW, SOUTH), (EAST, 1, WEST), (SOUTH, ROW, NORTH), (WEST, -1, EAST))
# For each set of sides: the way to each neighbour, and the side of it that faces back.
EXITS = tuple(tuple((way, back) for s, way, back in _EXITS if s & sides) for sides in range(16))

VERBS = (
    *("salvage", "repair", "repel", "dig_out", "lay", "harm", "invade"),
    *("raid", "discard", "forbid", "move_bug"),
)
SALVAGE, REPAIR, REPEL, DIG_OUT, LAY, HARM, INVADE, RAID, DISCARD, FORBID, MOVE_BUG = range(11)

# Verb, tile, target (a cell, seat, segment or the tile given), openings, and the cell to infect.
Move = tuple[int, int, int, int, int]
NOWHERE = 0  # the middle of the mat
# Tile, openings, whether face down, and hazard.
Piece = tuple[int, int, bool, int]


def tile_mask(codes: tuple[int, ...]) -> int:
    return sum(1 << code for code in set(codes))


def cell_code(cell: Cell) -> int:
    return cell[1] * ROW + cell[0]


def cell_at(code: int) -> Cell:
    y, x = divmod(code + ROW // 2, ROW)
    return x - ROW // 2, y


def sides_code(sides: str) -> int:
    return sum(1 << SIDES.index(side) for side in sides)


def sides_named(code: int) -> str:
    return "".join(side for index, side in enumerate(SIDES) if code >> index & 1)


def _fits(tile: Tile) -> tuple[tuple[int, ...], ...]:
    shapes = [sides_code(sides) for sides in tiles.ORIENTATIONS.get(tile, ())]
    return tuple(
        tuple(shape for shape in shapes if shape & needed == needed and not shape & shut & ~needed)
        for shut in range(16)
        for needed in range(16)
    )


# FITS[tile][shut << 4 | needed] is every way to turn the tile on such a cell.
FITS = tuple(_fits(tile) for tile in TILES)
