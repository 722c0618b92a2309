"""Who plays first."""

from collections.abc import Sequence

from games.core.chance import random_order
from games.core.game_type import Entrant


def playing_order(entrants: Sequence[Entrant], seed: str, *, by_rulebook: bool) -> list[int]:
    """Indexes into `entrants`, first player first."""
    order = random_order(len(entrants), seed)
    if not by_rulebook:
        return order
    if sum(entrant.burned_ants for entrant in entrants) == 1:
        return sorted(order, key=lambda index: entrants[index].burned_ants)
    years = [entrant.birth_year for entrant in entrants if entrant.birth_year is not None]
    if len(years) < len(entrants):
        return order
    youngest = max(order, key=lambda index: years[index])
    return sorted(order, key=lambda index: index != youngest)
