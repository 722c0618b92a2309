"""Histories of matches, and the positions that they passed through."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.core.game_type import Entry
from games.errors import NotFound
from games.models import Match, Turn
from games.queries.lists import listed_for, played_by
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


def histories_of(player: User, viewer: User | None) -> Iterator[tuple[LoadedMatch, list[Turn]]]:
    """Oldest first. Each batch is read whole, so a slow reader holds no cursor or transaction."""
    matches = with_people(listed_for(viewer).filter(played_by(player))).order_by("created_at", "id")
    matches = matches.prefetch_related(Prefetch("history", Turn.objects.select_related("seat")))
    unread = Q()
    while batch := list(matches.filter(unread)[:BATCH]):
        for match in batch:
            yield as_loaded(match), list(match.history.all())
        last = batch[-1]
        unread = Q(created_at__gt=last.created_at) | Q(created_at=last.created_at, id__gt=last.id)
