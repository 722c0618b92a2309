from django.db import models

from accounts.models import User
from games.models.tournament import Entrant, Tournament


class LogKind(models.TextChoices):
    EDITED = "edited"
    RESCHEDULED = "rescheduled"
    INVITED = "invited"
    ROUND = "round"
    JOINED_LATE = "joined_late"
    WITHDREW = "withdrew"
    NOT_CHECKED_IN = "not_checked_in"
    STAYED_AWAY = "stayed_away"
    DISQUALIFIED = "disqualified"
    PAUSED = "paused"
    NOBODY_CAME = "nobody_came"
    RESUMED = "resumed"
    TIME_CALLED = "time_called"
    RESULT = "result"
    CLOCK_SET = "clock_set"
    UNPAIRED = "unpaired"
    RENAMED = "renamed"
    CORRECTED = "corrected"
    MESSAGE = "message"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too_few"
    PROMOTED = "promoted"
    RELEGATED = "relegated"
    STAYS = "stays"
    DROPPED = "dropped"


class LogEntry(models.Model):
    """A line in a tournament's log. It is put in words when read, in the reader's language."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    kind = models.CharField(max_length=20, choices=LogKind)
    subject = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    entrant = models.ForeignKey(
        Entrant, models.CASCADE, null=True, related_name="+", help_text="A subject with no account."
    )
    facts = models.JSONField(default=dict)
    text = models.TextField(blank=True, help_text="The director's own words.")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.kind} in {self.tournament_id}"
