"""The score of a practice run."""

from collections.abc import Sequence
from typing import NamedTuple

from games.speedy_ants.rules.race import ROUND_MS
from games.speedy_ants.rules.verdict import Verdict

# Well above a slow search, so that guessing at once never pays.
MISTAKE_MS = 10_000


class Score(NamedTuple):
    total_ms: int
    mistakes: int
    fastest_ms: int | None


def score(verdicts: Sequence[Verdict]) -> Score:
    played = [verdict for verdict in verdicts if not verdict.returned]
    right = [verdict.grabs[0].reaction_ms for verdict in played if verdict.winner is not None]
    return Score(sum(map(cost, played)), len(played) - len(right), min(right, default=None))


def cost(verdict: Verdict) -> int:
    if not verdict.grabs:
        return ROUND_MS
    return verdict.grabs[0].reaction_ms + (MISTAKE_MS if verdict.winner is None else 0)
