from django.db import models

from games.models.tournament import Tournament

# In entrants times rounds. Up to this, out-of-date standings are worked out again by their reader.
SMALL_EVENT = 1000


class StoredStandings(models.Model):
    """It holds ids, so names, ratings and states are always read afresh."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="standings"
    )
    version = models.PositiveIntegerField(help_text="The tournament's, when they were worked out.")
    size = models.PositiveIntegerField(help_text="Entrants times rounds.")
    sheet = models.TextField(help_text="A `Scoresheet`, as JSON.")
    rests_until = models.DateTimeField(help_text="They are not worked out again sooner.")

    def __str__(self) -> str:
        return f"Standings of {self.tournament_id}"
