"""Who is connected to a live table, on any process."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Connection, Heartbeat
from games.models.connection import CONNECTION_LEASE
from games.models.heartbeat import SHORTEST_OUTAGE


class Presence(NamedTuple):
    live: list[Connection]
    lost: list[Connection]  # their process died, or could not reach the database
    site_is_down: bool  # the sweep is silent, as it is without Redis, and nobody can connect


def presence_at(match_id: str, now: datetime) -> Presence:
    # As SQL, since building these two queries took longer than running them, for every grab.
    beats = Heartbeat.objects.raw("SELECT * FROM games_heartbeat")
    presence = Presence([], [], any(beat.at <= now - SHORTEST_OUTAGE for beat in beats))
    rows = Connection.objects.raw("SELECT * FROM games_connection WHERE match_id = %s", [match_id])
    for connection in rows:
        is_lost = connection.renewed_at <= now - CONNECTION_LEASE
        (presence.lost if is_lost else presence.live).append(connection)
    return presence


def lost_connections(now: datetime) -> QuerySet[Connection]:
    return Connection.objects.filter(renewed_at__lte=now - CONNECTION_LEASE)
