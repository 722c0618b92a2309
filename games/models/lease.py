from datetime import timedelta

from django.db import models

# Each is renewed every second, so an older one means an outage on our side.
LEASE_LASTS = timedelta(seconds=3)


class Lease(models.Model):
    """A web process's right to referee the live matches that name it."""

    id = models.UUIDField(primary_key=True)
    renewed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Lease {self.id}"
