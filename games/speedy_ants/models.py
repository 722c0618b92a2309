from django.db import models

from accounts.models import User
from games.models import Seat
from games.models.match import Match
from games.speedy_ants.rules.fair_play import Suspicion


class PracticeRun(models.Model):
    """The score of a solo Speedy Ants match that was played to its end."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="practice_runs", db_index=False)
    typing = models.BooleanField(help_text="Typing needs no search, so its times stand apart.")
    total_ms = models.PositiveIntegerField()
    mistakes = models.PositiveSmallIntegerField()
    fastest_ms = models.PositiveIntegerField(null=True)
    at = models.DateTimeField()

    class Meta:
        app_label = "games"  # that app's migrations create the table
        indexes = [models.Index(fields=["user", "typing", "total_ms"], name="practice_bests")]

    def __str__(self) -> str:
        return f"Practice in {self.total_ms} ms"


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
        app_label = "games"
        constraints = [models.UniqueConstraint(name="flag_raised_once", fields=["seat", "reason"])]

    def __str__(self) -> str:
        return self.get_reason_display()
