"""Who is in a tournament, and the rounds played so far. Entrants are numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Field:
    """Everyone who ever entered, best seed first. Those who leave stay in `entrants`."""

    entrants: tuple[int, ...]
    withdrawn: frozenset[int] = frozenset()
    disqualified: frozenset[int] = frozenset()

    @property
    def active(self) -> tuple[int, ...]:
        gone = self.withdrawn | self.disqualified
        return tuple(entrant for entrant in self.entrants if entrant not in gone)


@dataclass(frozen=True)
class SeatResult:
    """Only the order of places counts, and a no-show's place is ignored."""

    entrant: int
    place: int | None = None
    forfeited: bool = False


@dataclass(frozen=True)
class TableResult:
    """The first seat moves first."""

    seats: tuple[SeatResult, ...]

    @classmethod
    def of(cls, players: Iterable[int]) -> "TableResult":
        return cls(tuple(SeatResult(player) for player in players))

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seat.entrant for seat in self.seats)

    @property
    def present(self) -> tuple[SeatResult, ...]:
        return tuple(seat for seat in self.seats if not seat.forfeited)

    @property
    def finished(self) -> bool:
        """Someone who came alone needs no place."""
        present = self.present
        return len(present) < 2 or all(seat.place is not None for seat in present)


@dataclass(frozen=True)
class RoundResult:
    """An entrant whom it does not name was absent."""

    tables: tuple[TableResult, ...] = ()
    byes: tuple[int, ...] = ()
    late_credits: tuple[int, ...] = ()

    @property
    def finished(self) -> bool:
        return all(table.finished for table in self.tables)


def require_finished(rounds: Sequence[RoundResult]) -> None:
    if not all(round_.finished for round_ in rounds):
        raise ValueError("The next round depends on a table that has not finished.")
