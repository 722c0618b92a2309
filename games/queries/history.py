"""A match's history, and the positions that it passed through."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from games.core.game_type import Entry
from games.errors import NotFound
from games.models import Match, Turn
from games.queries.match import LoadedMatch


def history(match: Match) -> QuerySet[Turn]:
    return match.history.select_related("seat")


def as_entry(turn: Turn) -> Entry:
    return Entry(turn.seat.number if turn.seat else None, turn.kind, turn.steps, turn.verdict)


def position_after(loaded: LoadedMatch, entries: int) -> Any:
    """Rebuilt from the seed and the first `entries` of the history."""
    match = loaded.match
    if match.position is None or entries > match.turn:
        raise NotFound(gettext("The match has not reached that turn."))
    past = map(as_entry, history(match)[:entries])
    return match.game_type.replay(loaded.position, match.seed, past)
