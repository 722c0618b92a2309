"""Points by place. A table counts as a game against each of the others, worth one point in all."""

from fractions import Fraction

from games.scoring.played import SeatResult, TableResult

WIN, DRAW, LOSS = Fraction(1), Fraction(1, 2), Fraction(0)


def against(seat: SeatResult, other: SeatResult) -> Fraction:
    """What `seat` made against `other` at a finished table."""
    if seat.forfeited:
        return LOSS
    if other.forfeited:
        return WIN
    assert seat.place is not None
    assert other.place is not None
    if seat.place == other.place:
        return DRAW
    return WIN if seat.place < other.place else LOSS


def points_at(table: TableResult, seat: SeatResult) -> Fraction:
    """1 for first, 0 for last and even steps between, with tied places shared."""
    others = [other for other in table.seats if other.entrant != seat.entrant]
    return sum((against(seat, other) for other in others), LOSS) / len(others)


def place_at(table: TableResult, seat: SeatResult) -> int:
    """1, 2, 2, 4, however the places were numbered."""
    return 1 + sum(against(seat, other) == LOSS for other in table.present if other != seat)
