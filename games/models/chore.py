from django.db import models

from games.models.tournament import Tournament


class Chore(models.Model):
    """What is left of a change too large for one transaction. A tournament's are done in order."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="chores")
    kind = models.CharField(max_length=20)
    items = models.JSONField(help_text="Those still to do: tables, match ids or user ids.")
    terms = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.kind} for {self.tournament_id}"
