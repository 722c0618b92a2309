import uuid
from datetime import timedelta

from django.db import models

from games.models.match import Match
from games.models.seat import Seat

# Each process renews its rows every second, so an older row means an outage on our side.
CONNECTION_LEASE = timedelta(seconds=3)


class Connection(models.Model):
    """A seated player's open socket on a live table, as every process can see it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    match = models.ForeignKey(Match, models.CASCADE, related_name="connections")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    round_trip_ms = models.PositiveIntegerField(null=True, help_text="Null until measured.")
    opened_at = models.DateTimeField()
    renewed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Connection to {self.match_id}"
