"""Players' event feeds. An event is stored in the same transaction as its cause."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Max
from django.utils.translation import gettext

from accounts.models import User
from games.actions.batches import delete_in_batches
from games.errors import CursorExpired, Invalid
from games.models import Feed, FeedEvent
from games.outbound.broadcast import recount_on_commit

KEPT = timedelta(days=30)
PAGE = 100
_NUMBERED_AT_ONCE = 500


def store_events(events: Iterable[FeedEvent]) -> None:
    readable = [event for event in events if has_a_feed(event.user)]
    FeedEvent.objects.bulk_create(readable)
    recount_on_commit(*(event.user_id for event in readable))


def has_a_feed(user: User) -> bool:
    return user.is_active and not user.is_site_bot


def read_feed(user_id: int, after: int | None) -> tuple[list[FeedEvent], int]:
    """A page of events, and the cursor after it. Reading deletes nothing."""
    last = number_events(user_id)
    if after is not None and after > last:
        raise Invalid.field("after", gettext("That cursor is not from your feed."))
    own = FeedEvent.objects.filter(user=user_id, number__gt=after or 0, number__lte=last)
    page = [] if after == last else list(own.order_by("number")[:PAGE])
    if after is not None and after < last and (not page or page[0].number != after + 1):
        detail = gettext("Events after that cursor are no longer kept. Start again without one.")
        raise CursorExpired(detail)
    return page, (page[-1].number or 0) if page else last


def number_events(user_id: int) -> int:
    """Gives numbers to the committed events that have none, and returns the last number."""
    fresh = FeedEvent.objects.filter(user=user_id, number__isnull=True).order_by("pk")
    if not fresh.exists():
        return Feed.objects.filter(user=user_id).values_list("last_number", flat=True).first() or 0
    while True:
        with transaction.atomic(), connection.cursor() as cursor:
            feed, _ = Feed.objects.select_for_update().get_or_create(user_id=user_id)
            keys = list(fresh.values_list("pk", flat=True)[:_NUMBERED_AT_ONCE])
            # Not `bulk_update`, which would hold the transaction open many times as long.
            sql = "UPDATE games_feedevent SET number = %s WHERE id = %s"
            cursor.executemany(sql, list(enumerate(keys, feed.last_number + 1)))
            feed.last_number += len(keys)
            feed.save()
        if len(keys) < _NUMBERED_AT_ONCE:
            return feed.last_number


def prune_events(now: datetime) -> None:
    old = FeedEvent.objects.filter(at__lt=now - KEPT)
    for user_id in set(old.values_list("user", flat=True)[:100_000]):
        number_events(user_id)  # so that an old cursor can tell that it has missed events
        if last := old.filter(user=user_id).aggregate(last=Max("number"))["last"]:
            # Oldest first, so that a reader never finds a gap in the middle.
            delete_in_batches(
                FeedEvent.objects.filter(user=user_id, number__lte=last).order_by("number")
            )


SCOPE_KEY = "antsite.waits"  # in the ASGI scope: a list to which the view adds its `Wait`


class Wait(NamedTuple):
    """How the events view asks the event loop to keep its request open."""

    user_id: int
    digest: str
    session_key: str | None
    cursor: int
    seconds: float
    is_stream: bool
    with_turns: bool = False
