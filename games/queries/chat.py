"""What one viewer may read of a match's chat."""

from django.db.models import QuerySet

from accounts.models import RelationKind, Trust, User
from accounts.relations import blocked_with, related
from games.models import HIDDEN, Club, Message, Room
from games.queries.free_text import (
    chat_reaching,
)
from games.queries.match import LoadedMatch
from games.queries.strangers import is_child, strangers_to


def room_of(loaded: LoadedMatch, viewer: User | None) -> Room:
    return Room.PLAYERS if viewer and loaded.seat_of(viewer.pk) else Room.SPECTATORS


def takes_phrases_only(loaded: LoadedMatch, writer: User | None) -> bool:
    """From a child, at a child's table, and in a safe club."""
    if is_child(writer):
        return True
    players = [*(seat.user for seat in loaded.seats), *loaded.awaited]
    if room_of(loaded, writer) == Room.PLAYERS and any(user.is_safe for user in players):
        return True
    club_id = loaded.match.club_id
    return club_id is not None and Club.objects.filter(pk=club_id, safe=True).exists()


def readable(loaded: LoadedMatch, viewer: User | None) -> QuerySet[Message]:
    return _said_to(loaded, viewer).filter(chat_reaching(viewer))


def held_from(loaded: LoadedMatch, viewer: User | None) -> list[User]:
    """The newcomers at the viewer's table whose messages they would get by following them."""
    others = (seat.user for seat in loaded.seats if seat.user != viewer)
    new = [user for user in others if user.trust in (Trust.NEW, Trust.UNCHECKED)]
    if not new or is_child(viewer) or room_of(loaded, viewer) != Room.PLAYERS:
        return []
    held = _said_to(loaded, viewer).filter(is_held=True).exclude(chat_reaching(viewer))
    authors = set(held.values_list("author", flat=True).distinct())
    return [user for user in new if user.pk in authors]


def _said_to(loaded: LoadedMatch, viewer: User | None) -> QuerySet[Message]:
    messages = loaded.match.messages.filter(room=room_of(loaded, viewer))
    if viewer and (seat := loaded.seat_of(viewer.pk)) and seat.taken_at:
        messages = messages.filter(at__gte=seat.taken_at)  # anyone can sit down, so hide the past
    if viewer:
        messages = messages.exclude(author__in=related(viewer, RelationKind.MUTE))
        messages = messages.exclude(author__in=blocked_with(viewer))
    if room_of(loaded, viewer) == Room.SPECTATORS:
        messages = messages.exclude(strangers_to(viewer, "author"))
    return messages.exclude(text=HIDDEN).select_related("author")
