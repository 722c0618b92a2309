"""What one viewer may read of a match's chat."""

from django.db.models import QuerySet

from accounts.models import RelationKind, User
from accounts.relations import estranged_from, related
from games.models import Message, Room
from games.queries.sitting import Sitting


def room_of(sitting: Sitting, viewer: User | None) -> Room:
    return Room.PLAYERS if viewer and sitting.seat_of(viewer.pk) else Room.SPECTATORS


def readable(sitting: Sitting, viewer: User | None) -> QuerySet[Message]:
    messages = sitting.match.messages.filter(room=room_of(sitting, viewer))
    if viewer and (seat := sitting.seat_of(viewer.pk)) and seat.taken_at:
        messages = messages.filter(at__gte=seat.taken_at)  # taking a seat is open to anyone
    if viewer:
        messages = messages.exclude(author__in=related(viewer, RelationKind.MUTE))
        messages = messages.exclude(author__in=estranged_from(viewer))
    return messages.select_related("author")
