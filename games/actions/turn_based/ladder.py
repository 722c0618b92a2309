"""The bots' ladder, which deals rated matches to those that are online and want them."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.relations import blocked_with
from games.actions.locks import lock_name
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.seating import seat_player
from games.actions.matches.starting import start_if_full
from games.models import Presence
from games.queries.match import LoadedMatch
from games.queries.presence import with_room
from games.queries.strangers import strangers_to

TURN_SECONDS, BANK_SECONDS = 60, 120  # long enough for a program to be restarted


def pair_if_due(bot: User, game: str, now: datetime) -> None:
    if not _rival_for(bot, game, now):  # as is usual, and then nobody waits for the lock
        return
    with transaction.atomic():
        lock_name("ladder")
        if not (rival := _rival_for(bot, game, now)):
            return
        terms = NewMatch(game, rated=True, turn_seconds=TURN_SECONDS, bank_seconds=BANK_SECONDS)
        match = new_table(terms, 2, now)
        match.save(force_insert=True)
        change = Change(LoadedMatch(match, [], []), now)
        for player in (bot, rival):
            seat_player(change, player)
        start_if_full(change)
        change.save()
        Presence.objects.filter(user__in=[bot, rival]).update(ladder_match=match)


def _rival_for(bot: User, game: str, now: datetime) -> User | None:
    """Only the bot that asks must have rested, so a newcomer need not wait."""
    online = Presence.objects.filter(
        ladder=True, game=game, online_until__gt=now, user__is_active=True
    )
    is_new = Q(ladder_match=None)
    free = with_room(online.filter(is_new | Q(ladder_match__ended_at__isnull=False)))
    rested = Q(ladder_match__created_at__lte=now - timedelta(seconds=settings.LADDER_SECONDS))
    if not (own := free.filter(is_new | rested, user=bot).first()):
        return None
    rivals = free.exclude(user=bot).exclude(user__in=blocked_with(bot))
    rivals = rivals.exclude(strangers_to(bot, "user"))
    if bot.owner_id:
        rivals = rivals.exclude(user__owner=bot.owner_id)
    rivals = rivals.select_related("user").order_by("?")
    last = own.ladder_match_id
    fresh = rivals.exclude(user__seats__match=last).first() if last else None
    chosen = fresh or rivals.first()
    return chosen.user if chosen else None
