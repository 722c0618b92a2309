from django.db import models
from django.db.models import Q

from games.models.match import Match
from games.models.seat import Seat


class TurnKind(models.TextChoices):
    TURN = "turn"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    ROUND = "round"


class Turn(models.Model):
    """One entry in a match's history. Rows are only ever added."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="history", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=TurnKind)
    steps = models.JSONField(default=list)
    verdict = models.JSONField(null=True, help_text="Of a round, whose `seat` is its winner.")
    effects = models.JSONField(null=True, help_text="Null in a live game, and in old matches.")
    at = models.DateTimeField()
    overrun_ms = models.BigIntegerField(null=True, help_text="Of the bank: an outage may owe it.")

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["at"], name="turn_overruns", condition=Q(overrun_ms__isnull=False))
        ]
        constraints = [
            models.UniqueConstraint(name="turn_stored_once", fields=["match", "number"]),
            models.CheckConstraint(name="turn_known_kind", condition=Q(kind__in=TurnKind.values)),
            models.CheckConstraint(
                name="turn_is_a_round_or_has_a_seat",
                condition=Q(kind=TurnKind.ROUND, verdict__isnull=False)
                | Q(seat__isnull=False, verdict__isnull=True) & ~Q(kind=TurnKind.ROUND),
            ),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number} of {self.match_id}"
