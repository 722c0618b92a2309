"""Who plays first."""

from collections.abc import Sequence
from typing import NamedTuple

from games.core.chance import Chance


class Entrant(NamedTuple):
    burned_ants: bool = False
    birth_year: int | None = None


def playing_order(entrants: Sequence[Entrant], seed: str, *, by_rulebook: bool) -> list[int]:
    """Indexes into `entrants`, first player first."""
    order = Chance(seed, "seats").shuffled(range(len(entrants)))
    if not by_rulebook:
        return order
    if sum(entrant.burned_ants for entrant in entrants) == 1:
        return sorted(order, key=lambda index: entrants[index].burned_ants)
    years = [entrant.birth_year for entrant in entrants if entrant.birth_year is not None]
    if len(years) < len(entrants):
        return order
    youngest = max(order, key=lambda index: years[index])
    return sorted(order, key=lambda index: index != youngest)
