"""A day's deal, which many play one after another, each alone."""

from collections.abc import Sequence

from games.core.chance import Chance
from games.speedy_ants.rules.cards import ANTS, CARDS
from games.speedy_ants.rules.position import PRACTICE_ANTS, Position
from games.speedy_ants.rules.table import Count, Ending, Tabletop
from games.speedy_ants.rules.timing import Attempt
from games.speedy_ants.rules.verdict import Grab, Verdict

DAILY_ANTS = PRACTICE_ANTS
PAUSE_MS = 1200


def position_after(seed: str, verdicts: Sequence[Verdict], sitting: int) -> Position:
    """Between two ants.

    A void ant is swapped for a spare, so the others keep their order. Each sitting has its own
    anthill, so a break is no time to learn one.
    """
    deck = Chance(seed, "ants").shuffled(ANTS)
    stack, spares, won = deck[:DAILY_ANTS], deck[DAILY_ANTS:], []
    for verdict in verdicts:
        ant = stack.pop(0)
        if verdict.void:
            stack.insert(0, spares.pop(0))
            spares.append(ant)
        elif verdict.winner is not None:
            won.append(ant)
    anthill = tuple(Chance(seed, f"anthill {sitting}").shuffled(CARDS))
    ending = None if stack else Ending.LAST_ANT
    table = Tabletop(Count.TABLE, anthill, (tuple(won),), len(verdicts), ending=ending)
    return Position(table, tuple(stack))


def credited(attempt: Attempt) -> Grab:
    """As in a race, but the server's own delay is refunded, as far as the report bears it out.

    A race voids such a round, which here would give a busy hour's players another deal.
    """
    grab = attempt.credited_to(0)
    if attempt.reported_ms is None:
        return grab
    return grab._replace(reaction_ms=grab.reaction_ms - grab.doubt_ms)
