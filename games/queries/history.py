"""Histories of matches, and the positions that they passed through."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext

from games.core.game_type import Entry
from games.errors import NotFound
from games.models import Match, Turn
from games.queries.match import LoadedMatch, as_loaded, with_people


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


BATCH = 20


def histories(matches: QuerySet[Match]) -> Iterator[tuple[LoadedMatch, list[Turn]]]:
    """Oldest first. Each batch is read whole, so a slow reader holds no cursor or transaction."""
    ids = list(matches.order_by("created_at", "id").values_list("id", flat=True))
    rows = with_people(Match.objects.order_by("created_at", "id"))
    rows = rows.prefetch_related(Prefetch("history", Turn.objects.select_related("seat")))
    for start in range(0, len(ids), BATCH):
        for match in rows.filter(pk__in=ids[start : start + BATCH]):
            yield as_loaded(match), list(match.history.all())
