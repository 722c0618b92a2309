"""How many tables a field needs, and who sits where at one."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from games.scoring.played import TableResult
from games.scoring.results import Card, Cards, ResultKind


def require_table_size(table_size: int) -> None:
    if table_size < 2:
        raise ValueError("A table seats at least two.")


def tables_needed(players: int, table_size: int) -> int:
    return -(-players // table_size)


def deal(seeds: Sequence[int], tables: int) -> list[list[int]]:
    """Deals in snake order, so that tables are equally strong. Top seeds get the smaller ones."""
    dealt: list[list[int]] = [[] for _ in range(tables)]
    for lap, start in enumerate(range(0, len(seeds), tables)):
        row = seeds[start : start + tables]
        backwards = lap % 2 == 1 or len(row) < tables
        for table, seed in zip(dealt[::-1] if backwards else dealt, row, strict=False):
            table.append(seed)
    return dealt


def first_moves_ahead(card: Card) -> Fraction:
    """How many more first moves an entrant has had than their share."""
    return sum(((seat == 0) - Fraction(1, size) for seat, size in _seats_had(card)), Fraction(0))


def seated(players: Iterable[int], cards: Cards, rng: Random) -> TableResult:
    """Whoever is owed the first move gets it. Of the rest, those who had late seats sit early."""

    def claim_to_start(player: int) -> tuple[Fraction, list[bool]]:
        latest_first = [seat == 0 for seat, _ in reversed(_seats_had(cards[player]))]
        return first_moves_ahead(cards[player]), latest_first

    def lateness(player: int) -> Fraction:
        had = _seats_had(cards[player])
        return sum((Fraction(seat, size - 1) - Fraction(1, 2) for seat, size in had), Fraction(0))

    order = list(players)
    rng.shuffle(order)
    order.sort(key=lateness, reverse=True)
    first = min(order, key=claim_to_start)
    return TableResult.of([first, *(player for player in order if player != first)])


def _seats_had(card: Card) -> list[tuple[int, int]]:
    """The seat and the table's size, for each game played."""
    return [
        (result.seat, len(result.meetings) + 1)
        for result in card
        if result.kind == ResultKind.PLAYED and result.seat is not None
    ]
