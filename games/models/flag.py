from django.db import models

from games.models.seat import Seat
from games.speedy_ants.rules.fair_play import Suspicion


class FairPlayFlag(models.Model):
    """A person's play that staff should look at. Players never see its evidence."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="flags")
    reason = models.CharField(
        max_length=20, choices=[(s.value, s.replace("_", " ").capitalize()) for s in Suspicion]
    )
    evidence = models.CharField(max_length=200)
    made_unrated = models.BooleanField(help_text="They won, so the match lost its rating.")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="flag_raised_once", fields=["seat", "reason"])]

    def __str__(self) -> str:
        return self.get_reason_display()
