"""Committing many live tables' verdicts and phases at once, each fenced by its version."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from games.models import Match, Seat, Turn
from games.sql.batches import insert_all, lock_unchanged, update_all

_MOVING = ("version", "turn", "position", "deadline", "due_at", "queued_at")


class Pending(NamedTuple):
    match: Match
    stored_version: int
    turns: list[Turn]
    seats: list[Seat]  # whose absence has changed


@transaction.atomic
def commit_together(batch: Sequence[Pending]) -> set[str]:
    """Returns the ids of those stored. Somebody else has changed the rest, or has them locked."""
    ids = lock_unchanged(Match, {each.match.id: each.stored_version for each in batch})
    taken = [each for each in batch if each.match.id in ids]
    update_all([each.match for each in taken], _MOVING)
    insert_all([turn for each in taken for turn in each.turns])
    update_all([seat for each in taken for seat in each.seats], ("absent_since",))
    return ids
