from django.db import models

from accounts.models import User
from games.models.club import Club


class ClubAddress(models.Model):
    """An address that is invited to a club. As for a tournament, only its hash is stored."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="addresses")
    digest = models.CharField(max_length=64, help_text="HMAC of the address in lower case.")
    sender = models.ForeignKey(User, models.CASCADE, related_name="invited_addresses")
    is_waiting = models.BooleanField(default=True, help_text="For somebody to verify it.")
    at = models.DateTimeField()
    mailed_at = models.DateTimeField(null=True, help_text="When it counted towards the daily cap.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="club_address_invited_once", fields=["digest", "club"])
        ]

    def __str__(self) -> str:
        return f"Invitation to club {self.club_id}"
