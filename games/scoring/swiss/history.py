"""What pairing needs to know of an entrant."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.scoring.played import RoundResult
from games.scoring.results import Card, ResultKind, total
from games.scoring.seating import first_moves_ahead

# Whole numbers are faster than fractions, and at tables of up to six this unit loses nothing.
POINT = 120


@dataclass(frozen=True)
class History:
    entrant: int
    score: int  # in units of 1 / POINT
    met: Mapping[int, int]  # how often they shared a table with each entrant, forfeits included
    byes: int
    unearned: int  # walkovers and late credit
    smaller_tables: int
    first_moves_ahead: int  # in units of 1 / POINT


def history_of(entrant: int, card: Card, largest_tables: Sequence[int]) -> History:
    kinds = Counter(result.kind for result in card)
    return History(
        entrant=entrant,
        score=round(total(card) * POINT),
        met=Counter(meeting.opponent for result in card for meeting in result.meetings),
        byes=kinds[ResultKind.BYE],
        unearned=kinds[ResultKind.WALKOVER] + kinds[ResultKind.LATE_CREDIT],
        smaller_tables=sum(
            1 < len(result.meetings) + 1 < largest
            for result, largest in zip(card, largest_tables, strict=True)
        ),
        first_moves_ahead=round(first_moves_ahead(card) * POINT),
    )


def largest_table(round_: RoundResult) -> int:
    return max((len(table.seats) for table in round_.tables), default=0)
