"""Matches with their whole histories, for records."""

from collections.abc import Iterator

from django.db.models import Prefetch, Q

from accounts.models import User
from games.models import Turn
from games.queries.lists import listed_for, played_by
from games.queries.match import LoadedMatch, as_loaded, with_people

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
