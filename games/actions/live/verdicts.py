"""Committing many live tables' verdicts and phases at once, each fenced by its version."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Match, Seat, Turn
from games.sql.batches import inserts, updates, write_if_unchanged

_MATCHES = updates(Match, ("version", "turn", "position", "deadline", "due_at", "queued_at"))
_TURNS, _SEATS = inserts(Turn, "match"), updates(Seat, ("absent_since",), "match")


class Pending(NamedTuple):
    match: Match
    stored_version: int
    turns: list[Turn]
    seats: list[Seat]  # whose absence has changed


def commit_together(batch: Sequence[Pending]) -> set[str]:
    """Returns the ids of those stored. Somebody else has changed the rest, or has them locked."""
    return write_if_unchanged(
        Match,
        {each.match.id: each.stored_version for each in batch},
        {
            _MATCHES: [each.match for each in batch],
            _TURNS: [turn for each in batch for turn in each.turns],
            _SEATS: [seat for each in batch for seat in each.seats],
        },
    )
