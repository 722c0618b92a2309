"""The winner of each table goes on, until one table is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.scoring.bracket import Bracket, fill, layout
from games.scoring.played import Field, RoundResult, require_finished
from games.scoring.results import Card, ResultKind, cards_of, total
from games.scoring.seating import require_table_size, seated
from games.scoring.standings import Merit, Standing, ranked


@dataclass(frozen=True)
class Knockout:
    """The bracket follows from `Field.entrants`, which must not change after the start."""

    table_size: int
    seed: str = ""

    def __post_init__(self) -> None:
        require_table_size(self.table_size)

    def round_count(self, entrants: int) -> int:
        return len(layout(entrants, self.table_size))

    def bracket(self, field: Field, rounds: Sequence[RoundResult]) -> Bracket:
        """Every round, those to come included."""
        return fill(field, rounds, self.table_size)

    def next_round(self, field: Field, rounds: Sequence[RoundResult]) -> RoundResult | None:
        """None once the tournament is over. Nobody replaces a winner who has left."""
        require_finished(rounds)
        bracket, active = self.bracket(field, rounds), set(field.active)
        if len(rounds) >= len(bracket):
            return None
        groups = [
            [player for player in slot.players if player is not None and player in active]
            for slot in bracket[len(rounds)]
        ]
        if not any(groups):
            return None
        cards, rng = cards_of(field, rounds), Random(f"{self.seed}:{len(rounds)}")
        return RoundResult(
            tables=tuple(seated(group, cards, rng) for group in groups if len(group) > 1),
            byes=tuple(group[0] for group in groups if len(group) == 1),
        )

    def standings(self, field: Field, rounds: Sequence[RoundResult]) -> tuple[Standing, ...]:
        """By the round reached, then by the place there. Points are only for show."""
        cards, active = cards_of(field, rounds), set(field.active)
        bracket = self.bracket(field, rounds)
        reached = dict.fromkeys(field.entrants, 0)
        for index, slots in enumerate(bracket):
            reached |= {slot.winner: index + 1 for slot in slots if slot.winner is not None}
        return ranked(
            field,
            (Standing(each, total(cards[each]), cards[each]) for each in field.entrants),
            {each: self._merit(cards[each], reached[each], each in active) for each in reached},
        )

    def _merit(self, card: Card, reached: int, active: bool) -> Merit:
        still_in, never_played = 0, -self.table_size - 1
        if reached == len(card):
            return reached, still_in if active else never_played
        last = card[reached]
        if last.kind == ResultKind.PLAYING:
            return reached, still_in
        return reached, -last.place if last.place else never_played
