"""One seat's tiles, with its claims and counts kept up to date."""

from games.antsy.bots.engine.codes import (
    ALL_CHAMBERS,
    CURVE,
    DEAD_END,
    EAST,
    EXITS,
    NORTH,
    ROW,
    SOUTH,
    STRAIGHT,
    WEST,
    Piece,
)

# Every cell that is not free: the seat that claims it, or SOLID for a tile or the mat.
Ground = dict[int, int]
SOLID = -1


class Colony:
    """`put` and `lift` change it and the ground, so copy both first."""

    __slots__ = ("bends", "chambers", "claims", "covered", "entrance", "pieces", "plugs", "seat")

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.entrance = 0  # the cell that the hill opens on
        self.pieces: dict[int, Piece] = {}
        self.claims: dict[int, int] = {}  # the sides on which pathways wait
        self.chambers = 0  # a bit mask of the chambers that count
        self.covered: tuple[int, ...] = ()
        self.plugs = 0  # unharmed dead ends and face-down chambers
        self.bends = 0  # unharmed straights and curves

    def copy(self) -> "Colony":
        twin = Colony.__new__(Colony)
        twin.seat, twin.entrance = self.seat, self.entrance
        twin.pieces, twin.claims = self.pieces.copy(), self.claims.copy()
        twin.chambers, twin.covered = self.chambers, self.covered
        twin.plugs, twin.bends = self.plugs, self.bends
        return twin

    @property
    def missing(self) -> int:
        return ALL_CHAMBERS & ~self.chambers

    @property
    def is_complete(self) -> bool:
        return self.chambers == ALL_CHAMBERS and not self.claims and not self.covered

    def put(self, ground: Ground, cell: int, piece: Piece) -> None:
        tile, openings, face_down, hazard = piece
        claims = self.claims
        self.pieces[cell], ground[cell] = piece, SOLID
        for way, back in EXITS[openings & ~claims.pop(cell)]:
            claims[cell + way] = claims.get(cell + way, 0) | back
            ground[cell + way] = self.seat
        if hazard:
            self.covered += (cell,)
        elif face_down or tile == DEAD_END:
            self.plugs += 1
        elif tile in (CURVE, STRAIGHT):
            self.bends += 1
        else:
            self.chambers |= 1 << tile & ALL_CHAMBERS

    def lift(self, ground: Ground, cell: int) -> Piece:
        tile, openings, face_down, hazard = piece = self.pieces.pop(cell)
        claims, joined = self.claims, openings & solid_sides(ground, cell)
        claims[cell], ground[cell] = joined, self.seat
        for way, back in EXITS[openings & ~joined]:
            claims[cell + way] &= ~back
            if not claims[cell + way]:
                del claims[cell + way], ground[cell + way]
        if hazard:
            self.covered = tuple(other for other in self.covered if other != cell)
        elif face_down or tile == DEAD_END:
            self.plugs -= 1
        elif tile in (CURVE, STRAIGHT):
            self.bends -= 1
        else:
            self.chambers &= ~(1 << tile)
        return piece

    def holds_together_without(self, cell: int) -> bool:
        unreached = self.pieces.copy()
        del unreached[cell]
        frontier = [self.entrance]
        while frontier:
            if piece := unreached.pop(here := frontier.pop(), None):
                frontier += [here + way for way, _ in EXITS[piece[1]]]
        return not unreached


def solid_sides(ground: Ground, cell: int) -> int:
    at = ground.get
    return (
        (at(cell - ROW) == SOLID and NORTH)
        | (at(cell + 1) == SOLID and EAST)
        | (at(cell + ROW) == SOLID and SOUTH)
        | (at(cell - 1) == SOLID and WEST)
    )


def shut_sides(ground: Ground, cell: int, seat: int) -> int:
    """The sides that face a tile, the mat or an opponent's claim."""
    at = ground.get
    return (
        (at(cell - ROW, seat) != seat and NORTH)
        | (at(cell + 1, seat) != seat and EAST)
        | (at(cell + ROW, seat) != seat and SOUTH)
        | (at(cell - 1, seat) != seat and WEST)
    )
