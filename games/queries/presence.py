"""Who is connected to a live table, on any process."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Connection, Heartbeat
from games.models.connection import CONNECTION_LEASE
from games.models.heartbeat import SHORTEST_OUTAGE
from games.sql.reads import Lookup

_BEATS = Lookup(Heartbeat)
_CONNECTIONS = Lookup(Connection, "match")


class Presence(NamedTuple):
    live: list[Connection]
    lost: list[Connection]  # their process died, or could not reach the database
    site_is_down: bool  # the sweep is silent, as it is without Redis, and nobody can connect


def presence_at(match_id: str, now: datetime) -> Presence:
    beats = _BEATS.all()
    presence = Presence([], [], any(beat.at <= now - SHORTEST_OUTAGE for beat in beats))
    for connection in _CONNECTIONS.all(match_id):
        is_lost = connection.renewed_at <= now - CONNECTION_LEASE
        (presence.lost if is_lost else presence.live).append(connection)
    return presence


def lost_connections(now: datetime) -> QuerySet[Connection]:
    return Connection.objects.filter(renewed_at__lte=now - CONNECTION_LEASE)
