"""Keeping the record of who is connected, and how slow their connection is."""

from collections.abc import Collection
from datetime import UTC, datetime
from uuid import UUID

from django.db import transaction

from games.actions.live.advancing import advance_locked
from games.models import Connection
from games.models.connection import CONNECTION_LEASE
from games.queries.match import load_match


@transaction.atomic
def record_connection(
    match_id: str, user_id: int, key: UUID, round_trip_ms: int | None, now: datetime
) -> datetime | None:
    """Stores a new socket, or a new round trip for a known one."""
    loaded = load_match(match_id, lock=True)
    if seat := loaded.seat_of(user_id):
        row = Connection(key, match=loaded.match, seat=seat, opened_at=now, renewed_at=now)
        row.round_trip_ms = round_trip_ms
        Connection.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["id"], update_fields=["round_trip_ms"]
        )
    return advance_locked(loaded, now, announce=True)


@transaction.atomic
def drop_connection(match_id: str, key: UUID, now: datetime) -> datetime | None:
    loaded = load_match(match_id, lock=True)
    Connection.objects.filter(pk=key, renewed_at__gt=now - CONNECTION_LEASE).delete()
    return advance_locked(loaded, now, announce=True)


def renew_connections(keys: Collection[UUID], now: datetime) -> set[UUID]:
    """Returns the keys that have lapsed. They are not renewed, so that the outage is noticed."""
    held = Connection.objects.filter(pk__in=keys, renewed_at__gt=now - CONNECTION_LEASE)
    if held.update(renewed_at=now) == len(keys):
        return set()
    return set(keys) - set(held.values_list("pk", flat=True))


def lapse_all_connections() -> None:
    """For the start-up of a site with one process, when no stored connection can still be open."""
    Connection.objects.update(renewed_at=datetime.fromtimestamp(0, UTC))
