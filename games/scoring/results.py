"""Each entrant's results, round by round: a row of the crosstable."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from games.scoring.played import Field, RoundResult, SeatResult, TableResult
from games.scoring.points import DRAW, LOSS, WIN, against, place_at, points_at


class ResultKind(StrEnum):
    PLAYED = "played"
    PLAYING = "playing"
    WALKOVER = "walkover"  # nobody else came
    FORFEIT = "forfeit"
    BYE = "bye"
    LATE_CREDIT = "late_credit"
    ABSENT = "absent"


@dataclass(frozen=True)
class Meeting:
    opponent: int
    score: Fraction | None  # 1, 1/2 or 0 against this opponent; None while playing
    played: bool  # False if either of them forfeited


@dataclass(frozen=True)
class Result:
    kind: ResultKind
    points: Fraction = LOSS
    meetings: tuple[Meeting, ...] = ()
    table: int | None = None  # an index into the round's tables
    seat: int | None = None  # 0 moved first
    place: int | None = None


Card = tuple[Result, ...]
Cards = Mapping[int, Card]
_ABSENT = Result(ResultKind.ABSENT)


def cards_of(field: Field, rounds: Sequence[RoundResult]) -> Cards:
    by_round = [dict(_results(round_)) for round_ in rounds]
    # Someone who has been struck from the field still counts for their opponents.
    everyone = set(field.entrants).union(*by_round)
    return {
        entrant: tuple(results.get(entrant, _ABSENT) for results in by_round)
        for entrant in everyone
    }


def total(card: Iterable[Result]) -> Fraction:
    return sum((result.points for result in card), LOSS)


def _results(round_: RoundResult) -> Iterator[tuple[int, Result]]:
    for entrant in round_.late_credits:
        yield entrant, Result(ResultKind.LATE_CREDIT, DRAW)
    for entrant in round_.byes:
        yield entrant, Result(ResultKind.BYE, WIN)
    for number, table in enumerate(round_.tables):
        for seat in table.seats:
            yield seat.entrant, _result_at(table, seat, number)


def _result_at(table: TableResult, seat: SeatResult, number: int) -> Result:
    known = seat.forfeited or table.finished
    meetings = tuple(
        Meeting(
            other.entrant,
            against(seat, other) if known else None,
            played=not (seat.forfeited or other.forfeited),
        )
        for other in table.seats
        if other.entrant != seat.entrant
    )
    index = table.seats.index(seat)
    if seat.forfeited:
        return Result(ResultKind.FORFEIT, LOSS, meetings, number, index)
    if not known:
        return Result(ResultKind.PLAYING, LOSS, meetings, number, index)
    kind = ResultKind.PLAYED if len(table.present) > 1 else ResultKind.WALKOVER
    return Result(kind, points_at(table, seat), meetings, number, index, place_at(table, seat))
