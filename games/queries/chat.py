"""What one viewer may read of a match's chat."""

from django.db.models import QuerySet

from accounts.models import RelationKind, User
from accounts.relations import blocked_with, related
from games.models import HIDDEN, Message, Room
from games.queries.free_text import (
    chat_reaching,
)
from games.queries.match import LoadedMatch


def room_of(loaded: LoadedMatch, viewer: User | None) -> Room:
    return Room.PLAYERS if viewer and loaded.seat_of(viewer.pk) else Room.SPECTATORS


def readable(loaded: LoadedMatch, viewer: User | None) -> QuerySet[Message]:
    messages = loaded.match.messages.filter(chat_reaching(viewer), room=room_of(loaded, viewer))
    if viewer and (seat := loaded.seat_of(viewer.pk)) and seat.taken_at:
        messages = messages.filter(at__gte=seat.taken_at)  # anyone can sit down, so hide the past
    if viewer:
        messages = messages.exclude(author__in=related(viewer, RelationKind.MUTE))
        messages = messages.exclude(author__in=blocked_with(viewer))
    return messages.exclude(text=HIDDEN).select_related("author")
