from django.db import models
from django.db.models import Q


class Heartbeat(models.Model):
    """When the site was last known to be up. There is one row."""

    at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(name="heartbeat_single_row", condition=Q(id=1))]

    def __str__(self) -> str:
        return f"Up at {self.at}"
