from django.db import models
from django.db.models import Q

from games.models.match import Match
from games.models.tournament import Tournament


class Round(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    byes = models.JSONField(default=list, help_text="Entrants' keys.")
    started_at = models.DateTimeField(null=True, help_text="Once all its matches have.")
    ends_at = models.DateTimeField(null=True, help_text="Its time limit.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="round_paired_once", fields=["tournament", "number"])
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.tournament_id}"


class Table(models.Model):
    """A round's match, and how it counts in the standings. In person it has no match."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="table")
    players = models.JSONField(help_text="Entrants' keys, in seat order.")
    places = models.JSONField(null=True, help_text="Likewise, once known. A no-show's is null.")
    corrected = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="table_laid_once", fields=["round", "number"])]
        indexes = [
            models.Index(fields=["round"], name="table_unsettled", condition=Q(places__isnull=True))
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"
