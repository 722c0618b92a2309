"""From each entrant's figures to places."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from games.scoring.head_to_head import mutual_scores, separate
from games.scoring.played import Field
from games.scoring.points import LOSS
from games.scoring.results import Card

Merit = tuple[Fraction | int, ...]


@dataclass(frozen=True)
class Standing:
    """A tie-break that the format does not use is None."""

    entrant: int
    points: Fraction
    results: Card
    buchholz_cut_1: Fraction | None = None
    buchholz: Fraction | None = None
    sonneborn_berger: Fraction | None = None
    head_to_head: Fraction | None = None  # only if they met someone who is level on all else
    place: int = 0


Level = list[Standing]


def ranked(
    field: Field,
    standings: Iterable[Standing],
    merit: Mapping[int, Merit],
    split: Callable[[Level], Iterable[Level]] = lambda level: [level],
) -> tuple[Standing, ...]:
    """Greatest merit first, and the disqualified last. Equals share a place, in seeding order."""
    order = sorted(standings, key=lambda standing: merit[standing.entrant], reverse=True)
    eligible = (standing for standing in order if standing.entrant not in field.disqualified)
    levels = [
        level
        for _, equals in groupby(eligible, key=lambda standing: merit[standing.entrant])
        for level in split(list(equals))
    ]
    levels.append([standing for standing in order if standing.entrant in field.disqualified])

    placed: list[Standing] = []
    for level in levels:
        placed += [replace(standing, place=len(placed) + 1) for standing in level]
    return tuple(placed)


def by_head_to_head(level: Sequence[Standing], *, count_forfeits: bool) -> Iterator[Level]:
    tied = {standing.entrant: standing for standing in level}
    cards = {standing.entrant: standing.results for standing in level}
    for entrant, card in cards.items():
        if scores := mutual_scores(card, cards, count_forfeits):
            tied[entrant] = replace(tied[entrant], head_to_head=sum(scores, LOSS))
    for group in separate(list(tied), cards, count_forfeits):
        yield [tied[entrant] for entrant in group]
