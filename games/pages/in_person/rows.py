"""A round's tables and the standings, with the people in them."""

from itertools import repeat
from typing import NamedTuple

from django.http import HttpRequest

from accounts.models import User
from games.models import Entrant, Round, Table
from games.models.tournament import NamedPlayer
from games.queries.tournaments import LoadedTournament
from games.scoring.scoresheet import Line


class SeatRow(NamedTuple):
    player: User | NamedPlayer
    place: int | None


class Seating(NamedTuple):
    round: Round
    tables: list[tuple[Table, list[SeatRow]]]
    byes: list[User | NamedPlayer]

    @property
    def waiting(self) -> list[tuple[Table, list[SeatRow]]]:
        return [each for each in self.tables if each[0].places is None]

    @property
    def settled(self) -> list[tuple[Table, list[SeatRow]]]:
        return [each for each in self.tables if each[0].places is not None]


def asked_round(request: HttpRequest, loaded: LoadedTournament) -> Round | None:
    """By default the latest."""
    by_number = {str(each.number): each for each in loaded.rounds}
    return by_number.get(request.GET.get("round", "")) or next(reversed(loaded.rounds), None)


def seating(loaded: LoadedTournament, round_: Round | None) -> Seating | None:
    if round_ is None:
        return None
    tables = list(round_.tables.all())
    found = loaded.entrants([*round_.byes, *(key for table in tables for key in table.players)])
    seated = [
        (table, list(map(SeatRow, players, table.places or repeat(None))))
        for table in tables
        for players in [[found[key].player for key in table.players]]
    ]
    return Seating(round_, seated, [found[key].player for key in round_.byes])


def standings(loaded: LoadedTournament, most: int | None = None) -> list[tuple[Line, Entrant]]:
    lines = loaded.sheet.lines(0, most)
    found = loaded.entrants(line.entrant for line in lines)
    return [(line, found[line.entrant]) for line in lines if line.entrant in found]
