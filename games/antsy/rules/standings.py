"""Who is placed where."""

from games.antsy.rules.table import Tabletop
from games.core.places import shared_places


def places(table: Tabletop) -> tuple[int, ...]:
    """Each seat's place, were the match to end as it stands."""
    return shared_places([_score(table, seat) for seat in range(table.players)])


def places_when_stopped(table: Tabletop) -> tuple[int, ...]:
    """Likewise, but fair to a match that a time limit stops during setup."""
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
