"""The queue, which is an open table that starts once arrivals pause."""

from datetime import datetime

from django.db import IntegrityError, transaction

from accounts.models import User
from games.actions.create import NewMatch, new_table
from games.actions.limits import count_new_match
from games.actions.seating import seat_player, start_if_full
from games.actions.store import save
from games.models import Game, Match, Queue, Status
from games.queries.sitting import Sitting, load_sitting
from games.rules.speedy_ants.table import PLAYERS

_TRIES = 5


def join_queue(user: User, now: datetime) -> Sitting:
    """Joining twice is harmless."""
    count_new_match(user, now)
    for _ in range(_TRIES - 1):
        try:
            return _sit_down(user, now)
        except IntegrityError:
            pass  # somebody else has just opened the queue's table
    return _sit_down(user, now)


@transaction.atomic
def _sit_down(user: User, now: datetime) -> Sitting:
    queue = Queue.BOTS if user.is_bot else Queue.PEOPLE
    waiting = Match.objects.filter(game=Game.SPEEDY_ANTS, queue=queue, status=Status.OPEN)
    match = waiting.select_for_update(no_key=True).first()
    if match is None:
        match = new_table(NewMatch(Game.SPEEDY_ANTS), PLAYERS[-1], now)
        match.queue = queue
        match.save(force_insert=True)
    sitting = load_sitting(match.id)
    if not sitting.seat_of(user.pk):
        seat_player(sitting, user, now)
        start_if_full(sitting, now)
        save(sitting)
    return sitting
