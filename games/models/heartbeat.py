from datetime import timedelta

from django.db import models
from django.db.models import Q

# The sweep beats every second, so a longer silence means that the site is down.
SHORTEST_OUTAGE = timedelta(seconds=3)


class Heartbeat(models.Model):
    """When the site was last known to be up. There is one row."""

    at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(name="heartbeat_single_row", condition=Q(id=1))]

    def __str__(self) -> str:
        return f"Up at {self.at}"
