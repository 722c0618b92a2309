"""Everyone plays every round, against others with a similar score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from games.scoring.played import Field, RoundResult, require_finished
from games.scoring.results import cards_of, total
from games.scoring.seating import deal, require_table_size, seated, tables_needed
from games.scoring.standings import Standing, by_head_to_head, ranked
from games.scoring.swiss.groups import group
from games.scoring.swiss.history import history_of, largest_table
from games.scoring.swiss.pairs import pair
from games.scoring.tie_breaks import adjusted_score, swiss_tie_breaks


@dataclass(frozen=True)
class Swiss:
    table_size: int
    rounds: int
    seed: str = ""

    def __post_init__(self) -> None:
        require_table_size(self.table_size)

    def round_count(self, entrants: int) -> int:
        return self.rounds if entrants else 0

    def next_round(self, field: Field, rounds: Sequence[RoundResult]) -> RoundResult | None:
        """None once the tournament is over. The leaders' table comes first."""
        require_finished(rounds)
        active, rounds_after = field.active, self.rounds - len(rounds) - 1
        if rounds_after < 0 or not active:
            return None
        cards, rng = cards_of(field, rounds), Random(f"{self.seed}:{len(rounds)}")
        largest = [largest_table(round_) for round_ in rounds]
        histories = [history_of(entrant, cards[entrant], largest) for entrant in active]
        if self.table_size == 2:
            groups = pair(histories, rounds_after)
        elif rounds:
            groups = group(histories, self.table_size, rounds_after, rng)
        else:
            groups = deal(active, tables_needed(len(active), self.table_size))
        return RoundResult(
            tables=tuple(seated(each, cards, rng) for each in groups if len(each) > 1),
            byes=tuple(each[0] for each in groups if len(each) == 1),
        )

    def standings(self, field: Field, rounds: Sequence[RoundResult]) -> tuple[Standing, ...]:
        cards = cards_of(field, rounds)
        adjusted = {entrant: adjusted_score(card) for entrant, card in cards.items()}
        points = {entrant: total(cards[entrant]) for entrant in field.entrants}
        breaks = {entrant: swiss_tie_breaks(cards[entrant], adjusted) for entrant in points}
        return ranked(
            field,
            (Standing(each, points[each], cards[each], *breaks[each]) for each in points),
            {each: (points[each], *breaks[each]) for each in points},
            partial(by_head_to_head, count_forfeits=False),
        )
