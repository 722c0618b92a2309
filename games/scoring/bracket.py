"""A knockout's tree of tables, and who has got how far in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.scoring.played import Field, RoundResult, TableResult
from games.scoring.points import place_at
from games.scoring.seating import deal, tables_needed


@dataclass(frozen=True)
class Slot:
    """A table's position in the bracket, whether or not anyone sits there yet."""

    feeders: tuple[int, ...]  # indexes into the round before; none in the first round
    players: tuple[int | None, ...]  # one for each feeder; None if unknown, or if nobody came
    table: int | None  # an index into the round's tables; None if unpaired, a bye or empty
    winner: int | None
    decided: bool  # decided with no winner: nobody goes on


Bracket = tuple[tuple[Slot, ...], ...]


def layout(entrants: int, table_size: int) -> list[list[list[int]]]:
    """For each round, each table's sources: seeds from 0, then tables of the round before.

    Tables are in drawing order: those that feed the same table are neighbours.
    """
    rounds = []
    while entrants > 1:
        tables = tables_needed(entrants, table_size)
        if table_size == 2:
            # A power of two puts every bye in the first round.
            tables = 1 << (tables - 1).bit_length()
        # A table's winner takes over the rank of its best seed.
        rounds.append(deal(range(entrants), tables))
        entrants = tables

    for later in range(len(rounds) - 1, 0, -1):
        order = [source for table in rounds[later] for source in table]
        rounds[later - 1] = [rounds[later - 1][source] for source in order]
        position = {source: index for index, source in enumerate(order)}
        rounds[later] = [[position[source] for source in table] for table in rounds[later]]
    return rounds


def fill(field: Field, rounds: Sequence[RoundResult], table_size: int) -> Bracket:
    seed = {entrant: rank for rank, entrant in enumerate(field.entrants)}
    # Records are matched to slots by where a player started, not by who won, so a result that is
    # corrected after the next round was paired cannot break the bracket.
    branches = [{entrant} for entrant in field.entrants]
    arrivals: list[int | None] = list(field.entrants)
    bracket = []
    for index, tables in enumerate(layout(len(field.entrants), table_size)):
        round_ = rounds[index] if index < len(rounds) else None
        table_of = _table_numbers(round_)
        went_on = set(_table_numbers(rounds[index + 1])) if index + 1 < len(rounds) else set()
        branches = [set().union(*(branches[source] for source in each)) for each in tables]
        slots = []
        for sources, branch in zip(tables, branches, strict=True):
            paired = [player for player in branch if player in table_of]
            number = table_of[paired[0]] if paired else None
            if round_ and number is not None:
                table = round_.tables[number]
                decided, winner = table.finished, _winner(table, seed)
            else:
                decided, winner = round_ is not None, paired[0] if paired else None
            winner = min(branch & went_on, default=winner)
            players = tuple(arrivals[source] for source in sources)
            slots.append(Slot(tuple(sources) if index else (), players, number, winner, decided))
        arrivals = [slot.winner for slot in slots]
        bracket.append(tuple(slots))
    return tuple(bracket)


def _table_numbers(round_: RoundResult | None) -> dict[int, int | None]:
    if round_ is None:
        return {}
    tables = enumerate(round_.tables)
    seated = {player: number for number, table in tables for player in table.players}
    return {**dict.fromkeys(round_.byes), **seated}


def _winner(table: TableResult, seed: dict[int, int]) -> int | None:
    """Of joint firsts, the better seed."""
    if not table.finished:
        return None
    firsts = (seat.entrant for seat in table.present if place_at(table, seat) == 1)
    return min(firsts, key=seed.__getitem__, default=None)
