"""Everyone meets everyone, in pairs, by the Berger tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from games.scoring.played import Field, RoundResult, TableResult
from games.scoring.points import WIN
from games.scoring.results import Cards, Meeting, Result, ResultKind, cards_of, total
from games.scoring.standings import Standing, by_head_to_head, ranked
from games.scoring.tie_breaks import round_robin_sonneborn_berger


@dataclass(frozen=True)
class RoundRobin:
    """The schedule follows from `Field.entrants`, which must not change after the start."""

    double: bool = False

    def round_count(self, entrants: int) -> int:
        return _cycle(entrants) * (2 if self.double else 1) if entrants > 1 else 0

    def next_round(self, field: Field, rounds: Sequence[RoundResult]) -> RoundResult | None:
        """None once there are no more. Earlier rounds need not have finished."""
        active = set(field.active)
        if len(rounds) >= self.round_count(len(field.entrants)) or not active:
            return None
        pairs = [
            [player for player in pair if player in active]
            for pair in _pairs(field.entrants, len(rounds), _shift(field.entrants, rounds))
        ]
        return RoundResult(
            tables=tuple(TableResult.of(pair) for pair in pairs if len(pair) == 2),
            byes=tuple(pair[0] for pair in pairs if len(pair) == 1),
        )

    def standings(self, field: Field, rounds: Sequence[RoundResult]) -> tuple[Standing, ...]:
        """No Buchholz: equal scores have met the same opposition."""
        cards = _with_walkovers(cards_of(field, rounds), field, rounds)
        points = {entrant: total(card) for entrant, card in cards.items()}
        strength = {each: round_robin_sonneborn_berger(cards[each], points) for each in cards}
        return ranked(
            field,
            (
                Standing(each, points[each], cards[each], sonneborn_berger=strength[each])
                for each in field.entrants
            ),
            {each: (points[each], strength[each]) for each in cards},
            partial(by_head_to_head, count_forfeits=True),
        )


def _cycle(entrants: int) -> int:
    return entrants if entrants % 2 else entrants - 1


def _shift(entrants: Sequence[int], rounds: Sequence[RoundResult]) -> int:
    """The second cycle plays the first round last, so nobody has one seat three times in a row.

    A stored second cycle that began without this shift stays so, or a pair would be missed.
    """
    for index, round_ in enumerate(rounds):
        if index >= _cycle(len(entrants)) and round_.tables:
            return int(set(round_.tables[0].players) not in map(set, _pairs(entrants, index, 0)))
    return 1


def _pairs(entrants: Sequence[int], index: int, shift: int) -> list[tuple[int, ...]]:
    """Round `index`, from 0. In an odd field, whoever meets the highest number is alone."""
    cycle = _cycle(len(entrants))
    lap = index // cycle
    turn = (index + lap * shift) % cycle
    # The highest number stays put, and the others circle by half the field each round.
    pivot = turn * (cycle + 1) // 2
    pairs = [(pivot % cycle, cycle) if turn % 2 == 0 else (cycle, pivot % cycle)]
    pairs += [((pivot + gap) % cycle, (pivot - gap) % cycle) for gap in range(1, cycle // 2 + 1)]
    return [
        tuple(entrants[at] for at in (pair[::-1] if lap % 2 else pair) if at < len(entrants))
        for pair in pairs
    ]


def _with_walkovers(cards: Cards, field: Field, rounds: Sequence[RoundResult]) -> Cards:
    """A bye in place of someone who left is a win over them, so that tie-breaks stay even."""
    results = {entrant: list(card) for entrant, card in cards.items()}
    shift = _shift(field.entrants, rounds)
    for index in range(len(rounds)):
        for pair in _pairs(field.entrants, index, shift):
            for player, opponent in permutations(pair, 2):
                if results[player][index].kind == ResultKind.BYE:
                    meeting = Meeting(opponent, WIN, played=False)
                    results[player][index] = Result(ResultKind.WALKOVER, WIN, (meeting,))
    return {entrant: tuple(card) for entrant, card in results.items()}
