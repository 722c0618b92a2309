"""Boards written as text, for illustrations and tests.

    E ┬ ┐!      ─ │ ┌ ┐ └ ┘ ├ ┤ ┬ ┴ ┼   tunnels
    . │ x       E L W F Q A D           chambers, in lower case when face down
    # ^0 #      x   a dead end          !   after a tile: covered by its hazard
                ^0 >1 v2 <3   the north, east, south and west hills, with their seats

Cells are separated by spaces, and `.` and `#` are empty. The first hill fixes the coordinates.
"""

from games.antsy.rules.board import HILLS_FOR_PLAYERS, OPPOSITE, Board, Cell, Laid, neighbour
from games.antsy.rules.tiles import CHAMBERS, FAMILIES, ORIENTATIONS, Tile

_HILLS = {"^": "north", ">": "east", "v": "south", "<": "west"}
_ENDS = {**dict(zip("ELWFQAD", CHAMBERS, strict=True)), "X": Tile.DEAD_END}
_TUNNELS = dict(
    zip("─│┌┐└┘├┤┬┴┼", "EW NS ES SW NE NW NES NSW ESW NEW NESW".split(), strict=True)  # noqa: SIM905
)


def read_diagram(text: str, players: int = 2) -> Board:
    rows = (line.split() for line in text.strip().splitlines())
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    board = Board(HILLS_FOR_PLAYERS[players], {})
    drawn_hills = {_HILLS[mark[0]]: at for at, mark in marks.items() if mark[0] in _HILLS}
    for name, at in drawn_hills.items():
        board = board.with_settler(name, int(marks[at][1]))

    name, (x0, y0) = next(iter(drawn_hills.items()))
    x1, y1 = next(hill.cell for hill in board.hills if hill.name == name)
    unplaced = {
        (x - x0 + x1, y - y0 + y1): mark
        for (x, y), mark in marks.items()
        if mark[0] not in (".", "#", *_HILLS)
    }

    # A tile's owner, and the way that a chamber faces, follow from the pathway that reaches it.
    pathways = [(hill.cell, hill.opens, hill.seat) for hill in board.hills if hill.seat is not None]
    tiles: dict[Cell, Laid] = {}
    while pathways:
        source, side, seat = pathways.pop()
        if mark := unplaced.pop(cell := neighbour(source, side), ""):
            tiles[cell] = _laid(mark, seat, OPPOSITE[side])
            pathways += [(cell, onward, seat) for onward in tiles[cell].openings]
    if unplaced:
        raise ValueError(f"No pathway reaches {unplaced}.")
    return Board(board.hills, tiles)


def _laid(mark: str, seat: int, entrance: str) -> Laid:
    if openings := _TUNNELS.get(mark[0]):
        tile = next(tile for tile, shapes in ORIENTATIONS.items() if openings in shapes)
    else:
        tile, openings = _ENDS[mark[0].upper()], entrance
    hazard = next(hazard for hazard, family in FAMILIES.items() if tile in family)
    face_down = tile in CHAMBERS and mark[0].islower()
    return Laid(seat, tile, openings, face_down, hazard if mark.endswith("!") else None)
