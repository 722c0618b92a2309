"""Quick play for live games. The queue is an open table that starts when arrivals pause."""

from datetime import datetime

from django.db import transaction
from django.db.models import F

from accounts.models import User
from accounts.relations import blocked_with
from games.actions.limits import NEW_MATCHES
from games.actions.locks import lock_name
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.seating import seat_player
from games.core.registry import GAMES
from games.models import Match, Queue, Status
from games.queries.lists import played_by, played_by_any
from games.queries.match import LoadedMatch, load_match
from games.queries.strangers import seats_a_stranger


@transaction.atomic
def join_queue(game: str, user: User, now: datetime) -> LoadedMatch:
    """Joining twice is harmless."""
    NEW_MATCHES.spend(user, now)
    lock_name("quick play")
    queue = Queue.of(user)
    waiting = Match.objects.filter(game=game, queue=queue, status=Status.OPEN)
    if own := waiting.filter(played_by(user)).first():
        return load_match(own.id)
    with_room = waiting.filter(seats_taken__lt=F("seat_count")).order_by("created_at")
    with_room = with_room.exclude(played_by_any(blocked_with(user)) | seats_a_stranger(user))
    match = with_room.select_for_update(no_key=True).first()
    if match is None:
        match = new_table(NewMatch(game), GAMES[game].seats[-1], now)
        match.queue = queue
        match.save(force_insert=True)
    change = Change(load_match(match.id), now)
    seat_player(change, user)
    return change.save()
